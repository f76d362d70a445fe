package skywalking

import (
	"cmp"
	"encoding/json"
	"errors"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/logs"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/wire"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// Logs is the provider of the module receiver-log.
type Logs struct {
	module.Base
	intake
	// A rule file may disable either stream.
	storesLogs, storesTags bool
	// log and inherited are reused on the analysis goroutine.
	log       logs.Log
	inherited string
}

// NewLogs returns the provider.
func NewLogs(c *core.Core) (*Logs, error) {
	return &Logs{intake: intake{c}, storesLogs: !c.Rules.Disabled("log"), storesTags: !c.Rules.Disabled("tag_autocomplete")}, nil
}

// Prepare implements module.Provider.
func (r *Logs) Prepare() error {
	log := message{format: journal.Log, prototype: &logging.LogData{}, check: r.check, checkJSON: checkLogBody, bequest: r.serviceOf}
	r.core.Streams.Handle(log.format, r.analyse)
	r.serve("skywalking.v3.LogReportService", r.stream("collect", log))
	r.postArray("/v3/logs", log)
	return nil
}

// serviceOf is the service that a message names, which the Java agent does only in the first of a stream.
// It is cut here, or a huge name would be journaled again with every message.
func (r *Logs) serviceOf(payload []byte) (service string) {
	for f := (wire.Fields{Rest: payload}); f.Next(); {
		if f.FieldNum == logs.ServiceField {
			f.Text(&service)
		}
	}
	if entity.IsBlank(service) {
		return ""
	}
	return r.core.Names.Service(service)
}

func (r *Logs) check(payload []byte) *analysis.Fault {
	return r.decode(&logs.Log{}, payload, "", r.core.Clock.Now().UnixMilli())
}

// checkLogBody refuses a body that would be stored empty, although it was not sent so.
func checkLogBody(text []byte, decoded proto.Message) error {
	log, _ := decoded.(*logging.LogData)
	body := log.GetBody()
	if body == nil || cmp.Or(body.GetText().GetText(), body.GetJson().GetJson(), body.GetYaml().GetYaml()) != "" {
		return nil
	}
	var sent struct{ Body json.RawMessage }
	if err := json.Unmarshal(text, &sent); err != nil {
		return err
	}
	if protojson.Unmarshal(sent.Body, &logging.LogDataBody{}) != nil || body.GetContent() == nil && body.GetType() != "" {
		return errors.New(`the log's body has none of text, json and yaml: want {"text": {"text": "..."}} or the like`)
	}
	return nil
}

// decode fills in what the message leaves to its stream and to the server.
func (r *Logs) decode(l *logs.Log, payload []byte, inherited string, received int64) *analysis.Fault {
	if err := l.Decode(payload); errors.Is(err, logs.ErrTooLarge) {
		return &analysis.Fault{Reason: "too_large", Err: err}
	} else if err != nil {
		return analysis.DecodeFault(err)
	}
	if entity.IsBlank(l.Service) {
		l.Service = inherited
	}
	if l.Service == "" || !utf8.ValidString(l.Service) {
		return &analysis.Fault{Reason: "no_service", Err: errors.New("the log names no service")}
	}
	l.Time = cmp.Or(l.Time, received)
	return r.checkRecordTime("the log's timestamp", l.Time, received)
}

func (r *Logs) analyse(entry *journal.Entry) {
	if r.inherited != string(entry.Context) {
		r.inherited = string(entry.Context)
	}
	l, names := &r.log, r.core.Names
	fault := r.decode(l, entry.Payload, r.inherited, entry.Received)
	uncut := len(l.Service) + len(l.Instance)
	l.Service, l.Instance = names.Service(l.Service), names.Instance(l.Instance)
	if fault != nil {
		r.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: fault.Reason}, entry.Sender, "message", "log", "service", l.Service, "error", fault.Err)
		return
	}
	if len(l.Service)+len(l.Instance) != uncut {
		r.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: "name_cut"}, entry.Sender, "service", l.Service, "instance", l.Instance)
	}
	layer := r.ownLayer(l.Service, l.Layer, entry)
	l.Layer, l.Endpoint = layer.String(), names.Endpoint(l.Service, l.Endpoint, entry.Received)

	seen, service := r.core.Inventory, entity.Service{Name: l.Service}
	seen.SeeService(l.Service, layer, l.Time)
	if entity.IsBlank(l.Instance) {
		l.Instance = ""
	} else {
		seen.SeeInstance(service, l.Instance, l.Time)
	}
	if entity.IsBlank(l.Endpoint) {
		l.Endpoint = ""
	} else {
		seen.SeeEndpoint(service, l.Endpoint, l.Time)
	}
	if r.storesLogs {
		r.core.Logs.Add(l)
		if r.storesTags {
			seen.SeeTags(inventory.LogTags, l.Time, l.Tags)
		}
	}
}

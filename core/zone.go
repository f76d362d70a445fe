package core

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // the stored zone must open on hosts that have no zone database

	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
)

// newInstallationTable describes the facts that all nodes of an installation share.
func newInstallationTable() *stream.Table {
	return &stream.Table{Model: &storage.Model{Name: "installation", Kind: storage.Entities}}
}

// storedZone is a zone's name or, for a host that does not know the name of its own, its rules.
type storedZone struct {
	Name  string `json:"name"`
	Rules []byte `json:"rules,omitempty"`
}

// settleZone returns the store's zone, which the first node to start gives it.
// Hour and day rows are cut in that zone, so no later node may use another.
func settleZone(ctx context.Context, backend storage.Backend, installation *storage.Model, own *time.Location) (*time.Location, error) {
	var zone storedZone
	id := storage.ID{Key: "time_zone"}
	err := backend.Update(ctx, installation, []storage.ID{id}, func(_ int, stored *storage.Row) (row *storage.Row, err error) {
		if stored != nil {
			zone, err = body.Decode[storedZone](stored)
			return nil, err
		}
		zone, err = describeZone(own)
		return &storage.Row{Key: id.Key, Body: body.Encode(zone)}, err
	})
	if err != nil {
		return nil, fmt.Errorf("read the store's time zone: %w", err)
	}
	if zone.Rules != nil {
		return time.LoadLocationFromTZData(zone.Name, zone.Rules)
	}
	return time.LoadLocation(zone.Name)
}

// describeZone prefers a name, under which later changes to the zone's rules are followed.
func describeZone(zone *time.Location) (storedZone, error) {
	file := zone.String()
	if file == "Local" {
		file = "/etc/localtime"
	} else if !filepath.IsAbs(file) {
		return storedZone{Name: file}, nil
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		_, name, _ := strings.Cut(target, "/zoneinfo/")
		if _, err := time.LoadLocation(name); name != "" && err == nil {
			return storedZone{Name: name}, nil
		}
	}
	rules, err := os.ReadFile(file)
	if err != nil {
		return storedZone{}, fmt.Errorf("find the host's time zone (set TZ to its name): %w", err)
	}
	return storedZone{Name: file, Rules: rules}, nil
}

package oal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/oaltest"
	"github.com/windhover-apm/windhover/oal/source"
)

func dispatch(t *testing.T, rules string, sources ...source.Source) *oaltest.Run {
	t.Helper()
	plan, err := oal.Compile(file(rules))
	require.NoError(t, err)
	run := oaltest.Bind(plan)
	for _, s := range sources {
		run.Dispatch(s)
	}
	return run
}

func requireFilters(t *testing.T, s source.Source, want map[string]bool) {
	t.Helper()
	for filter, passes := range want {
		run := dispatch(t, "m = from("+source.Name(s)+".*).filter("+filter+").count()", s)
		require.Equal(t, passes, len(run.Cells("m")) == 1, filter)
		require.Equal(t, len(run.Cells("m")), run.Lookups, filter)
	}
}

func TestFilters(t *testing.T) {
	s := &source.Endpoint{Name: "GET:/a%b", ServiceName: "gateway", ServiceLayer: entity.LayerGeneral, ServiceInstanceName: "\"\t😀A"}
	s.Latency, s.Status = 1000, true
	s.Tags = []source.Tag{{Key: "n", Value: "1"}, {Key: "n", Value: "+42"}, {Key: " k ", Value: " v.1 "}, {Key: "empty"}}
	requireFilters(t, s, map[string]bool{
		`status == true`: true, `status != true`: false, `status == false`: false,
		`latency > 999`: true, `latency > 1_000`: false, `latency >= 1000L`: true, `latency < 1000`: false, `latency <= 1000`: true,
		`latency in [1, 1000]`: true, `latency in [1]`: false, `latency != 1000`: false,
		`name like "GET%"`: true, `name like "%b"`: true, `name like "%:/%"`: true, `name like "%"`: true,
		`name like "GET:/a%b"`: false, `name like "%GET"`: false, `name like "b%"`: false,
		`name == "true"`: false, `name != null`: true, `serviceId == "Z2F0ZXdheQ==.1"`: true,
		`serviceInstanceName == "\"\t\ud83d\ude00\101"`: true,
		`rpcStatusCode == null`:                         true, `rpcStatusCode == ""`: false, `rpcStatusCode != "x"`: true, `rpcStatusCode like "%"`: false,
		`tag["empty"] == ""`: true, `tag["empty"] == null`: false, `tag["k"] == null`: true, `tag["k"] in [""]`: false,
		`tag[" k "] in ["x", " v.1 "]`: true, `(str->int)tag["n"] == 42`: true, `(long)tag["k"] != 1`: false,
		`tags contain "k:v.1"`: true, `tags contain "k:v"`: false, `tags not contain "n:1"`: false, `tags not contain "n:2"`: true,
		`type == null`: true, `type != RequestType.MQ`: true, `type == RequestType.DATABASE`: false,
		`serviceLayer in [Layer.MESH, Layer.GENERAL]`: true,
		`sideCar != null`: false, `sideCar.internalErrorCode == ""`: true,
	})
}

func TestNullListsAndEndpoints(t *testing.T) {
	logic := &source.Endpoint{Call: source.Call{RPC: source.RPC{Type: source.RequestLogic}}}
	requireFilters(t, logic, map[string]bool{`tags contain "a:b"`: false, `tags not contain "a:b"`: false})
	requireFilters(t, &source.Endpoint{}, map[string]bool{`tags not contain "a:b"`: true})
	for side, null := range map[source.DetectPoint]bool{source.DetectClient: true, source.DetectServer: false} {
		requireFilters(t, &source.ServiceRelation{Relation: source.Relation{DetectPoint: side}}, map[string]bool{`endpoint == null`: null})
	}
}

func TestEnumNamesMatchTheirConstants(t *testing.T) {
	for filter, s := range map[string]source.Source{
		"type == RequestType.GenAI":                                       &source.EndpointRelation{RPC: source.RPC{Type: source.RequestGenAI}},
		"detectPoint == DetectPoint.CLIENT":                               &source.EndpointRelation{DetectPoint: source.DetectClient},
		"operation == VirtualCacheOperation.Read":                         &source.CacheAccess{Operation: source.CacheRead},
		"operation == MQOperation.Produce":                                &source.MQAccess{Message: source.Message{Operation: source.MQProduce}},
		"phase == GCPhase.OLD":                                            &source.ServiceInstanceJVMGC{Phase: source.GCOld},
		"poolType == MemoryPoolType.CODEHEAP_NON_PROFILED_NMETHODS_USAGE": &source.ServiceInstanceJVMMemoryPool{PoolType: source.PoolCodeHeapNonProfiledNMethods},
		"trafficCategory == BrowserAppTrafficCategory.ERROR":              &source.BrowserAppTraffic{Traffic: source.Traffic{TrafficCategory: source.TrafficError}},
		"errorCategory == BrowserErrorCategory.UNKNOWN":                   &source.BrowserAppTraffic{Traffic: source.Traffic{ErrorCategory: source.ErrorUnknown}},
	} {
		requireFilters(t, s, map[string]bool{filter: true})
	}
}

func TestAFailedCastSkipsOnlyItsSample(t *testing.T) {
	tagged := func(value string) source.Source {
		return &source.Service{Call: source.Call{Tags: []source.Tag{{Key: "n", Value: value}}}}
	}
	run := dispatch(t, `
		total = from((str->int)Service.tag["n"]).sum();
		filtered = from((long)Service.tag["n"]).filter(tag["n"] == "5").sum();
		calls = from(Service.*).count();`,
		tagged("5"), tagged(" 6"), tagged("3000000000"), &source.Service{}, tagged("-2"))
	key := oaltest.Key{Entity: tagged("").Entity()}
	require.EqualValues(t, 3, run.Cells("total")[key].Value)
	require.EqualValues(t, 5, run.Cells("filtered")[key].Value)
	require.EqualValues(t, 5, run.Cells("calls")[key].Value)
	require.Equal(t, []string{
		`total: tag["n"] is " 6", not a 32-bit integer`,
		`total: tag["n"] is "3000000000", not a 32-bit integer`,
		`total: tag["n"] is missing`,
	}, run.CastErrors)
}

func TestValuesAreConvertedAndFiledUnderTheirMinute(t *testing.T) {
	runtime := source.Runtime{Time: 120_000, Name: "a", ServiceName: "shop"}
	run := dispatch(t, `
		truncated = from(ServiceInstanceJVMCPU.usePercent).sum();
		wrapped = from(ServiceInstanceJVMGC.time).percentile2(1);`,
		&source.ServiceInstanceJVMCPU{Runtime: runtime, UsePercent: 2.9},
		&source.ServiceInstanceJVMGC{Runtime: runtime, Duration: 1<<32 + 7})
	key := oaltest.Key{Entity: entity.Entity{Scope: entity.ScopeInstance, Service: entity.Service{Name: "shop"}, Name: "a"}, Minute: 2}
	require.EqualValues(t, 2, run.Cells("truncated")[key].Value)
	require.EqualValues(t, 7, run.Cells("wrapped")[key].Series[0].Value)
}

func TestTheFirstDecoratedSampleGivesTheLayer(t *testing.T) {
	at := func(layer entity.Layer, latency int32) source.Source {
		return &source.Service{Layer: layer, Call: source.Call{Latency: latency}}
	}
	run := dispatch(t, `
		all = from(Service.*).count();
		slow = from(Service.*).filter(latency > 5).count().decorator("ServiceDecorator");`,
		at(entity.LayerMesh, 1), at(entity.LayerFaaS, 9), at(entity.LayerGeneral, 9))
	require.Equal(t, entity.LayerFaaS, run.Cells("slow")[oaltest.Key{Entity: at(entity.LayerMesh, 0).Entity()}].Layer)
}

package oal_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/agg/aggtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// sources has calls of 1, 10, 100 and 1000 ms, so that the digits of a sum tell which passed a filter.
func sources() []source.Source {
	call := func(latency int32, endpoint string, rpc source.RPC, tags ...source.Tag) source.Source {
		return &source.Service{Name: "shop", Layer: entity.LayerGeneral, EndpointName: endpoint, Call: source.Call{RPC: rpc, Latency: latency, Tags: tags}}
	}
	return []source.Source{
		call(1, "GET:/a.b", source.RPC{Status: true, Type: source.RequestHTTP, HTTPResponseStatusCode: 200}, source.Tag{Key: "n", Value: "+7"}, source.Tag{Key: "m", Value: " GET "}),
		call(10, "PUT:/a", source.RPC{Type: source.RequestRPC, RPCStatusCode: source.Some("OK")}, source.Tag{Key: "n", Value: "x"}),
		call(100, "\"\\\t'é😀A", source.RPC{Status: true, Type: source.RequestMQ, HTTPResponseStatusCode: 404}, source.Tag{Key: "n", Value: "3000000000"}),
		call(1000, "logic", source.RPC{Status: true, Type: source.RequestLogic}),
		&source.ServiceInstanceJVMCPU{UsePercent: 2.75},
		&source.ServiceInstanceJVMCPU{UsePercent: 3.5},
		&source.ServiceInstanceCLRCPU{UsePercent: math.NaN()},
		&source.ServiceInstanceJVMGC{Runtime: source.Runtime{Name: "b", ServiceName: "a"}, Duration: 1<<32 + 5},
		&source.MQAccess{Message: source.Message{TransmissionLatency: 8}},
		&source.MQAccess{Message: source.Message{NoTransmissionLatency: true}},
		&source.ServiceRelation{Relation: source.Relation{DestServiceName: "a", DestLayer: entity.LayerGeneral, DetectPoint: source.DetectClient}},
		&source.BrowserAppTraffic{Traffic: source.Traffic{TrafficCategory: source.TrafficNormal}},
	}
}

// examples gives the result of each rule on the sources, or "" if it takes no sample.
func examples() map[string]string {
	rules := map[string]string{
		`from(Service.*).cpm()`:                                                 "4",
		`from(Service.name).count()`:                                            "4",
		`from(Service.*).count(latency > 5000)`:                                 "0",
		`from(Service.*).percent(status == true)`:                               "7500",
		`from(Service.*).rate(status == false, latency < 1000)`:                 "3333",
		`from(Service.latency).apdex(name, status)`:                             "6250",
		`from(Service.latency).apdex("other", true)`:                            "8750",
		`from(Service.latency).max().decorator("ServiceDecorator")`:             "1000",
		`from(Service.latency).min()`:                                           "1",
		`from(Service.latency).doubleAvg()`:                                     "277",
		`from(Service.latency).percentile2(1_0L)`:                               "50=10 75=100 90=1000 95=1000 99=1000",
		`from(Service.latency).percentile(100)`:                                 "0=0 1=100 2=1000 3=1000 4=1000",
		`from(Service.latency).quantile()`:                                      "50=10 75=100 90=1000 95=1000 99=1000",
		`from(Service.latency).histogram(100, 2)`:                               "0=2 100=1 200=1",
		`from(Service.httpResponseStatusCode).distinct()`:                       "0=2 200=1 404=1",
		`from(Service.*).labelCount(rpcStatusCode)`:                             "OK=1 null=3",
		`from(Service.*).labelCount(httpResponseStatusCode, 1)`:                 "0=2 _other=2",
		`from(Service.*).labelAvg(name, 3)`:                                     "shop=3",
		`from((str->long)Service.tag["n"]).sum()`:                               "3000000007",
		`from((str->int)Service.tag["n"]).sum()`:                                "7",
		`from(Service.*).labelAvg(name, (int)tag["n"])`:                         "shop=7",
		`from(Service.*).percent((long)tag["n"] > 7)`:                           "5000",
		`from(Service.sideCar.internalRequestLatencyNanos).longAvg()`:           "0",
		`from((int)ServiceInstanceJVMGC.time).sum()`:                            "5",
		`from(ServiceInstanceJVMGC.*).labelCount(id)`:                           "YQ==.1_Yg===1",
		`from(ServiceInstanceJVMCPU.usePercent).sum()`:                          "5",
		`from(ServiceInstanceJVMCPU.usePercent).doubleAvg()`:                    "3",
		`from(ServiceInstanceJVMCPU.usePercent).maxDouble()`:                    "3",
		`from(ServiceInstanceJVMCPU.usePercent).minDouble()`:                    "2",
		`from(ServiceInstanceJVMCPU.*).count(usePercent > 3)`:                   "1",
		`from(ServiceInstanceJVMCPU.*).count(usePercent in [3, 9_000_000_000])`: "0",
		`from(ServiceInstanceCLRCPU.*).count(usePercent >= 3)`:                  "0",
		`from(MQAccess.transmissionLatency).longAvg()`:                          "8",
		`from(MQAccess.*).count(transmissionLatency < 9)`:                       "1",
		`from(MQAccess.*).count(transmissionLatency == null)`:                   "1",
		`from(MQAccess.*).labelCount(transmissionLatency)`:                      "8=1 null=1",
		`from(ServiceRelation.*).count(endpoint == null)`:                       "1",
		`from(ServiceRelation.*).count(destServiceId == "YQ==.1")`:              "1",
		`from(BrowserAppTraffic.count).filter(layer == Layer.BROWSER).sum()`:    "1",
		`from(BrowserAppTraffic.*).count(errorCategory != null)`:                "0",
	}
	for test, sum := range map[string]string{
		`latency == 10`: "10", `latency != 10`: "1101", `latency < 10`: "1", `latency <= 10l`: "11",
		`latency > 100`: "1000", `latency >= 1_00L`: "1100", `latency == 010`: "10", `latency in [1, 1_000L]`: "1001",
		`status == false`: "10", `status != false`: "1101",
		`type == RequestType.MQ`: "100", `type != RequestType.MQ`: "1011", `type in [RequestType.HTTP, RequestType.RPC]`: "11",
		`layer == Layer.GENERAL`: "1111", `layer == Layer.MESH`: "",
		`rpcStatusCode == "OK"`: "10", `rpcStatusCode != "OK"`: "1101", `rpcStatusCode == ""`: "",
		`rpcStatusCode == null`: "1101", `rpcStatusCode != null`: "10", `rpcStatusCode like "%%"`: "10",
		`endpointName like "GET%"`: "1", `endpointName like "%/a"`: "10", `endpointName like "%/a%"`: "11",
		`endpointName like "logic"`: "", `endpointName like "G%b"`: "", `endpointName in ["GET:/a.b", "logic"]`: "1001",
		`endpointName == "\"\\\t\'\u00e9\ud83d\ude00\101"`: "100", `endpointName != "// /* ;"`: "1111",
		`tags contain "m:GET"`: "1", `tags contain "m:GE"`: "", `tags not contain "m:GET"`: "110", `tags == null`: "1000",
		`tag["n"] == "x"`: "10", `tag["n"] == null`: "1000", `sideCar != null`: "",
		`(str->long)tag["n"] > 7`: "100", `(str->int)tag["n"] != 0`: "1", `(long)latency == 1`: "1",
		`status == true).filter(latency > 1`: "1100",
	} {
		rules["from(Service.latency).filter("+test+").sum()"] = sum
	}
	return rules
}

func TestExamples(t *testing.T) {
	for rule, want := range examples() {
		t.Run(rule, func(t *testing.T) {
			got := ""
			for _, cell := range dispatch(t, "m = "+rule, sources()...).Cells("m") {
				got += aggtest.Format(cell.Result)
			}
			require.Equal(t, want, got)
		})
	}
}

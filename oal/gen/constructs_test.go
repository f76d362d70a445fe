// Code generated from OAL rules by oal/gen. DO NOT EDIT.

package gen

import (
	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/source"
)

func dispatchers() []oal.Generated {
	return []oal.Generated{
		{Fingerprint: "ff4662c7dd65d6ab4bf11fe1", Run: func(f *oal.Frame) {
			dispatchService(f, f.Source().(*source.Service))
		}},
		{Fingerprint: "39a9e3f02600107950657515", Run: func(f *oal.Frame) {
			dispatchServiceInstance(f, f.Source().(*source.ServiceInstance))
		}},
		{Fingerprint: "cfa766274e55597aace81235", Run: func(f *oal.Frame) {
			dispatchEndpoint(f, f.Source().(*source.Endpoint))
		}},
		{Fingerprint: "604ce4d7166d7c992e9b3ceb", Run: func(f *oal.Frame) {
			dispatchServiceRelation(f, f.Source().(*source.ServiceRelation))
		}},
		{Fingerprint: "c85b5224bd264c6d7b4733be", Run: func(f *oal.Frame) {
			dispatchServiceInstanceRelation(f, f.Source().(*source.ServiceInstanceRelation))
		}},
		{Fingerprint: "91cc323573f0e400e375dab9", Run: func(f *oal.Frame) {
			dispatchEndpointRelation(f, f.Source().(*source.EndpointRelation))
		}},
		{Fingerprint: "ce7ce6f20491f7066ee10ebe", Run: func(f *oal.Frame) {
			dispatchMQAccess(f, f.Source().(*source.MQAccess))
		}},
		{Fingerprint: "2b4f403133853a97fcbb4a68", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMCPU(f, f.Source().(*source.ServiceInstanceJVMCPU))
		}},
		{Fingerprint: "b625305051abfef99233bf03", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMGC(f, f.Source().(*source.ServiceInstanceJVMGC))
		}},
		{Fingerprint: "8618374a976b59badf5d4ebc", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMClass(f, f.Source().(*source.ServiceInstanceJVMClass))
		}},
		{Fingerprint: "40f15570c8f51841ee9618af", Run: func(f *oal.Frame) {
			dispatchBrowserAppTraffic(f, f.Source().(*source.BrowserAppTraffic))
		}},
	}
}

func dispatchService(f *oal.Frame, s *source.Service) {
	// listed
	f.State(1).(*agg.Count).AddIf(oal.In(int64(s.Latency), []int64{0, 1, 2}))
	// listed_text
	f.State(2).(*agg.Count).AddIf(oal.In(s.Name, []string{"x.y", "\"中\n"}))
	// listed_enum
	f.State(3).(*agg.Count).AddIf(oal.In(int64(s.Layer), []int64{2, 0}))
	// unequal
	f.State(4).(*agg.Rate).Add(!(s.RPCStatusCode.Valid && oal.Equal(s.RPCStatusCode.Value, "7")), !(oal.Equal(int64(s.Type), 7)))
	// nulls
	f.State(5).(*agg.Rate).Add(!(s.TLSMode.Valid), oal.Greater(int64(s.Type), 0))
	// never_null
	f.State(6).(*agg.Rate).Add(true, !(s.SideCar.Present()))
	// alike
	f.State(7).(*agg.Percent).Add(s.Tag("a").Valid && oal.Like(s.Tag("a").Value, "%.%"))
	if oal.GreaterOrEqual(int64(s.Latency), 0) {
		if oal.Greater(int64(s.Latency), 1) {
			if oal.Less(int64(s.Latency), 5000) {
				if oal.LessOrEqual(int64(s.Latency), 4000) {
					// ordered
					f.State(0).(*agg.Count).Add()
				}
			}
		}
	}
	if f.Castable("cast_value", "tag[\"a\"]", s.Tag("a").Value, s.Tag("a").Valid, 32) {
		// cast_value
		f.State(8).(*agg.IndexedPercentile).Add(oal.Narrow(oal.Cast(s.Tag("a").Value)), 10)
	}
	if f.Castable("cast_filter", "tag[\"a\"]", s.Tag("a").Value, s.Tag("a").Valid, 64) {
		if !(oal.Equal(oal.Cast(s.Tag("a").Value), 7)) {
			// cast_filter
			f.State(9).(*agg.Histogram).Add(int64(s.Latency), 100, 20)
		}
	}
	if f.Castable("cast_argument", "name", s.Name, true, 32) {
		// cast_argument
		f.State(10).(*agg.LabelAvg).Add(oal.TextLabel(s.RPCStatusCode.Value, s.RPCStatusCode.Valid), oal.Cast(s.Name))
	}
}

func dispatchServiceInstance(f *oal.Frame, s *source.ServiceInstance) {
	// by_number
	f.State(0).(*agg.LabelCount).Add(oal.NumberLabel(int64(s.HTTPResponseStatusCode)), 3)
}

func dispatchEndpoint(f *oal.Frame, s *source.Endpoint) {
	// contained
	f.State(0).(*agg.Rate).Add(s.TagList() != nil && oal.Contain(s.TagList(), "b:7"), s.TagList() != nil && !(oal.Contain(s.TagList(), "a:7")))
	// no_list
	f.State(1).(*agg.Count).AddIf(!(s.TagList() != nil))
	// literals
	f.State(2).(*agg.Rate).Add(true, !(!(s.Status)))
}

func dispatchServiceRelation(f *oal.Frame, s *source.ServiceRelation) {
	if s.CalledEndpoint().Valid {
		// by_caller
		f.State(0).(*agg.LabelCount).Add(source.ServiceID(s), 50)
	}
}

func dispatchServiceInstanceRelation(f *oal.Frame, s *source.ServiceInstanceRelation) {
	// by_callee
	f.State(0).(*agg.LabelCount).Add(source.DestInstanceID(s), 50)
}

func dispatchEndpointRelation(f *oal.Frame, s *source.EndpointRelation) {
	// by_child
	f.State(0).(*agg.LabelAvg).Add(source.DestServiceID(s), 3)
}

func dispatchMQAccess(f *oal.Frame, s *source.MQAccess) {
	// unknown_latency
	f.State(0).(*agg.Rate).Add(!(s.HasTransmissionLatency()), s.HasTransmissionLatency() && oal.Greater(int64(s.TransmissionLatency), 3))
}

func dispatchServiceInstanceJVMCPU(f *oal.Frame, s *source.ServiceInstanceJVMCPU) {
	// cast_number
	f.State(0).(*agg.Sum).Add(oal.Narrow(agg.Truncate(s.UsePercent)))
	if oal.Greater(s.UsePercent, 3) {
		if !(oal.Equal(s.UsePercent, 1e+09)) {
			// doubles
			f.State(1).(*agg.MaxDouble).Add(s.UsePercent)
		}
	}
}

func dispatchServiceInstanceJVMGC(f *oal.Frame, s *source.ServiceInstanceJVMGC) {
	// widened
	f.State(0).(*agg.MinDouble).Add(float64(int64(s.Duration)))
	// smallest
	f.State(1).(*agg.Min).Add(int64(s.Count))
}

func dispatchServiceInstanceJVMClass(f *oal.Frame, s *source.ServiceInstanceJVMClass) {
	// by_instance
	f.State(0).(*agg.LabelCount).Add(source.InstanceID(s), 50)
}

func dispatchBrowserAppTraffic(f *oal.Frame, s *source.BrowserAppTraffic) {
	if oal.Equal(10, 10) {
		if oal.In(1, []int64{1}) {
			// by_constant
			f.State(0).(*agg.Apdex).Add(oal.Narrow(1), f.ApdexThreshold("shop"), true)
		}
	}
}

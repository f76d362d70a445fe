package graphql

// version starts with the release of SkyWalking whose API this is. Clients read the first two numbers.
const version = "10.4.0-windhover"

// noColdStage is the retention of a stage that does not exist.
const noColdStage = -1

// debugArgs is embedded in the arguments of queries that take debug, which has no effect.
type debugArgs struct{ Debug *bool }

// untraced is embedded in results that have a debuggingTrace, which stays null.
type untraced struct{ DebuggingTrace *debuggingTrace }

type debuggingTrace struct {
	TraceID, Condition           string
	StartTime, EndTime, Duration long
	Spans                        []debuggingSpan
}

type debuggingSpan struct {
	SpanID, ParentSpanID         int32
	Operation                    string
	StartTime, EndTime, Duration long
	Msg, Error                   *string
}

type keyValue struct {
	Key   string
	Value *string
}

type keyNumericValue struct {
	Key   string
	Value long
}

func (*resolver) Version() *string { return new(version) }

type healthStatus struct {
	Score   int32
	Details *string
}

func (r *resolver) CheckHealth() healthStatus {
	if err := r.core.Health(); err != nil {
		return healthStatus{Score: 1, Details: new(err.Error())}
	}
	return healthStatus{Details: new("")}
}

type timeInfo struct {
	Timezone         *string
	CurrentTimestamp *long
}

func (r *resolver) GetTimeInfo() *timeInfo {
	now := r.core.Clock.Now().In(r.core.Calendar.Zone)
	return &timeInfo{Timezone: new(now.Format("-0700")), CurrentTimestamp: new(long(now.UnixMilli()))}
}

type recordsTTL struct {
	Normal, Trace, ZipkinTrace, Log, BrowserErrorLog                     int32
	ColdNormal, ColdTrace, ColdZipkinTrace, ColdLog, ColdBrowserErrorLog int32
}

func (r *resolver) GetRecordsTTL() *recordsTTL {
	days := int32(r.core.Settings.RecordDataTTL)
	return &recordsTTL{
		Normal: days, Trace: days, ZipkinTrace: days, Log: days, BrowserErrorLog: days,
		ColdNormal: noColdStage, ColdTrace: noColdStage, ColdZipkinTrace: noColdStage, ColdLog: noColdStage, ColdBrowserErrorLog: noColdStage,
	}
}

type metricsTTL struct{ Minute, Hour, Day, ColdMinute, ColdHour, ColdDay int32 }

func (r *resolver) GetMetricsTTL() *metricsTTL {
	days := int32(r.core.Settings.MetricsDataTTL)
	return &metricsTTL{Minute: days, Hour: days, Day: days, ColdMinute: noColdStage, ColdHour: noColdStage, ColdDay: noColdStage}
}

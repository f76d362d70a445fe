package graphql

type alarmArgs struct{ Duration, Scope, Keyword, Paging, Tags, TagKey unread }

type alarms struct{ Msgs []alarmMessage }

type alarmMessage struct {
	ID            id
	Name, Message string
	Scope         *string
	StartTime     long
	RecoveryTime  *long
	Events        []eventRecord
	Tags          []keyValue
	Snapshot      struct {
		Expression string
		Metrics    []struct {
			Name    string
			Results []expressionSeries
		}
	}
}

func (*resolver) GetAlarm(alarmArgs) *alarms { return &alarms{} }

func (*resolver) QueryAlarmTagAutocompleteKeys(alarmArgs) *[]string { return &[]string{} }

func (*resolver) QueryAlarmTagAutocompleteValues(alarmArgs) *[]string { return &[]string{} }

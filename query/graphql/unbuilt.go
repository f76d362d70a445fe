package graphql

import "fmt"

// unbuilt is the refusal of a feature that is in the schema only so that clients' queries stay valid.
func unbuilt(feature string) error { return fmt.Errorf("%s is not supported by Windhover", feature) }

// unread stands for an argument of any type. The schema still validates it.
type unread struct{}

// ImplementsGraphQLType binds the type to every input.
func (unread) ImplementsGraphQLType(string) bool { return true }

// UnmarshalGraphQL forgets the value.
func (unread) UnmarshalGraphQL(any) error { return nil }

// Nullable lets the type stand for optional arguments too.
func (unread) Nullable() {}

// unreadArgs has the arguments of all the unbuilt features' fields.
type unreadArgs struct {
	Request, AsyncProfilerTaskCreationRequest, PprofTaskCreationRequest, Condition unread
	TaskID, ServiceID, ServiceInstanceID, Duration                                 unread
	Target, Targets, TriggerType, ScheduleIDList, TimeRanges, AggregateType        unread
}

// refusedTask is the result of every unbuilt feature's mutations.
type refusedTask struct {
	Status          bool
	Code            string
	ErrorReason, ID *string
}

func refuseTask(feature string) refusedTask {
	return refusedTask{Code: "ARGUMENT_ERROR", ErrorReason: new(unbuilt(feature).Error())}
}

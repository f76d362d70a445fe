package source

// IDs take an allocation each, so they are derived from the entity when a rule reads one.

// ServiceID is the ID of the source's service, or of a relation's caller.
func ServiceID(s Source) string { return s.Entity().Service.ID() }

// DestServiceID is the ID of a relation's called service.
func DestServiceID(s Source) string { return s.Entity().DestService.ID() }

// InstanceID is the ID of the source's instance, or of a relation's calling instance.
func InstanceID(s Source) string {
	e := s.Entity()
	return e.Service.ChildID(e.Name)
}

// DestInstanceID is the ID of a relation's called instance.
func DestInstanceID(s Source) string {
	e := s.Entity()
	return e.DestService.ChildID(e.DestName)
}

package shop

import (
	"time"

	event "skywalking.apache.org/repo/goapi/collect/event/v3"
)

// schedule lists the shop's events by their end: each instance starts, and
// later two services are upgraded, one instance after the other.
func (g *Generator) schedule() []*event.Event {
	var all []*event.Event
	add := func(i Instance, name, message string, after, lasting time.Duration, parameters map[string]string) {
		start := g.start.Add(after)
		all = append(all, &event.Event{
			Uuid: g.id(), Layer: "GENERAL", Source: &event.Source{Service: i.Service, ServiceInstance: i.Name},
			Name: name, Message: message, Parameters: parameters,
			StartTime: start.UnixMilli(), EndTime: start.Add(lasting).UnixMilli(),
		})
	}
	for _, i := range g.Instances() {
		add(i, "Start", "Started "+i.Name, 0, 4*time.Second, map[string]string{"language": i.Language})
	}
	for _, u := range []struct {
		service, from, to string
		after             time.Duration
	}{
		{"orders", "3.8.2", "3.9.0", 12 * time.Minute},
		{"storefront", "1.14.0", storefrontVersion, 24 * time.Minute},
	} {
		const each = 40 * time.Second
		for n, i := range g.service(u.service).instances {
			add(i, "Upgrade", "Upgraded "+i.Name+" to "+u.to, u.after+time.Duration(n)*each, each, map[string]string{"from": u.from, "to": u.to})
		}
	}
	return all
}

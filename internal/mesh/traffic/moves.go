package traffic

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
)

// Move is some of a service's or a gateway's traffic going elsewhere.
type Move struct {
	Service string `json:"service"`
	// Requests is a route's match or a listener. It is empty for all traffic that no route takes.
	Requests string `json:"requests,omitempty"`
	// From is empty if there was no such route or listener, and To if there no longer is.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Reordered is set on a route that changes places with another, so that a request which matches both moves.
	Reordered bool `json:"reordered,omitempty"`
}

// lane is some requests and where they go.
type lane struct {
	// id tells it from the others, which its words may not.
	id, requests string
	// to is short, and detail also has the subsets' filters.
	to, detail string
}

func (m *Mesh) lanesOf(s Service) (lanes []lane) {
	routes := m.routesOf(s)
	for i, route := range routes {
		legs := slices.SortedFunc(slices.Values(m.legsOf(s, route)), func(a, b Leg) int { return cmp.Compare(a.Where(), b.Where()) })
		rewrite := after(", with the prefix rewritten to ", route.Destination.PrefixRewrite)
		l := lane{id: routeID(routes, i), to: legsWords(legs, false) + rewrite, detail: legsWords(legs, true) + rewrite}
		if l.id != "" {
			l.requests = MatchWords(route.Match.HTTP)
		}
		lanes = append(lanes, l)
	}
	return lanes
}

// routeID tells one of a service's routes from the others. It is empty for the last, which takes all that is left.
func routeID(routes []Route, i int) string {
	if i == len(routes)-1 {
		return ""
	}
	id, _ := json.Marshal(routes[i].Match) // API types always encode
	return string(id)
}

func legsWords(legs []Leg, detailed bool) string {
	texts := make([]string, len(legs))
	for i, leg := range legs {
		var notes []string
		if detailed && leg.Filter != "" {
			notes = append(notes, leg.Filter)
		}
		if detailed && leg.OnlyPassing {
			notes = append(notes, "only passing")
		}
		if detailed && leg.beyond != "" {
			notes = append(notes, "then by "+leg.beyond)
		}
		if len(leg.Failover) > 0 {
			notes = append(notes, "failing over to "+legsWords(leg.Failover, detailed))
		}
		if texts[i] = leg.String(); len(notes) > 0 {
			texts[i] += " (" + strings.Join(notes, "; ") + ")"
		}
	}
	return strings.Join(texts, ", ")
}

func (c *comparison) compareRoutes(s Service) {
	c.compareLanes(s.String(), c.before.lanesOf(s), c.after.lanesOf(s), true)
}

// compareLanes pairs lanes by their ids. Of two with one id, the first takes all.
func (c *comparison) compareLanes(service string, before, after []lane, ordered bool) {
	old := map[string]int{}
	for i, l := range slices.Backward(before) {
		old[l.id] = i
	}
	seen, latest := map[string]bool{}, -1
	for _, l := range after {
		if seen[l.id] {
			continue
		}
		seen[l.id] = true
		move := Move{Service: service, Requests: l.requests, To: l.to}
		if i, existed := old[l.id]; existed {
			move.From, move.Reordered, latest = before[i].to, ordered && i < latest, max(latest, i)
			if before[i].detail == l.detail && !move.Reordered {
				continue
			}
			if move.From == move.To && before[i].detail != l.detail {
				move.From, move.To = before[i].detail, l.detail
			}
		}
		c.Moves = append(c.Moves, move)
	}
	for i, l := range before {
		if !seen[l.id] && old[l.id] == i {
			c.Moves = append(c.Moves, Move{Service: service, Requests: l.requests, From: l.to})
		}
	}
}

func (c *comparison) compareGateway(key entry.Key) {
	before, after := c.before.view.Get(key), c.after.view.Get(key)
	c.compareLanes(cmp.Or(after, before).String(), gatewayLanes(before), gatewayLanes(after), false)
}

// gatewayLanes returns the ways through a gateway, or to a consumer of exports.
func gatewayLanes(e *entry.Entry) (lanes []lane) {
	if e == nil {
		return nil
	}
	add := func(requests, namespace, name, partition string, exclusive bool) {
		to := Leg{Target: graph.Target{Namespace: Within(e, namespace, name).Namespace, Service: name, Partition: partition}}.Where()
		l := lane{requests, requests, to, to}
		if !exclusive {
			l.id += "\x00" + to
		}
		lanes = append(lanes, l)
	}
	switch body := e.Body.(type) {
	case *v1beta1.IngressGatewayEntry:
		for _, listener := range body.Listeners {
			port := fmt.Sprint(listener.Protocol, ":", listener.Port)
			for _, s := range listener.Services {
				if len(s.Hosts) == 0 {
					add(port, s.Namespace, s.Name, s.Partition, listener.Protocol == "tcp")
				}
				for _, host := range s.Hosts {
					add(port+" "+host, s.Namespace, s.Name, s.Partition, true)
				}
			}
		}
	case *v1beta1.TerminatingGatewayEntry:
		for _, s := range body.Services {
			add("out of the mesh", s.Namespace, s.Name, "", false)
		}
	case *v1beta1.ExportedServicesEntry:
		for _, s := range body.Services {
			for _, consumer := range s.Consumers {
				from := words(after("from peer ", consumer.Peer), after("from partition ", consumer.Partition), after("from sameness group ", consumer.SamenessGroup))
				add(from, s.Namespace, s.Name, "", false)
			}
		}
	}
	return lanes
}

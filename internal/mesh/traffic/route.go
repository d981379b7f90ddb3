package traffic

import (
	"cmp"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Leg is where a share of some requests ends up.
type Leg struct {
	graph.Target
	// Share is in percent.
	Share float64
	// Filter is the subset's, and OnlyPassing is as in it.
	Filter      string
	OnlyPassing bool
	// Via has the first splitter and the resolvers that lead here.
	Via []*entry.Entry
	// Failover is where the share goes, in order, while no instance is healthy.
	Failover []Leg

	// beyond, unless empty, is why the entries do not show what becomes of a request here.
	beyond string
	edits  edits
}

// End returns the service at which the leg ends.
func (l Leg) End() Service { return Service{l.Namespace, l.Service} }

// Route is one of a router's routes, or the way of the requests that match none.
type Route struct {
	// Router is nil if the service has none. Index is -1 unless it is one of its routes.
	Router *entry.Entry
	Index  int
	v1beta1.Route
}

// routesOf returns a service's routes, up to the first that takes every request.
func (m *Mesh) routesOf(s Service) (routes []Route) {
	router := s.target().EntryIn(m.view, kinds.ServiceRouter)
	if router != nil {
		for i, route := range router.Body.(*v1beta1.ServiceRouterEntry).Routes {
			if routes = append(routes, Route{router, i, route}); m.matchRoute(Request{}, route.Match.HTTP) == yes {
				return routes
			}
		}
	}
	return append(routes, Route{Router: router, Index: -1})
}

// legsOf returns where a route of a service leads. It passes another service's router by, as Consul does.
func (m *Mesh) legsOf(s Service, route Route) []Leg {
	to := route.Destination
	return m.enter(s.target().Follow(v1beta1.ResolverTarget{ServiceRef: to.ServiceRef, Partition: to.Partition}))
}

// enter goes through a target's splitter, unless it names a subset. The result is shared.
func (m *Mesh) enter(t graph.Target) []Leg {
	var splitter *entry.Entry
	if t.Subset == "" && t.Partition == "" {
		splitter = t.EntryIn(m.view, kinds.ServiceSplitter)
	}
	if splitter == nil {
		return []Leg{m.resolve(t)}
	}
	if legs, known := m.splits[splitter]; known {
		return legs
	}
	// This is what a circle comes back to.
	m.splits[splitter] = []Leg{{Target: t, Share: 100, beyond: "splits that go in a circle"}}

	var legs []Leg
	at := map[graph.Target]int{}
	for _, split := range splitter.Body.(*v1beta1.ServiceSplitterEntry).Splits {
		if split.Weight == 0 {
			continue
		}
		var inner []Leg
		if next := t.Follow(v1beta1.ResolverTarget{ServiceRef: split.ServiceRef, Partition: split.Partition}); next == t {
			inner = []Leg{m.resolve(next)}
		} else {
			inner = m.enter(next)
		}
		for _, leg := range inner {
			leg.Share, leg.edits = leg.Share*split.Weight/100, leg.edits.then(editsOf(split.RequestHeaders))
			leg.beyond = cmp.Or(leg.beyond, unreadIn(splitter))
			// Shares of one target are added up, or nested splitters would double the legs at each level.
			if i, twice := at[leg.Target]; twice {
				legs[i].Share, legs[i].edits, legs[i].beyond = legs[i].Share+leg.Share, legs[i].edits.or(leg.edits), cmp.Or(legs[i].beyond, leg.beyond)
				continue
			}
			resolvers := slices.DeleteFunc(slices.Clone(leg.Via), func(e *entry.Entry) bool { return e.Key.Kind == kinds.ServiceSplitter })
			leg.Via = append([]*entry.Entry{splitter}, resolvers...)
			at[leg.Target], legs = len(legs), append(legs, leg)
		}
	}
	m.splits[splitter] = legs
	return legs
}

// resolve returns the leg that takes all of a target's traffic.
func (m *Mesh) resolve(t graph.Target) Leg {
	if leg, known := m.ends[t]; known {
		return leg
	}
	leg, resolver := m.end(t)
	failover, set := resolver.Failover[leg.Subset]
	if !set {
		failover, set = resolver.Failover[entry.Wildcard]
	}
	if set && failover.SamenessGroup != "" {
		group := Leg{Target: leg.Target, Share: 100, beyond: "the members of sameness group " + failover.SamenessGroup}
		leg.Failover = []Leg{group}
	} else if set {
		for _, ref := range graph.FailoverTargets(failover) {
			if next := leg.Follow(ref); next != leg.Target {
				spare, _ := m.end(next)
				leg.Failover = append(leg.Failover, spare)
			}
		}
	}
	m.ends[t] = leg
	return leg
}

// end follows redirects, and returns the last resolver too, which may be empty.
func (m *Mesh) end(t graph.Target) (Leg, *v1beta1.ServiceResolverEntry) {
	end, via, ok := graph.Resolve(m.view, t)
	leg, last := Leg{Target: end, Share: 100, Via: via}, &v1beta1.ServiceResolverEntry{}
	for _, e := range via {
		body := e.Body.(*v1beta1.ServiceResolverEntry)
		if leg.beyond = cmp.Or(leg.beyond, unreadIn(e)); body.Redirect != nil && body.Redirect.SamenessGroup != "" {
			leg.beyond = "the members of sameness group " + body.Redirect.SamenessGroup
		}
		if ServiceOf(e) == leg.End() && end.Partition == "" {
			last = body
		}
	}
	leg.Filter, leg.OnlyPassing = last.Subsets[end.Subset].Filter, last.Subsets[end.Subset].OnlyPassing
	switch {
	case !ok:
		leg.beyond = "redirects that go in a circle"
	case end.Peer != "":
		leg.beyond = "the intentions of peer " + end.Peer
	case end.Partition != "":
		leg.beyond = "the entries of partition " + end.Partition
	case end.Namespace != "" && !m.view.Namespaced():
		leg.beyond = "the entries of Consul namespace " + end.Namespace
	}
	return leg, last
}

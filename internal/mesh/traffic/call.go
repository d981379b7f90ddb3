package traffic

import (
	"cmp"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Answer is what becomes of a call, while every service has healthy instances.
type Answer struct {
	Verdict Verdict
	// RestsOn says what would have to be known, if the verdict is not.
	RestsOn Doubt
	// Ways has the route that the request takes. Where the request does not settle that, it has each that it may take.
	Ways []Way
	// Gateway is set where the caller is an ingress gateway, and Unlisted if no listener of it leads to the destination.
	Gateway  *entry.Entry
	Unlisted bool
	// Direct is set where no router, splitter or resolver has a say.
	Direct bool
}

// Way is a route, and what becomes of the request at each of its ends.
type Way struct {
	Route
	// Path is the request's as it arrives.
	Path     string
	Arrivals []Arrival
}

// Arrival is a request at the end of a leg. The intentions that count are those of the service there.
type Arrival struct {
	Leg
	Decision
	// Spares are the arrivals at the leg's failover targets.
	Spares []Arrival
}

// Beyond reports whether the leg ends where no intention here decides, such as in a peer.
func (a Arrival) Beyond() bool { return len(a.Rules) == 0 }

// Dial is Call for a request that goes straight to the destination's instances, as one to a prepared query does.
func (m *Mesh) Dial(caller Caller, destination Service, request Request) Answer {
	arrival := m.arrive(caller, Leg{Target: destination.target(), Share: 100}, request)
	answer := Answer{Ways: []Way{{Route: Route{Index: -1}, Path: request.Path, Arrivals: []Arrival{arrival}}}, Direct: true}
	answer.sumUp(Doubt{})
	return answer
}

// Call follows a request from the caller's proxy to the destination's.
func (m *Mesh) Call(caller Caller, destination Service, request Request) Answer {
	var answer Answer
	var entering edits
	if caller == (Caller{Service: caller.Service}) {
		if m.proxies.IgnoresRoutes(caller.Service) {
			return m.Dial(caller, destination, request)
		}
		if answer.Gateway = caller.target().EntryIn(m.view, kinds.IngressGateway); answer.Gateway != nil {
			var listed bool
			if entering, listed = m.listed(answer.Gateway, destination); !listed {
				answer.Verdict, answer.Unlisted = Denied, true
				return answer
			}
		}
	}

	var open Doubt
	routes := m.routesOf(destination)
	plain := (routes[0].Router != nil || destination.target().EntryIn(m.view, kinds.ServiceSplitter) != nil) && m.dialsPlainly(caller, destination)
	if plain {
		routes = []Route{{Index: -1}}
	}
	for _, route := range routes {
		result := m.matchRoute(request, route.Match.HTTP)
		if result == no {
			continue
		}
		sent := request.rewritten(route.Route).edited(entering)
		way := Way{Route: route, Path: sent.Path}
		var legs []Leg
		if plain {
			legs = []Leg{m.resolve(destination.target())}
		} else {
			legs = m.legsOf(destination, route)
		}
		for _, leg := range legs {
			if route.Router != nil {
				leg.beyond = cmp.Or(leg.beyond, unreadIn(route.Router))
			}
			way.Arrivals = append(way.Arrivals, m.arrive(caller, leg, sent.edited(leg.edits)))
		}
		if answer.Ways = append(answer.Ways, way); result == yes {
			break
		}
		open = cmp.Or(open, result.doubt)
	}
	answer.sumUp(open)
	return answer
}

// sumUp gives a verdict only if every arrival has it. open is what leaves the choice of route open.
func (a *Answer) sumUp(open Doubt) {
	for _, way := range a.Ways {
		for _, arrival := range way.Arrivals {
			a.Verdict = cmp.Or(a.Verdict, arrival.Verdict)
			switch {
			case arrival.Verdict == Unknown:
				a.RestsOn = cmp.Or(a.RestsOn, arrival.RestsOn)
			case arrival.Verdict != way.Arrivals[0].Verdict:
				a.RestsOn = cmp.Or(a.RestsOn, Doubt{Text: "which share of the split the request falls to"})
			case arrival.Verdict != a.Verdict:
				a.RestsOn = cmp.Or(a.RestsOn, open)
			}
		}
	}
	if !a.RestsOn.IsZero() || a.Verdict == "" {
		a.Verdict = Unknown
	}
}

func (m *Mesh) arrive(caller Caller, leg Leg, request Request) Arrival {
	arrival := Arrival{Leg: leg, Decision: Decision{Verdict: Unknown, RestsOn: Doubt{Text: m.beyond(leg)}}}
	if arrival.RestsOn.IsZero() {
		arrival.Decision = m.Decide(caller, leg.End(), request)
	}
	for _, spare := range leg.Failover {
		arrival.Spares = append(arrival.Spares, m.arrive(caller, spare, request))
	}
	return arrival
}

// beyond says why no intention here decides at the end of a leg, if that is so.
func (m *Mesh) beyond(leg Leg) string {
	if leg.beyond != "" {
		return leg.beyond
	}
	if defaults := leg.EntryIn(m.view, kinds.ServiceDefaults); defaults != nil && defaults.Body.(*v1beta1.ServiceDefaultsEntry).ExternalSNI != "" {
		return "what " + leg.End().String() + " does itself, since with an externalSNI it is outside the mesh"
	}
	return ""
}

// dialsPlainly reports whether the caller's defaults make the destination a tcp upstream. Its proxy then knows no
// router and no splitter.
func (m *Mesh) dialsPlainly(caller Caller, destination Service) bool {
	if caller != (Caller{Service: caller.Service}) {
		return false
	}
	defaults := caller.target().EntryIn(m.view, kinds.ServiceDefaults)
	if defaults == nil {
		return false
	}
	upstreams := defaults.Body.(*v1beta1.ServiceDefaultsEntry).UpstreamConfig
	protocol := upstreams.Defaults.Protocol
	for _, override := range upstreams.Overrides {
		if override.Peer+override.Partition == "" && Within(defaults, override.Namespace, override.Name) == destination {
			protocol = cmp.Or(override.Protocol, protocol)
		}
	}
	return protocol == "tcp"
}

// Within returns the service that an entry refers to.
func Within(e *entry.Entry, namespace, name string) Service {
	return Service{entry.NewKey(e.Key.Kind, cmp.Or(namespace, e.Key.Namespace), "").Namespace, name}
}

// listed reports whether a gateway has a listener for a service, and what that does to a request's headers.
func (m *Mesh) listed(gateway *entry.Entry, destination Service) (entering edits, listed bool) {
	for _, listener := range gateway.Body.(*v1beta1.IngressGatewayEntry).Listeners {
		for _, s := range listener.Services {
			to := Within(gateway, s.Namespace, s.Name)
			if to != destination && (!slices.Contains(m.widening(destination), to) ||
				graph.Protocol(m.view, destination.Key(kinds.ServiceDefaults)) != string(listener.Protocol)) {
				continue
			}
			if own := editsOf(s.RequestHeaders); listed {
				entering = entering.or(own)
			} else {
				entering, listed = own, true
			}
		}
	}
	return entering, listed
}

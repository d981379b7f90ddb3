// Package cancall answers whether one service can call another, from manifests or from a live Consul, and says where
// each entry that has a say is declared. Package traffic decides.
package cancall

import (
	"fmt"
	"slices"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Question is a call to ask about.
type Question struct {
	Source      traffic.Caller
	Destination traffic.Service
	Request     traffic.Request
}

// Answer is what becomes of a call on one cluster.
type Answer struct {
	Cluster string          `json:"cluster,omitempty"`
	Verdict traffic.Verdict `json:"verdict"`
	// RestsOn says what would have to be known, if the verdict is not.
	RestsOn traffic.Doubt `json:"restsOn,omitzero"`
	// Unlisted is the source's own entry, if it is an ingress gateway with no listener for the destination.
	Unlisted *Place `json:"unlisted,omitempty"`
	// Routes has the one that the request takes. Where the request does not settle that, it has each that it may take.
	Routes []Route  `json:"routes"`
	Notes  []string `json:"notes,omitempty"`
}

func (a *Answer) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(a.Notes, text) {
		a.Notes = append(a.Notes, text)
	}
}

// Route is a way to the destination.
type Route struct {
	// Router is nil if there is none. Index is nil for the requests that match none of its routes.
	Router *Place `json:"router,omitempty"`
	Index  *int   `json:"index,omitempty"`
	Match  string `json:"match,omitempty"`
	// RewrittenPath is set if the route changes the request's.
	RewrittenPath string `json:"rewrittenPath,omitempty"`
	Legs          []Leg  `json:"legs"`
}

// Leg is where a share of the requests ends up, and what the intentions there say.
type Leg struct {
	Percent    float64 `json:"percent"`
	Service    string  `json:"service"`
	Subset     string  `json:"subset,omitempty"`
	Datacenter string  `json:"datacenter,omitempty"`
	Partition  string  `json:"partition,omitempty"`
	Peer       string  `json:"peer,omitempty"`
	Filter     string  `json:"filter,omitempty"`
	// Where is the above in words, without the share and the filter.
	Where string  `json:"-"`
	Via   []Place `json:"via,omitempty"`

	Verdict traffic.Verdict `json:"verdict"`
	RestsOn traffic.Doubt   `json:"restsOn,omitzero"`
	// Rules and Passed are as in a traffic.Decision.
	Rules    []Rule `json:"rules,omitempty"`
	Passed   *Rule  `json:"passed,omitempty"`
	Failover []Leg  `json:"failover,omitempty"`
}

// Rule is an intention's source, one of its permissions, or the default policy, which has no place.
type Rule struct {
	Text    string          `json:"rule"`
	Verdict traffic.Verdict `json:"verdict"`
	Place
}

// Place is an entry and where it is declared, as far as that is known.
type Place struct {
	Entry  string `json:"entry,omitempty"`
	Object string `json:"object,omitempty"`
	// Source is a file and line.
	Source string `json:"source,omitempty"`
}

// Declaration words the object and its file.
func (p Place) Declaration() string {
	switch {
	case p.Object == "":
		return "an entry without Lictor's mark"
	case p.Source == "":
		return p.Object
	}
	return p.Object + " (" + p.Source + ")"
}

// locator finds the declaration of a field of an entry. In a shared entry, part is the ID of the source that it is in.
type locator func(e *entry.Entry, part, field string) (object, source string)

func (locate locator) place(e *entry.Entry, part, field string) Place {
	object, source := locate(e, part, field)
	return Place{e.String(), object, source}
}

// noting is a view that lists the keys which an answer rests on, whether or not they have entries.
type noting struct {
	graph.View
	read []entry.Key
}

func (n *noting) Get(key entry.Key) *entry.Entry {
	if !slices.Contains(n.read, key) {
		n.read = append(n.read, key)
	}
	return n.View.Get(key)
}

// ask also returns what package traffic answered, and the keys that it read.
func ask(view graph.View, meshOf func(graph.View) *traffic.Mesh, q Question, locate locator) (*Answer, traffic.Answer, []entry.Key) {
	seen := &noting{View: view}
	call := meshOf(seen).Call(q.Source, q.Destination, q.Request)
	answer := &Answer{Verdict: call.Verdict, RestsOn: call.RestsOn, Routes: []Route{}}
	if call.Unlisted {
		answer.Unlisted = new(locate.place(call.Gateway, "", ""))
	}
	for _, way := range call.Ways {
		route := Route{Legs: locate.legs(way.Arrivals)}
		if way.Index >= 0 {
			route.Router = new(locate.place(way.Router, "", fmt.Sprintf("routes[%d]", way.Index)))
			route.Index, route.Match = &way.Index, traffic.MatchWords(way.Match.HTTP)
		} else if way.Router != nil {
			route.Router = new(locate.place(way.Router, "", ""))
		}
		if way.Path != q.Request.Path {
			route.RewrittenPath = way.Path
		}
		answer.Routes = append(answer.Routes, route)
		for _, arrival := range way.Arrivals {
			if arrival.Outranked != nil {
				answer.note("This outranks %s. Consul 1.14's proxies may follow that all the same; name %s in the destination's own intentions to be sure.", arrival.Outranked, q.Source)
			}
		}
	}
	// Nothing else would show a mistyped name.
	name := entry.NewKey(nil, q.Destination.Namespace, q.Destination.Name)
	if !call.Unlisted && !slices.ContainsFunc(seen.read, func(key entry.Key) bool {
		return key.Namespace == name.Namespace && key.Name == name.Name && view.Get(key) != nil
	}) {
		answer.note("No intentions, defaults, router, splitter or resolver are named %s.", q.Destination)
	}
	return answer, call, seen.read
}

func (locate locator) legs(arrivals []traffic.Arrival) (legs []Leg) {
	for _, a := range arrivals {
		leg := Leg{
			Percent: a.Percent(), Service: traffic.Service{Namespace: a.Namespace, Name: a.Service}.String(), Subset: a.Subset,
			Datacenter: a.Datacenter, Partition: a.Partition, Peer: a.Peer, Filter: a.Filter, Where: a.Where(),
			Verdict: a.Verdict, RestsOn: a.RestsOn, Failover: locate.legs(a.Spares),
		}
		for _, e := range a.Via {
			leg.Via = append(leg.Via, locate.place(e, "", ""))
		}
		for _, rule := range a.Rules {
			leg.Rules = append(leg.Rules, locate.rule(rule))
		}
		if a.Passed != nil {
			leg.Passed = new(locate.rule(*a.Passed))
		}
		legs = append(legs, leg)
	}
	return legs
}

func (locate locator) rule(r traffic.Rule) Rule {
	rule, field := Rule{Text: r.String(), Verdict: r.Verdict}, ""
	if r.Permission >= 0 {
		field = fmt.Sprintf("permissions[%d]", r.Permission)
	}
	if r.Entry != nil {
		rule.Place = locate.place(r.Entry, entry.SourceID(r.Source), field)
	}
	return rule
}

package traffic

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// CallChange is a caller that a destination treats differently. A "*" on either side stands for the services that
// no more exact intention covers.
type CallChange struct {
	Source      string `json:"source"`
	Destination string `json:"destination"`
	Before      string `json:"before"`
	After       string `json:"after"`
	// Becomes is the verdict on every such call from now on, or Unknown if they do not all get one that is known.
	Becomes Verdict `json:"becomes"`
	// Requests are some whose verdict changes, where permissions have a say.
	Requests []RequestChange `json:"requests,omitempty"`
}

// RequestChange is a request whose verdict changes.
type RequestChange struct {
	Request string `json:"request"`
	Before  string `json:"before"`
	After   string `json:"after"`
	// lost is set if it was allowed.
	lost bool
}

// LostRequests returns some requests that a destination let in from a caller, and no longer does. It tries those that permissions name.
func LostRequests(before, after *Mesh, caller Caller, destination Service) (requests []string) {
	c := &comparison{before: before, after: after}
	was, is := before.rulingOn(caller, destination), after.rulingOn(caller, destination)
	if was.id == is.id {
		return nil
	}
	for _, change := range c.tryRequests(was, is) {
		if change.lost {
			requests = append(requests, change.Request)
		}
	}
	return requests
}

// ruling is all that a service says to a caller.
type ruling struct {
	intention
	// Two rulings with one id treat every request alike.
	id, text string
	verdict  Verdict
}

func (m *Mesh) rulingOn(caller Caller, destination Service) ruling {
	found := m.intentionFor(caller, destination)
	// Here the group is a caller of its own, and both sides have the same doubts about the rest.
	found.doubt = ""
	d := m.apply(found, Request{})
	r := ruling{intention: found, text: decisionWords(d), verdict: d.Verdict}
	r.id = string(d.Verdict)
	if d.Verdict == Unknown && d.RestsOn.Missing != DefaultPolicyInput {
		var demands struct {
			Permissions []v1beta1.Permission
			JWT         []v1beta1.JWTRequirement
		}
		byDefault := decisionWords(m.apply(intention{}, Request{}))
		rules := []string{byDefault}
		if found.source != nil {
			demands.Permissions, rules[0] = found.source.Permissions, SourceWords(found.source)
		}
		if d.Passed != nil {
			rules = append(rules, "otherwise "+byDefault)
		}
		for _, to := range m.widening(destination) {
			if e := m.view.Get(to.Key(kinds.ServiceIntentions)); e != nil && len(e.Body.(*v1beta1.ServiceIntentionsEntry).JWT.Providers) > 0 {
				demands.JWT = append(demands.JWT, e.Body.(*v1beta1.ServiceIntentionsEntry).JWT)
				rules = append(rules, "only with a "+jwtWords(demands.JWT[len(demands.JWT)-1]))
			}
		}
		id, _ := json.Marshal(demands) // API types always encode
		r.id, r.text = string(id), strings.Join(rules, "; ")
	}
	return r
}

func decisionWords(d Decision) string {
	switch {
	case d.Verdict == Unknown && d.RestsOn.Missing == DefaultPolicyInput:
		return "left to " + DefaultPolicy
	case d.Verdict == Unknown:
		return "left to " + d.RestsOn.Text
	case len(d.Rules) == 1 && d.Rules[0].Entry == nil:
		return string(d.Verdict) + " by " + DefaultPolicy
	}
	return string(d.Verdict)
}

// callersOf returns those that the intentions of some services name, before or after, and one for all the rest.
// With wider, it includes those that are named for every destination.
func (c *comparison) callersOf(services []Service, wider bool) []Caller {
	callers := sets.New[Caller]()
	for _, m := range []*Mesh{c.before, c.after} {
		for _, s := range services {
			callers.Insert(Caller{Service: Service{s.Namespace, entry.Wildcard}})
			for _, to := range m.widening(s) {
				if e := m.view.Get(to.Key(kinds.ServiceIntentions)); to == s || wider {
					for i := range sourcesOf(e) {
						callers.Insert(callerOf(e, &sourcesOf(e)[i]))
					}
				}
			}
		}
	}
	// Wildcards go last, since they stand for the rest.
	return slices.SortedFunc(maps.Keys(callers), func(a, b Caller) int {
		return cmp.Or(strings.Count(a.String(), entry.Wildcard)-strings.Count(b.String(), entry.Wildcard), cmp.Compare(a.String(), b.String()))
	})
}

func (c *comparison) compareIntentions(key entry.Key) {
	before, after := c.before.view.Get(key), c.after.view.Get(key)
	destination := ServiceOf(cmp.Or(after, before))
	// A wildcard source hides what is said for every destination, so its change can reach the callers named there.
	wider := !slices.Equal(wildcardsOf(before), wildcardsOf(after))
	for _, caller := range c.callersOf([]Service{destination}, wider) {
		was, is := c.before.rulingOn(caller, destination), c.after.rulingOn(caller, destination)
		if was.id != is.id {
			c.report(CallChange{caller.String(), destination.String(), was.text, is.text, is.verdict, c.tryRequests(was, is)})
		}
	}
}

// wildcardsOf describes the parts of an entry that bear on callers which it does not name.
func wildcardsOf(e *entry.Entry) (parts []string) {
	for _, source := range sourcesOf(e) {
		if source.Name == entry.Wildcard {
			parts = append(parts, entry.SourceID(&source)+" "+SourceWords(&source))
		}
	}
	if e != nil {
		parts = append(parts, jwtWords(e.Body.(*v1beta1.ServiceIntentionsEntry).JWT))
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// report keeps the first word on a pair.
func (c *comparison) report(change CallChange) {
	if pair := [2]string{change.Source, change.Destination}; !c.reported.Has(pair) {
		c.reported.Insert(pair)
		c.Calls = append(c.Calls, change)
	}
}

// reached returns the services at which a service's requests can arrive. One that is elsewhere has an empty name.
func (m *Mesh) reached(s Service) []Service {
	ends := sets.New[Service]()
	for _, route := range m.routesOf(s) {
		for _, leg := range m.legsOf(s, route) {
			if leg.beyond == "" {
				ends.Insert(leg.End())
			} else {
				ends.Insert(Service{})
			}
		}
	}
	return slices.SortedFunc(maps.Keys(ends), Service.Compare)
}

// compareCallers finds the callers whose requests now arrive at a service that treats them differently.
func (c *comparison) compareCallers(s Service) {
	from, to := c.before.reached(s), c.after.reached(s)
	if slices.Equal(from, to) {
		return
	}
	local := slices.DeleteFunc(slices.Concat(from, to), func(end Service) bool { return end.Name == "" })
	for _, caller := range c.callersOf(local, true) {
		wasIDs, was, _ := c.before.rulingsAt(caller, s, from)
		isIDs, is, verdict := c.after.rulingsAt(caller, s, to)
		if !wasIDs.Equal(isIDs) {
			c.report(CallChange{Source: caller.String(), Destination: s.String(), Before: was, After: is, Becomes: verdict})
		}
	}
}

// rulingsAt sums up what the ends of a service's routes say to a caller.
func (m *Mesh) rulingsAt(caller Caller, s Service, ends []Service) (ids sets.Set[string], text string, verdict Verdict) {
	ids = sets.New[string]()
	var texts []string
	for _, end := range ends {
		r := ruling{id: "elsewhere", text: "decided elsewhere", verdict: Unknown}
		if end.Name != "" {
			if r = m.rulingOn(caller, end); end != s || len(ends) > 1 {
				r.text = "at " + end.String() + " " + r.text
			}
		}
		if verdict = cmp.Or(verdict, r.verdict); verdict != r.verdict {
			verdict = Unknown
		}
		ids.Insert(r.id)
		texts = append(texts, r.text)
	}
	return ids, entry.Summarize(texts), verdict
}

// requestsTried keeps the cost in proportion to the permissions, each of which every try passes through.
const requestsTried = 100

// tryRequests tries a request for each permission and method, and returns those whose verdict changes.
func (c *comparison) tryRequests(was, is ruling) (changes []RequestChange) {
	sides, counts := [2][]v1beta1.Permission{}, map[string]int{}
	for i, r := range []ruling{was, is} {
		if r.source != nil {
			sides[i] = r.source.Permissions
		}
		for _, permission := range sides[i] {
			counts[permissionWords(permission)]++
		}
	}
	// Those that both sides have may have changed places, so they are tried too, but last.
	permissions := slices.SortedStableFunc(slices.Values(slices.Concat(sides[1], sides[0])), func(a, b v1beta1.Permission) int {
		return counts[permissionWords(a)] - counts[permissionWords(b)]
	})
	tried := sets.New[string]()
	for _, permission := range permissions {
		for _, request := range requestsFor(permission.HTTP) {
			if text := request.String(); !tried.Has(text) && len(tried) < requestsTried {
				tried.Insert(text)
				before, after := c.before.apply(was.intention, request), c.after.apply(is.intention, request)
				if before.Verdict != after.Verdict {
					changes = append(changes, RequestChange{text, decisionWords(before), decisionWords(after), before.Verdict == Allowed})
				}
			}
		}
	}
	return changes
}

// requestsFor makes up requests that pass a permission's tests. It has none for a regular expression.
func requestsFor(test v1beta1.PermissionHTTP) (requests []Request) {
	header := map[string]string{}
	for _, h := range test.Header {
		if h.Regex != "" {
			return nil
		}
		if !h.Invert {
			header[strings.ToLower(h.Name)] = cmp.Or(h.Exact, h.Prefix, h.Suffix, h.Contains, "x")
		}
	}
	if test.PathRegex != "" {
		return nil
	}
	methods := test.Methods
	if len(methods) == 0 {
		methods = []v1beta1.HTTPMethod{"GET", "POST"}
	}
	for _, method := range methods {
		requests = append(requests, Request{Method: string(method), Path: cmp.Or(test.PathExact, test.PathPrefix, "/"), Header: header})
	}
	return requests
}

package traffic

import (
	"cmp"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Caller is a service that calls. At most one of Peer, Partition and SamenessGroup is set, and none for a local one.
type Caller struct {
	Service
	Peer, Partition, SamenessGroup string
}

func (c Caller) String() string {
	return words(c.Service.String(), after("of peer ", c.Peer), after("of partition ", c.Partition), after("of sameness group ", c.SamenessGroup))
}

// anyGroup stands for whichever sameness group a source names.
const anyGroup = entry.Wildcard

func callerOf(e *entry.Entry, source *v1beta1.IntentionSource) Caller {
	namespace := source.Namespace
	if namespace == "" && source.Peer+source.SamenessGroup == "" && e.Key.Namespace != entry.Wildcard {
		namespace = e.Key.Namespace
	}
	namespace = entry.NewKey(e.Key.Kind, namespace, "").Namespace
	return Caller{Service{namespace, source.Name}, source.Peer, source.Partition, source.SamenessGroup}
}

func sourcesOf(e *entry.Entry) []v1beta1.IntentionSource {
	if e == nil {
		return nil
	}
	return e.Body.(*v1beta1.ServiceIntentionsEntry).Sources
}

// widening returns a service and the wildcards that cover it, in order of precedence.
func (m *Mesh) widening(s Service) []Service {
	all := []Service{s, {s.Namespace, entry.Wildcard}}
	if m.view.Namespaced() {
		all = append(all, Service{entry.Wildcard, entry.Wildcard})
	}
	return slices.Compact(all)
}

func (m *Mesh) sourceIndex(e *entry.Entry) map[Caller]int {
	if m.sources[e] == nil {
		index, sources := map[Caller]int{}, sourcesOf(e)
		for i := range sources {
			caller := callerOf(e, &sources[i])
			if index[caller] = i; caller.SamenessGroup != "" {
				caller.SamenessGroup = anyGroup
				index[caller] = i
			}
		}
		m.sources[e] = index
	}
	return m.sources[e]
}

// intention is the source that has the say on a caller. Without one, the default policy has.
type intention struct {
	entry  *entry.Entry
	source *v1beta1.IntentionSource
	// doubt, unless empty, is why it may be another.
	doubt string
	// needsJWT is set where the destination takes no request without a token.
	needsJWT bool
}

// intentionFor goes by Consul's precedence: the most exact destination, and in it the most exact source.
func (m *Mesh) intentionFor(caller Caller, destination Service) (found intention) {
	for _, to := range m.widening(destination) {
		e := m.view.Get(to.Key(kinds.ServiceIntentions))
		if e == nil {
			continue
		}
		if e.Name != to.Name && !IsHidden(e) {
			// Its proxies look the entry up in any case of letters, and its intention check does not.
			found.doubt = "whether " + e.String() + " counts for a service that is spelled " + to.Name
		}
		found.doubt = cmp.Or(found.doubt, unreadIn(e))
		found.needsJWT = found.needsJWT || len(e.Body.(*v1beta1.ServiceIntentionsEntry).JWT.Providers) > 0
		index := m.sourceIndex(e)
		for _, from := range m.widening(caller.Service) {
			like := caller
			like.Service = from
			i, named := index[like]
			if !named && caller.SamenessGroup == "" {
				if i, named = index[Caller{Service: from, SamenessGroup: anyGroup}]; named {
					found.doubt = "whether the caller is in sameness group " + sourcesOf(e)[i].SamenessGroup
				}
			}
			if named {
				found.entry, found.source = e, &sourcesOf(e)[i]
				return found
			}
		}
	}
	return found
}

func unreadIn(e *entry.Entry) string {
	if IsHidden(e) {
		return "the entries of " + ServiceOf(e).String() + ", which the token may not read"
	}
	for _, value := range e.Unknown {
		// The old intentions API keeps its Meta there, which decides nothing.
		if !strings.Contains(value.Path, "LegacyMeta") {
			return value.Path + " in " + e.String() + ", a field that Lictor does not know"
		}
	}
	return ""
}

// Rule is something that can decide a call.
type Rule struct {
	// Entry is nil for the default policy. Otherwise Source is in it.
	Entry  *entry.Entry
	Source *v1beta1.IntentionSource
	// Permission is an index into the source's, or -1 where its action decides.
	Permission int
	Verdict    Verdict
}

// MeshWide reports whether the rule names neither the caller nor the destination, as the default policy does not.
func (r Rule) MeshWide() bool {
	return r.Entry == nil || r.Entry.Name == entry.Wildcard && r.Source.Name == entry.Wildcard
}

// Decision is whether one destination lets a request in.
type Decision struct {
	Verdict Verdict
	// Rules has the one that decides. Where the request does not settle that, it has each that may, in order.
	Rules []Rule
	// Passed is the source that has the say on the caller, where the request may match none of its permissions.
	Passed *Rule
	// RestsOn says what would have to be known, if the verdict is not.
	RestsOn Doubt
	// Outranked is the caller's own intention for every destination, where it says the opposite of a wildcard source
	// that wins. Consul 1.14 gives it to proxies all the same, unless it only repeats the default policy.
	Outranked *Rule
	// Unenforced is set where the source has permissions, and is denied because the destination's proxies cannot apply them.
	Unenforced bool
}

// DefaultPolicy is what a verdict rests on where no intention decides, and the policy is not known.
const DefaultPolicy = "the default policy"

// Decide says whether a destination's proxy lets in a request that reaches it.
func (m *Mesh) Decide(caller Caller, destination Service, request Request) Decision {
	found := m.intentionFor(caller, destination)
	if found.source != nil && len(found.source.Permissions) > 0 && found.doubt == "" && m.proxies.DeniesPermissions(destination) {
		return Decision{Verdict: Denied, Rules: []Rule{{found.entry, found.source, -1, Denied}}, Unenforced: true}
	}
	d := m.apply(found, request)
	if found.source != nil && found.source.Name == entry.Wildcard && found.entry.Name != entry.Wildcard {
		own := m.intentionFor(caller, Service{destination.Namespace, entry.Wildcard})
		if own.source != nil && own.source.Name == caller.Name {
			if verdict := VerdictOf(own.source.Action); verdict != d.Verdict && verdict != m.policy {
				d.Outranked = &Rule{own.entry, own.source, -1, verdict}
			}
		}
	}
	return d
}

func (m *Mesh) apply(found intention, request Request) Decision {
	var d Decision
	var open Doubt
	settled := false
	if source := found.source; source != nil {
		if settled = len(source.Permissions) == 0; settled {
			d.Rules = []Rule{{found.entry, source, -1, VerdictOf(source.Action)}}
		}
		for i := 0; i < len(source.Permissions) && !settled; i++ {
			result := m.matchPermission(request, source.Permissions[i])
			if result != no {
				d.Rules = append(d.Rules, Rule{found.entry, source, i, VerdictOf(source.Permissions[i].Action)})
			}
			if settled = result == yes; !settled && result != no {
				open = cmp.Or(open, result.doubt)
			}
		}
	}
	if !settled {
		// No wider intention is asked once a source has matched.
		if d.Rules = append(d.Rules, Rule{Permission: -1, Verdict: m.policy}); found.source != nil {
			d.Passed = &Rule{found.entry, found.source, -1, Unknown}
		}
	}

	d.Verdict = d.Rules[0].Verdict
	switch {
	case found.doubt != "":
		d.Verdict, d.RestsOn = Unknown, Doubt{Text: found.doubt}
	case slices.ContainsFunc(d.Rules, func(r Rule) bool { return r.Verdict != d.Verdict }):
		d.Verdict, d.RestsOn = Unknown, open
	case d.Verdict == Unknown:
		d.RestsOn = Doubt{Text: DefaultPolicy, Missing: DefaultPolicyInput}
	case d.Verdict == Allowed && found.needsJWT:
		d.Verdict, d.RestsOn = Unknown, Doubt{Text: "the request's JWT"}
	}
	return d
}

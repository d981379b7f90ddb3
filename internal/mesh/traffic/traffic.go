// Package traffic answers what a set of entries means for calls: where a request goes, whether it is let in, and how
// two sets differ in that. It does no I/O.
//
// Where an answer rests on something that the entries do not show, it is Unknown.
package traffic

import (
	"cmp"
	"regexp"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Verdict is what becomes of a call.
type Verdict string

// The verdicts.
const (
	Allowed Verdict = "allowed"
	Denied  Verdict = "denied"
	Unknown Verdict = "unknown"
)

// VerdictOf returns what an action or a default policy means: allow, deny, or anything else.
func VerdictOf(action string) Verdict {
	switch action {
	case "allow":
		return Allowed
	case "deny":
		return Denied
	}
	return Unknown
}

// Service is a service as spelled. Namespace is empty for Consul's default one.
type Service struct{ Namespace, Name string }

func (s Service) String() string {
	return entry.Key{Namespace: s.Namespace, Name: s.Name}.QualifiedName()
}

// Compare orders services by namespace, then by name.
func (s Service) Compare(other Service) int {
	return cmp.Or(cmp.Compare(s.Namespace, other.Namespace), cmp.Compare(s.Name, other.Name))
}

// Key returns that of the service's entry of a kind.
func (s Service) Key(kind *kinds.Kind) entry.Key { return entry.NewKey(kind, s.Namespace, s.Name) }

func (s Service) target() graph.Target { return graph.Target{Namespace: s.Namespace, Service: s.Name} }

// ServiceOf returns the service that an entry is named after.
func ServiceOf(e *entry.Entry) Service { return Service{e.Key.Namespace, e.Name} }

// Mesh is the entries of one Consul partition. It reads each only if an answer rests on it. The view must not change.
type Mesh struct {
	view graph.View
	// policy decides the calls that no intention does.
	policy  Verdict
	proxies Proxies

	sources map[*entry.Entry]map[Caller]int
	splits  map[*entry.Entry][]Leg
	ends    map[graph.Target]Leg
	regexps map[string]*regexp.Regexp
}

// New returns the mesh of a view. defaultPolicy may be Unknown.
func New(view graph.View, defaultPolicy Verdict) *Mesh {
	return &Mesh{
		view: view, policy: defaultPolicy, proxies: envoy{}, sources: map[*entry.Entry]map[Caller]int{},
		splits: map[*entry.Entry][]Leg{}, ends: map[graph.Target]Leg{}, regexps: map[string]*regexp.Regexp{},
	}
}

package graph

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Target is a service, or one of its subsets, that traffic is sent to. What is empty is the caller's own.
type Target struct {
	Namespace, Service, Subset  string
	Partition, Datacenter, Peer string
}

func (t Target) inner() target {
	return target{service{t.Namespace, t.Service}, t.Subset, t.Partition, t.Datacenter, t.Peer}
}

func (t target) outer() Target {
	return Target{t.namespace, t.name, t.subset, t.partition, t.datacenter, t.peer}
}

// Follow returns where a reference leads from t.
func (t Target) Follow(ref v1beta1.ResolverTarget) Target { return t.inner().follow(ref).outer() }

// EntryIn returns the entry of a kind that is named after t's service, letter for letter, or nil.
func (t Target) EntryIn(view View, kind *kinds.Kind) *entry.Entry {
	return t.inner().entryIn(view, kind)
}

// Resolve follows redirects and default subsets from t, and returns where they end and the resolvers on the way.
// It is false if they go in a circle.
func Resolve(view View, t Target) (end Target, resolvers []*entry.Entry, ok bool) {
	noting := &notingResolvers{View: view}
	c := &chain{view: noting, ends: map[target]link{}, read: sets.New[entry.Key](), joined: sets.New[service]()}
	c.resolve(t.inner(), link{}, false)
	for end := range c.ends {
		return end.outer(), distinct(noting.read, func(e *entry.Entry) entry.Key { return e.Key }), true
	}
	return t, nil, false
}

// notingResolvers lists the resolvers that a chain reads, and shows it nothing else: no other kind moves its end.
type notingResolvers struct {
	View
	read []*entry.Entry
}

func (n *notingResolvers) Get(key entry.Key) *entry.Entry {
	if key.Kind != kinds.ServiceResolver {
		return nil
	}
	e := n.View.Get(key)
	if e != nil {
		n.read = append(n.read, e)
	}
	return e
}

package running

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// view holds Consul's entries. It asks for one that no complete list has ruled out, since only that tells an entry
// which the token may not read from one that does not exist.
type view struct {
	*graph.Set
	get func(entry.Key) (*entry.Entry, error)
	// complete holds the kinds of which every entry is in the set.
	complete sets.Set[*kinds.Kind]
	// asked has nil for a key at which the set says all, and hidden holds the services whose entries the token may not read.
	asked  map[entry.Key]*entry.Entry
	hidden sets.Set[string]
	err    error
}

func (v *view) Get(key entry.Key) *entry.Entry {
	if e := v.Set.Get(key); e != nil || v.complete.Has(key.Kind) || v.err != nil {
		return e
	}
	if standIn, asked := v.asked[key]; asked {
		return standIn
	}
	v.asked[key] = nil
	e, err := v.get(key)
	switch {
	case consul.ClassOf(err) == consul.Denied:
		if key.Name != entry.Wildcard || key.Kind == kinds.ServiceIntentions {
			v.hidden.Insert(key.QualifiedName())
			v.asked[key] = traffic.Hidden(key)
		}
		return v.asked[key]
	case err != nil:
		v.err = fmt.Errorf("reading %s: %w", key, err)
	case e != nil:
		v.Put(e)
	}
	return e
}

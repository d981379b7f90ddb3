// Package graph checks config entries against each other, as Consul does on every write and delete: protocols,
// subsets, cycles and required entries. It does no I/O.
package graph

import (
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// View is a set of entries in one Consul partition.
type View interface {
	// Get returns the entry at key, or nil.
	Get(key entry.Key) *entry.Entry
	// Referrers returns the entries whose Refs include key.
	Referrers(key entry.Key) []*entry.Entry
	// All returns the entries of one kind.
	All(kind *kinds.Kind) []*entry.Entry
	// Namespaced reports whether the view spans Consul namespaces. If not, a reference into another
	// namespace is taken on trust.
	Namespaced() bool
	// Recent reports whether the server is known to be 1.16 or later.
	Recent() bool
}

// Set is a View held in memory.
type Set struct {
	namespaced, recent bool
	entries            map[*kinds.Kind]map[entry.Key]*entry.Entry
	referrers          map[entry.Key]map[entry.Key]*entry.Entry
}

// NewSet returns an empty set. See View for namespaced.
func NewSet(namespaced bool) *Set {
	return &Set{namespaced, false, map[*kinds.Kind]map[entry.Key]*entry.Entry{}, map[entry.Key]map[entry.Key]*entry.Entry{}}
}

// Put adds an entry, in place of any with its key.
func (s *Set) Put(e *entry.Entry) {
	s.Delete(e.Key)
	put(s.entries, e.Key.Kind, e)
	for _, ref := range Refs(e) {
		put(s.referrers, ref, e)
	}
}

func put[K comparable](index map[K]map[entry.Key]*entry.Entry, under K, e *entry.Entry) {
	if index[under] == nil {
		index[under] = map[entry.Key]*entry.Entry{}
	}
	index[under][e.Key] = e
}

// Delete removes the entry at key, if there is one.
func (s *Set) Delete(key entry.Key) {
	old := s.Get(key)
	if old == nil {
		return
	}
	delete(s.entries[key.Kind], key)
	for _, ref := range Refs(old) {
		if delete(s.referrers[ref], key); len(s.referrers[ref]) == 0 {
			delete(s.referrers, ref)
		}
	}
}

// Get implements View.
func (s *Set) Get(key entry.Key) *entry.Entry { return s.entries[key.Kind][key] }

// Referrers implements View.
func (s *Set) Referrers(key entry.Key) []*entry.Entry { return sorted(s.referrers[key]) }

// All implements View.
func (s *Set) All(kind *kinds.Kind) []*entry.Entry { return sorted(s.entries[kind]) }

// Each yields the entries of one kind, in no order.
func (s *Set) Each(kind *kinds.Kind) iter.Seq[*entry.Entry] { return maps.Values(s.entries[kind]) }

// Namespaced implements View.
func (s *Set) Namespaced() bool { return s.namespaced }

// Recent implements View.
func (s *Set) Recent() bool { return s.recent }

// SetRecent sets what Recent reports.
func (s *Set) SetRecent(recent bool) { s.recent = recent }

// sorted keeps messages the same from one check to the next, so that they cause no status writes.
func sorted(entries map[entry.Key]*entry.Entry) []*entry.Entry {
	return slices.SortedFunc(maps.Values(entries), byKey)
}

func byKey(a, b *entry.Entry) int { return a.Key.Compare(b.Key) }

// Draft is a view with changes laid over it.
type Draft struct {
	View
	// written holds the new entries, and changed their keys and those of the deleted ones.
	written *Set
	changed sets.Set[entry.Key]
}

// NewDraft returns a draft that has changed nothing yet.
func NewDraft(view View) *Draft {
	return &Draft{view, NewSet(view.Namespaced()), sets.New[entry.Key]()}
}

// With returns view as it would be with e at key. A nil e deletes.
func With(view View, key entry.Key, e *entry.Entry) View {
	draft := NewDraft(view)
	draft.Set(key, e)
	return draft
}

// Set puts e at key, or with nil deletes what is there.
func (d *Draft) Set(key entry.Key, e *entry.Entry) {
	d.changed.Insert(key)
	if d.written.Delete(key); e != nil {
		d.written.Put(e)
	}
}

// Get implements View.
func (d *Draft) Get(key entry.Key) *entry.Entry {
	if d.changed.Has(key) {
		return d.written.Get(key)
	}
	return d.View.Get(key)
}

// Referrers implements View.
func (d *Draft) Referrers(key entry.Key) []*entry.Entry {
	return d.merge(d.View.Referrers(key), d.written.Referrers(key))
}

// All implements View.
func (d *Draft) All(kind *kinds.Kind) []*entry.Entry {
	return d.merge(d.View.All(kind), d.written.All(kind))
}

func (d *Draft) merge(entries, written []*entry.Entry) []*entry.Entry {
	entries = slices.DeleteFunc(entries, func(e *entry.Entry) bool { return d.changed.Has(e.Key) })
	if len(written) > 0 {
		entries = append(entries, written...)
		slices.SortFunc(entries, byKey)
	}
	return entries
}

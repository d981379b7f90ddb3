package engine

import (
	"slices"
	"sync"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// mirror is what Consul holds, as far as a session knows. It is a graph.View that every worker may read at any time.
type mirror struct {
	mu      sync.RWMutex
	entries *graph.Set
	counts  [kinds.APIs]int
}

func newMirror(namespaced bool) *mirror { return &mirror{entries: graph.NewSet(namespaced)} }

func (m *mirror) Get(key entry.Key) *entry.Entry {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.entries.Get(key)
}

func (m *mirror) Referrers(key entry.Key) []*entry.Entry {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.entries.Referrers(key)
}

func (m *mirror) All(kind *kinds.Kind) []*entry.Entry {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.entries.All(kind)
}

func (m *mirror) Namespaced() bool { return m.entries.Namespaced() }

func (m *mirror) Recent() bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.entries.Recent()
}

func (m *mirror) setRecent(recent bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.entries.SetRecent(recent)
}

// unsorted is like All, and cheaper.
func (m *mirror) unsorted(kind *kinds.Kind) []*entry.Entry {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Collect(m.entries.Each(kind))
}

func (m *mirror) count(api kinds.API) int {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.counts[api]
}

// set puts e at key, or with nil takes out what is there.
func (m *mirror) set(key entry.Key, e *entry.Entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries.Get(key) != nil {
		m.entries.Delete(key)
		m.counts[key.Kind.API]--
	}
	if e != nil {
		m.entries.Put(e)
		m.counts[key.Kind.API]++
	}
}

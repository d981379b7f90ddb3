package engine

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// The bounds of what is removed again after a restore, over all clusters.
const (
	TombstoneLife = 7 * 24 * time.Hour
	MaxTombstones = 5000
)

// Tombstone says that an entry was removed from a Consul, or that one of a token's accessors has ended there.
type Tombstone struct {
	Grave
	// Index is Consul's at the time. A restore brings an entry back with a ModifyIndex that is no greater, which no new
	// write has.
	Index uint64    `json:"index,omitempty"`
	Time  time.Time `json:"time"`
}

// Grave is what a Tombstone is for.
type Grave struct {
	ConsulID  string `json:"store"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	ID        string `json:"id,omitempty"`
}

func graveOf(consulID string, key entry.Key, id string) Grave {
	return Grave{consulID, key.Kind.Name, key.Namespace, key.Name, id}
}

// Tombstones is a set of them. Its zero value is empty, and its methods may be called at the same time.
type Tombstones struct {
	// OnChange, unless nil, is called at each change. It must not block.
	OnChange func()

	mu  sync.Mutex
	all map[Grave]Tombstone
}

// Add adds some. Of two for the same thing, the later stays.
func (t *Tombstones) Add(tombstones ...Tombstone) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.all == nil {
		t.all = map[Grave]Tombstone{}
	}
	for _, tombstone := range tombstones {
		if kinds.ByName(tombstone.Kind) != nil && tombstone.Time.After(t.all[tombstone.Grave].Time) {
			t.all[tombstone.Grave] = tombstone
			t.changed()
		}
	}
}

// Trim drops those that are beyond the bounds, and returns the others, newest first.
func (t *Tombstones) Trim() []Tombstone {
	t.mu.Lock()
	defer t.mu.Unlock()
	all := slices.SortedFunc(maps.Values(t.all), func(a, b Tombstone) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Name, b.Name))
	})
	for i, tombstone := range all {
		if i >= MaxTombstones || tombstone.expired() {
			delete(t.all, tombstone.Grave)
		}
	}
	return all[:len(t.all)]
}

func (t Tombstone) expired() bool { return time.Since(t.Time) > TombstoneLife }

func (t *Tombstones) changed() {
	if t.OnChange != nil {
		t.OnChange()
	}
}

// lift drops an entry's, since an object has the entry again.
func (t *Tombstones) lift(grave Grave) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, found := t.all[grave]; found {
		delete(t.all, grave)
		t.changed()
	}
}

func (t *Tombstones) has(grave Grave) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, found := t.all[grave]
	return found
}

// of returns those of one API of one Consul.
func (t *Tombstones) of(consulID string, api kinds.API) (found []Tombstone) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for grave, tombstone := range t.all {
		if grave.ConsulID == consulID && kinds.ByName(grave.Kind).API == api && !tombstone.expired() {
			found = append(found, tombstone)
		}
	}
	return found
}

func (g Grave) key() entry.Key {
	return entry.Key{Kind: kinds.ByName(g.Kind), Namespace: g.Namespace, Name: g.Name}
}

package engine

import (
	"sync"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
)

// expectedFor is how long a change that has yet to become a claim can hold up others.
const expectedFor = 30 * time.Second

// expected holds the intentions objects whose change has yet to reach the engine. Claims arrive in any order, and
// one that allows more must not overtake one that was declared before it and denies.
type expected struct {
	mu      sync.Mutex
	changes map[Ref]*expectation
}

type expectation struct {
	since    time.Time
	wildcard bool
}

// Expect notes that an intentions object has changed. With wildcard, it is or was for destination "*".
func (p *Pool) Expect(ref Ref, wildcard bool) {
	e := &p.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.changes == nil {
		e.changes = map[Ref]*expectation{}
	}
	e.changes[ref] = &expectation{time.Now(), wildcard || e.changes[ref] != nil && e.changes[ref].wildcard}
}

// Expected returns what to call once the claims for an object's changes so far have been submitted.
func (p *Pool) Expected(ref Ref) (submitted func()) {
	e := &p.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	seen := e.changes[ref]
	return func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if e.changes[ref] == seen {
			delete(e.changes, ref)
		}
	}
}

// expects reports whether a change is on its way that may have to precede an object's change at key.
func (p *Pool) expects(self Ref, key entry.Key) bool {
	e := &p.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	for ref, change := range e.changes {
		if ref != self && (change.wildcard || key.Name == entry.Wildcard) && time.Since(change.since) < expectedFor {
			return true
		}
	}
	return false
}

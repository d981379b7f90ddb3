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
	mu sync.Mutex
	// changes has the time of each. A pointer tells one change from the next.
	changes map[entry.Ref]*time.Time
	// wildcards has those for destination "*", the only ones that other destinations wait for.
	wildcards map[entry.Ref]*time.Time
}

// Expect notes that an intentions object has changed. With wildcard, it is or was for destination "*".
func (p *Pool) Expect(ref entry.Ref, wildcard bool) {
	e := &p.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.changes == nil {
		e.changes, e.wildcards = map[entry.Ref]*time.Time{}, map[entry.Ref]*time.Time{}
	}
	e.changes[ref] = new(time.Now())
	if wildcard || e.wildcards[ref] != nil {
		e.wildcards[ref] = e.changes[ref]
	}
}

// Expected returns what to call once the claims for an object's changes so far have been submitted.
func (p *Pool) Expected(ref entry.Ref) (submitted func()) {
	e := &p.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	seen := e.changes[ref]
	return func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if e.changes[ref] == seen {
			delete(e.changes, ref)
			delete(e.wildcards, ref)
		}
	}
}

// expects reports whether a change is on its way that may have to precede an object's change at key.
func (p *Pool) expects(self entry.Ref, key entry.Key) bool {
	e := &p.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	relevant := e.wildcards
	if key.Name == entry.Wildcard {
		relevant = e.changes
	}
	for ref, since := range relevant {
		if ref != self && time.Since(*since) < expectedFor {
			return true
		}
	}
	return false
}

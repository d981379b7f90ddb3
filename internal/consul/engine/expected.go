package engine

import (
	"sync"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
)

// expectedFor is how long other changes wait for a changed object whose claim has not been submitted yet.
const expectedFor = 30 * time.Second

// Kubernetes does not tell where one apply ends. Intentions for "*" decide the calls to every service, so a change of
// those waits for the objects that may follow it: until none has changed for quietTime, but at most for longestApply.
const (
	quietTime    = 2 * time.Second
	longestApply = time.Minute
)

// expected holds the intentions objects whose change has yet to reach the engine. Claims arrive in any order, and
// the safe order of two can only be found once both are there.
type expected struct {
	mu sync.Mutex
	// changes has the time of each object's latest change. Comparing the pointers tells one change from the next.
	changes map[entry.Ref]*time.Time
	// wildcards has the changes for destination "*", which are the only ones that other destinations wait for.
	wildcards map[entry.Ref]*time.Time
	// lastChange is when an object of any kind last changed.
	lastChange time.Time
}

// NoteChange tells the pool that an object has changed, so that an apply may be under way.
func (p *Pool) NoteChange() {
	p.expected.mu.Lock()
	defer p.expected.mu.Unlock()
	p.expected.lastChange = time.Now()
}

// untilQuiet returns how long it takes until an apply counts as over, or zero if it is.
func (p *Pool) untilQuiet() time.Duration {
	p.expected.mu.Lock()
	defer p.expected.mu.Unlock()
	return max(0, quietTime-time.Since(p.expected.lastChange))
}

// Expect notes that an intentions object has changed. wildcard is set if its destination is or was "*".
func (p *Pool) Expect(ref entry.Ref, wildcard bool) {
	e := &p.expected
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.changes == nil {
		e.changes = map[entry.Ref]*time.Time{}
		e.wildcards = map[entry.Ref]*time.Time{}
	}
	e.changes[ref] = new(time.Now())
	if wildcard || e.wildcards[ref] != nil {
		e.wildcards[ref] = e.changes[ref]
	}
}

// Expected returns a function to call once the claims for an object's changes so far have been submitted.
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

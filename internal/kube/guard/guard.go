// Package guard counts what is about to leave each cluster, and tells the entry reconciler which removals may go.
// The cluster's reconciler drives it, and keeps a hold in the cluster's status.
package guard

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/removal"
)

const (
	// quiet is how long removals wait after the last object took an entry back. A tool edits or deletes objects one at a
	// time, and the guard has to count them all before it lets the first go.
	quiet = 2 * time.Second
	// window is how long the entries of deleted objects still count after they have gone.
	window = 5 * time.Minute
)

// Guard is the removal guard of every cluster. A removal that it has not counted waits.
type Guard struct {
	// OnChange is called when a cluster needs a Review, and OnVerdict when Verdict would answer differently for an
	// object. Set both before use. Neither may block.
	OnChange  func(cluster string)
	OnVerdict func(entry.Ref)

	mu       sync.Mutex
	clusters map[string]*state
}

// state is what the guard knows of one cluster.
type state struct {
	removals map[entry.Ref]map[entry.Key]counted
	// asked holds the objects that wait for a verdict.
	asked sets.Set[entry.Ref]
	// gone has the time at which each entry of a deleted object went.
	gone []time.Time
}

// counted is one pending removal that the guard has counted.
type counted struct {
	verdict removal.GuardVerdict
	cause   removal.Cause
	since   time.Time
}

func (g *Guard) stateOf(cluster string) *state {
	if g.clusters == nil {
		g.clusters = map[string]*state{}
	}
	if g.clusters[cluster] == nil {
		g.clusters[cluster] = &state{asked: sets.New[entry.Ref]()}
	}
	return g.clusters[cluster]
}

// Verdict says whether an object's entry may leave a cluster.
func (g *Guard) Verdict(cluster string, ref entry.Ref, key entry.Key) removal.GuardVerdict {
	g.mu.Lock()
	defer g.mu.Unlock()
	s := g.stateOf(cluster)
	c, known := s.removals[ref][key]
	if !known {
		s.asked.Insert(ref)
		g.OnChange(cluster)
	}
	return c.verdict
}

// Changed asks for a new Review of each cluster on which an object has a removal pending.
func (g *Guard) Changed(ref entry.Ref) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for name, s := range g.clusters {
		if len(s.removals[ref]) > 0 {
			g.OnChange(name)
		}
	}
}

// Forget drops what is known of a cluster.
func (g *Guard) Forget(cluster string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.clusters, cluster)
}

// Review is one count of a cluster.
type Review struct {
	// Hold is for the cluster's status, and Again is how soon to count again, if at all.
	Hold  *v1beta1.HeldRemoval
	Again time.Duration

	cluster string
	next    *state
}

// Review counts a cluster's pending removals. Its verdicts take effect only with Publish.
func (g *Guard) Review(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster) (*Review, error) {
	g.mu.Lock()
	s := g.stateOf(cluster.Name)
	last := state{s.removals, s.asked.Clone(), s.gone}
	g.mu.Unlock()
	if len(last.removals)+len(last.asked) == 0 && cluster.Status.HeldRemoval == nil {
		return &Review{}, nil
	}
	tallies, err := world.Tallies(ctx, cluster)
	if err != nil {
		return nil, err
	}
	return last.review(cluster, tallies[0], time.Now()), nil
}

func refOf(p removal.Pending) entry.Ref {
	namespace, name, _ := strings.Cut(p.Object, "/")
	return entry.Ref{Kind: p.Key.Kind, Namespace: namespace, Name: name}
}

func (s state) review(cluster *v1beta1.ConsulCluster, tally removal.Tally, now time.Time) *Review {
	next := &state{removals: map[entry.Ref]map[entry.Key]counted{}, asked: s.asked}
	r := &Review{cluster: cluster.Name, next: next}
	for _, p := range slices.Concat(tally.Pending, tally.Unwritten) {
		ref := refOf(p)
		if next.removals[ref] == nil {
			next.removals[ref] = map[entry.Key]counted{}
		}
		c := cmp.Or(s.removals[ref][p.Key], counted{since: now})
		c.cause = p.Cause
		next.removals[ref][p.Key] = c
		if p.Cause != removal.Relabelled && p.Cause != removal.Pruned {
			r.Again = max(r.Again, quiet-now.Sub(c.since))
		}
	}
	next.gone = s.goneBy(next, now)

	// A removal that has been approved goes ahead, even if others have come up since.
	pending := len(tally.Pending)
	tally.Pending = slices.DeleteFunc(tally.Pending, func(p removal.Pending) bool {
		return s.removals[refOf(p)][p.Key].verdict == removal.Approved
	})
	approved := pending - len(tally.Pending)
	tally.Total -= approved
	r.Hold = removal.GuardHold(cluster, tally, len(next.gone), now)
	all := tally.Total + len(next.gone)
	// Waiting for more removals is pointless if there is a hold already, or if even removing everything would not cause
	// one.
	if r.Hold != nil || !removal.Exceeds(cluster, all, all) {
		r.Again = 0
	}
	for _, removals := range next.removals {
		for key, c := range removals {
			c.verdict = r.verdictAfter(c.verdict)
			removals[key] = c
		}
	}
	if before := cluster.Status.HeldRemoval; r.Hold == nil && approved > 0 && before != nil && before.Approved {
		r.Hold = before
	}
	return r
}

// goneBy returns the times, within the window, at which entries of deleted objects left the cluster.
func (s state) goneBy(next *state, now time.Time) []time.Time {
	gone := slices.DeleteFunc(slices.Clone(s.gone), func(at time.Time) bool { return now.Sub(at) > window })
	for ref, removals := range s.removals {
		for key, c := range removals {
			if _, pending := next.removals[ref][key]; !pending && c.verdict == removal.Allowed && c.cause == removal.Deleted {
				gone = append(gone, now)
			}
		}
	}
	return gone
}

// verdictAfter returns a removal's verdict after this review, given the one that it had before.
func (r *Review) verdictAfter(before removal.GuardVerdict) removal.GuardVerdict {
	switch {
	case before == removal.Approved, r.Hold != nil && r.Hold.Approved:
		return removal.Approved
	case r.Hold != nil:
		return removal.Held
	case r.Again > 0 && before != removal.Allowed:
		return removal.Uncounted
	}
	return removal.Allowed
}

// Publish puts a review's verdicts into effect. Call it once the review's hold is in the cluster's status.
func (g *Guard) Publish(r *Review) {
	if r.next == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	s := g.stateOf(r.cluster)
	// Every object that asked is told. One that was not counted has a status that the cache is about to show, and will ask
	// again.
	changed := r.next.asked
	for ref, removals := range r.next.removals {
		if !maps.EqualFunc(removals, s.removals[ref], func(a, b counted) bool { return a.verdict == b.verdict }) {
			changed.Insert(ref)
		}
	}
	s.removals = r.next.removals
	s.gone = r.next.gone
	s.asked = s.asked.Difference(r.next.asked)
	for ref := range changed {
		g.OnVerdict(ref)
	}
}

// Package guard counts what is about to leave each cluster, and tells the entry reconciler which removals may go.
// The cluster's reconciler drives it, and keeps a hold in the cluster's status.
package guard

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/removal"
)

// Guard is the removal guard of every cluster. A removal that it has not counted waits.
type Guard struct {
	// OnChange is called when a cluster needs a Review, and OnVerdict when Verdict would answer differently for an
	// object. Set both before use. Neither may block.
	OnChange  func(cluster string)
	OnVerdict func(entry.Ref)

	mu       sync.Mutex
	clusters map[string]*watched
}

// watched is what the guard knows of one cluster.
type watched struct {
	state
	// asked holds the objects that wait for a verdict, and pending those that have a removal in state.
	asked, pending sets.Set[entry.Ref]
}

func (g *Guard) watch(cluster string) *watched {
	if g.clusters == nil {
		g.clusters = map[string]*watched{}
	}
	if g.clusters[cluster] == nil {
		g.clusters[cluster] = &watched{asked: sets.New[entry.Ref]()}
	}
	return g.clusters[cluster]
}

// Verdict says whether an object's entry may leave a cluster.
func (g *Guard) Verdict(cluster string, pending removal.Pending) removal.Verdict {
	g.mu.Lock()
	defer g.mu.Unlock()
	w := g.watch(cluster)
	if c := w.removals[pending.ID]; c.JudgedLike(pending) {
		return c.verdict
	}
	w.asked.Insert(pending.Object)
	g.OnChange(cluster)
	return removal.Verdict{}
}

// Changed asks for a new Review of each cluster on which an object has a removal pending.
func (g *Guard) Changed(ref entry.Ref) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for name, w := range g.clusters {
		if w.pending.Has(ref) {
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
	// Tally is zero if there was no reason to count. That is never so for a cluster which is being deleted.
	Tally removal.Tally

	cluster string
	asked   sets.Set[entry.Ref]
	next    state
}

// Review counts a cluster's pending removals. Its verdicts take effect only with Publish.
func (g *Guard) Review(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster, ask Catalog) (*Review, error) {
	g.mu.Lock()
	w := g.watch(cluster.Name)
	last, asked := w.state, w.asked.Clone()
	g.mu.Unlock()
	if len(last.removals)+len(asked) == 0 && cluster.Status.HeldRemoval == nil && cluster.DeletionTimestamp == nil {
		return &Review{}, nil
	}
	tallies, err := world.Tallies(ctx, cluster)
	if err != nil {
		return nil, err
	}
	r := last.review(cluster, tallies[0], ask, time.Now())
	r.cluster = cluster.Name
	r.asked = asked
	return r, nil
}

// Publish puts a review's verdicts into effect. Call it once the review's hold is in the cluster's status.
func (g *Guard) Publish(r *Review) {
	if r.cluster == "" {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	w := g.watch(r.cluster)
	w.asked = w.asked.Difference(r.asked)
	w.pending = sets.New[entry.Ref]()
	// Every object that asked is told. One that was not counted has a status that the cache is about to show, and will ask
	// again.
	changed := r.asked
	for id, c := range r.next.removals {
		w.pending.Insert(id.Object)
		if c.verdict != w.removals[id].verdict {
			changed.Insert(id.Object)
		}
	}
	w.state = r.next
	for ref := range changed {
		g.OnVerdict(ref)
	}
}

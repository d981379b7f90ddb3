package entries

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// verdict is a decision about one item of the record, before the guard has had its say.
type verdict struct {
	item     record.Item
	decision removal.Decision
}

// sortOut carries out what package removal decides for each item on a cluster.
func (p *pass) sortOut(ctx context.Context, v *visit) error {
	for _, item := range p.facts.Record.On(v.cluster.Name) {
		unguarded := verdict{item, removal.Decide(p.facts, item)}
		d := unguarded.decision
		if d.Removes() {
			d = d.Guarded(v.cluster, item, p.guardVerdict(v.cluster, item, d.Cause))
		}
		leftover := plan.Leftover{
			Key: item.Key, Store: item.ConsulID, From: p.owners(item.From),
			Transfer: d.Action == removal.Transfer, Unmark: d.Action == removal.Unmark, DeleteIfBlocking: d.Action == removal.DeleteIfBlocking,
			Author: p.remover(d.Cause), Cause: string(d.Cause),
		}
		switch {
		case d.Action == removal.Keep, d.Action == removal.DeleteIfBlocking:
			if !p.facts.InSpec(v.cluster, item) {
				v.kept = append(v.kept, d.Why)
			}
			if d.Action == removal.Keep || p.halt.Reason != "" {
				continue
			}
		case d.Action == removal.MoveToApplication:
			p.entrusted = append(p.entrusted, item)
			continue
		case d.Action == removal.Release, item.Contributed():
			// Dropping a contribution from the record is what has its owner withdraw it.
			if err := p.confirm(ctx, v.cluster, unguarded); err != nil {
				return err
			}
			if p.facts.Record = p.facts.Record.Without(item); d.Why.Message != "" && item.Written() {
				p.events().orphaned(p.object, d.Why.Message)
			}
			continue
		default:
			// From now on it may be gone, so it replaces nothing.
			item.Current = false
			p.facts.Record = p.facts.Record.With(item)
		}
		v.claim.Leftovers, v.removals = append(v.claim.Leftovers, leftover), append(v.removals, unguarded)
	}
	return nil
}

func (p *pass) guardVerdict(cluster *v1beta1.ConsulCluster, item record.Item, cause removal.Cause) removal.GuardVerdict {
	// No guard can see an unfinalized object, or hold it beyond a restart.
	if !removal.Counts(cluster, item.Key.Kind, cause) || p.origin == unfinalized {
		return removal.Allowed
	}
	return p.Guard.Verdict(cluster.Name, p.ref, item.Key)
}

// confirm decides again, from what the API server says now. So a stale cache can neither remove an entry nor let go of one.
func (p *pass) confirm(ctx context.Context, cluster *v1beta1.ConsulCluster, verdicts ...verdict) error {
	world, err := p.loadLive(ctx)
	if err != nil {
		return err
	}
	live := world.Cluster(cluster.Name)
	if live == nil || live.UID != cluster.UID || live.Generation != cluster.Generation {
		return status.ErrStale
	}
	p.live.Record = p.facts.Record
	if slices.ContainsFunc(verdicts, func(v verdict) bool { return removal.Decide(p.live, v.item) != v.decision }) {
		return status.ErrStale
	}
	return world.Err()
}

func (p *pass) loadLive(ctx context.Context) (*lookup.World, error) {
	if p.live != nil {
		return p.liveWorld, nil
	}
	object := p.ref.Kind.New()
	switch err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.object), object); {
	case client.IgnoreNotFound(err) != nil:
		return nil, err
	case err != nil && p.origin != stored:
		object = p.object
	case object.GetUID() != p.object.GetUID() || object.GetGeneration() != p.object.GetGeneration():
		return nil, status.ErrStale
	}
	world, err := p.world.Reload(ctx, p.Live)
	if err != nil {
		return nil, err
	}
	facts, err := world.Facts(ctx, object)
	if err != nil {
		return nil, err
	}
	if p.origin == kept && (facts.Application == nil || !equality.Semantic.DeepEqual(rollout.Deleted(facts.Application, rollout.NameOf(object)), object)) {
		return nil, status.ErrStale
	}
	if p.deleting() {
		if err := p.checkCRDs(ctx); err != nil {
			return nil, err
		}
	}
	facts.CRDGoing = p.memo.crdGoing
	p.live, p.liveWorld = facts, world
	return world, nil
}

// checkCRDs asks the API server whether the object is only going because Lictor is. No cache has the CRDs, which are large.
func (p *pass) checkCRDs(ctx context.Context) (err error) {
	crds := []string{p.ref.Kind.CRDName()}
	if rollout.ParentOf(p.object) != "" {
		crds = append(crds, kinds.Application.CRDName())
	}
	for _, name := range crds {
		if !p.memo.crdGoing && err == nil {
			p.memo.crdGoing, err = status.CRDGoing(ctx, p.Live, name)
		}
	}
	p.memo.crdChecked = time.Now()
	return err
}

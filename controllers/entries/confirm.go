package entries

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// liveFacts are what the API server says of the object.
type liveFacts struct {
	removal.Facts
	world *lookup.World
}

// confirm decides each removal again from what the API server says now, so that a stale cache can neither remove an
// entry nor drop it from the record.
func (p *pass) confirm(ctx context.Context, removals []claim.Removal) error {
	if len(removals) == 0 {
		return nil
	}
	if err := p.loadLive(ctx); err != nil {
		return err
	}
	for _, decided := range removals {
		if !decided.FollowsFrom(p.live.Facts) {
			return status.ErrStale
		}
	}
	return p.live.world.Err()
}

// loadLive fills in p.live, once in a pass.
func (p *pass) loadLive(ctx context.Context) error {
	if p.live != nil {
		return nil
	}
	object := p.ref.Kind.New()
	err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.object), object)
	switch {
	case client.IgnoreNotFound(err) != nil:
		return err
	case err != nil && p.origin != stored:
		object = p.object
	case object.GetUID() != p.object.GetUID() || object.GetGeneration() != p.object.GetGeneration():
		return status.ErrStale
	}
	world, err := p.world.Reload(ctx, p.Live)
	if err != nil {
		return err
	}
	facts, err := world.Facts(ctx, object)
	if err != nil {
		return err
	}
	if p.origin == kept {
		app := facts.Application
		if app == nil || !equality.Semantic.DeepEqual(rollout.Deleted(app, rollout.NameOf(object)), object) {
			return status.ErrStale
		}
	}
	if p.deleting() {
		if err := p.checkCRDs(ctx); err != nil {
			return err
		}
	}
	facts.CRDGoing = p.memo.crdGoing
	p.live = &liveFacts{*facts, world}
	return nil
}

// checkCRDs asks the API server whether the object is being deleted only because its CRD is. CRDs are large, so they
// are not cached.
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

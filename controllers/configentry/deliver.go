package configentry

import (
	"context"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// deliver claims the object's entry on a selected cluster. It repeats admission's checks, which may have
// been off, or true only then.
func (p *pass) deliver(ctx context.Context, cluster *v1beta1.ConsulCluster) error {
	if errs := access.Permit(p.world.World, p.object, p.namespace, cluster, placement.StoredPaths); len(errs) > 0 {
		p.hold(cluster, plan.Outcome{Reason: v1beta1.ReasonRejected, Message: errs.ToAggregate().Error()})
		return nil
	}
	claim := p.claimOn(cluster)
	if claim.Key.Namespace != "" && cluster.Spec.Namespaces == nil {
		p.hold(cluster, plan.Because(v1beta1.ReasonUnsupported,
			"spec.entry.destination.namespace needs Consul Enterprise, and spec.namespaces on ConsulCluster %q", cluster.Name))
		return nil
	}
	// In its first generation an object has renamed nothing, so any other entry with its mark was left on
	// purpose by an earlier object of the same name.
	if p.object.GetOptions().DeletionPolicy == v1beta1.DeletionOrphan || p.object.GetGeneration() == 1 {
		claim.Leftovers = plan.Unmark
	}
	if entry.ContributesTo(p.object) != nil {
		return p.contribute(ctx, cluster, claim)
	}
	claim.Entry, claim.Adopt = p.declared(cluster), entry.AdoptPolicyOf(p.object)
	if err := p.findRivals(ctx, cluster, claim); err != nil {
		return err
	}
	if held, err := p.gatherContributions(ctx, cluster, claim); held || err != nil {
		return err
	}
	p.rows = append(p.rows, row{cluster: cluster.Name, Result: p.submit(cluster, claim)})
	return nil
}

// claimOn returns a claim that wants nothing yet.
func (p *pass) claimOn(cluster *v1beta1.ConsulCluster) *plan.Claim {
	return &plan.Claim{
		Owner: p.ownerOf(p.object), Created: p.object.GetCreationTimestamp().Time, Key: placement.KeyOf(p.object, cluster),
	}
}

func (p *pass) findRivals(ctx context.Context, cluster *v1beta1.ConsulCluster, claim *plan.Claim) error {
	if assigned := p.parent.assigned(cluster, claim.Key); slices.Contains(assigned, p.ref.Name) {
		named, err := index.Named(ctx, p.Client, p.ref.Kind, claim.Key.Name)
		if err != nil {
			return err
		}
		slices.SortFunc(named, placement.BySeniority)
		for _, other := range named {
			if rollout.Siblings(p.object, other) && !slices.Contains(assigned, other.GetName()) {
				claim.Predecessors = append(claim.Predecessors, p.ownerOf(other))
			}
		}
	}
	claimants, err := p.world.Claimants(ctx, cluster, claim.Key)
	for _, other := range claimants {
		owner := p.ownerOf(other)
		if owner == claim.Owner || slices.Contains(claim.Predecessors, owner) {
			continue
		}
		// An object that will write nothing keeps an entry that it has, but reserves none.
		active := other.GetDeletionTimestamp() == nil && other.GetBody() != nil
		claim.Rivals = append(claim.Rivals, plan.Rival{Owner: owner, Senior: active && placement.BySeniority(other, p.object) < 0})
	}
	return err
}

package configentry

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rules"
)

// gatherContributions adds to an owner's claim the sources that it consents to. It reports whether it held
// the cluster instead.
func (p *pass) gatherContributions(ctx context.Context, cluster *v1beta1.ConsulCluster, claim *plan.Claim) (bool, error) {
	owner, ok := p.object.(*v1beta1.ServiceIntentions)
	if !ok || owner.Spec.ShareWith == nil {
		return false, nil
	}
	contributors, err := index.Contributors(ctx, p.Client, owner)
	if err != nil {
		return false, err
	}
	slices.SortFunc(contributors, placement.BySeniority)
	for _, contributor := range contributors {
		refusal, err := p.refusal(ctx, owner, contributor, cluster)
		if err != nil {
			return false, err
		}
		if refusal == "" && contributor.GetDeletionTimestamp() == nil && contributor.GetBody() != nil {
			claim.Contributions = append(claim.Contributions, plan.Contribution{
				From:   p.ownerOf(contributor),
				Entry:  entry.Declared(contributor, claim.Entry.Scope),
				Frozen: contributor.GetOptions().Suspend || len(rules.Entry(contributor, placement.StoredPaths).Errors) > 0,
			})
		}
	}
	if _, submitted := p.link(cluster).Result(p.ref); submitted != nil && submitted.Equal(claim) {
		return false, nil
	}
	// Contributors that go with their CRD have not withdrawn anything.
	going, err := status.CRDGoing(ctx, p.Live, p.ref.Kind.CRDName())
	if going {
		p.hold(cluster, plan.Because(v1beta1.ReasonSuspended, "its CRD is being deleted"))
	}
	return going, err
}

// refusal says why a contribution has no place in the owner's entry on a cluster, or nothing if it has.
func (p *pass) refusal(ctx context.Context, owner *v1beta1.ServiceIntentions, contributor v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) (string, error) {
	namespace, err := p.world.Namespace(ctx, contributor.GetNamespace())
	if apierrors.IsNotFound(err) {
		return "", errStale
	} else if err != nil {
		return "", err
	}
	if why := access.Withholds(owner, contributor, namespace); why != "" {
		return why, nil
	}
	if !placement.Selects(owner.Spec.Target, cluster) || !placement.Selects(contributor.GetOptions().Target, cluster) {
		return "the owner needs to target this cluster", nil
	}
	if entry.Destination(contributor).Namespace != "" && placement.KeyOf(contributor, cluster) != placement.KeyOf(owner, cluster) {
		return "the owner's destination is in another Consul namespace", nil
	}
	if errs := access.Permit(p.world.World, contributor, namespace, cluster, placement.StoredPaths); len(errs) > 0 {
		return errs.ToAggregate().Error(), nil
	}
	return "", nil
}

// contribute reports on a contributor, whose sources its owner's claim carries. Its own claim wants nothing,
// and removes an entry that it had before it became a contributor.
func (p *pass) contribute(ctx context.Context, cluster *v1beta1.ConsulCluster, claim *plan.Claim) error {
	result := p.submit(cluster, claim)
	if result.OK() {
		var err error
		if result.Outcome, err = p.contribution(ctx, cluster); err != nil {
			return err
		}
	}
	p.rows = append(p.rows, row{cluster: cluster.Name, Result: result})
	return nil
}

func (p *pass) ownerRef() engine.Ref {
	to := entry.ContributesTo(p.object)
	return engine.Ref{Kind: p.ref.Kind, Namespace: to.Namespace, Name: to.Name}
}

func (p *pass) contribution(ctx context.Context, cluster *v1beta1.ConsulCluster) (plan.Outcome, error) {
	ref, owner := p.ownerRef(), &v1beta1.ServiceIntentions{}
	waiting := func(format string, args ...any) (plan.Outcome, error) {
		return plan.Because(v1beta1.ReasonWaitingForDependency, format, args...), nil
	}
	err := p.Client.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, owner, client.UnsafeDisableDeepCopy)
	if apierrors.IsNotFound(err) {
		return waiting("%s needs to exist, with a shareWith that selects namespace %s", ref, p.ref.Namespace)
	} else if err != nil {
		return plan.Outcome{}, err
	}
	if why, err := p.refusal(ctx, owner, p.object, cluster); err != nil {
		return plan.Outcome{}, err
	} else if why != "" {
		return waiting("%s", why)
	}
	result, claim := p.link(cluster).Result(ref)
	if ready := status.Ready(owner.Status.Observation); claim == nil && ready.Reason != "" && ready.Reason != string(v1beta1.ReasonSynced) {
		return waiting("%s is %s: %s", ref, ready.Reason, ready.Message)
	}
	part := result.Contributions[p.ownerOf(p.object)]
	switch {
	case result.Pending():
		return plan.Outcome{}, nil
	case !result.OK():
		return waiting("%s is %s: %s", ref, result.Reason, result.Message)
	case claim.Entry == nil || part.Digest != entry.Declared(p.object, claim.Entry.Scope).Digest:
		// The owner has yet to take in this revision.
		return plan.Outcome{}, nil
	}
	return part.Outcome, nil
}

// withdrawal is pending until the owner has written its entry without this object's sources.
func (p *pass) withdrawal(cluster *v1beta1.ConsulCluster) plan.Outcome {
	result, claim := p.link(cluster).Result(p.ownerRef())
	if claim != nil && (result.Pending() ||
		slices.ContainsFunc(claim.Contributions, func(c plan.Contribution) bool { return c.From == p.ownerOf(p.object) })) {
		return plan.Outcome{}
	}
	return plan.Synced
}

// wakeContributors lets them see how their owner now stands.
func (p *pass) wakeContributors(ctx context.Context) {
	if entry.ContributesTo(p.object) != nil {
		return
	}
	// The cache has answered already in this pass, so it will again.
	contributors, _ := index.Contributors(ctx, p.Client, p.object)
	for _, contributor := range contributors {
		p.enqueue(refOf(contributor))
	}
}

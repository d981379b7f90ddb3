package entries

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rules"
)

// gatherContributions adds to an owner's claim the contributions that it consents to.
func (p *pass) gatherContributions(ctx context.Context, v *visit) error {
	if v.claim.Sharing == nil {
		return nil
	}
	// What a namespace keeps without the right to it gives way to the new owner of a service.
	var rightless []plan.Contribution
	for _, peer := range p.facts.Peers(v.claim.Key) {
		if peer.Namespace.UID == "" && peer.Object.GetDeletionTimestamp() == nil {
			return status.ErrStale
		}
		switch part, contributes := p.partOf(p.object, peer, v); {
		case !contributes:
		case part.Entry == nil && len(access.Permit(p.world.World, peer.Object, peer.Namespace, v.cluster, placement.StoredPaths)) > 0:
			rightless = append(rightless, part)
		default:
			v.claim.Contributions = append(v.claim.Contributions, part)
		}
	}
	v.claim.Contributions = append(v.claim.Contributions, rightless...)
	v.claim.Contributions = v.claim.Contributions[:min(len(v.claim.Contributions), rules.MaxContributors)]
	staying := sets.New[entry.Owner]()
	for _, part := range v.claim.Contributions {
		staying.Insert(part.From)
	}
	_, submitted := v.link.Result(p.ref)
	if submitted != nil && submitted.Entry != nil && !slices.ContainsFunc(submitted.Contributions, func(c plan.Contribution) bool { return !staying.Has(c.From) }) {
		return nil
	}
	// Contributors that go with their CRD have not withdrawn anything.
	going, err := status.CRDGoing(ctx, p.Live, p.ref.Kind.CRDName())
	if going {
		v.claim.Entry, v.outcome = nil, plan.Because(v1beta1.ReasonSuspended, "its CRD is being deleted")
	}
	return err
}

// partOf returns what a peer contributes. Whatever is wrong with it now, the parts in its record stay as they
// are until it takes them back or the owner's consent ends.
func (p *pass) partOf(owner v1beta1.ConfigEntry, peer *removal.Facts, v *visit) (plan.Contribution, bool) {
	object, to := peer.Object, entry.ContributesTo(peer.Object)
	grants, shares := access.Consent(owner, peer.Namespace)
	part := plan.Contribution{From: p.ownerOf(object), Grants: grants, Author: plan.Author{User: author.Of(object), Through: "contribution " + peer.Name()}}
	if to != nil && *to == (v1beta1.ObjectRef{Namespace: owner.GetNamespace(), Name: owner.GetName()}) &&
		object.GetDeletionTimestamp() == nil && object.GetBody() != nil && p.refusal(owner, object, peer.Namespace, v.cluster) == "" {
		part.Entry = entry.Declared(object, v.claim.Entry.Scope)
		if !object.GetOptions().Suspend && len(rules.Entry(object, placement.StoredPaths).Errors) == 0 {
			return part, true
		}
		part = part.Frozen()
	}
	if item, found := peer.Record.Contribution(v.cluster.Name, v.claim.Key); found && shares {
		part.Kept = item.Sources
	}
	return part, len(part.Kept) > 0
}

// refusal says why a contribution has no place in the owner's entry on a cluster, or nothing if it has.
func (p *pass) refusal(owner v1beta1.ConfigEntry, contributor v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster) string {
	if why := access.Withholds(owner, contributor, namespace); why != "" {
		return why
	}
	if !placement.Selects(owner.GetOptions().Target, cluster) || !placement.Selects(contributor.GetOptions().Target, cluster) {
		return "the owner needs to target this cluster"
	}
	if entry.Destination(contributor).Namespace != "" && placement.KeyOf(contributor, cluster) != placement.KeyOf(owner, cluster) {
		return "the owner's destination is in another Consul namespace"
	}
	if errs := access.Permit(p.world.World, contributor, namespace, cluster, placement.StoredPaths); len(errs) > 0 {
		return errs.ToAggregate().Error()
	}
	return ""
}

func (p *pass) ownerRef() entry.Ref {
	to := entry.ContributesTo(p.object)
	return entry.Ref{Kind: p.ref.Kind, Namespace: to.Namespace, Name: to.Name}
}

// contribution says how a contributor stands with its owner, and records the sources that are in force.
func (p *pass) contribution(ctx context.Context, v *visit) (plan.Outcome, error) {
	if p.deleting() {
		return p.withdrawal(v), nil
	}
	ref, owner := p.ownerRef(), p.ref.Kind.New()
	waiting := func(format string, args ...any) (plan.Outcome, error) {
		return plan.Because(v1beta1.ReasonWaitingForDependency, format, args...), nil
	}
	err := p.Client.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, owner, client.UnsafeDisableDeepCopy)
	if apierrors.IsNotFound(err) {
		return waiting("%s needs to exist, with a shareWith that selects namespace %s", ref, p.ref.Namespace)
	} else if err != nil {
		return plan.Outcome{}, err
	}
	if why := p.refusal(owner, p.object, p.facts.Namespace, v.cluster); why != "" {
		return waiting("%s", why)
	}
	result, claim := v.link.Result(ref)
	// The owner's message is left out, since it may quote the owner's entry.
	ready := conditions.Ready(owner.GetStatus().Observation)
	if (claim == nil || claim.Entry == nil) && ready.Reason != "" && ready.Reason != string(v1beta1.ReasonSynced) {
		return waiting("%s is %s", ref, ready.Reason)
	}
	part, taken := result.Contributions[p.ownerOf(p.object)]
	switch {
	case result.Pending():
		return plan.Outcome{}, nil
	case !result.OK():
		return waiting("%s is %s", ref, result.Reason)
	case !taken && len(claim.Contributions) == rules.MaxContributors:
		return plan.Because(v1beta1.ReasonRejected, "%s has the limit of %d contributions", ref, rules.MaxContributors), nil
	case claim.Entry == nil || part.Digest != entry.Declared(p.object, claim.Entry.Scope).Digest:
		// The owner has yet to take in this revision.
		return plan.Outcome{}, nil
	}
	if part.OK() || part.Reason == v1beta1.ReasonConflict {
		item := record.Declared(p.object, v.cluster)
		if _, known := p.facts.Record.Find(item); !known {
			// It may replace something else in the record.
			p.enqueue(p.ref)
		}
		item.Current, item.ConsulID = true, result.Owns.Store
		p.facts.Record = p.facts.Record.With(item)
	}
	return part.Outcome, nil
}

// withdrawal is pending until the owner has written its entry without this object's sources.
func (p *pass) withdrawal(v *visit) plan.Outcome {
	result, claim := v.link.Result(p.ownerRef())
	if claim != nil && !p.facts.CRDGoing && (result.Pending() ||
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
		p.enqueue(entry.RefOf(contributor))
	}
}

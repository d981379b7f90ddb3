package claim

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rules"
)

// share adds to an owner's claim the contributions that it consents to.
func (d *Decision) share(on *OnCluster, item record.Item) (err error) {
	claim := on.Claim
	claim.Sharing, claim.Contributions, err = d.contributions(on.Cluster, item)
	if err != nil || claim.Sharing == nil {
		return err
	}
	if d.mayLoseContributors(on) && d.Env.CRDGoing() {
		// Contributors that go with their CRD have not withdrawn anything.
		claim.Entry = nil
		on.Outcome = plan.Because(v1beta1.ReasonSuspended, "its CRD is being deleted")
	}
	return nil
}

// Wish returns the claim that the object would make on a cluster if nothing held it back, to show what is held back.
func (d *Decision) Wish(on *OnCluster) (*plan.Claim, error) {
	if on.Claim.Entry != nil {
		return on.Claim, nil
	}
	wish := *on.Claim
	wish.Entry = d.Checked.Declared(d.Object, on.Cluster)
	wish.Recorded, _ = d.Record.Find(record.Item{Cluster: on.Cluster.Name, Key: wish.Key})
	var err error
	wish.Sharing, wish.Contributions, err = d.contributions(on.Cluster, wish.Recorded)
	return &wish, err
}

// contributions returns those for the object's entry, in order of precedence. It returns nothing unless the object takes some.
func (d *Decision) contributions(cluster *v1beta1.ConsulCluster, item record.Item) (*plan.Sharing, []plan.Contribution, error) {
	if entry.SharesWith(d.Object) == nil {
		return nil, nil, nil
	}
	sharing := &plan.Sharing{
		Unclaimed: item.Unclaimed,
		Orphans:   d.Object.GetOptions().DeletionPolicy == v1beta1.DeletionOrphan,
		Deleters:  map[entry.Owner]string{},
	}
	for id := range strings.SplitSeq(d.Object.GetAnnotations()[v1beta1.DropSourcesAnnotation], ",") {
		sharing.Dropped = append(sharing.Dropped, strings.TrimSpace(id))
	}

	// What a namespace keeps without the right to it gives way to the new owner of a service.
	var rightful, rightless []plan.Contribution
	for _, peer := range d.Peers(item.Key) {
		if d.lacksNamespace(peer) {
			return nil, nil, ErrUnknownNamespace
		}
		if user := peer.Object.GetStatus().DeletedBy; user != "" {
			sharing.Deleters[d.OwnerOf(peer.Object)] = user
		}
		contribution, contributes := d.contributionOf(peer, cluster, item.Key)
		switch {
		case !contributes:
		case contribution.Entry == nil && len(access.Permit(d.World, peer.Object, peer.Namespace, cluster, placement.StoredPaths)) > 0:
			rightless = append(rightless, contribution)
		default:
			rightful = append(rightful, contribution)
		}
	}
	all := slices.Concat(rightful, rightless)
	return sharing, all[:min(len(all), rules.MaxContributors)], nil
}

// contributionOf returns what a peer contributes. Whatever is wrong with the peer now, the parts in its record stay as
// they are until it takes them back or the owner's consent ends.
func (d *Decision) contributionOf(peer *removal.Facts, cluster *v1beta1.ConsulCluster, key entry.Key) (plan.Contribution, bool) {
	object := peer.Object
	grants, shares := access.Consent(d.Object, peer.Namespace)
	contribution := plan.Contribution{
		From:   d.OwnerOf(object),
		Grants: grants,
		Author: plan.Author{User: d.Env.User(object), Through: "contribution " + peer.Name()},
	}
	asks := entry.ContributesTo(object) != nil && entry.OwnerRefOf(object) == d.ref() &&
		object.GetDeletionTimestamp() == nil && object.GetBody() != nil
	if asks && d.refusal(d.Object, object, peer.Namespace, cluster) == "" {
		contribution.Entry = entry.Declared(object, d.Checked.Declared(d.Object, cluster).Scope)
		if peer.Suspension() == "" && len(rules.Entry(object, placement.StoredPaths).Errors) == 0 {
			return contribution, true
		}
		contribution = contribution.Frozen()
	}
	if item, found := peer.Record.Contribution(cluster.Name, key); found && shares {
		contribution.Kept = item.Sources
	}
	return contribution, len(contribution.Kept) > 0
}

// refusal says why a contribution has no place in the owner's entry on a cluster, or nothing if it has.
func (d *Decision) refusal(owner, contributor v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster) string {
	if why := access.Withholds(owner, contributor, namespace); why != "" {
		return why
	}
	if !placement.Selects(owner.GetOptions().Target, cluster) || !placement.Selects(contributor.GetOptions().Target, cluster) {
		return "the owner needs to target this cluster"
	}
	if entry.Destination(contributor).Namespace != "" && placement.KeyOf(contributor, cluster) != placement.KeyOf(owner, cluster) {
		return "the owner's destination is in another Consul namespace"
	}
	if errs := access.Permit(d.World, contributor, namespace, cluster, placement.StoredPaths); len(errs) > 0 {
		return errs.ToAggregate().Error()
	}
	return ""
}

// mayLoseContributors is false only if the claim has every contributor that the one before it had.
func (d *Decision) mayLoseContributors(on *OnCluster) bool {
	_, earlier := d.Env.Result(on.Cluster, d.ref())
	if earlier == nil || earlier.Entry == nil {
		return true
	}
	staying := sets.New[entry.Owner]()
	for _, contribution := range on.Claim.Contributions {
		staying.Insert(contribution.From)
	}
	return slices.ContainsFunc(earlier.Contributions, func(c plan.Contribution) bool { return !staying.Has(c.From) })
}

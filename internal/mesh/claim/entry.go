package claim

import (
	"cmp"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
)

// emptyClaim returns a claim that wants nothing yet, with what a plan needs to know of the object.
func (d *Decision) emptyClaim(cluster *v1beta1.ConsulCluster, author plan.Author) *plan.Claim {
	claim := &plan.Claim{
		Owner:     d.OwnerOf(d.Object),
		DefaultID: d.DefaultID,
		Key:       placement.KeyOf(d.Object, cluster),
		Author:    author,
		MayUnlink: d.Object.GetAnnotations()[v1beta1.AllowUnlinkAnnotation] == "true",
		Consenter: d.ref().String(),
		Rights:    plan.GatewayRights{Role: entry.ACLRoleOf(d.Object)},
	}
	if app := d.Application; app != nil {
		claim.Application = app.Namespace + "/" + app.Name
		claim.Consenter = kinds.Application.Name + " " + claim.Application
		claim.MayUnlink = claim.MayUnlink || app.Annotations[v1beta1.AllowUnlinkAnnotation] == "true"
	}
	if claim.Rights.Role != "" && cluster.Spec.ACL != nil {
		claim.Rights.Wildcards = slices.ContainsFunc(cluster.Spec.ACL.WildcardGateways, func(name string) bool {
			return strings.EqualFold(name, claim.Key.QualifiedName())
		})
	}
	return claim
}

// claimEntry claims the object's entry on a selected cluster.
func (d *Decision) claimEntry(on *OnCluster) error {
	if d.Object.GetBody() == nil {
		on.Outcome = d.Halt
		return nil
	}
	item, recorded := d.declaredItem(on.Cluster)
	writer := access.WriterOf(d.World, d.Object, d.Namespace, on.Cluster)
	on.Denied = writer.Permit(d.Object, d.Paths)
	on.Outcome = d.whyNotWritten(on)
	if item.IssuedAsAnonymous() {
		on.Outcome = plan.IssuedAsAnonymous
	}
	item.BuiltIn = item.Key.Anonymous()
	if !on.Outcome.OK() || d.contributes() {
		// A contribution's parts are in its owner's claim.
		return nil
	}
	if why, blocked := d.Env.Obstacle(on.Cluster); blocked && !recorded {
		// Nothing is recorded before it can be written, so that deleting this object need not wait for Consul.
		on.Outcome = why
		on.AwaitsCluster = true
		return nil
	}

	claim := on.Claim
	claim.Entry = d.Checked.Declared(d.Object, on.Cluster)
	claim.Adopt = writer.Adoption(d.Object)
	claim.Recorded = item
	claim.Settled = item.Current && d.wasReadyOn(on.Cluster)
	if !claim.Settled {
		claim.Postponed = d.awaitSiblings()
		claim.Replaced = d.replaced(claim.Entry)
	}
	if at, hasSecret := d.SecretOn(on.Cluster); hasSecret {
		claim.Secret, on.Outcome = d.Env.ReadSecret(on.Cluster, claim, at)
		claim.Secret.Place = at.Name + "/" + at.Key
		if !claim.Key.Kind.ReadsSecret && !slices.Contains(item.Secrets, at.Name) {
			item.Secrets = append(slices.Clone(item.Secrets), at.Name)
		}
	}
	if !on.Outcome.OK() && !item.Current {
		// No credential is made that nobody would get. One that exists is still kept as declared.
		claim.Entry = nil
		return nil
	}
	if on.Cluster.Spec.ACL != nil {
		item.ACLRole = cmp.Or(claim.Rights.Role, item.ACLRole)
	}
	claim.Rights.Recorded = item.ACLRole != ""
	d.Record = d.Record.With(item)
	d.findRivals(on, item)
	return d.share(on, item)
}

// declaredItem returns the item that the spec calls for on a cluster, and whether the record now has it.
func (d *Decision) declaredItem(cluster *v1beta1.ConsulCluster) (record.Item, bool) {
	declared := record.Declared(d.Object, cluster)
	item, recorded := d.Record.Find(declared)
	item.SelectedBy = declared.SelectedBy
	if !item.Current && !item.Contributed() {
		// Even an object that writes nothing takes over, so that the one before it can go.
		item = d.Inherit(cluster, item)
	}
	if !recorded && !item.Written() {
		return item, false
	}
	d.Record = d.Record.With(item)
	return item, true
}

// whyNotWritten repeats admission's checks, which may have been off, or true only then.
func (d *Decision) whyNotWritten(on *OnCluster) plan.Outcome {
	kind := kinds.Of(d.Object)
	switch {
	case d.Halt.Reason != "":
		return d.Halt
	case removal.Outlasts(kind, on.Cluster):
		return plan.Because(v1beta1.ReasonClusterUnavailable, "ConsulCluster %q is being deleted", on.Cluster.Name)
	case len(on.Denied) > 0:
		return plan.Outcome{Reason: v1beta1.ReasonRejected, Message: on.Denied.ToAggregate().Error()}
	case on.Claim.Key.Namespace != "" && on.Cluster.Spec.Namespaces == nil:
		return plan.Because(v1beta1.ReasonUnsupported,
			"%s needs Consul Enterprise, and spec.namespaces on ConsulCluster %q", d.Paths.Namespace(kind), on.Cluster.Name)
	case kind.API == kinds.ACLAPI && access.ACLsOff(on.Cluster) != "":
		return plan.Outcome{Reason: v1beta1.ReasonRejected, Message: access.ACLsOff(on.Cluster)}
	}
	return plan.Synced
}

// findRivals lists the other objects that claim the entry, and those that transfer it to this one.
func (d *Decision) findRivals(on *OnCluster, item record.Item) {
	claim := on.Claim
	for _, object := range item.From {
		namespace, name, _ := strings.Cut(object, "/")
		claim.Predecessors = append(claim.Predecessors, entry.Owner{Installation: d.Installation, Namespace: namespace, Name: name})
	}
	for _, peer := range d.Peers(claim.Key) {
		other := peer.Object
		theirs, _ := peer.Record.Find(record.Item{Cluster: item.Cluster, Key: item.Key})
		if !access.Claims(d.World, other, peer.Namespace, on.Cluster, claim.Key) || peer.TransfersTo(on.Cluster, theirs, &d.Facts) {
			continue
		}
		// An object that will write nothing keeps an entry that it has, but reserves none.
		active := other.GetDeletionTimestamp() == nil && other.GetBody() != nil
		rival := plan.Rival{Owner: d.OwnerOf(other), Senior: active && placement.BySeniority(other, d.Object) < 0}
		claim.Rivals = append(claim.Rivals, rival)
		claim.Predecessors = slices.DeleteFunc(claim.Predecessors, func(from entry.Owner) bool { return from == rival.Owner })
		if theirs.Current && removal.DeclareSame(d.Object, other, on.Cluster) {
			on.sameRival = new(entry.RefOf(other))
		}
	}
}

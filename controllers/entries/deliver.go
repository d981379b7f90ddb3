package entries

import (
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
)

// deliver claims the object's entry on a selected cluster. It repeats admission's checks, which may have
// been off, or true only then.
func (p *pass) deliver(ctx context.Context, v *visit) error {
	if p.object.GetBody() == nil {
		v.outcome = p.halt
		return nil
	}
	declared := record.Declared(p.object, v.cluster)
	item, recorded := p.facts.Record.Find(declared)
	item.SelectedBy = declared.SelectedBy
	if !item.Current && !item.Contributed() {
		// Even an object that writes nothing takes over, so that the one before it can go.
		item = p.facts.Inherit(v.cluster, item)
	}
	if recorded = recorded || item.Written(); recorded {
		p.facts.Record = p.facts.Record.With(item)
	}

	writer := access.WriterOf(p.world.World, p.object, p.facts.Namespace, v.cluster)
	errs := writer.Permit(p.object, placement.StoredPaths)
	switch {
	case p.halt.Reason != "":
		v.outcome = p.halt
	case len(errs) > 0:
		v.outcome = plan.Outcome{Reason: v1beta1.ReasonRejected, Message: errs.ToAggregate().Error()}
	case item.Key.Namespace != "" && v.cluster.Spec.Namespaces == nil:
		v.outcome = plan.Because(v1beta1.ReasonUnsupported,
			"%s needs Consul Enterprise, and spec.namespaces on ConsulCluster %q", placement.StoredPaths.Namespace(p.ref.Kind), v.cluster.Name)
	case p.ref.Kind.API == kinds.ACLAPI && access.ACLsOff(v.cluster) != "":
		v.outcome = plan.Outcome{Reason: v1beta1.ReasonRejected, Message: access.ACLsOff(v.cluster)}
	case entry.ContributesTo(p.object) != nil:
		// Its owner's claim carries its parts.
	default:
		v.claim.Entry, v.claim.Adopt = p.declared(v.cluster), writer.Adoption(p.object)
		if why, held := v.link.Obstacle(); held && !recorded {
			// Nothing is recorded before it can be written, so that deleting this object need not wait for Consul.
			v.claim.Entry, v.outcome, v.awaits = nil, why, true
			return nil
		}
		var err error
		if v.outcome, err = p.openSecret(ctx, v, !item.Current); err != nil || !v.outcome.OK() && !item.Current {
			// No credential is made that nobody would get. One that exists is still kept as declared.
			v.claim.Entry = nil
			return err
		}
		p.facts.Record = p.facts.Record.With(item)
		p.findRivals(v, item)
		v.claim.Sharing = p.sharing(item)
		return p.gatherContributions(ctx, v)
	}
	return nil
}

func (p *pass) findRivals(v *visit, item record.Item) {
	claim := v.claim
	claim.Predecessors = p.owners(item.From)
	for _, peer := range p.facts.Peers(claim.Key) {
		other, owner := peer.Object, p.ownerOf(peer.Object)
		theirs, _ := peer.Record.Find(record.Item{Cluster: item.Cluster, Key: item.Key})
		if !access.Claims(p.world.World, other, peer.Namespace, v.cluster, claim.Key) || peer.TransfersTo(v.cluster, theirs, p.facts) {
			continue
		}
		// An object that will write nothing keeps an entry that it has, but reserves none.
		active := other.GetDeletionTimestamp() == nil && other.GetBody() != nil
		claim.Rivals = append(claim.Rivals, plan.Rival{Owner: owner, Senior: active && placement.BySeniority(other, p.object) < 0})
		claim.Predecessors = slices.DeleteFunc(claim.Predecessors, func(from entry.Owner) bool { return from == owner })
		if theirs.Current && removal.DeclareSame(p.object, other, v.cluster) {
			v.twin = new(entry.RefOf(other))
		}
	}
}

// owners returns the marks of the objects given as namespace/name.
func (r *Reconciler) owners(objects []string) []entry.Owner {
	var owners []entry.Owner
	for _, object := range objects {
		namespace, name, _ := strings.Cut(object, "/")
		owners = append(owners, entry.Owner{Installation: r.Installation, Namespace: namespace, Name: name})
	}
	return owners
}

// standingBy turns a conflict with a twin into success: Consul holds what this object declares, and a tool
// that waits for the new object before it prunes the old one would otherwise wait for ever.
func (p *pass) standingBy(v *visit, outcome plan.Outcome) plan.Outcome {
	if outcome.Reason != v1beta1.ReasonConflict || v.twin == nil {
		return outcome
	}
	if theirs, _ := v.link.Result(*v.twin); !theirs.OK() {
		return outcome
	}
	return plan.Because(v1beta1.ReasonSynced, "It belongs to %s, which declares the same, until that one is deleted", v.twin)
}

// consent fills in what a plan needs to know of the object.
func (p *pass) consent(claim *plan.Claim, cluster *v1beta1.ConsulCluster) {
	if claim.Rights.Role = entry.ACLRoleOf(p.object); claim.Rights.Role != "" && cluster.Spec.ACL != nil {
		claim.Rights.Wildcards = slices.ContainsFunc(cluster.Spec.ACL.WildcardGateways, func(name string) bool {
			return strings.EqualFold(name, claim.Key.QualifiedName())
		})
	}
	var consenter metav1.Object = p.object
	if app := p.facts.Application; app != nil {
		consenter, claim.Application = app, app.Namespace+"/"+app.Name
	}
	for _, object := range []metav1.Object{p.object, consenter} {
		claim.MayUnlink = claim.MayUnlink || object.GetAnnotations()[v1beta1.AllowUnlinkAnnotation] == "true"
	}
}

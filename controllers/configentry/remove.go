package configentry

import (
	"context"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// noteDeletion catches an object that went despite its finalizer. The API server does not look for finalizers
// again once a delete is under way, so one that the reconciler adds just then holds nothing. The last state of
// such an object is finalized all the same.
func (r *Reconciler) noteDeletion(last v1beta1.ConfigEntry) {
	if status.HasFinalizer(last) && last.GetDeletionTimestamp() == nil {
		ghost := last.DeepCopyObject().(v1beta1.ConfigEntry)
		ghost.SetDeletionTimestamp(new(metav1.Now()))
		r.ghosts.Store(refOf(ghost), ghost)
	}
}

// finalize removes a deleted object's entries, and then its finalizer.
func (p *pass) finalize(ctx context.Context) (reconcile.Result, error) {
	why, err := p.whyOrphan(ctx)
	if err != nil {
		return reconcile.Result{}, err
	}
	var whole plan.Outcome
	switch {
	case why != "":
		p.events.orphaned(p.object, why)
	case p.object.GetOptions().Suspend:
		whole = p.standStill(plan.Because(v1beta1.ReasonSuspended, "spec.suspend is set: clear it, or set spec.deletionPolicy to Orphan"))
	default:
		selected, missing := p.world.Resolve(p.object.GetOptions().Target)
		if missing != "" {
			// Its target may exist, and only be new to the cache.
			if err := p.confirmTarget(ctx); err != nil {
				return reconcile.Result{}, err
			}
		}
		for _, cluster := range p.involved(selected) {
			if err := p.leave(ctx, cluster); err != nil {
				return reconcile.Result{}, err
			}
		}
	}
	if whole.Reason == "" && !slices.ContainsFunc(p.rows, func(r row) bool { return !r.OK() }) {
		if why != "" {
			p.Pool.Withdraw(p.ref)
		}
		p.events.changed(p.object, p.changes)
		if p.ghosts.CompareAndDelete(p.ref, p.object) {
			p.forget(p.ref)
			return reconcile.Result{}, nil
		}
		return reconcile.Result{}, status.SetFinalizer(ctx, p.Client, p.ref.Kind.Name, p.object, false)
	}
	result, err := p.report(ctx, whole)
	if result.IsZero() && err == nil {
		result.RequeueAfter = blockedRecheck
	}
	return result, err
}

// whyOrphan says why a deleted object's entries stay in Consul, if they do. It asks the API server, since a
// stale cache must not let the removal of Lictor wipe a mesh.
func (p *pass) whyOrphan(ctx context.Context) (string, error) {
	switch {
	case p.object.GetOptions().DeletionPolicy == v1beta1.DeletionOrphan:
		return "spec.deletionPolicy is Orphan", nil
	case p.object.GetBody() == nil:
		return "the object has no spec.entry", nil
	}
	if going, err := status.CRDGoing(ctx, p.Live, p.ref.Kind.CRDName()); going || err != nil {
		return "its CRD is being deleted", err
	}
	name := rollout.ParentOf(p.object)
	if name == "" {
		return "", nil
	}
	// An Application that is deleted in the ordinary way outlasts its objects.
	var app v1beta1.Application
	err := p.Live.Get(ctx, client.ObjectKey{Namespace: p.ref.Namespace, Name: name}, &app)
	if apierrors.IsNotFound(err) || err == nil && app.DeletionTimestamp != nil && !status.HasFinalizer(&app) {
		return "its Application went without pruning", nil
	}
	if err != nil {
		return "", err
	}
	if going, err := status.CRDGoing(ctx, p.Live, kinds.Application.CRDName()); going || err != nil {
		return "the Application CRD is being deleted", err
	}
	p.parent = p.expand(&app)
	return "", nil
}

// leave cleans a cluster that the object no longer wants anything on. It adds a row unless nothing is to be done.
func (p *pass) leave(ctx context.Context, cluster *v1beta1.ConsulCluster) error {
	claim, deleting := p.claimOn(cluster), p.object.GetDeletionTimestamp() != nil
	assigned := p.parent.assigned(cluster, claim.Key)
	denied := access.MayTouch(p.object, p.namespace, cluster, placement.StoredPaths)
	if deleting {
		denied = append(denied, access.PermitFleet(p.world.World, cluster.Fleet(), p.namespace)...)
	}
	switch {
	case p.object.GetOptions().DeletionPolicy == v1beta1.DeletionOrphan:
		p.link(cluster).Withdraw(p.ref)
		return nil
	case len(denied) > 0:
		p.events.orphaned(p.object, denied.ToAggregate().Error())
		p.link(cluster).Withdraw(p.ref)
		return nil
	case deleting && slices.Contains(assigned, p.ref.Name):
		// Its Application still declares it, and will make it again under the same mark.
		p.link(cluster).Withdraw(p.ref)
		return nil
	case len(assigned) > 0 || p.parent.unreadable():
		claim.Leftovers = plan.HandOver
	}
	if cluster.Spec.Namespaces == nil {
		claim.Key.Namespace = ""
	}
	if _, submitted := p.link(cluster).Result(p.ref); submitted == nil || !submitted.Equal(claim) {
		if err := p.confirmCluster(ctx, cluster); err != nil {
			return err
		}
	}
	result := p.submit(cluster, claim)
	if result.OK() && entry.ContributesTo(p.object) != nil {
		result.Outcome = p.withdrawal(cluster)
	}
	if result.OK() && !deleting {
		p.link(cluster).Withdraw(p.ref)
	}
	p.rows = append(p.rows, row{cluster.Name, result, true})
	return nil
}

// confirmCluster checks, before anything is removed from a cluster, that the cache is right about it and
// about the object's target: deleting a ConsulCluster or a Fleet must leave Consul as it is.
func (p *pass) confirmCluster(ctx context.Context, cached *v1beta1.ConsulCluster) error {
	if err := p.confirmTarget(ctx); err != nil {
		return err
	}
	live := p.confirmed.Cluster(cached.Name)
	if live == nil || live.UID != cached.UID || live.Generation != cached.Generation || !maps.Equal(live.Labels, cached.Labels) {
		return errStale
	}
	return nil
}

func (p *pass) confirmTarget(ctx context.Context) (err error) {
	if p.confirmed == nil {
		if p.confirmed, err = lookup.Load(ctx, p.Live); err != nil {
			return err
		}
	}
	target := p.object.GetOptions().Target
	_, cached := p.world.Resolve(target)
	if _, live := p.confirmed.Resolve(target); live != cached {
		return errStale
	}
	return nil
}

package entries

import (
	"cmp"
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// origin is where the object of a pass came from.
type origin int

const (
	// stored is an object that Kubernetes has.
	stored origin = iota
	// unfinalized is the last state of an object that went despite its finalizer.
	unfinalized
	// kept is a stand-in for a deleted object, whose record its Application keeps.
	kept
)

// noteDeletion catches an object that went despite its finalizer. The API server does not look for finalizers again
// once a delete is under way, so one that the reconciler adds just then has no effect. The last state of such an
// object is remembered, and finalized all the same.
func (r *Reconciler) noteDeletion(last v1beta1.ConfigEntry) {
	if status.HasFinalizer(last) && last.GetDeletionTimestamp() == nil {
		deleted := last.DeepCopyObject().(v1beta1.ConfigEntry)
		deleted.SetDeletionTimestamp(new(metav1.Now()))
		r.unfinalized.Store(entry.RefOf(deleted), deleted)
	}
}

// find returns the object. If that has gone, it returns its last state or its stand-in, or nil if nothing is left to
// do.
func (r *Reconciler) find(ctx context.Context, ref entry.Ref) (v1beta1.ConfigEntry, origin, error) {
	object := ref.Kind.New()
	err := r.Client.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, object, client.UnsafeDisableDeepCopy)
	last, wasUnfinalized := r.unfinalized.Load(ref)
	switch {
	case !apierrors.IsNotFound(err):
		if wasUnfinalized && last.(v1beta1.ConfigEntry).GetUID() != object.GetUID() {
			r.unfinalized.CompareAndDelete(ref, last)
		}
		return object, stored, err
	case wasUnfinalized:
		return last.(v1beta1.ConfigEntry), unfinalized, nil
	}
	name := ref.Kind.Name + "/" + ref.Name
	app, err := index.Keeper(ctx, r.Client, ref.Namespace, name)
	if app == nil {
		return nil, kept, err
	}
	return rollout.Deleted(app, name), kept, nil
}

// finalize removes a deleted object's finalizer, once all that is left in its record is for its Application to keep.
func (p *pass) finalize(ctx context.Context) (reconcile.Result, error) {
	if p.origin == kept && !sameItems(p.decision.Record, record.Of(p.ref.Kind, p.object.GetStatus())) {
		if err := p.moveToApplication(ctx, p.decision.Record); err != nil {
			return reconcile.Result{}, err
		}
	}
	if !p.decision.Finished() {
		result, err := p.report(ctx)
		if err == nil {
			result.RequeueAfter = plan.Sooner(cmp.Or(result.RequeueAfter, blockedRecheck), p.deleterWait)
		}
		return result, err
	}
	if p.origin != kept && len(p.decision.Moved) > 0 {
		if err := p.moveToApplication(ctx, p.decision.Moved); err != nil {
			return reconcile.Result{}, err
		}
	}
	if p.origin == stored {
		return reconcile.Result{}, status.SetFinalizer(ctx, p.Client, p.ref.Kind.Name, p.object, false)
	}
	p.unfinalized.CompareAndDelete(p.ref, p.object)
	p.forget(p.ref)
	return reconcile.Result{}, nil
}

func sameItems(a, b record.Record) bool { return len(a) == len(b) && b.Covers(a) }

// moveToApplication has the object's Application keep a record, or with an empty one drop what it keeps.
func (p *pass) moveToApplication(ctx context.Context, items record.Record) error {
	if err := p.loadLive(ctx); err != nil {
		return err
	}
	app := p.live.Application
	name := rollout.NameOf(p.object)
	if app == nil || p.live.CRDGoing != p.facts.CRDGoing {
		return status.ErrStale
	}
	if p.origin != kept {
		// An earlier object's record may still be there.
		items = items.WithKept(p.ref.Kind, app.Status.DeletedObjects[name])
	}
	return status.SetDeletedObject(ctx, p.Client, app, name, claim.AsDeleted(p.object, items))
}

package entries

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/panics"
)

// reconcileGuarded is reconcile, but a panic fails the object and says so in its status.
func (r *Reconciler) reconcileGuarded(ctx context.Context, ref entry.Ref) (result reconcile.Result, err error) {
	err = panics.Catch(ref.String(), func() (err error) {
		result, err = r.reconcile(ctx, ref)
		return err
	})
	bug, panicked := errors.AsType[*panics.Error](err)
	if !panicked {
		return result, err
	}
	object := ref.Kind.New()
	if err := r.Client.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, object); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	return reconcile.Result{}, errors.Join(bug, r.reportEverywhere(ctx, object, v1beta1.ReasonInternalError, bug.Error()))
}

// reportEverywhere gives an object one reason for all its clusters, and leaves its record as it is.
func (r *Reconciler) reportEverywhere(ctx context.Context, object v1beta1.ConfigEntry, reason v1beta1.Reason, message string) error {
	next := *object.GetStatus()
	next.Observation = conditions.ObserveEntry(next.Observation, object.GetGeneration(), reason, message)
	next.Clusters = slices.Clone(next.Clusters)
	for i := range next.Clusters {
		row := &next.Clusters[i]
		row.Ready = false
		row.Reason = reason
		row.Message = ""
	}
	if equality.Semantic.DeepEqual(&next, object.GetStatus()) {
		return nil
	}
	_, err := status.Write(ctx, r.Client, object.KindName(), object, &next)
	return err
}

// refsGuarded returns the objects that a change concerns. Event handlers run outside any reconcile, so a panic there would
// end the process. After one it returns none.
func refsGuarded(changed client.Object, find func() []entry.Ref) (refs []entry.Ref) {
	_ = panics.Catch("a change of "+client.ObjectKeyFromObject(changed).String(), func() error {
		refs = find()
		return nil
	})
	return refs
}

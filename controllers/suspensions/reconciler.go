// Package suspensions ends each suspension whose time is up, and counts those that have no end.
package suspensions

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/suspension"
)

// Reconciler looks after the suspensions of entries, Applications and ConsulClusters.
type Reconciler struct {
	Client client.Client

	// empty has an object of each kind, by the kind's name.
	empty map[string]client.Object
	// endless holds the objects that the metrics count. There is only one worker.
	endless map[request]bool
	stale   status.Stale[request]
}

type request struct {
	kind string
	client.ObjectKey
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.endless = map[request]bool{}
	r.empty = map[string]client.Object{kinds.Application.Name: &v1beta1.Application{}, kinds.ConsulCluster.Name: &v1beta1.ConsulCluster{}}
	for _, kind := range kinds.All() {
		r.empty[kind.Name] = kind.New()
	}

	matters := func(object client.Object) bool {
		_, noted := suspension.NoteOn(object)
		return noted || suspension.Endless(object)
	}
	suspended := predicate.NewPredicateFuncs(matters)
	suspended.UpdateFunc = func(e event.UpdateEvent) bool { return matters(e.ObjectOld) || matters(e.ObjectNew) }
	b := builder.TypedControllerManagedBy[request](mgr).Named("suspension").
		WithLogConstructor(func(*request) logr.Logger { return mgr.GetLogger().WithName("suspension") })
	for kind, object := range r.empty {
		metrics.AddSuspensions(kind, 0)
		itself := handler.TypedEnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []request {
			return []request{{kind, client.ObjectKeyFromObject(object)}}
		})
		b = b.Watches(object, itself, builder.WithPredicates(suspended))
	}
	return b.Complete(r)
}

// Reconcile implements reconcile.TypedReconciler.
func (r *Reconciler) Reconcile(ctx context.Context, req request) (reconcile.Result, error) {
	// An object that has gone stays empty, and so is not suspended.
	object := r.empty[req.kind].DeepCopyObject().(client.Object)
	if err := r.Client.Get(ctx, req.ObjectKey, object); client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	r.count(req, suspension.Endless(object))

	note, _ := suspension.NoteOn(object)
	if note.Until.IsZero() || req.kind == kinds.ConsulCluster.Name {
		return reconcile.Result{}, nil
	}
	if left := time.Until(note.Until.Time); left > 0 {
		return reconcile.Result{RequeueAfter: left}, nil
	}
	err := status.SetAnnotations(ctx, r.Client, req.kind, object, map[string]string{v1beta1.SuspendedAnnotation: ""})
	return r.stale.Retry(req, reconcile.Result{}, err)
}

func (r *Reconciler) count(req request, endless bool) {
	switch {
	case endless && !r.endless[req]:
		r.endless[req] = true
		metrics.AddSuspensions(req.kind, 1)
	case !endless && r.endless[req]:
		delete(r.endless, req)
		metrics.AddSuspensions(req.kind, -1)
	}
}

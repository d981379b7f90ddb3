package configentry

import (
	"context"
	"maps"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers/trigger"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// workers overlap their API calls; Consul's side of the work is the engine's.
const workers = 8

type queue = workqueue.TypedRateLimitingInterface[engine.Ref]

func refOf(object v1beta1.ConfigEntry) engine.Ref {
	return engine.Ref{Kind: kinds.Of(object), Namespace: object.GetNamespace(), Name: object.GetName()}
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.events = newReporter(mgr.GetEventRecorder("lictor"))
	results := &trigger.Source[engine.Ref]{}
	// A new or changed spec never waits behind the status writes of a bulk change.
	r.enqueue, r.Pool.OnResult, r.flood.wake = results.AddBehind, results.AddBehind, results.AddBehind

	log := mgr.GetLogger().WithName("configentry")
	b := builder.TypedControllerManagedBy[engine.Ref](mgr).Named("configentry").
		WithOptions(controller.TypedOptions[engine.Ref]{
			MaxConcurrentReconciles: workers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[engine.Ref](20*time.Millisecond, 10*time.Second),
		}).
		WithLogConstructor(func(ref *engine.Ref) logr.Logger {
			if ref == nil {
				return log
			}
			return log.WithValues("object", ref.String())
		}).
		WatchesRawSource(results)
	for _, kind := range kinds.All() {
		b = b.Watches(kind.New(), r.entryHandler())
	}
	// At the start each entry is queued anyway.
	meaningful := builder.WithPredicates(predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return !e.IsInInitialList },
		UpdateFunc: func(e event.UpdateEvent) bool { return changed(e.ObjectOld, e.ObjectNew) },
	})
	return b.
		Watches(&v1beta1.ConsulCluster{}, handler.TypedEnqueueRequestsFromMapFunc(r.everyEntry), meaningful).
		Watches(&v1beta1.Fleet{}, handler.TypedEnqueueRequestsFromMapFunc(r.everyEntry), meaningful).
		Watches(&corev1.Namespace{}, handler.TypedEnqueueRequestsFromMapFunc(r.entriesIn), meaningful).
		Watches(&v1beta1.Application{}, handler.TypedEnqueueRequestsFromMapFunc(r.childrenOf), meaningful).
		Complete(r)
}

func changed(old, current client.Object) bool {
	return old.GetUID() != current.GetUID() || old.GetGeneration() != current.GetGeneration() ||
		!maps.Equal(old.GetLabels(), current.GetLabels())
}

func (r *Reconciler) entryHandler() handler.TypedEventHandler[client.Object, engine.Ref] {
	add := func(ctx context.Context, q queue, object client.Object) {
		for _, ref := range r.related(ctx, object.(v1beta1.ConfigEntry)) {
			q.Add(ref)
		}
	}
	return handler.TypedFuncs[client.Object, engine.Ref]{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) {
			if e.IsInInitialList {
				q.Add(refOf(e.Object.(v1beta1.ConfigEntry)))
				return
			}
			r.flood.step()
			add(ctx, q, e.Object)
		},
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) {
			if !changed(e.ObjectOld, e.ObjectNew) {
				q.Add(refOf(e.ObjectNew.(v1beta1.ConfigEntry)))
				return
			}
			if e.ObjectNew.GetDeletionTimestamp() != nil {
				r.flood.step()
			}
			add(ctx, q, e.ObjectOld)
			add(ctx, q, e.ObjectNew)
		},
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) {
			// An unknown state may be stale: the finalizer may have been taken off on purpose since.
			if !e.DeleteStateUnknown {
				r.noteDeletion(e.Object.(v1beta1.ConfigEntry))
			}
			add(ctx, q, e.Object)
		},
	}
}

// related returns an object and those whose claims depend on it: rivals, its owner and its contributors.
func (r *Reconciler) related(ctx context.Context, object v1beta1.ConfigEntry) []engine.Ref {
	self := refOf(object)
	refs := []engine.Ref{self}
	if to := entry.ContributesTo(object); to != nil {
		refs = append(refs, engine.Ref{Kind: self.Kind, Namespace: to.Namespace, Name: to.Name})
	}
	named, err := index.Named(ctx, r.Client, self.Kind, entry.NameOf(object))
	refs = appendRefs(ctx, refs, named, err)
	contributors, err := index.Contributors(ctx, r.Client, object)
	return appendRefs(ctx, refs, contributors, err)
}

func appendRefs(ctx context.Context, refs []engine.Ref, objects []v1beta1.ConfigEntry, err error) []engine.Ref {
	if err != nil && ctx.Err() == nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the entries that a change affects")
	}
	for _, object := range objects {
		refs = append(refs, refOf(object))
	}
	return refs
}

func (r *Reconciler) everyEntry(ctx context.Context, _ client.Object) []engine.Ref {
	var refs []engine.Ref
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, r.Client, kind)
		refs = appendRefs(ctx, refs, objects, err)
	}
	return refs
}

func (r *Reconciler) entriesIn(ctx context.Context, namespace client.Object) []engine.Ref {
	var refs []engine.Ref
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, r.Client, kind, client.InNamespace(namespace.GetName()))
		refs = appendRefs(ctx, refs, nil, err)
		for _, object := range objects {
			refs = append(refs, r.related(ctx, object)...)
		}
	}
	return refs
}

func (r *Reconciler) childrenOf(ctx context.Context, app client.Object) []engine.Ref {
	children, err := index.Children(ctx, r.Client, client.ObjectKeyFromObject(app))
	return appendRefs(ctx, nil, children, err)
}

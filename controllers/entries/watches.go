package entries

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rollout"
)

type queue = workqueue.TypedRateLimitingInterface[entry.Ref]

// changed reports whether an update may alter a claim. Of statuses, only a cluster's Consul ID and fleet limits count.
func changed(old, current client.Object) bool {
	if cluster, ok := current.(*v1beta1.ConsulCluster); ok {
		before := old.(*v1beta1.ConsulCluster).Status
		if cluster.Status.Store != before.Store || !equality.Semantic.DeepEqual(cluster.Status.Fleet, before.Fleet) {
			return true
		}
	}
	return old.GetUID() != current.GetUID() ||
		old.GetGeneration() != current.GetGeneration() ||
		rollout.ParentOf(old) != rollout.ParentOf(current) ||
		!maps.Equal(old.GetLabels(), current.GetLabels()) ||
		!old.GetDeletionTimestamp().Equal(current.GetDeletionTimestamp())
}

func (r *Reconciler) entryHandler() handler.TypedEventHandler[client.Object, entry.Ref] {
	add := func(ctx context.Context, q queue, object client.Object) {
		for _, ref := range r.related(ctx, object.(v1beta1.ConfigEntry)) {
			addChanged(q, ref)
		}
	}
	return handler.TypedFuncs[client.Object, entry.Ref]{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) {
			r.expect(e.Object)
			if e.IsInInitialList {
				q.Add(entry.RefOf(e.Object.(v1beta1.ConfigEntry)))
				return
			}
			add(ctx, q, e.Object)
		},
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) {
			if !changed(e.ObjectOld, e.ObjectNew) {
				r.statusChanged(ctx, q, e.ObjectOld.(v1beta1.ConfigEntry), e.ObjectNew.(v1beta1.ConfigEntry))
				return
			}
			r.expect(e.ObjectOld)
			r.expect(e.ObjectNew)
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

// statusChanged handles an update that leaves the spec and the labels as they are.
func (r *Reconciler) statusChanged(ctx context.Context, q queue, old, current v1beta1.ConfigEntry) {
	self := entry.RefOf(current)
	// A successor, a rival or an owner reads this one's status.
	readers := refsGuarded(old, func() []entry.Ref { return r.readers(ctx, old) })
	readers = slices.DeleteFunc(readers, func(ref entry.Ref) bool { return ref == self })
	for _, ref := range readers {
		q.Add(ref)
	}
	if r.takeEcho(old, current) && len(readers) == 0 {
		r.Guard.Changed(self)
		return
	}
	q.Add(self)
}

// addChanged queues an object. Intentions go first, as they do in the engine, because they may revoke access, and each
// new object ahead of them would delay them by a status write.
func addChanged(q queue, ref entry.Ref) {
	if ordered, ok := q.(priorityqueue.PriorityQueue[entry.Ref]); ok && ref.Kind == kinds.ServiceIntentions {
		ordered.AddWithOpts(priorityqueue.AddOpts{Priority: new(1)}, ref)
		return
	}
	q.Add(ref)
}

// expect tells the engine that an object has changed, ahead of its claim, so that changes of intentions can wait for
// it.
func (r *Reconciler) expect(object client.Object) {
	r.Pool.NoteChange()
	if intentions, ok := object.(*v1beta1.ServiceIntentions); ok {
		r.Pool.Expect(entry.RefOf(intentions), entry.NameOf(intentions) == entry.Wildcard)
	}
}

// applicationHandler queues an Application's objects and stand-ins when something changes that their claims depend on.
func (r *Reconciler) applicationHandler() handler.TypedEventHandler[client.Object, entry.Ref] {
	add := func(ctx context.Context, q queue, old, current client.Object) {
		app := current.(*v1beta1.Application)
		before := old.(*v1beta1.Application)
		var refs []entry.Ref
		if changed(before, app) || rollout.Turns(before) != rollout.Turns(app) ||
			!maps.Equal(before.Annotations, app.Annotations) || !slices.Equal(before.Finalizers, app.Finalizers) {
			children, err := index.Children(ctx, r.Client, client.ObjectKeyFromObject(app))
			logLookup(ctx, err)
			for _, child := range children {
				refs = append(refs, r.related(ctx, child)...)
			}
			before = &v1beta1.Application{}
		}
		for _, ref := range slices.Concat(refs, r.deletedSince(ctx, app, before), r.deletedSince(ctx, old.(*v1beta1.Application), app)) {
			q.Add(ref)
		}
	}
	return handler.TypedFuncs[client.Object, entry.Ref]{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) { add(ctx, q, &v1beta1.Application{}, e.Object) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) { add(ctx, q, e.ObjectOld, e.ObjectNew) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) { add(ctx, q, &v1beta1.Application{}, e.Object) },
	}
}

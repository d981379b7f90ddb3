package entries

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/trigger"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// workers is how many objects are reconciled at once, so that their API calls overlap. None of them waits for Consul.
const workers = 8

type queue = workqueue.TypedRateLimitingInterface[entry.Ref]

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.reporter = newReporter(mgr.GetEventRecorder("lictor"))
	results := &trigger.Source[entry.Ref]{}
	// Results are queued at a low priority, so that a new or changed spec never waits behind the status writes of a bulk
	// change.
	r.enqueue = results.AddBehind
	r.Pool.OnResult = results.AddBehind
	r.Guard.OnVerdict = results.AddBehind

	log := mgr.GetLogger().WithName("configentry")
	b := builder.TypedControllerManagedBy[entry.Ref](mgr).Named("configentry").
		WithOptions(controller.TypedOptions[entry.Ref]{
			MaxConcurrentReconciles: workers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[entry.Ref](20*time.Millisecond, 10*time.Second),
		}).
		WithLogConstructor(func(ref *entry.Ref) logr.Logger {
			if ref == nil {
				return log
			}
			return log.WithValues("object", ref.String())
		}).
		WatchesRawSource(results)
	for _, kind := range kinds.All() {
		b = b.Watches(kind.New(), r.entryHandler())
	}
	// The initial list is ignored, because every entry object is queued at the start anyway.
	meaningful := builder.WithPredicates(predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return !e.IsInInitialList },
		UpdateFunc: func(e event.UpdateEvent) bool { return changed(e.ObjectOld, e.ObjectNew) },
	})
	return b.
		Watches(&v1beta1.ConsulCluster{}, handler.TypedEnqueueRequestsFromMapFunc(r.everyEntry), meaningful).
		Watches(&v1beta1.Fleet{}, handler.TypedEnqueueRequestsFromMapFunc(r.everyEntry), meaningful).
		Watches(&corev1.Namespace{}, handler.TypedEnqueueRequestsFromMapFunc(r.entriesIn), meaningful).
		Watches(&v1beta1.Application{}, r.applicationHandler()).
		Complete(r)
}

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
				// A successor, a rival or an owner reads this one's status.
				q.Add(entry.RefOf(e.ObjectNew.(v1beta1.ConfigEntry)))
				for _, ref := range r.readers(ctx, e.ObjectOld.(v1beta1.ConfigEntry)) {
					q.Add(ref)
				}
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

// related returns an object and those whose claims depend on it: its peers, its owner, its contributors, and the
// intentions of its Application that may wait for it.
func (r *Reconciler) related(ctx context.Context, object v1beta1.ConfigEntry) []entry.Ref {
	refs := append([]entry.Ref{entry.RefOf(object)}, r.readers(ctx, object)...)
	contributors, err := index.Contributors(ctx, r.Client, object)
	refs = appendRefs(ctx, refs, contributors, err)
	paired, err := r.pairedIntentions(ctx, object)
	return appendRefs(ctx, refs, paired, err)
}

// pairedIntentions returns the objects of the same Application that may have to be ordered with an intentions object.
func (r *Reconciler) pairedIntentions(ctx context.Context, object v1beta1.ConfigEntry) ([]v1beta1.ConfigEntry, error) {
	if kinds.Of(object) != kinds.ServiceIntentions || rollout.ParentOf(object) == "" {
		return nil, nil
	}
	if entry.NameOf(object) == entry.Wildcard {
		return index.Siblings(ctx, r.Client, object)
	}
	wildcards, err := index.Peers(ctx, r.Client, kinds.ServiceIntentions, entry.Wildcard)
	return slices.DeleteFunc(wildcards, func(other v1beta1.ConfigEntry) bool { return !rollout.Siblings(object, other) }), err
}

// readers returns the objects that read this one's status: its peers, its owner, and those of other namespaces that
// wait for its service.
func (r *Reconciler) readers(ctx context.Context, object v1beta1.ConfigEntry) []entry.Ref {
	refs := appendRefs(ctx, nil, r.peers(ctx, object), nil)
	if to := entry.ContributesTo(object); to != nil {
		refs = append(refs, entry.Ref{Kind: kinds.Of(object), Namespace: to.Namespace, Name: to.Name})
	}
	if onlyContributes(object) {
		return refs
	}
	for _, name := range index.Names(object) {
		others, err := index.OfService(ctx, r.Client, name)
		others = slices.DeleteFunc(others, func(other v1beta1.ConfigEntry) bool {
			return other.GetNamespace() == object.GetNamespace() || onlyContributes(other)
		})
		refs = appendRefs(ctx, refs, others, err)
		contributors, err := index.Contributing(ctx, r.Client, name)
		refs = appendRefs(ctx, refs, contributors, err)
	}
	return refs
}

// peers returns the objects that declare or record an entry which this one does. It leaves out those that only
// contribute, which hear from their owner.
func (r *Reconciler) peers(ctx context.Context, object v1beta1.ConfigEntry) (peers []v1beta1.ConfigEntry) {
	for _, name := range index.Names(object) {
		named, err := index.Peers(ctx, r.Client, kinds.Of(object), name)
		logLookup(ctx, err)
		peers = append(peers, slices.DeleteFunc(named, onlyContributes)...)
	}
	return peers
}

func onlyContributes(object v1beta1.ConfigEntry) bool {
	return entry.ContributesTo(object) != nil &&
		!slices.ContainsFunc(record.Of(kinds.Of(object), object.GetStatus()), func(item record.Item) bool { return !item.Contributed() })
}

func logLookup(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the entries that a change affects")
	}
}

func appendRefs(ctx context.Context, refs []entry.Ref, objects []v1beta1.ConfigEntry, err error) []entry.Ref {
	logLookup(ctx, err)
	for _, object := range objects {
		refs = append(refs, entry.RefOf(object))
	}
	return refs
}

func (r *Reconciler) everyEntry(ctx context.Context, _ client.Object) []entry.Ref {
	var refs []entry.Ref
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, r.Client, kind)
		refs = appendRefs(ctx, refs, objects, err)
	}
	return append(refs, r.deletedObjects(ctx)...)
}

func (r *Reconciler) entriesIn(ctx context.Context, namespace client.Object) []entry.Ref {
	var refs []entry.Ref
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, r.Client, kind, client.InNamespace(namespace.GetName()))
		logLookup(ctx, err)
		for _, object := range objects {
			refs = append(refs, r.related(ctx, object)...)
		}
	}
	return append(refs, r.deletedObjects(ctx, client.InNamespace(namespace.GetName()))...)
}

func (r *Reconciler) deletedObjects(ctx context.Context, options ...client.ListOption) (refs []entry.Ref) {
	var apps v1beta1.ApplicationList
	logLookup(ctx, r.Client.List(ctx, &apps, append(options, client.UnsafeDisableDeepCopy)...))
	for i := range apps.Items {
		refs = append(refs, r.deletedSince(ctx, &apps.Items[i], &v1beta1.Application{})...)
	}
	return refs
}

// deletedSince returns the objects whose record an Application keeps, unless it kept the same before, and their peers.
func (r *Reconciler) deletedSince(ctx context.Context, app, before *v1beta1.Application) (refs []entry.Ref) {
	for name, record := range app.Status.DeletedObjects {
		if equality.Semantic.DeepEqual(record, before.Status.DeletedObjects[name]) {
			continue
		}
		if standIn := rollout.Deleted(app, name); standIn != nil {
			refs = append(refs, r.related(ctx, standIn)...)
		}
	}
	return refs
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

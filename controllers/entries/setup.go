package entries

import (
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/trigger"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// workers is how many objects are reconciled at once, so that their API calls overlap. None of them waits for Consul.
const workers = 8

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.reporter = newReporter(r.Recorder)
	results := &trigger.Source[entry.Ref]{}
	// Results are queued at a low priority, so that a new or changed spec never waits behind the status writes of a bulk
	// change.
	r.enqueue = results.AddBehind
	r.Pool.OnResult = func(ref entry.Ref) { results.AddBehindAfter(ref, r.resultDelay(ref)) }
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

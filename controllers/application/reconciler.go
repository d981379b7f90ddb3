// Package application rolls Applications out: it creates each sync policy's config entry objects in turn, prunes
// those that are no longer declared, and judges the stage's health. The config entry reconciler does the rest.
package application

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/healthwatch"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/kube/trigger"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// refusedRetry is how often an object that admission refused is offered again. Whatever stood in its way,
// such as another claim, sends the Application no event when it goes.
const refusedRetry = 10 * time.Second

// Reconciler rolls Applications out.
type Reconciler struct {
	// Client reads from the cache, and Live from the API server.
	Client client.Client
	Live   client.Reader
	// Namespace is the operator's, where the Secrets are.
	Namespace string

	recorder events.EventRecorder
	watches  *healthwatch.Watches
	// memos holds a *memo for each Application's key.
	memos sync.Map
}

// memo is what lasts from one pass to the next, though not through a restart.
type memo struct {
	// counted is the reason under which the metrics have the Application.
	counted string
	// rollback is the id of the failure whose rollback this process has worked on since rollbackBegan.
	rollback      string
	rollbackBegan time.Time
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.recorder = mgr.GetEventRecorder("lictor")
	readings := &trigger.Source[ctrl.Request]{}
	r.watches = &healthwatch.Watches{Client: r.Client, Namespace: r.Namespace, OnChange: func(app client.ObjectKey) { readings.Add(ctrl.Request{NamespacedName: app}) }}
	b := ctrl.NewControllerManagedBy(mgr).For(&v1beta1.Application{}).
		WatchesRawSource(readings).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 4,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](20*time.Millisecond, refusedRetry),
		}).
		Watches(&v1beta1.ConsulCluster{}, handler.EnqueueRequestsFromMapFunc(r.everyApplication)).
		Watches(&v1beta1.Fleet{}, handler.EnqueueRequestsFromMapFunc(r.everyApplication))
	for _, kind := range kinds.All() {
		b = b.Watches(kind.New(), handler.EnqueueRequestsFromMapFunc(parentOf))
	}
	return b.Complete(r)
}

func parentOf(_ context.Context, object client.Object) []ctrl.Request {
	if name := rollout.ParentOf(object); name != "" {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: object.GetNamespace(), Name: name}}}
	}
	return nil
}

func (r *Reconciler) everyApplication(ctx context.Context, _ client.Object) []ctrl.Request {
	var apps v1beta1.ApplicationList
	if err := r.Client.List(ctx, &apps, client.UnsafeDisableDeepCopy); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list Applications")
	}
	requests := make([]ctrl.Request, len(apps.Items))
	for i := range apps.Items {
		requests[i].NamespacedName = client.ObjectKeyFromObject(&apps.Items[i])
	}
	return requests
}

// pass is one reconcile of one Application.
type pass struct {
	*Reconciler
	app     *v1beta1.Application
	memo    *memo
	world   *lookup.World
	desired *rollout.Desired
	// children holds the Application's objects, which belong to the cache.
	children map[childKey]v1beta1.ConfigEntry
	// leftovers holds what is to go, by the stage that removes it, and deletions how each delete of this pass went.
	leftovers map[*rollout.Stage][]rollout.Leftover
	deletions map[childKey]plan.Outcome
	// watching holds the health checks that are to keep running.
	watching map[healthwatch.Subject]bool
	next     v1beta1.ApplicationStatus
	again    time.Duration
}

// comeBackIn asks for another pass, at the latest after wait.
func (p *pass) comeBackIn(wait time.Duration) { p.again = min(cmp.Or(p.again, wait), wait) }

func (p *pass) history() rollout.History { return p.next.History }

type childKey struct{ kind, name string }

func keyOf(object v1beta1.ConfigEntry) childKey { return childKey{object.KindName(), object.GetName()} }

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	p := &pass{
		Reconciler: r, app: &v1beta1.Application{},
		children: map[childKey]v1beta1.ConfigEntry{}, deletions: map[childKey]plan.Outcome{}, watching: map[healthwatch.Subject]bool{},
	}
	if err := r.Client.Get(ctx, req.NamespacedName, p.app); err != nil {
		if apierrors.IsNotFound(err) {
			r.forget(req.NamespacedName)
		}
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	known, _ := r.memos.LoadOrStore(req.NamespacedName, &memo{})
	p.memo, p.next.History, p.next.Failure = known.(*memo), p.app.Status.History, p.app.Status.Failure
	deleting := p.app.DeletionTimestamp != nil
	if !status.HasFinalizer(p.app) {
		if deleting {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, status.SetFinalizer(ctx, r.Client, kinds.Application.Name, p.app, true)
	}
	children, err := index.Children(ctx, r.Client, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	for _, child := range children {
		p.children[keyOf(child)] = child
	}
	if p.world, err = lookup.Load(ctx, r.Client); err != nil {
		return ctrl.Result{}, err
	}

	step := p.rollOut
	if deleting {
		step = p.finalize
	}
	outcome, err := step(ctx)
	if err != nil {
		return ctrl.Result{}, err
	}
	if r.watches.Keep(req.NamespacedName, p.watching); outcome.Reason == "" {
		return ctrl.Result{}, nil
	}
	return status.Retry(ctrl.Result{RequeueAfter: p.again}, p.report(ctx, outcome))
}

func (r *Reconciler) forget(app client.ObjectKey) {
	r.watches.Keep(app, nil)
	if known, found := r.memos.LoadAndDelete(app); found {
		metrics.MoveApplication(known.(*memo).counted, "")
	}
}

// finalize prunes everything, and returns no outcome once the Application is released.
func (p *pass) finalize(ctx context.Context) (plan.Outcome, error) {
	going, err := status.CRDGoing(ctx, p.Live, kinds.Application.CRDName())
	if err != nil {
		return plan.Outcome{}, err
	}
	if !going && !slices.Contains(p.app.Finalizers, metav1.FinalizerOrphanDependents) {
		if len(p.children) == 0 {
			// An object made a moment ago may not be in the cache yet.
			if err := p.findChildrenLive(ctx); err != nil {
				return plan.Outcome{}, err
			}
		}
		if outcome, err := p.prune(ctx, p.children); err != nil || !outcome.OK() {
			p.next.Progress, p.again = "deleting", refusedRetry
			return outcome, err
		}
	}
	return plan.Outcome{}, status.SetFinalizer(ctx, p.Client, kinds.Application.Name, p.app, false)
}

func (p *pass) findChildrenLive(ctx context.Context) error {
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, p.Live, kind, client.InNamespace(p.app.Namespace), client.HasLabels{rollout.PolicyLabel})
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		for _, object := range objects {
			if rollout.ParentOf(object) == p.app.Name {
				p.children[keyOf(object)] = object
			}
		}
	}
	return nil
}

// Package application rolls Applications out. It loads one, has package staging say which of its objects to write or
// delete, and reports the result. The reconciler of entries does the rest.
package application

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/healthwatch"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/kube/trigger"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/staging"
)

const (
	// longestRetry bounds the wait after a reconcile that failed.
	longestRetry = 10 * time.Second
	// delayPerChild is several times what a pass takes for each of the Application's objects.
	delayPerChild = 200 * time.Microsecond
)

// Reconciler rolls Applications out.
type Reconciler struct {
	// Client reads from the cache, and Live from the API server.
	Client   client.Client
	Live     client.Reader
	Recorder record.EventRecorder
	// Pool is only read, for where traffic goes.
	Pool *engine.Pool
	// Installation is the first part of each owner mark.
	Installation string
	// Namespace is the operator's, where the Secrets are.
	Namespace string

	watches *healthwatch.Watches
	stale   status.Stale[ctrl.Request]
	// memos holds a *memo for each Application's key.
	memos sync.Map
}

// memo is what lasts from one pass to the next, though not through a restart.
type memo struct {
	// counted is the reason under which the metrics count the Application.
	counted string
	// rollback is the id of the failure whose rollback this process has worked on since rollbackBegan.
	rollback      string
	rollbackBegan time.Time
	deleter       author.DeleterWait
	// children is how many objects the last pass found. Event handlers read it.
	children atomic.Int64
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	readings := &trigger.Source[ctrl.Request]{}
	r.watches = &healthwatch.Watches{Client: r.Client, Namespace: r.Namespace}
	r.watches.OnChange = func(app client.ObjectKey) { readings.Add(ctrl.Request{NamespacedName: app}) }
	b := ctrl.NewControllerManagedBy(mgr).For(&v1beta1.Application{}).
		WatchesRawSource(readings).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 4,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](20*time.Millisecond, longestRetry),
		}).
		Watches(&v1beta1.ConsulCluster{}, handler.EnqueueRequestsFromMapFunc(r.everyApplication)).
		Watches(&v1beta1.Fleet{}, handler.EnqueueRequestsFromMapFunc(r.everyApplication))
	for _, kind := range kinds.All() {
		b = b.Watches(kind.New(), r.childHandler())
	}
	return b.Complete(r)
}

// childHandler queues the Application of an object that has changed. A pass looks at every object of an Application, so
// the more there are, the more of their changes one pass has to serve.
func (r *Reconciler) childHandler() handler.EventHandler {
	type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]
	add := func(q queue, child client.Object) {
		app := client.ObjectKey{Namespace: child.GetNamespace(), Name: rollout.ParentOf(child)}
		if app.Name == "" {
			return
		}
		var children int64
		if known, found := r.memos.Load(app); found {
			children = known.(*memo).children.Load()
		}
		q.AddAfter(ctrl.Request{NamespacedName: app}, time.Duration(children)*delayPerChild)
	}
	return handler.Funcs{
		CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) { add(q, e.Object) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { add(q, e.Object) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) {
			add(q, e.ObjectOld)
			add(q, e.ObjectNew)
		},
	}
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
	app  *v1beta1.Application
	memo *memo
	next v1beta1.ApplicationStatus
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	p := &pass{Reconciler: r, app: &v1beta1.Application{}}
	if err := r.Client.Get(ctx, req.NamespacedName, p.app); err != nil {
		if apierrors.IsNotFound(err) {
			r.forget(req.NamespacedName)
		}
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deleting := p.app.DeletionTimestamp != nil
	if !status.HasFinalizer(p.app) {
		if deleting {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, status.SetFinalizer(ctx, r.Client, kinds.Application.Name, p.app, true)
	}
	p.memo = r.recall(p.app)
	if wait := p.memo.deleter.Wait(p.app, p.app.Status.DeletedBy); wait > 0 {
		return ctrl.Result{RequeueAfter: wait}, nil
	}

	effects := &effects{pass: p, ctx: ctx, watching: map[health.Subject]bool{}, uncounted: map[string]bool{}}
	in, err := p.load(ctx, effects)
	if err != nil {
		return ctrl.Result{}, err
	}
	var result staging.Result
	if deleting {
		result, err = p.finalize(ctx, in)
	} else {
		result, err = staging.RollOut(in)
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	r.watches.Keep(req.NamespacedName, effects.watching)
	if result.Reason == "" {
		return ctrl.Result{}, nil
	}
	p.next = result.Status
	err = p.report(ctx, result.Outcome)
	if err == nil {
		err = p.annotate(ctx, in.Desired)
	}
	return r.stale.Retry(req, ctrl.Result{RequeueAfter: result.Again}, err)
}

// recall returns an Application's memo, and notes in it when a rollback began.
func (r *Reconciler) recall(app *v1beta1.Application) *memo {
	known, _ := r.memos.LoadOrStore(client.ObjectKeyFromObject(app), &memo{})
	m := known.(*memo)
	if rollout.RollbackOf(app) != 0 && m.rollback != app.Status.Failure.ID {
		m.rollback = app.Status.Failure.ID
		m.rollbackBegan = time.Now()
	}
	return m
}

func (r *Reconciler) forget(app client.ObjectKey) {
	r.watches.Keep(app, nil)
	known, found := r.memos.LoadAndDelete(app)
	if found {
		metrics.MoveApplication(known.(*memo).counted, "")
	}
}

func (p *pass) load(ctx context.Context, effects *effects) (staging.Input, error) {
	children, err := index.Children(ctx, p.Client, client.ObjectKeyFromObject(p.app))
	if err != nil {
		return staging.Input{}, err
	}
	p.memo.children.Store(int64(len(children)))
	world, err := lookup.Load(ctx, p.Client)
	if err != nil {
		return staging.Input{}, err
	}
	return staging.Input{
		App:           p.app,
		Desired:       lookup.Desired(p.app),
		World:         world.World,
		Children:      children,
		User:          author.Of(p.app),
		Installation:  p.Installation,
		Now:           time.Now(),
		RollbackBegan: p.memo.rollbackBegan,
		Objects:       effects,
		Held:          p.held,
		Checks:        effects,
	}, nil
}

// held is staging.Input.Held.
func (p *pass) held(cluster *v1beta1.ConsulCluster) (graph.View, plan.Outcome) {
	connection := p.Pool.Cluster(cluster.Name, string(cluster.UID))
	if connection == nil {
		return nil, plan.Outcome{}
	}
	return connection.Held()
}

// finalize prunes everything and then removes the finalizer. Its result has no outcome once it has done that.
func (p *pass) finalize(ctx context.Context, in staging.Input) (staging.Result, error) {
	going, err := status.CRDGoing(ctx, p.Live, kinds.Application.CRDName())
	if err != nil {
		return staging.Result{}, err
	}
	if !going && !slices.Contains(p.app.Finalizers, metav1.FinalizerOrphanDependents) {
		if len(in.Children) == 0 {
			// An object made a moment ago may not be in the cache yet.
			in.Children, err = p.liveChildren(ctx)
			if err != nil {
				return staging.Result{}, err
			}
		}
		result, err := staging.PruneAll(in)
		if err != nil || !result.OK() {
			return result, err
		}
	}
	return staging.Result{}, status.SetFinalizer(ctx, p.Client, kinds.Application.Name, p.app, false)
}

func (p *pass) liveChildren(ctx context.Context) (children []v1beta1.ConfigEntry, err error) {
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, p.Live, kind, client.InNamespace(p.app.Namespace), client.HasLabels{rollout.PolicyLabel})
		if client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		for _, object := range objects {
			if rollout.ParentOf(object) == p.app.Name {
				children = append(children, object)
			}
		}
	}
	return children, nil
}

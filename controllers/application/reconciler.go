// Package application rolls Applications out: it creates each sync policy's config entry objects in turn, and
// prunes those that are no longer declared. The config entry reconciler does the rest.
package application

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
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

	recorder events.EventRecorder
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.recorder = mgr.GetEventRecorder("lictor")
	b := ctrl.NewControllerManagedBy(mgr).For(&v1beta1.Application{}).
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
	app   *v1beta1.Application
	world *lookup.World
	// children holds the Application's objects, which belong to the cache.
	children map[childKey]v1beta1.ConfigEntry
	next     v1beta1.ApplicationStatus
	again    time.Duration
}

type childKey struct{ kind, name string }

func keyOf(object v1beta1.ConfigEntry) childKey { return childKey{object.KindName(), object.GetName()} }

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	p := &pass{Reconciler: r, app: &v1beta1.Application{}, children: map[childKey]v1beta1.ConfigEntry{}}
	if err := r.Client.Get(ctx, req.NamespacedName, p.app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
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
	if err != nil || outcome.Reason == "" {
		return ctrl.Result{}, err
	}
	return status.Retry(ctrl.Result{RequeueAfter: p.again}, p.report(ctx, outcome))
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

func (p *pass) report(ctx context.Context, outcome plan.Outcome) error {
	previous := p.app.Status
	p.next.DeletedObjects = previous.DeletedObjects
	p.next.Observation = status.Observe(previous.Observation, p.app.Generation, outcome.Reason, outcome.Message)
	if equality.Semantic.DeepEqual(p.next, previous) {
		return nil
	}
	if _, err := status.Write(ctx, p.Client, kinds.Application.Name, p.app, p.next); err != nil {
		return err
	}
	if status.Ready(previous.Observation).Reason != string(outcome.Reason) || previous.Progress != p.next.Progress {
		severity := corev1.EventTypeWarning
		if outcome.OK() || outcome.Reason == v1beta1.ReasonProgressing || outcome.Reason == v1beta1.ReasonSuspended {
			severity = corev1.EventTypeNormal
		}
		p.recorder.Eventf(p.app, nil, severity, string(outcome.Reason), "RollOut", "%s", status.Shorten(outcome.Message))
	}
	return nil
}

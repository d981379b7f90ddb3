// Package fleet counts each Fleet's members.
package fleet

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Reconciler writes the status of Fleets.
type Reconciler struct {
	Client client.Client

	stale status.Stale[ctrl.Request]
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	fleetOf := func(_ context.Context, cluster client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: cluster.(*v1beta1.ConsulCluster).Fleet()}}}
	}
	return ctrl.NewControllerManagedBy(mgr).For(&v1beta1.Fleet{}).
		Watches(&v1beta1.ConsulCluster{}, handler.EnqueueRequestsFromMapFunc(fleetOf)).
		Complete(r)
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var fleet v1beta1.Fleet
	if err := r.Client.Get(ctx, req.NamespacedName, &fleet); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	world, err := lookup.Load(ctx, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	target := &v1beta1.Target{Fleet: fleet.Name}
	members, _ := world.Resolve(target)
	var next v1beta1.FleetStatus
	var unready []string
	for _, member := range members {
		next.Members++
		if ready := conditions.Ready(member.Status.Observation); ready.Status == metav1.ConditionTrue {
			next.ReadyMembers++
		} else {
			unready = append(unready, member.Name)
		}
	}

	reason, message := v1beta1.ReasonClusterUnavailable, fmt.Sprintf("%d of %d members are ready", next.ReadyMembers, next.Members)
	switch errs := rules.Fleet(&fleet).Errors; {
	case len(errs) > 0:
		reason, message = v1beta1.ReasonRejected, errs.ToAggregate().Error()
	case len(members) == 0:
		message = placement.NoMembers(target)
	case len(unready) > 0:
		message += "; not " + strings.Join(unready, ", ")
	default:
		reason = v1beta1.ReasonConnected
	}
	next.Observation = conditions.Observe(fleet.Status.Observation, fleet.Generation, reason, message)
	if !equality.Semantic.DeepEqual(next, fleet.Status) {
		_, err = status.Write(ctx, r.Client, kinds.Fleet.Name, &fleet, next)
	}
	return r.stale.Retry(req, ctrl.Result{}, err)
}

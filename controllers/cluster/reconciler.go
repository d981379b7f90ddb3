// Package cluster connects each ConsulCluster, with the Secrets that it names, and reports its health.
package cluster

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/guard"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/kube/trigger"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rules"
)

// recountDelay lets one count of a cluster's removals, which reads every object, serve many changes.
const recountDelay = 100 * time.Millisecond

// Reconciler configures the engine's clusters, and drives the removal guard. It has one worker, and does no I/O with
// Consul.
type Reconciler struct {
	Client client.Client
	Pool   *engine.Pool
	Guard  *guard.Guard
	// Namespace is the operator's, where the Secrets are.
	Namespace string

	recorder events.EventRecorder
	wake     trigger.Source[ctrl.Request]
	// consulIDs holds the Consul ID that each cluster was last seen with, which may be newer than its cached status.
	consulIDs map[string]observedID
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.recorder = mgr.GetEventRecorder("lictor")
	r.consulIDs = map[string]observedID{}
	r.Pool.OnHealth = func(name string) { r.wake.Add(request(name)) }
	r.Guard.OnChange = func(name string) { r.wake.AddAfter(request(name), recountDelay) }
	return ctrl.NewControllerManagedBy(mgr).Named("consulcluster").
		For(&v1beta1.ConsulCluster{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.users)).
		Watches(&v1beta1.Fleet{}, handler.EnqueueRequestsFromMapFunc(r.members), builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		WatchesRawSource(&r.wake).
		Complete(r)
}

func request(name string) ctrl.Request {
	return ctrl.Request{NamespacedName: client.ObjectKey{Name: name}}
}

// users returns the clusters that use a Secret.
func (r *Reconciler) users(ctx context.Context, secret client.Object) []ctrl.Request {
	return r.matching(ctx, func(cluster *v1beta1.ConsulCluster) bool {
		return slices.ContainsFunc(rules.SecretsOf(&cluster.Spec), func(use rules.SecretUse) bool { return use.Name == secret.GetName() })
	})
}

func (r *Reconciler) members(ctx context.Context, fleet client.Object) []ctrl.Request {
	return r.matching(ctx, func(cluster *v1beta1.ConsulCluster) bool { return cluster.Fleet() == fleet.GetName() })
}

func (r *Reconciler) matching(ctx context.Context, matches func(*v1beta1.ConsulCluster) bool) []ctrl.Request {
	world, err := lookup.Load(ctx, r.Client)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the clusters that a change affects")
		return nil
	}
	var requests []ctrl.Request
	for _, cluster := range world.Clusters {
		if matches(cluster) {
			requests = append(requests, request(cluster.Name))
		}
	}
	return requests
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	world, err := lookup.Load(ctx, r.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	cluster := world.Cluster(req.Name)
	if cluster == nil {
		r.Pool.Remove(req.Name)
		r.Guard.Forget(req.Name)
		r.observeConsulID(world, req.Name, observedID{})
		return ctrl.Result{}, nil
	}

	connection := r.Pool.Cluster(cluster.Name, string(cluster.UID))
	settings := r.settings(ctx, world, cluster)
	health := connection.Health(settings.Config)
	consulID := health.ConsulID
	if consulID == "" {
		consulID = r.consulIDOf(cluster)
	}
	r.observeConsulID(world, cluster.Name, observedID{placeOf(cluster), consulID})
	older := r.olderDuplicate(world, cluster, consulID)
	switch {
	case settings.Paused.Reason != "":
		metrics.SetClusterUp(cluster.Name, false)
	case older != nil:
		settings.Paused = plan.Because(v1beta1.ReasonConflict,
			"ConsulCluster %q leads to the same config entries as the older %q, as federated datacenters do", cluster.Name, older.Name)
	case cluster.Spec.Suspend:
		settings.Paused = plan.Because(v1beta1.ReasonSuspended, "ConsulCluster %q is suspended", cluster.Name)
	default:
		settings.ConsulID = consulID
	}
	connection.Configure(settings)

	review, err := r.Guard.Review(ctx, world, cluster)
	if err == nil {
		err = r.report(ctx, world, cluster, settings.Paused, health, consulID, review.Hold)
	}
	if err != nil {
		return status.Retry(ctrl.Result{}, err)
	}
	r.Guard.Publish(review)
	return ctrl.Result{RequeueAfter: review.Again}, nil
}

// settings returns the engine's settings for a cluster. It repeats admission's checks, which may be off, so that a
// token is never sent where they would forbid it.
func (r *Reconciler) settings(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster) engine.Settings {
	if errs := rules.Cluster(cluster).Errors; len(errs) > 0 {
		return engine.Settings{Paused: plan.Because(v1beta1.ReasonRejected, "ConsulCluster %q is invalid: %v", cluster.Name, errs.ToAggregate())}
	}
	if fleet := world.Fleet(cluster.Fleet()); fleet != nil && len(fleet.Unknown) > 0 {
		// The unknown field may be a limit that was mistyped.
		unknown := rules.Unknown(fleet, fleet.Unknown).ToAggregate()
		return engine.Settings{Paused: plan.Because(v1beta1.ReasonRejected, "Fleet %q is invalid: %v", fleet.Name, unknown)}
	}
	config, err := consul.ConfigFor(&cluster.Spec, lookup.Secrets(ctx, r.Client, r.Namespace))
	if err != nil {
		return engine.Settings{Paused: plan.Because(v1beta1.ReasonClusterUnavailable, "ConsulCluster %q: %v", cluster.Name, err)}
	}
	settings := engine.Settings{Config: config}
	if mapping := cluster.Spec.Namespaces; mapping != nil {
		settings.NamespacePolicy = mapping.CrossNamespacePolicy
	}
	return settings
}

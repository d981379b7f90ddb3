// Package cluster connects each ConsulCluster, with the Secrets that it names, and reports its health.
package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers/trigger"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Reconciler configures the engine's links. It has one worker, and does no I/O with Consul.
type Reconciler struct {
	Client client.Client
	Pool   *engine.Pool
	// Namespace is the operator's, where the Secrets are.
	Namespace string

	recorder events.EventRecorder
	wake     trigger.Source[ctrl.Request]
	// stores holds the store that each cluster was last seen at, which may be newer than its cached status.
	stores map[string]sighting
}

type sighting struct{ place, store string }

// placeOf identifies what decides a cluster's store.
func placeOf(cluster *v1beta1.ConsulCluster) string {
	return strings.Join([]string{string(cluster.UID), cluster.Spec.Address, cluster.Spec.Datacenter, cluster.Spec.Partition}, " ")
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.recorder, r.stores = mgr.GetEventRecorder("lictor"), map[string]sighting{}
	r.Pool.OnHealth = func(name string) { r.wake.Add(request(name)) }
	return ctrl.NewControllerManagedBy(mgr).Named("consulcluster").
		For(&v1beta1.ConsulCluster{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.users)).
		WatchesRawSource(&r.wake).
		Complete(r)
}

func request(name string) ctrl.Request {
	return ctrl.Request{NamespacedName: client.ObjectKey{Name: name}}
}

func (r *Reconciler) users(ctx context.Context, secret client.Object) []ctrl.Request {
	world, err := lookup.Load(ctx, r.Client)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the clusters that use a Secret")
		return nil
	}
	var requests []ctrl.Request
	for _, cluster := range world.Clusters {
		if slices.ContainsFunc(rules.SecretsOf(&cluster.Spec), func(use rules.SecretUse) bool { return use.Name == secret.GetName() }) {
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
		r.sight(world, req.Name, sighting{})
		return ctrl.Result{}, nil
	}

	link := r.Pool.Link(cluster.Name, string(cluster.UID))
	settings := r.settings(ctx, cluster)
	health := link.Health(settings.Config)
	store := health.Store
	if store == "" {
		store = r.storeOf(cluster)
	}
	r.sight(world, cluster.Name, sighting{placeOf(cluster), store})
	switch twin := r.olderTwin(world, cluster, store); {
	case settings.Hold.Reason != "":
		metrics.SetClusterUp(cluster.Name, false)
	case twin != nil:
		settings.Hold = plan.Because(v1beta1.ReasonConflict,
			"ConsulCluster %q leads to the same config entries as the older %q, as federated datacenters do", cluster.Name, twin.Name)
	case cluster.Spec.Suspend:
		settings.Hold = plan.Because(v1beta1.ReasonSuspended, "ConsulCluster %q is suspended", cluster.Name)
	default:
		settings.Store = store
	}
	link.Configure(settings)
	return ctrl.Result{}, r.report(ctx, cluster, settings.Hold, health, store)
}

// settings repeats admission's checks, so that a token never travels where they would not let it.
func (r *Reconciler) settings(ctx context.Context, cluster *v1beta1.ConsulCluster) engine.Settings {
	if errs := rules.Cluster(cluster).Errors; len(errs) > 0 {
		return engine.Settings{Hold: plan.Because(v1beta1.ReasonRejected, "ConsulCluster %q is invalid: %v", cluster.Name, errs.ToAggregate())}
	}
	config, err := consul.ConfigFor(&cluster.Spec, func(name string) (map[string][]byte, error) {
		var secret corev1.Secret
		err := r.Client.Get(ctx, client.ObjectKey{Namespace: r.Namespace, Name: name}, &secret)
		if apierrors.IsNotFound(err) {
			err = fmt.Errorf("there is no Secret %q in namespace %q", name, r.Namespace)
		}
		return secret.Data, err
	})
	if err != nil {
		return engine.Settings{Hold: plan.Because(v1beta1.ReasonClusterUnavailable, "ConsulCluster %q: %v", cluster.Name, err)}
	}
	settings := engine.Settings{Config: config}
	if mapping := cluster.Spec.Namespaces; mapping != nil {
		settings.NamespacePolicy = mapping.CrossNamespacePolicy
	}
	return settings
}

// storeOf returns the store that a cluster was last seen at. A cluster that is down keeps its claim on it.
func (r *Reconciler) storeOf(cluster *v1beta1.ConsulCluster) string {
	seen, ok := r.stores[cluster.Name]
	switch {
	case ok && seen.place == placeOf(cluster):
		return seen.store
	case !ok && cluster.Status.ObservedGeneration == cluster.Generation:
		return cluster.Status.Store
	}
	return ""
}

// sight records a cluster's store, and has the others look again if it changed.
func (r *Reconciler) sight(world *lookup.World, name string, seen sighting) {
	if before, ok := r.stores[name]; !ok || before.store != seen.store {
		for _, other := range world.Clusters {
			if other.Name != name {
				r.wake.Add(request(other.Name))
			}
		}
	}
	if r.stores[name] = seen; seen == (sighting{}) {
		delete(r.stores, name)
	}
}

// olderTwin returns the cluster that has the same store and keeps it. Creation times are in whole seconds,
// so among equals the one that already works keeps it.
func (r *Reconciler) olderTwin(world *lookup.World, cluster *v1beta1.ConsulCluster, store string) *v1beta1.ConsulCluster {
	if store == "" {
		return nil
	}
	twins := slices.DeleteFunc(slices.Clone(world.Clusters), func(other *v1beta1.ConsulCluster) bool { return r.storeOf(other) != store })
	working := func(c *v1beta1.ConsulCluster) bool {
		return c.Status.Store == store && status.Ready(c.Status.Observation).Reason != string(v1beta1.ReasonConflict)
	}
	keeper := slices.MinFunc(twins, func(a, b *v1beta1.ConsulCluster) int {
		switch {
		case !a.CreationTimestamp.Equal(&b.CreationTimestamp) || working(a) == working(b):
			return placement.BySeniority(a, b)
		case working(a):
			return -1
		}
		return 1
	})
	if keeper == cluster {
		return nil
	}
	return keeper
}

func (r *Reconciler) report(ctx context.Context, cluster *v1beta1.ConsulCluster, hold plan.Outcome, health engine.Health, store string) error {
	outcome := hold
	switch {
	case hold.Reason != "":
	case health.Reason == "":
		// The first attempt is under way, and the engine will call.
		return nil
	case health.OK():
		outcome = plan.Because(v1beta1.ReasonConnected, "Consul answers")
		if health.Version == "" {
			outcome.Message += ". Its version is unknown, as the token lacks agent read"
		}
	default:
		outcome = health.Outcome
	}
	next := cluster.Status
	next.Observation, next.Store = status.Observe(next.Observation, cluster.Generation, outcome.Reason, outcome.Message), store
	if health.OK() {
		next.Version, next.Datacenter = health.Version, health.Datacenter
	}
	if equality.Semantic.DeepEqual(next, cluster.Status) {
		return nil
	}
	if _, err := status.Write(ctx, r.Client, kinds.ConsulCluster.Name, cluster, next); err != nil {
		return err
	}
	if status.Ready(cluster.Status.Observation).Reason != string(outcome.Reason) {
		severity := corev1.EventTypeWarning
		if outcome.Reason == v1beta1.ReasonConnected || outcome.Reason == v1beta1.ReasonSuspended {
			severity = corev1.EventTypeNormal
		}
		r.recorder.Eventf(cluster, nil, severity, string(outcome.Reason), "Connect", "%s", status.Shorten(outcome.Message))
		ctrl.LoggerFrom(ctx).Info("Cluster health changed", "reason", outcome.Reason, "detail", outcome.Message)
	}
	return nil
}

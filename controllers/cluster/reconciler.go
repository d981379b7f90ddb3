// Package cluster connects each ConsulCluster, with the Secrets that it names, and reports its health.
package cluster

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/guard"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/kube/trigger"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rules"
)

// recountDelay lets one count of a cluster's removals, which reads every object, serve many changes.
const recountDelay = 100 * time.Millisecond

// Reconciler configures the engine's clusters, and drives the removal guard. It has one worker, and does no I/O with
// Consul.
type Reconciler struct {
	// Client reads from the cache, and Live from the API server.
	Client   client.Client
	Live     client.Reader
	Recorder record.EventRecorder
	Pool     *engine.Pool
	Guard    *guard.Guard
	// Namespace is the operator's, where the Secrets are.
	Namespace string

	wake  trigger.Source[ctrl.Request]
	stale status.Stale[ctrl.Request]
	// consulIDs holds the Consul ID that each cluster was last seen with, which may be newer than its cached status.
	consulIDs map[string]observedID
	// configs holds each cluster's last whole config, and deletions what is known of those that are being deleted.
	configs   map[string]lastConfig
	deletions map[string]*deletion
}

// Setup registers the reconciler with a manager.
func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	r.consulIDs = map[string]observedID{}
	r.configs = map[string]lastConfig{}
	r.deletions = map[string]*deletion{}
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
	// Only this reconciler, with its one worker, says which clusters exist. So no older view can undo a newer one.
	uids := make(map[string]string, len(world.Clusters))
	for _, cluster := range world.Clusters {
		uids[cluster.Name] = string(cluster.UID)
	}
	r.Pool.Keep(uids)
	var again time.Duration
	if cluster := world.Cluster(req.Name); cluster != nil {
		again, err = r.reconcile(ctx, world, cluster)
	} else {
		r.Guard.Forget(req.Name)
		r.observeConsulID(world, req.Name, observedID{})
		delete(r.configs, req.Name)
		again, err = r.releaseRenamed(ctx, world, req.Name)
	}
	if err != nil {
		again = 0
	}
	return r.stale.Retry(req, ctrl.Result{RequeueAfter: again}, err)
}

// findings are what one reconcile has to report.
type findings struct {
	// paused is why nothing is written, and deleting why a deletion waits. Either may be zero.
	paused, deleting plan.Outcome
	health           engine.Health
	// consulID is empty unless it is known, and is to be the cluster's from now on.
	consulID string
	hold     *v1beta1.HeldRemoval
}

// reconcile returns how soon to look at the cluster again, if at all.
func (r *Reconciler) reconcile(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster) (time.Duration, error) {
	if cluster.DeletionTimestamp == nil && !status.HasFinalizer(cluster) {
		// Admission adds it too. The patch causes the next reconcile, and the connection need not wait for it to succeed.
		if err := status.SetFinalizer(ctx, r.Client, kinds.ConsulCluster.Name, cluster, true); err != nil {
			ctrl.LoggerFrom(ctx).Info("Cannot add the finalizer yet", "reason", err)
			r.wake.AddAfter(request(cluster.Name), deletionRecheck)
		}
	}
	connection := r.Pool.Cluster(cluster.Name, string(cluster.UID))
	found, err := r.connect(ctx, world, cluster, connection)
	if err != nil {
		return 0, err
	}
	review, err := r.Guard.Review(ctx, world, cluster, connection.Census)
	if err != nil {
		return 0, err
	}
	again := review.Again
	if cluster.DeletionTimestamp != nil {
		found.deleting, err = r.finalize(ctx, cluster, review.Tally)
		if err != nil || found.deleting.OK() {
			return 0, err
		}
		again = plan.Sooner(again, deletionRecheck)
	}
	if found.hold != nil {
		// The review is about the entries of another Consul, so it has to wait.
		return again, r.report(ctx, world, cluster, found)
	}
	found.hold = review.Hold
	if err := r.report(ctx, world, cluster, found); err != nil {
		return 0, err
	}
	r.Guard.Publish(review)
	return again, nil
}

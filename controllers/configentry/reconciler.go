// Package configentry is the one reconciler for every kind of config entry. It turns an object into a claim on
// each cluster, hands those to the engine, and reports their results. It never waits for Consul.
package configentry

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
)

// errStale means that the cache is behind the API server on something that a decision rests on.
var errStale = errors.New("the cache is behind")

const (
	staleRetry = 200 * time.Millisecond
	// blockedRecheck is how often a deletion that is held up looks whether its CRD is going, which releases it.
	blockedRecheck = 5 * time.Second
)

// Reconciler syncs config entry objects.
type Reconciler struct {
	// Client reads from the cache, and Live from the API server.
	Client client.Client
	Live   client.Reader
	Pool   *engine.Pool
	// Installation is the first part of each owner mark.
	Installation string

	events  *reporter
	enqueue func(engine.Ref)
	// memos holds a *memo for each engine.Ref, and parents a *parent for each Application's key.
	memos, parents sync.Map
	// ghosts holds, by engine.Ref, the objects that went without being finalized. See noteDeletion.
	ghosts sync.Map
	flood  flood
}

// pass is one reconcile of one object.
type pass struct {
	*Reconciler
	ref engine.Ref
	// object belongs to the cache.
	object    v1beta1.ConfigEntry
	memo      *memo
	world     *lookup.World
	namespace *corev1.Namespace
	parent    *parent
	// confirmed is the world as the API server has it, once something needed that.
	confirmed *lookup.World

	rows    []row
	changes []engine.Change
}

// row is how the object stands on one cluster.
type row struct {
	cluster string
	engine.Result
	// leaving is set where the cluster is only being cleaned.
	leaving bool
}

// Reconcile implements reconcile.TypedReconciler.
func (r *Reconciler) Reconcile(ctx context.Context, ref engine.Ref) (reconcile.Result, error) {
	result, err := r.reconcile(ctx, ref)
	if errors.Is(err, errStale) {
		return reconcile.Result{RequeueAfter: staleRetry}, nil
	}
	return result, err
}

func (r *Reconciler) reconcile(ctx context.Context, ref engine.Ref) (reconcile.Result, error) {
	object := ref.Kind.New()
	err := r.Client.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, object, client.UnsafeDisableDeepCopy)
	if client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	if ghost, haunts := r.ghosts.Load(ref); haunts && err != nil {
		object, err = ghost.(v1beta1.ConfigEntry), nil
	} else if haunts {
		r.ghosts.CompareAndDelete(ref, ghost)
	}
	deleting, held := object.GetDeletionTimestamp() != nil, status.HasFinalizer(object)
	if err != nil || deleting && !held {
		r.forget(ref)
		return reconcile.Result{}, nil
	}
	if !held {
		// Nothing is written to Consul before its removal is assured. The patch causes the next reconcile.
		return reconcile.Result{}, status.SetFinalizer(ctx, r.Client, ref.Kind.Name, object, true)
	}

	p := &pass{Reconciler: r, ref: ref, object: object, memo: r.recall(ref, object)}
	if err := p.load(ctx); err != nil {
		return reconcile.Result{}, err
	}
	defer p.wakeContributors(ctx)
	if deleting {
		return p.finalize(ctx)
	}
	whole, err := p.sync(ctx)
	if err != nil {
		return reconcile.Result{}, err
	}
	return p.report(ctx, whole)
}

func (p *pass) load(ctx context.Context) (err error) {
	if p.world, err = lookup.Load(ctx, p.Client); err != nil {
		return err
	}
	p.namespace, err = p.world.Namespace(ctx, p.ref.Namespace)
	if apierrors.IsNotFound(err) {
		if p.object.GetDeletionTimestamp() == nil {
			return errStale
		}
		// A namespace that was forced away has no labels left to grant rights.
		p.namespace.Name = p.ref.Namespace
	} else if err != nil {
		return err
	}
	p.parent, err = p.parentOf(ctx, p.object)
	return err
}

func (r *Reconciler) ownerOf(object v1beta1.ConfigEntry) entry.Owner {
	return entry.Owner{Installation: r.Installation, Namespace: object.GetNamespace(), Name: object.GetName()}
}

// sync fills in the rows of a live object. It returns an outcome if one thing stands for them all.
func (p *pass) sync(ctx context.Context) (plan.Outcome, error) {
	options := p.object.GetOptions()
	selected, missing := p.world.Resolve(options.Target)
	switch {
	case options.Suspend:
		return p.standStill(suspended), nil
	case p.memo.invalid != "":
		return p.standStill(plan.Outcome{Reason: v1beta1.ReasonRejected, Message: p.memo.invalid}), nil
	case missing != "":
		return p.standStill(plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: missing}), nil
	}
	for _, cluster := range p.involved(selected) {
		var err error
		if placement.Selects(options.Target, cluster) {
			err = p.deliver(ctx, cluster)
		} else {
			err = p.leave(ctx, cluster)
		}
		if err != nil {
			return plan.Outcome{}, err
		}
	}
	if len(selected) == 0 {
		return plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: placement.NoMembers(options.Target)}, nil
	}
	return plan.Outcome{}, nil
}

var suspended = plan.Because(v1beta1.ReasonSuspended, "spec.suspend is set")

// standStill leaves every cluster as it is, and keeps the rows, which say where to clean up later.
func (p *pass) standStill(why plan.Outcome) plan.Outcome {
	selected, _ := p.world.Resolve(p.object.GetOptions().Target)
	for _, cluster := range p.involved(selected) {
		p.hold(cluster, why)
	}
	return why
}

// hold leaves one cluster as it is.
func (p *pass) hold(cluster *v1beta1.ConsulCluster, why plan.Outcome) {
	link := p.link(cluster)
	result, claim := link.Result(p.ref)
	if claim == nil {
		result.Owns = p.history(cluster).Owns
	}
	link.Withdraw(p.ref)
	p.rows = append(p.rows, row{cluster: cluster.Name, Result: engine.Result{Outcome: why, Owns: result.Owns}})
}

func (p *pass) link(cluster *v1beta1.ConsulCluster) *engine.Link {
	return p.Pool.Link(cluster.Name, string(cluster.UID))
}

func (p *pass) submit(cluster *v1beta1.ConsulCluster, claim *plan.Claim) engine.Result {
	result, changes := p.link(cluster).Submit(p.ref, claim, p.history(cluster))
	if len(changes) > 0 {
		p.flood.step()
		p.changes = append(p.changes, changes...)
	}
	return result
}

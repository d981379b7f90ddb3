// Package entries is the one reconciler for every kind of entry. It loads an object, has package claim decide, submits
// the claims to the engine, and reports their results. It never waits for Consul.
package entries

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/guard"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

// blockedRecheck is how often an unfinished deletion checks whether its CRD is being deleted, which releases the
// object.
const blockedRecheck = 5 * time.Second

// Reconciler syncs config entry objects.
type Reconciler struct {
	// Client reads from the cache, and Live from the API server.
	Client   client.Client
	Live     client.Reader
	Recorder record.EventRecorder
	Pool     *engine.Pool
	Guard    *guard.Guard
	// Installation is the first part of each owner mark, and DefaultID is what that is while no owner id is set.
	Installation, DefaultID string
	// Namespace is the operator's.
	Namespace string

	reporter *reporter
	enqueue  func(entry.Ref)
	stale    status.Stale[entry.Ref]
	// memos holds a *memo for each entry.Ref.
	memos sync.Map
	// writes holds each object's last *statusWrite, by entry.Ref, until the cache shows it.
	writes sync.Map
	// unfinalized holds, by entry.Ref, the objects that went despite their finalizer. See noteDeletion.
	unfinalized sync.Map
}

// pass is one reconcile of one object.
type pass struct {
	*Reconciler
	ref entry.Ref
	// object belongs to the cache and must not be changed, unless it is a stand-in or the last state of one that has gone.
	object v1beta1.ConfigEntry
	origin origin
	memo   *memo
	// written, unless nil, is a status that is newer than the object's.
	written *statusWrite
	// world and facts are from the cache. live is from the API server, once that is needed.
	world *lookup.World
	facts *removal.Facts
	live  *liveFacts
	// engines holds the engine's side of each cluster in world, by name.
	engines map[string]*engine.Cluster

	// deleterWait is how much longer a deleted object's entries stay, for the name of the user who deleted it.
	deleterWait time.Duration

	decision *claim.Decision
	// secret is the object's Secret, if it has one and that has been read. places holds each cluster's key in it.
	secret *secretReading
	places map[string]*secretKey
}

// Reconcile implements reconcile.TypedReconciler.
func (r *Reconciler) Reconcile(ctx context.Context, ref entry.Ref) (reconcile.Result, error) {
	defer r.Guard.Changed(ref)
	submitted := r.Pool.Expected(ref)
	result, err := r.reconcileGuarded(ctx, ref)
	if err == nil {
		submitted()
	}
	return r.stale.Retry(ref, result, err)
}

func (r *Reconciler) reconcile(ctx context.Context, ref entry.Ref) (reconcile.Result, error) {
	// This comes first, since a write is forgotten as soon as the cache shows it.
	written := r.lastWrite(ref)
	object, origin, err := r.find(ctx, ref)
	switch {
	case err != nil:
		return reconcile.Result{}, err
	case object == nil:
		r.forget(ref)
		return reconcile.Result{}, nil
	case object.GetDeletionTimestamp() != nil && !status.HasFinalizer(object):
		r.forget(ref)
		return reconcile.Result{}, r.reportLingering(ctx, object)
	case !status.HasFinalizer(object):
		// Nothing is written to Consul until the finalizer ensures that it can be removed. The patch causes the next reconcile.
		return reconcile.Result{}, status.SetFinalizer(ctx, r.Client, ref.Kind.Name, object, true)
	}

	p := &pass{Reconciler: r, ref: ref, object: object, origin: origin, memo: r.recall(ref, object), places: map[string]*secretKey{}}
	if written.newerThan(object) {
		p.written = written
	}
	if err := p.load(ctx); err != nil {
		return reconcile.Result{}, err
	}
	defer p.wakeContributors(ctx)
	if err := p.sync(ctx); err != nil {
		return reconcile.Result{}, err
	}
	if p.deleting() {
		return p.finalize(ctx)
	}
	result, err := p.report(ctx)
	if p.secret != nil && err == nil {
		result.RequeueAfter = plan.Sooner(result.RequeueAfter, secretRecheck)
	}
	return result, err
}

func (p *pass) deleting() bool { return p.object.GetDeletionTimestamp() != nil }

func (p *pass) load(ctx context.Context) (err error) {
	p.world, err = lookup.Load(ctx, p.Client)
	if err != nil {
		return err
	}
	p.engines = make(map[string]*engine.Cluster, len(p.world.Clusters))
	for _, cluster := range p.world.Clusters {
		p.engines[cluster.Name] = p.Pool.Cluster(cluster.Name, string(cluster.UID))
		if p.engines[cluster.Name] == nil {
			return fmt.Errorf("ConsulCluster %q has yet to be set up: %w", cluster.Name, status.ErrStale)
		}
	}
	p.facts, err = p.world.Facts(ctx, p.object)
	if err != nil {
		return err
	}
	if !p.deleting() {
		return p.takeBackRecord(ctx)
	}
	if p.origin == stored && p.facts.Application == nil {
		p.deleterWait = p.memo.deleter.Wait(p.object, p.object.GetStatus().DeletedBy)
	}
	if p.memo.crdChecked.IsZero() {
		p.memo.crdChecked = time.Now()
	} else if time.Since(p.memo.crdChecked) >= blockedRecheck {
		err = p.checkCRDs(ctx)
	}
	p.facts.CRDGoing = p.memo.crdGoing
	return err
}

// sync brings the claims on all clusters up to date.
func (p *pass) sync(ctx context.Context) (err error) {
	env := &environment{pass: p, ctx: ctx}
	p.facts.Record = p.memo.record
	p.decision, err = claim.Decide(claim.Input{
		Facts:        *p.facts,
		Installation: p.Installation,
		DefaultID:    p.DefaultID,
		Checked:      p.memo.checked,
		Reported:     p.current(),
		Paths:        placement.StoredPaths,
		Env:          env,
	})
	if errors.Is(err, claim.ErrUnknownNamespace) {
		return fmt.Errorf("%w: %w", status.ErrStale, err)
	}
	if err := cmp.Or(err, env.err, p.world.Err()); err != nil {
		return err
	}
	if err := p.confirm(ctx, p.decision.Releases); err != nil {
		return err
	}
	p.events().released(p.object, p.decision.Releases)

	if err := p.submitAll(ctx); err != nil {
		return err
	}
	if env.err != nil {
		return env.err
	}
	err = p.sweepSecrets(ctx)
	p.memo.record = p.decision.Record
	return err
}

// submitAll carries the decision out. However far it gets, the memo keeps the record.
func (p *pass) submitAll(ctx context.Context) error {
	defer func() {
		p.memo.record = p.decision.Record
		p.memo.ended = append(p.memo.ended, p.decision.Ended...)
	}()
	if err := p.writeAhead(ctx); err != nil {
		return err
	}
	p.memo.awaited.Store(0)
	for _, on := range p.decision.Clusters {
		if err := p.submit(ctx, on); err != nil {
			return err
		}
	}
	if p.decision.Again {
		p.enqueue(p.ref)
	}
	return nil
}

// submit hands a claim to the engine, and does what its result calls for.
func (p *pass) submit(ctx context.Context, on *claim.OnCluster) error {
	cluster := p.engines[on.Cluster.Name]
	if on.Empty() {
		p.noteChanges(cluster.Withdraw(p.ref))
		p.decision.Absorb(on, plan.Result{})
		return nil
	}
	result, changes := cluster.Submit(p.ref, on.Claim)
	p.noteChanges(changes)
	if result.Pending() || waits(result.Reason) {
		p.memo.awaited.Add(1)
	}
	p.decision.UpdateRecord(on.Cluster, on.Claim, result)
	filled, err := p.fillSecret(ctx, on, result.Credential)
	if err != nil {
		return err
	}
	if !filled.OK() {
		result.Outcome = filled
	}
	p.decision.Absorb(on, result)

	if result.Unconfirmed {
		if err := p.confirm(ctx, on.Removals); err != nil {
			return err
		}
		cluster.Confirm(p.ref, on.Claim)
	}
	if _, obstructed := cluster.Obstacle(); on.AwaitsCluster && !obstructed {
		// The cluster connected before this claim was submitted, so the engine will not announce that to this object.
		p.enqueue(p.ref)
	}
	return nil
}

// Package entries is the one reconciler for every kind of entry. It turns an object into a claim on
// each cluster, hands those to the engine, and reports their results. It never waits for Consul.
package entries

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/guard"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// blockedRecheck is how often a deletion that is held up looks whether its CRD is going, which releases it.
const blockedRecheck = 5 * time.Second

// Reconciler syncs config entry objects.
type Reconciler struct {
	// Client reads from the cache, and Live from the API server.
	Client client.Client
	Live   client.Reader
	Pool   *engine.Pool
	Guard  *guard.Guard
	// Installation is the first part of each owner mark.
	Installation string
	// Namespace is the operator's.
	Namespace string

	reporter *reporter
	enqueue  func(entry.Ref)
	// memos holds a *memo for each entry.Ref.
	memos sync.Map
	// unfinalized holds, by entry.Ref, the objects that went despite their finalizer. See noteDeletion.
	unfinalized sync.Map
}

// pass is one reconcile of one object.
type pass struct {
	*Reconciler
	ref entry.Ref
	// object belongs to the cache, unless it only stands in for one that has gone.
	object v1beta1.ConfigEntry
	origin origin
	memo   *memo
	world  *lookup.World
	// facts has the record as this pass leaves it, and live is the same from the API server, once that is needed.
	facts, live *removal.Facts
	liveWorld   *lookup.World
	// halt, unless zero, is why the object writes nothing anywhere.
	halt plan.Outcome
	// entrusted holds the items that go to the object's Application.
	entrusted record.Record

	// inForce holds the contributors that some cluster holds something for.
	inForce sets.Set[entry.Owner]

	// usesSecret is set if the object's Secret has to be read again before long.
	usesSecret bool

	rows    []row
	changes []engine.Change
}

// row is how the object stands on one cluster.
type row struct {
	cluster string
	plan.Outcome
	peeringState string
	// leaving is set where the cluster is only being cleaned.
	leaving bool
}

func (r row) pending() bool { return r.Reason == "" }

// Reconcile implements reconcile.TypedReconciler.
func (r *Reconciler) Reconcile(ctx context.Context, ref entry.Ref) (reconcile.Result, error) {
	defer r.Guard.Changed(ref)
	submitted := r.Pool.Expected(ref)
	result, err := r.reconcile(ctx, ref)
	if err == nil {
		submitted()
	}
	return status.Retry(result, err)
}

func (r *Reconciler) reconcile(ctx context.Context, ref entry.Ref) (reconcile.Result, error) {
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
		// Nothing is written to Consul before its removal is assured. The patch causes the next reconcile.
		return reconcile.Result{}, status.SetFinalizer(ctx, r.Client, ref.Kind.Name, object, true)
	}

	p := &pass{Reconciler: r, ref: ref, object: object, origin: origin, memo: r.recall(ref, object)}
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
	if nowhere := p.world.Nowhere(object.GetOptions().Target); nowhere != "" && !p.hasRow(v1beta1.ReasonRemovalHeld) {
		p.halt = cmp.Or(p.halt, plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: nowhere})
	}
	result, err := p.report(ctx)
	if p.usesSecret && err == nil {
		result.RequeueAfter = min(cmp.Or(result.RequeueAfter, secretRecheck), secretRecheck)
	}
	return result, err
}

func (p *pass) deleting() bool { return p.object.GetDeletionTimestamp() != nil }

func (p *pass) load(ctx context.Context) (err error) {
	if p.world, err = lookup.Load(ctx, p.Client); err != nil {
		return err
	}
	if p.facts, err = p.world.Facts(ctx, p.object); err != nil {
		return err
	}
	p.facts.Record = p.memo.record
	_, missing := p.world.Resolve(p.object.GetOptions().Target)
	switch suspend := p.object.GetOptions().Suspend; {
	case p.deleting():
		if suspend {
			p.halt = plan.Because(v1beta1.ReasonSuspended, "spec.suspend is set: clear it, or set spec.deletionPolicy to Orphan")
		}
		if p.memo.crdChecked.IsZero() {
			p.memo.crdChecked = time.Now()
		} else if time.Since(p.memo.crdChecked) >= blockedRecheck {
			err = p.checkCRDs(ctx)
		}
		p.facts.CRDGoing = p.memo.crdGoing
	case p.facts.Namespace.UID == "":
		return status.ErrStale
	case rollout.ParentOf(p.object) != "" && p.facts.Application == nil:
		// The garbage collector is about to delete it, and nothing would remove what it wrote.
		p.halt = plan.Because(v1beta1.ReasonWaitingForDependency, "its Application %s has gone", rollout.ParentOf(p.object))
	case suspend:
		p.halt = plan.Because(v1beta1.ReasonSuspended, "spec.suspend is set")
	case p.memo.invalid != "":
		p.halt = plan.Outcome{Reason: v1beta1.ReasonRejected, Message: p.memo.invalid}
	case missing != "":
		p.halt = plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: missing}
	}
	return err
}

// visit is a pass's work on one cluster.
type visit struct {
	cluster *v1beta1.ConsulCluster
	link    *engine.Cluster
	claim   *plan.Claim
	// selected is set if the object is to have its entry there, and outcome unless the engine is to say how that stands.
	selected bool
	outcome  plan.Outcome
	// awaits is set where the claim is empty only until the cluster can be written to.
	awaits bool
	// handoff is set where the object has a Secret to fill.
	handoff *handoff
	// twin is a rival that declares the same.
	twin *entry.Ref
	// kept explains each entry that stays although the object no longer declares it.
	kept []plan.Outcome
	// removals holds what the cache says of each of the claim's leftovers, to be confirmed.
	removals []verdict
}

// sync brings the claims on all clusters up to date, and fills in the rows.
func (p *pass) sync(ctx context.Context) error {
	defer func() { p.memo.record = p.facts.Record }()
	if err := p.takeBackRecord(ctx); err != nil {
		return err
	}
	var visits []*visit
	author := p.author()
	for _, cluster := range p.world.Clusters {
		v := &visit{
			cluster: cluster, link: p.Pool.Cluster(cluster.Name, string(cluster.UID)), outcome: plan.Synced,
			claim:    &plan.Claim{Owner: p.ownerOf(p.object), Key: placement.KeyOf(p.object, cluster), Author: author},
			selected: placement.Selects(p.object.GetOptions().Target, cluster),
		}
		p.absorb(v)
		p.consent(v.claim, cluster)
		visits = append(visits, v)
	}
	p.facts.Record = slices.DeleteFunc(slices.Clone(p.facts.Record), func(item record.Item) bool {
		return p.world.Cluster(item.Cluster) == nil && removal.Decide(p.facts, item).Action == removal.Release
	})
	for _, v := range visits {
		if v.selected && !p.deleting() {
			if err := p.deliver(ctx, v); err != nil {
				return err
			}
		}
		if err := p.sortOut(ctx, v); err != nil {
			return err
		}
		v.claim.Revocations = p.revocations(v.cluster)
	}
	if err := p.world.Err(); err != nil {
		return err
	}
	if err := p.writeAhead(ctx); err != nil {
		return err
	}
	for _, v := range visits {
		if err := p.submit(ctx, v); err != nil {
			return err
		}
	}
	return nil
}

// submit hands a claim to the engine, and adds the cluster's row unless the object has nothing there.
func (p *pass) submit(ctx context.Context, v *visit) (err error) {
	outcome, peeringState := v.outcome, ""
	if v.claim.Entry == nil && len(v.claim.Leftovers) == 0 && len(v.claim.Revocations) == 0 && !v.awaits {
		p.changes = append(p.changes, v.link.Withdraw(p.ref)...)
	} else {
		result, err := p.hand(ctx, v)
		if err != nil {
			return err
		}
		if peeringState = result.PeeringState; outcome.OK() {
			outcome = p.standingBy(v, withUnclaimed(result))
		}
	}
	if outcome.OK() && v.selected && entry.ContributesTo(p.object) != nil {
		if outcome, err = p.contribution(ctx, v); err != nil {
			return err
		}
	}
	for _, why := range v.kept {
		if outcome.OK() {
			outcome = why
		} else if outcome.Reason != "" && why.Message != "" && p.halt.Reason == "" {
			outcome.Message += ". " + why.Message
		}
	}
	if leaving := !v.selected || p.deleting(); !leaving || !outcome.OK() || len(p.facts.Record.On(v.cluster.Name)) > 0 {
		p.rows = append(p.rows, row{v.cluster.Name, outcome, peeringState, leaving})
	}
	return nil
}

// hand gives the engine a claim, and does what its result calls for.
func (p *pass) hand(ctx context.Context, v *visit) (engine.Result, error) {
	result, changes := v.link.Submit(p.ref, v.claim, p.history(v))
	p.changes = append(p.changes, changes...)
	p.noteInForce(v)
	p.absorb(v)
	filled, err := p.fillSecret(ctx, v, result.Credential)
	if err != nil {
		return result, err
	}
	if !filled.OK() {
		result.Outcome = filled
	}
	if result.Unconfirmed {
		if err := p.confirm(ctx, v.cluster, v.removals...); err != nil {
			return result, err
		}
		p.emptySecret(ctx, v)
		v.link.Confirm(p.ref, v.claim)
	}
	if _, held := v.link.Obstacle(); v.awaits && !held {
		// The link came up before it knew of this claim.
		p.enqueue(p.ref)
	}
	return result, nil
}

func (p *pass) hasRow(reason v1beta1.Reason) bool {
	return slices.ContainsFunc(p.rows, func(r row) bool { return r.Reason == reason })
}

func (r *Reconciler) ownerOf(object v1beta1.ConfigEntry) entry.Owner {
	return entry.Owner{Installation: r.Installation, Namespace: object.GetNamespace(), Name: object.GetName()}
}

package simulate

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// Cluster is one Consul in memory, with the claims on it. It stands in for the engine and for the server.
type Cluster struct {
	*v1beta1.ConsulCluster
	Entries *graph.Set

	sim *simulation
	// was is the cluster before the manifests in hand, or nil.
	was *Cluster
	// takesAll is set where the other entries are not known, so that no write is held against them.
	takesAll bool
	// lacking holds the kinds that the server does not have.
	lacking map[*kinds.Kind]bool
	guard   guard

	jobs map[entry.Ref]*job
	// writers has the job whose want counts at each key. stale is set once a claim or an entry has changed.
	writers map[entry.Key]*job
	stale   bool

	// steps were taken. held and notes are filled in at the end.
	steps, held []step
	notes       map[entry.Key][]Note
}

// job is one object's claim on one cluster, and how far it has come.
type job struct {
	*object
	claim    *plan.Claim
	recorded record.Item
	result   plan.Result
	// written is how the claim's own entry stands, and blocked says why each leftover that stays does.
	written plan.Outcome
	blocked map[entry.Key]plan.Outcome
	// careful is set once the entry could not be written with all its contributions.
	careful bool
}

func (s *simulation) newCluster(spec *v1beta1.ConsulCluster, was *Cluster) *Cluster {
	c := &Cluster{ConsulCluster: spec, sim: s, was: was, jobs: map[entry.Ref]*job{}, notes: map[entry.Key][]Note{}}
	c.Entries = graph.NewSet(spec.Spec.Namespaces != nil)
	if was != nil {
		c.fill(was.Entries)
	}
	return c
}

func (c *Cluster) fill(entries *graph.Set) {
	c.Entries.SetRecent(entries.Recent())
	for _, kind := range kinds.All() {
		for e := range entries.Each(kind) {
			c.Entries.Put(e)
		}
	}
}

// IsStandIn reports whether the manifests lack the ConsulCluster, so that it was made up from their targets.
func (c *Cluster) IsStandIn() bool { return isStandIn(c.ConsulCluster) }

func (c *Cluster) consulID() string { return cmp.Or(c.Status.Store, assumed) }

func (c *Cluster) obstacle() (plan.Outcome, bool) {
	if c.Spec.Suspend && !c.sim.guessing {
		return plan.Because(v1beta1.ReasonSuspended, "ConsulCluster %s is suspended", c.Name), true
	}
	return plan.Synced, false
}

// submit files a claim, and returns how that stands.
func (c *Cluster) submit(o *object, on *claim.OnCluster) plan.Result {
	if on.Empty() {
		c.withdraw(o)
		return plan.Result{}
	}
	if c.IsStandIn() {
		// The consent to this would be in the ConsulCluster.
		on.Claim.Rights.Wildcards = true
	}
	if earlier := c.jobs[o.ref()]; earlier == nil || !earlier.claim.Equal(on.Claim) {
		c.jobs[o.ref()] = c.newJob(o, on.Claim)
		c.changed()
	}
	result, _ := c.result(o.ref())
	return result
}

func (c *Cluster) newJob(o *object, claim *plan.Claim) *job {
	j := &job{object: o, claim: claim, recorded: record.Item{Key: claim.Key, ConsulID: c.consulID()}}
	if claim.Recorded.Current && claim.Recorded.ConsulID == c.consulID() {
		j.recorded = claim.Recorded
	}
	j.recorded.Tokens = claim.Recorded.Tokens
	return j
}

func (c *Cluster) withdraw(o *object) {
	if c.jobs[o.ref()] != nil {
		delete(c.jobs, o.ref())
		c.changed()
	}
}

func (c *Cluster) changed() {
	c.stale = true
	c.sim.busy = true
}

func (c *Cluster) result(ref entry.Ref) (plan.Result, *plan.Claim) {
	j := c.jobs[ref]
	if j == nil {
		return plan.Result{}, nil
	}
	if why, blocked := c.obstacle(); blocked {
		return plan.Result{Outcome: why}, j.claim
	}
	return j.result, j.claim
}

func (c *Cluster) situation(j *job) plan.Situation {
	return plan.Situation{Entries: c.Entries, ConsulID: c.consulID(), Recorded: j.recorded, Now: c.sim.now}
}

// store puts an entry in Consul for an owner, which may be nobody. A nil entry deletes the one at key.
func (c *Cluster) store(key entry.Key, e *entry.Entry, owner entry.Owner) {
	before := c.Entries.Get(key)
	c.Entries.Delete(key)
	c.changed()
	if e == nil {
		return
	}
	stored := *e
	stored.Meta = nil
	stored.Legacy = nil
	if owner != (entry.Owner{}) {
		stored.Meta = entry.Mark(nil, owner)
	}
	if key.Kind.API != kinds.ConfigAPI {
		stored.Live = c.liveAfter(before, e, owner)
	}
	c.Entries.Put(&stored)
}

// write is store for an entry that a job writes, which also notes the contributions in it.
func (c *Cluster) write(j *job, key entry.Key, e *entry.Entry) {
	c.store(key, e, j.claim.Owner)
	if stored := c.Entries.Get(key); stored != nil {
		stored.Meta = j.claim.Meta(nil, stored)
	}
}

// liveAfter returns what Consul says beside the settings of an entry that is written over before, which may be nil.
func (c *Cluster) liveAfter(before, written *entry.Entry, owner entry.Owner) *entry.Live {
	if before == nil || entry.NeedsNewToken(before, written) {
		live := &entry.Live{Created: c.sim.now, NodeOwner: owner}
		if token, isToken := written.Body.(*v1beta1.ACLTokenEntry); isToken && !written.Key.Anonymous() {
			live.ID = uuid.NewString()
			live.Version = token.Rotation.ID
		}
		return live
	}
	live := *before.Live
	if live.NodeOwner == before.Owner() && live.NodeOwner != (entry.Owner{}) {
		live.NodeOwner = owner
	}
	return &live
}

// amend changes what Consul says beside an entry's settings.
func (c *Cluster) amend(key entry.Key, change func(*entry.Live)) {
	amended := *c.Entries.Get(key)
	amended.Live = new(*amended.Live)
	amended.Live.GatewayPolicies = slices.Clone(amended.Live.GatewayPolicies)
	change(amended.Live)
	c.Entries.Delete(key)
	c.Entries.Put(&amended)
	c.changed()
}

package engine

import (
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// claimant is a copy of what planning needs of a job, so that the cluster's mutex is free meanwhile.
type claimant struct {
	job           *job
	claim         *plan.Claim
	recorded      record.Item
	contributions map[entry.Owner]plan.Contributed
	// underWay is set while the job has no outcome, and refused if Consul has refused its claim.
	underWay, refused bool
}

// claimantsOf returns the jobs that claim key.
func (c *Cluster) claimantsOf(key entry.Key) (claimants []claimant) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, j := range c.claiming[key] {
		reason := j.outcome.Reason
		refused := reason == v1beta1.ReasonRejected || reason == v1beta1.ReasonUnsupported || reason == v1beta1.ReasonInternalError ||
			time.Now().Before(j.setback.until)
		claimants = append(claimants, claimant{j, j.claim, j.recorded, j.contributions, reason == "", refused})
	}
	return claimants
}

func (c *Cluster) setbackOf(j *job) setback {
	c.mu.Lock()
	defer c.mu.Unlock()
	return j.setback
}

// gather collects the wants that have to be planned together with putting e at key.
func (a *attempt) gather(key entry.Key, e *entry.Entry) *detour {
	d := &detour{wants: map[entry.Key]plan.Want{}, parts: map[entry.Key]part{}}
	find := func(at entry.Key) (plan.Want, bool) {
		claimants := []claimant{{job: a.job, claim: a.claim, recorded: a.recorded, contributions: a.contributed}}
		if at != key {
			claimants = a.successorsFirst(at)
		}
		want, by, wanted := a.firstWant(at, claimants)
		if !wanted {
			return want, false
		}
		if at == key {
			want.Entry = e
		}
		d.parts[at] = part{by.job, by.claim, at}
		return want, true
	}
	changing := func(kind *kinds.Kind) []entry.Key {
		return slices.DeleteFunc(a.cluster.claimed(kind), func(at entry.Key) bool {
			want, _, wanted := a.wantAt(at)
			return !wanted || a.mirror.Get(at).Equal(want.Entry)
		})
	}
	for _, want := range plan.Group(a.mirror, key, find, changing) {
		d.wants[want.Key] = want
	}
	return d
}

// wantAt returns what is wanted at key, and by whom.
func (a *attempt) wantAt(key entry.Key) (plan.Want, claimant, bool) {
	return a.firstWant(key, a.successorsFirst(key))
}

// firstWant returns the want of the first claimant that has the right to anything at key.
func (a *attempt) firstWant(key entry.Key, claimants []claimant) (plan.Want, claimant, bool) {
	if key.Kind.API != a.api || a.lacking[key.Kind] {
		return plan.Want{}, claimant{}, false
	}
	for _, c := range claimants {
		refused := c.refused || a.troubleWith(key.Kind) != nil
		// A refused claim is left out of the plan, except for intentions, which still say what calls must not be let through.
		if refused && c.job != a.job && !key.Kind.Authorizes {
			continue
		}
		if want, wanted := c.claim.Want(key, a.situation(c.recorded), c.writable()); wanted {
			want.Refused = refused
			return want, c, true
		}
	}
	return plan.Want{}, claimant{}, false
}

// successorsFirst returns the jobs that claim key. During a transfer two of them may write it, and the successor goes
// first because its want is the one that lasts.
func (w *worker) successorsFirst(key entry.Key) []claimant {
	var successors, others []claimant
	for _, c := range w.cluster.claimantsOf(key) {
		if c.claim.Succeeds(w.mirror.Get(key)) {
			successors = append(successors, c)
		} else {
			others = append(others, c)
		}
	}
	return append(successors, others...)
}

// writable returns a job's contributions. Those that it has failed to write are frozen, so that they block no plan.
func (c claimant) writable() []plan.Contribution {
	parts := slices.Clone(c.claim.Contributions)
	for i, part := range parts {
		last, tried := c.contributions[part.From]
		unchanged := tried && part.Entry != nil && last.Digest == part.Entry.Digest
		if unchanged && !last.OK() && last.Reason != v1beta1.ReasonConflict {
			parts[i] = part.Frozen()
		}
	}
	return parts
}

func (s *session) situation(recorded record.Item) plan.Situation {
	return plan.Situation{Entries: s.mirror, ConsulID: s.consulID, Recorded: recorded, Now: time.Now()}
}

package simulate

import (
	"maps"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
)

// work plans what is wanted of the cluster, takes the steps, and gives each claim its result.
func (c *Cluster) work() {
	if _, blocked := c.obstacle(); blocked || !c.stale {
		return
	}
	c.stale = false
	var jobs []*job
	for _, o := range c.sim.objects {
		if j := c.jobs[o.ref()]; j != nil && j.object == o {
			jobs = append(jobs, j)
		}
	}

	made := c.plan(c.wants(jobs))
	for _, taken := range made.Steps {
		j := c.writers[taken.Key]
		stored := c.Entries.Get(taken.Key)
		if stored == nil && taken.Key == j.claim.Key && !j.recorded.Current {
			j.recorded.Created = j.claim.Adopt.Policy != v1beta1.AdoptNever
		}
		c.took(c.explain(j, stepOf(j.object, taken, stored)))
		c.write(j, taken.Key, taken.Entry)
	}
	for _, j := range jobs {
		c.finish(j, made.Blocked)
	}
	// The objects have yet to hear of the results.
	c.sim.busy = true
}

// wants returns what the jobs have the right to, and fills in the writers.
func (c *Cluster) wants(jobs []*job) map[entry.Key]plan.Want {
	wants := map[entry.Key]plan.Want{}
	c.writers = map[entry.Key]*job{}
	for _, j := range jobs {
		contributions, _ := c.acceptable(j)
		if j.claim.Entry != nil {
			if !c.findTwin(j).OK() {
				continue
			}
			owned := j.claim.OwnedEntry(c.Entries.Get(j.claim.Key), j.recorded.Current)
			j.recorded.Unclaimed = j.claim.Unclaimed(owned, j.recorded.Current, j.recorded.Unclaimed).Kept
		}
		for _, key := range j.claim.Keys() {
			want, wanted := j.claim.Want(key, c.situation(j), contributions)
			postponed := want.Entry != nil && j.claim.Postponed.Reason != ""
			if wanted && !postponed && !c.lacking[key.Kind] && (c.writers[key] == nil || j.claim.Succeeds(c.Entries.Get(key))) {
				want.Entry = c.inStoredOrder(j.object, want.Entry)
				wants[key] = want
				c.writers[key] = j
			}
		}
	}
	return wants
}

func (c *Cluster) plan(wants map[entry.Key]plan.Want) plan.Plan {
	if !c.takesAll {
		return plan.MakeByGroup(c.Entries, wants)
	}
	var all plan.Plan
	for _, key := range slices.SortedFunc(maps.Keys(wants), entry.Key.Compare) {
		if want := wants[key]; !c.Entries.Get(key).Equal(want.Entry) {
			all.Steps = append(all.Steps, plan.Step{Key: key, Entry: want.Entry})
		}
	}
	return all
}

// acceptable returns a job's contributions, with those frozen that Consul would refuse, and the reasons for that.
func (c *Cluster) acceptable(j *job) ([]plan.Contribution, map[entry.Owner]plan.Outcome) {
	if !j.careful {
		return j.claim.Contributions, nil
	}
	contributions := slices.Clone(j.claim.Contributions)
	refusals := map[entry.Owner]plan.Outcome{}
	for i, contribution := range contributions {
		if contribution.Entry == nil {
			continue
		}
		alone := plan.Merge(contribution.Entry, nil, nil).Entry
		if verdict := graph.Check(c.Entries, j.claim.Key, alone); len(verdict.Needs) > 0 {
			contributions[i] = contribution.Frozen()
			refusals[contribution.From] = plan.Blocked(verdict)
		}
	}
	return contributions, refusals
}

// finish does what is left for a job after the plan's steps, and gives it its result.
func (c *Cluster) finish(j *job, blocked map[entry.Key]plan.Outcome) {
	j.result = plan.Result{Tried: true}
	j.written = plan.Synced
	if j.claim.Entry != nil {
		j.written = c.own(j, blocked)
	}
	if j.claim.Entry == nil || !j.written.OK() {
		c.revoke(j)
	}
	entryWritten := j.written.OK()
	if j.claim.Entry != nil && j.recorded.Current {
		j.written = c.followUp(j)
		j.result.Recorded = j.recorded
	}
	if j.claim.Entry != nil && j.claim.Sharing != nil {
		contributions, refusals := c.acceptable(j)
		owned := j.claim.OwnedEntry(c.Entries.Get(j.claim.Key), j.recorded.Current)
		j.result.Contributions = j.claim.Contributed(contributions, refusals, owned, entryWritten)
	}

	j.result.Outcome = j.written
	j.blocked = map[entry.Key]plan.Outcome{}
	for _, leftover := range j.claim.Leftovers {
		if leftover.DeleteIfBlocking {
			continue
		}
		outcome := c.clear(j, leftover, blocked)
		if outcome.OK() {
			j.result.Cleared = append(j.result.Cleared, leftover.Key)
			continue
		}
		j.blocked[leftover.Key] = outcome
		if j.result.OK() {
			j.result.Outcome = outcome
		}
	}
}

// own says whether Consul holds a job's entry, and marks one that only lacked the mark.
func (c *Cluster) own(j *job, blocked map[entry.Key]plan.Outcome) plan.Outcome {
	key := j.claim.Key
	if what := plan.Lacks(j.claim.Entry, c.lacking); what != "" {
		return plan.Because(v1beta1.ReasonUnsupported, "this Consul does not support %s", what)
	}
	if outcome := c.findTwin(j); !outcome.OK() {
		return outcome
	}
	contributions, _ := c.acceptable(j)
	stored := c.Entries.Get(key)
	declared := j.claim.Merged(c.situation(j), contributions)
	if outcome := j.claim.MayWrite(stored, declared, j.recorded.Current); !outcome.OK() {
		j.recorded.Current = false
		return outcome
	}
	owned := stored != nil && j.claim.Owns(stored, j.recorded.Current)
	j.recorded.Current = j.recorded.Current || owned

	why, isBlocked := blocked[key]
	switch {
	case c.writers[key] != j:
		return j.claim.Postponed
	case isBlocked && len(contributions) > 0 && !j.careful:
		j.careful = true
		c.changed()
		return plan.Outcome{}
	case isBlocked:
		return why
	case !j.unseen && (!owned || !j.claim.Marked(stored)):
		c.adopt(j, stored)
	}
	j.recorded.Current = true
	return plan.Synced
}

func (c *Cluster) adopt(j *job, stored *entry.Entry) {
	adopted := stepOf(j.object, plan.Step{Key: stored.Key, Entry: stored}, stored)
	adopted.Action = Adopt
	if before := stored.Owner(); before.Name != "" && before != j.claim.Owner {
		adopted = adopted.because("from " + before.Namespace + "/" + before.Name)
	}
	c.took(adopted)
	if !stored.FixedMark() {
		c.write(j, stored.Key, stored)
	}
}

// revoke holds a job's shared entries to its owner's consent.
func (c *Cluster) revoke(j *job) {
	for _, revocation := range j.claim.Revocations {
		stored := c.Entries.Get(revocation.Key)
		if narrowed := j.claim.Narrowed(revocation, stored, c.consulID()); narrowed != nil {
			c.took(stepOf(j.object, plan.Step{Key: stored.Key, Entry: narrowed}, stored).because("for a change of consent"))
			c.store(stored.Key, narrowed, stored.Owner())
			c.Entries.Get(stored.Key).Meta = stored.Meta
		}
	}
}

// clear says whether the object is rid of a leftover, and takes the mark off one that is to stay.
func (c *Cluster) clear(j *job, leftover plan.Leftover, blocked map[entry.Key]plan.Outcome) plan.Outcome {
	stored := c.Entries.Get(leftover.Key)
	successor := c.writers[leftover.Key]
	switch {
	case stored == nil:
		c.dropGatewayPolicy(j, leftover.Key)
	case !j.claim.MayRemove(stored, leftover.Item, c.consulID()):
	case leftover.Transfer && j.claim.TransferMayNotShow(stored) && successor != nil && successor != j:
	case leftover.Transfer:
		return plan.AwaitsTransfer(stored)
	case leftover.Unmark && j.claim.MayUnmark(stored):
		released := stepOf(j.object, plan.Step{Key: stored.Key, Entry: stored}, stored)
		released.Action = Release
		c.took(released.because("since spec.deletionPolicy is Orphan"))
		c.store(stored.Key, stored, entry.Owner{})
	case !leftover.Unmark:
		return blocked[leftover.Key]
	}
	return plan.Synced
}

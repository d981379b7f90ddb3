package simulate

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// conclude fills in, for a simulation that has settled, the changes that are held back and the notes.
func (s *simulation) conclude() error {
	for _, app := range s.apps {
		app.holdStages()
	}
	for _, o := range s.live() {
		nowhere := s.world.Nowhere(o.Object.GetOptions().Target)
		if nowhere != "" && !o.deleting() && o.Object.GetBody() != nil {
			declared := o.checked.Declared(o.Object, s.nowhere.ConsulCluster)
			s.nowhere.hold(o, declared.Key, declared, plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: nowhere})
		}
		for _, on := range o.decision.Clusters {
			if err := s.cluster(on.Cluster.Name).conclude(o, on); err != nil {
				return err
			}
		}
	}
	for _, c := range append(slices.Clone(s.clusters), s.nowhere) {
		slices.SortStableFunc(c.held, func(a, b step) int { return a.Key.Compare(b.Key) })
	}
	return nil
}

func (c *Cluster) conclude(o *object, on *claim.OnCluster) error {
	c.holdRemovals(o, on)
	if !on.Selected || o.deleting() || o.Object.GetBody() == nil {
		return nil
	}
	c.notePause(o, on.Claim.Key)
	if o.contributes() {
		c.holdContribution(o, on)
		return nil
	}
	return c.holdEntry(o, on)
}

func (c *Cluster) holdEntry(o *object, on *claim.OnCluster) error {
	j := c.jobs[o.ref()]
	if on.Outcome.OK() || on.Claim.Entry != nil && j.written.OK() {
		return nil
	}
	if on.Claim.Entry == nil {
		wish, err := o.decision.Wish(on)
		if err != nil {
			return err
		}
		j = c.newJob(o, wish)
	}
	contributions, _ := c.acceptable(j)
	if c.hold(o, j.claim.Key, j.claim.Merged(c.situation(j), contributions), on.Outcome) {
		c.explain(j, c.held[len(c.held)-1])
	}
	if on.Outcome.Reason != v1beta1.ReasonSuspended {
		// Entries that the manifests lack may meet a need, and a cluster that they lack may grant a right.
		doubt := on.Outcome.Reason == v1beta1.ReasonWaitingForDependency || on.Outcome.Reason == v1beta1.ReasonRejected && c.IsStandIn()
		c.note(j.claim.Key, Note{Text: heldBack(o, on.Outcome), Doubt: doubt})
	}
	return nil
}

func (c *Cluster) holdContribution(o *object, on *claim.OnCluster) {
	ref := entry.OwnerRefOf(o.Object)
	owner := environment{o}.Object(ref)
	key, outcome := on.Claim.Key, on.Outcome
	if owner == nil || owner.GetDeletionTimestamp() != nil {
		outcome = plan.Because(v1beta1.ReasonWaitingForDependency, "its owner %s/%s is not in the files", ref.Namespace, ref.Name)
	} else {
		key = placement.KeyOf(owner, c.ConsulCluster)
		if c.sim.byRef[ref].decision.On(c.Name).Outcome.Reason == v1beta1.ReasonSuspended {
			// The owner's own change, if there is one, is what is held back.
			return
		}
	}

	declared := o.checked.Declared(o.Object, c.ConsulCluster)
	held := !outcome.OK() && (outcome.Reason != v1beta1.ReasonSuspended || !inForce(declared, c.Entries.Get(key)))
	if held {
		contribution := stepOf(o, plan.Step{Key: key, Entry: declared}, nil)
		contribution.Action = Contribute
		contribution.Held = outcome
		c.held = append(c.held, contribution)
	}
	doubt := c.doubtAbout(o, owner, outcome)
	switch {
	case held:
		c.note(key, Note{Text: heldBack(o, outcome), Doubt: doubt != "", Parts: partNames(o)})
	case doubt != "":
		c.note(key, Note{Text: describe(o.source) + ": " + doubt, Doubt: true, Parts: partNames(o)})
	}
}

// inForce reports whether stored has each part of a contribution as it is.
func inForce(contribution, stored *entry.Entry) bool {
	parts := sharing.ByKey(stored)
	return !slices.ContainsFunc(sharing.PartsOf(contribution), func(part sharing.Part) bool { return !parts[part.Key()].Same(part) })
}

func (c *Cluster) holdRemovals(o *object, on *claim.OnCluster) {
	for _, kept := range on.Kept {
		stored := c.Entries.Get(kept.Item.Key)
		switch {
		case kept.Why.Reason == "" || stored == nil:
		case kept.Item.Contributed():
			withdrawal := stepOf(o, plan.Step{Key: stored.Key, Entry: stored}, stored)
			withdrawal.Held = kept.Why
			c.held = append(c.held, withdrawal.because("to take out "+entry.Summarize(kept.Item.Sources)))
		case c.removable(o, kept.Item) != nil:
			c.hold(o, stored.Key, nil, kept.Why)
		}
	}
	for _, leftover := range on.Claim.Leftovers {
		why, blocked := c.obstacle()
		if !blocked {
			why, blocked = c.jobs[o.ref()].blocked[leftover.Key]
		}
		if blocked && !leftover.DeleteIfBlocking && c.removable(o, leftover.Item) != nil {
			c.hold(o, leftover.Key, nil, why)
		}
	}
}

// holdStages notes the changes of the policies that have not had their turn, and those of a revision that was rolled back.
func (a *application) holdStages() {
	if a.DeletionTimestamp != nil {
		return
	}
	app := a.Application.Application
	for _, stage := range a.desired.Stages {
		row := rollout.Row(app, stage.Policy.Name)
		a.holdStage(stage, plan.Outcome{Reason: row.Reason, Message: row.Message})
	}
	if a.desired.Back && a.inFiles {
		failed, _ := rollout.Expand(app)
		for _, stage := range failed {
			a.holdStage(stage, plan.Because(v1beta1.ReasonRolledBack, "this revision has failed, and is tried again only by `lictor rollout retry`"))
		}
	}
}

func (a *application) holdStage(stage rollout.Stage, why plan.Outcome) {
	specs, _ := a.sim.world.Resolve(stage.Target)
	var clusters []*Cluster
	for _, spec := range specs {
		clusters = append(clusters, a.sim.cluster(spec.Name))
	}
	if len(clusters) == 0 {
		clusters = []*Cluster{a.sim.nowhere}
	}
	for _, embedded := range stage.Entries {
		a.holdUnwritten(embedded.Object, clusters, why)
	}
}

func (a *application) holdUnwritten(desired v1beta1.ConfigEntry, clusters []*Cluster, why plan.Outcome) {
	if have := a.sim.byRef[entry.RefOf(desired)]; have != nil && !have.gone && entry.SameSpec(have.Object, desired) {
		return
	}
	unwritten := &object{sim: a.sim, Object: desired, source: a.sourceOf(desired), app: a}
	for _, c := range clusters {
		declared := entry.Declared(desired, placement.ScopeOf(desired, c.ConsulCluster))
		if stored := c.Entries.Get(declared.Key); !stored.Equal(declared.Over(stored)) {
			c.hold(unwritten, declared.Key, declared.Over(stored), why)
			c.note(declared.Key, Note{Text: describe(unwritten.source) + " is held back: " + why.Message, Doubt: true})
		}
	}
}

// hold notes a change that is not made, and reports whether there is one.
func (c *Cluster) hold(o *object, key entry.Key, next *entry.Entry, why plan.Outcome) bool {
	stored := c.Entries.Get(key)
	if stored == nil && next == nil {
		return false
	}
	held := stepOf(o, plan.Step{Key: key, Entry: next}, stored)
	held.Held = why
	switch {
	case !stored.Equal(next):
	case why.Reason == v1beta1.ReasonSuspended:
		return false
	case why.Reason == v1beta1.ReasonRejected, stored.Owner() == o.owner():
		held.Action = Keep
	default:
		held.Action = Adopt
	}
	c.held = append(c.held, held)
	return true
}

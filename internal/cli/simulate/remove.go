package simulate

import (
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/preview"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
)

// leaver is an object whose entry is on its way out of a cluster.
type leaver struct {
	*object
	item  record.Item
	cause removal.Cause
}

// guard is a cluster's removal guard.
type guard struct {
	hold *v1beta1.HeldRemoval
	// atFirst counts what Lictor had there before the change, and pending the most removals that were counted at once.
	atFirst, pending int
}

// sortOut carries out what package removal decides for each item of each record.
func (s *system) sortOut(live []*object) {
	counted := map[*Cluster]bool{}
	for _, o := range live {
		for _, item := range o.Record {
			c, d := s.cluster(item.Cluster), removal.Decide(&o.Facts, item)
			if c == nil {
				s.setRecord(o, o.Record.Without(item))
				continue
			}
			if d.Removes() {
				if !counted[c] && removal.Counts(c.ConsulCluster, item.Key.Kind, d.Cause) {
					counted[c] = true
					c.count(live)
				}
				verdict := removal.Allowed
				if c.guard.hold != nil {
					verdict = removal.Held
				}
				d = d.Guarded(c.ConsulCluster, item, verdict)
			}
			s.obey(o, c, item, d)
		}
	}
}

func (c *Cluster) count(live []*object) {
	if c.guard.hold != nil {
		return
	}
	var tally removal.Tally
	for _, o := range live {
		tally.Add(&o.Facts, o.World.Cluster(c.Name))
	}
	c.guard.hold, c.guard.pending = removal.GuardHold(c.ConsulCluster, tally, 0, time.Time{}), max(c.guard.pending, len(tally.Pending))
}

func (s *system) obey(o *object, c *Cluster, item record.Item, d removal.Decision) {
	stored := c.Entries.Get(item.Key)
	claim := plan.Claim{Owner: o.owner()}
	ours := stored != nil && claim.MayRemove(stored, plan.Leftover{Store: item.ConsulID, From: owners(item.From)}, store)
	inSpec := o.InSpec(c.ConsulCluster, item)
	stays := func(why plan.Outcome) {
		if item.Contributed() && stored != nil {
			held := stepOf(o.source, plan.Step{Key: item.Key, Entry: stored}, stored)
			held.Held = why
			c.held = append(c.held, held.because("to take out "+entry.Summarize(item.Sources)))
		} else if ours && why.Reason != "" {
			c.hold(o.source, item.Key, nil, why)
		}
	}
	left := func(action preview.Action, why string) {
		kept := stepOf(o.source, plan.Step{Key: item.Key, Entry: stored}, stored)
		kept.Action = action
		c.steps = append(c.steps, kept.because(why))
	}

	switch {
	case d.Action == removal.Keep, d.Action == removal.MoveToApplication:
		if !inSpec {
			stays(d.Why)
		}
	case d.Action == removal.Release, item.Contributed():
		// Dropping a contribution from the record is what has its owner withdraw it.
		if s.setRecord(o, o.Record.Without(item)); ours && !item.Contributed() && d.Why.Message != "" {
			left(preview.Keep, "since "+d.Why.Message)
		}
	case !ours && !inSpec:
		s.setRecord(o, o.Record.Without(item))
	case d.Action == removal.Transfer:
		stays(d.Why)
	case c.Spec.Suspend:
		stays(plan.Because(v1beta1.ReasonSuspended, "ConsulCluster %s is suspended", c.Name))
	case d.Action == removal.Unmark:
		left(preview.Release, "since spec.deletionPolicy is Orphan")
		c.write(item.Key, stored, nil)
		s.setRecord(o, o.Record.Without(item))
	default:
		s.leave(leaver{o, item, d.Cause}, c, d)
	}
}

// leave asks the planner to delete an entry, or with Yield to delete it if it is in the way.
func (s *system) leave(left leaver, c *Cluster, d removal.Decision) {
	key := left.item.Key
	want, yields := wantOf(left.object, key, nil), d.Action == removal.DeleteIfBlocking
	if w := c.writers[key]; w != nil && w.object != left.object {
		return
	} else if w != nil {
		want.Entry = w.next
	} else if yields {
		want.Entry = c.Entries.Get(key)
	}
	if want.DeleteIfBlocking = yields; yields {
		c.hold(left.source, key, nil, d.Why)
	}
	c.wants[key], c.leaving[key] = want, left
}

// inDoubt reports whether the guard's verdict turns on how many new entries it counts, and so on timing.
func (c *Cluster) inDoubt() bool {
	created := 0
	for _, taken := range c.steps {
		if taken.Action == preview.Create {
			created++
		}
	}
	return removal.Exceeds(c.ConsulCluster, c.guard.pending, c.guard.atFirst) && !removal.Exceeds(c.ConsulCluster, c.guard.pending, c.guard.atFirst+created)
}

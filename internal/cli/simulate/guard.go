package simulate

import (
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/removal"
)

// guard is a cluster's removal guard.
type guard struct {
	hold *v1beta1.HeldRemoval
	// counted is set once it has looked in this round.
	counted bool
	// atFirst counts what Lictor had there before the change, and pending the most removals that were counted at once.
	atFirst, pending int
	// unseen counts the entries that Lictor has there for objects that the simulation lacks.
	unseen int
}

func (c *Cluster) guardVerdict() removal.GuardVerdict {
	if c.guard.hold == nil && !c.guard.counted {
		tally := removal.Tally{Total: c.guard.unseen}
		for _, o := range c.sim.live() {
			tally.Add(o.facts(), c.ConsulCluster)
		}
		c.guard.hold = removal.GuardHold(c.ConsulCluster, tally, 0, time.Time{})
		c.guard.pending = max(c.guard.pending, len(tally.Pending))
		c.guard.counted = true
	}
	switch {
	case c.guard.hold == nil:
		return removal.Allowed
	case c.guard.hold.Approved:
		return removal.Approved
	}
	return removal.Held
}

// inDoubt reports whether the guard's verdict turns on how many new entries it counts, and so on timing.
func (c *Cluster) inDoubt() bool {
	created := 0
	for _, taken := range c.steps {
		if taken.Action == Create {
			created++
		}
	}
	exceeds := func(total int) bool { return removal.Exceeds(c.ConsulCluster, c.guard.pending, total) }
	return exceeds(c.guard.atFirst) && !exceeds(c.guard.atFirst+created)
}

package engine

import (
	"slices"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

const (
	// confirmationLife is how long a confirmation is valid. A removal that had to wait longer, for example for Consul to
	// come back, may no longer be wanted.
	confirmationLife = 5 * time.Second
	// confirmedAhead is how many of a lane's jobs ask at a time. If all did in a bulk deletion, most confirmations would end
	// before their turn, and each takes several reads from the API server.
	confirmedAhead = 16
)

// confirmations holds a lane's jobs that have a removal to make, which the reconciler first confirms against the API server.
type confirmations struct {
	// asking holds those that have asked and have yet to use the answer, oldest first. waiting holds the next to ask.
	asking, waiting []*job
}

// Confirm lets the removals of a claim go ahead, for a short while. It does nothing if the object has submitted a
// different claim since.
func (c *Cluster) Confirm(ref entry.Ref, claim *plan.Claim) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if j := c.jobs[ref]; j != nil && j.claim.Equal(claim) {
		j.unconfirmed = false
		j.confirmed = time.Now()
		c.wakeAround(j)
	}
}

// isConfirmed reports whether a job may remove its leftovers now. If not, it has the job ask for a confirmation.
func (s *scheduler) isConfirmed(j *job) bool {
	if time.Since(j.confirmed) < confirmationLife {
		return true
	}
	if !j.unconfirmed && !j.waitsToAsk {
		j.waitsToAsk = true
		j.lane.confirmations.waiting = append(j.lane.confirmations.waiting, j)
		s.askNext(j.lane)
	}
	return false
}

// askNext has as many jobs ask as there is room for. If others are left, it returns how soon there will be room at the latest.
func (s *scheduler) askNext(l *lane) time.Duration {
	c := &l.confirmations
	c.asking = slices.DeleteFunc(c.asking, func(j *job) bool {
		answered := !j.unconfirmed && !j.queued && l.running != j
		return answered || j.dropped || time.Since(j.asked) >= confirmationLife
	})
	for len(c.waiting) > 0 && len(c.asking) < confirmedAhead {
		j := shift(&c.waiting)
		if !j.waitsToAsk || j.dropped {
			continue
		}
		j.waitsToAsk = false
		j.unconfirmed = true
		j.asked = time.Now()
		c.asking = append(c.asking, j)
		s.announce(j.ref)
	}
	if len(c.waiting) == 0 {
		return 0
	}
	return max(time.Millisecond, confirmationLife-time.Since(c.asking[0].asked))
}

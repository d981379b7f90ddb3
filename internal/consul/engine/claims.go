package engine

import (
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Change is something that was done in Consul, for an Event.
type Change struct {
	// Action is one of the constants below.
	Action  string
	Message string
}

// The actions of a Change.
const (
	Created       = "Created"
	Updated       = "Updated"
	Adopted       = "Adopted"
	Deleted       = "Deleted"
	Released      = "Released"
	Unlinked      = "Unlinked"
	Bridged       = "Bridged"
	DriftRepaired = "DriftRepaired"
	Rotated       = "Rotated"
)

// Submit tells the cluster what an object wants of it. It returns at once, with how the claim stands and what was done
// since the last call. Submitting an equal claim again causes no work.
func (c *Cluster) Submit(ref entry.Ref, claim *plan.Claim) (plan.Result, []Change) {
	c.mu.Lock()
	defer c.mu.Unlock()
	j := c.submit(ref, claim)
	changes := j.changes
	j.changes = nil
	return c.resultOf(j), changes
}

// Result returns how an object's claim stands, and the claim itself. The claim is nil if the object has none.
func (c *Cluster) Result(ref entry.Ref) (plan.Result, *plan.Claim) {
	c.mu.Lock()
	defer c.mu.Unlock()
	j := c.jobs[ref]
	if j == nil {
		return plan.Result{}, nil
	}
	return c.resultOf(j), j.claim
}

func (c *Cluster) resultOf(j *job) plan.Result {
	result := plan.Result{Outcome: j.outcome, Contributions: j.contributions, Tried: j.tried, Cleared: j.cleared, Unconfirmed: j.unconfirmed}
	if j.recorded.Current {
		result.Recorded = j.recorded
		result.Credential = j.history.Credential
		result.PeeringState = j.peering
	}
	if rights := j.rights; rights != nil {
		current := rights.tried && !rights.behind
		result.Cleared = nil
		if current {
			result.Cleared = rights.cleared
			result.RightsRevoked = rights.revoked
		}
		switch {
		case !result.OK():
		case !current:
			result.Outcome = plan.Outcome{}
		case !rights.outcome.OK():
			result.Outcome = rights.outcome
		}
	}
	if why, obstructed := c.obstacle(); obstructed {
		result.Outcome = why
		result.Unconfirmed = false
	}
	return result
}

// Withdraw drops an object's claim, and leaves Consul as it is. It returns what was done since the last Submit.
func (c *Cluster) Withdraw(ref entry.Ref) (changes []Change) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if j := c.jobs[ref]; j != nil {
		changes = j.changes
	}
	c.drop(ref)
	return changes
}

// Obstacle reports whether nothing can be written to the cluster now, because it is paused or disconnected, and says
// why. The outcome is zero while the cluster first connects.
func (c *Cluster) Obstacle() (plan.Outcome, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.obstacle()
}

// Held returns the config entries that Consul holds, or else the Obstacle.
func (c *Cluster) Held() (graph.View, plan.Outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if why, obstructed := c.obstacle(); obstructed {
		return nil, why
	}
	return c.mirror, plan.Synced
}

func (c *Cluster) obstacle() (plan.Outcome, bool) {
	if c.settings.Paused.Reason != "" {
		return c.settings.Paused, true
	}
	return c.health.Outcome, !c.health.OK()
}

package simulate

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// followUp does what some kinds need beside their entry, and returns how the job stands after that.
func (c *Cluster) followUp(j *job) plan.Outcome {
	stored := c.Entries.Get(j.claim.Key)
	switch {
	case stored == nil:
	case stored.Key.Kind == kinds.ACLToken && j.written.OK():
		c.rotate(j, stored)
	case stored.Key.Kind == kinds.TerminatingGateway:
		if granted := c.grant(j); j.written.OK() {
			return granted
		}
	}
	return j.written
}

// findTwin gives a job's name to the token or binding rule that it is to adopt by its content.
func (c *Cluster) findTwin(j *job) plan.Outcome {
	twin, outcome := j.claim.Twin(c.situation(j))
	if twin != nil {
		c.Entries.Delete(twin.Key)
		c.Entries.Put(twin.Named(j.claim.Entry.Name))
	}
	return outcome
}

// rotate records a job's token, and replaces it if that is due. The old one goes at once, since no time passes here.
func (c *Cluster) rotate(j *job, stored *entry.Entry) {
	if stored.Protected() != "" || stored.Key.Anonymous() {
		return
	}
	due := j.claim.Rotate(stored, j.recorded.Tokens, plan.History{Created: stored.Live.ID}, c.sim.now)
	j.recorded.Tokens = due.Tokens
	if !due.Issue {
		return
	}
	rotated := stepOf(j.object, plan.Step{Key: stored.Key, Entry: stored}, stored)
	rotated.Action = Rotate
	c.took(rotated)
	c.amend(stored.Key, func(live *entry.Live) { *live = *c.liveAfter(nil, j.claim.Entry, j.claim.Owner) })
}

// grant keeps a terminating gateway's policy in step with its entry, and on its role alone.
func (c *Cluster) grant(j *job) plan.Outcome {
	if j.claim.Rights.Role == "" {
		c.dropGatewayPolicy(j, j.claim.Key)
		return plan.Synced
	}
	if why := access.ACLsOff(c.ConsulCluster); why != "" {
		return plan.Outcome{Reason: v1beta1.ReasonRejected, Message: why}
	}
	grant := j.claim.Grant(c.Entries, c.Entries.Get(j.claim.Key))
	policy := grant.Policy
	if grant.Write {
		c.took(stepOf(j.object, plan.Step{Key: policy.Key, Entry: policy}, c.Entries.Get(policy.Key)).because("for its aclRole"))
		c.store(policy.Key, policy, j.claim.Owner)
	}
	if role := grant.GiveTo; role != nil {
		c.took(stepOf(j.object, plan.Step{Key: role.Key, Entry: role}, role).because("to give it " + policy.String()))
		c.amend(role.Key, func(live *entry.Live) { live.GatewayPolicies = append(live.GatewayPolicies, policy.Key.Name) })
	}
	for _, role := range grant.TakeFrom {
		c.took(stepOf(j.object, plan.Step{Key: role.Key, Entry: role}, role).because("to take " + policy.String() + " from it"))
		c.unlink(role, policy)
	}
	if c.takesAll && grant.Outcome.Reason == v1beta1.ReasonWaitingForDependency {
		// The role may be among the entries that are not known.
		return plan.Synced
	}
	return grant.Outcome
}

// dropGatewayPolicy deletes the policy of a gateway that has gone, or has no role any more. It does nothing for another kind.
func (c *Cluster) dropGatewayPolicy(j *job, gateway entry.Key) {
	if gateway.Kind != kinds.TerminatingGateway || c.Spec.ACL == nil {
		return
	}
	policy := j.claim.GatewayPolicy(c.Entries, gateway)
	if policy == nil {
		return
	}
	c.took(stepOf(j.object, plan.Step{Key: policy.Key}, policy).because("since no aclRole needs it"))
	c.store(policy.Key, nil, entry.Owner{})
	// Consul itself drops the links to a policy that has gone.
	for _, role := range c.Entries.All(kinds.ACLRole) {
		c.unlink(role, policy)
	}
}

func (c *Cluster) unlink(role, policy *entry.Entry) {
	c.amend(role.Key, func(live *entry.Live) {
		live.GatewayPolicies = slices.DeleteFunc(live.GatewayPolicies, func(name string) bool { return name == policy.Key.Name })
	})
}

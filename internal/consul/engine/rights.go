package engine

import (
	"context"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// An entry that grants rights has a second job, on the worker for ACLs, so that writing the entry never waits for those. It
// runs after each attempt of the main job. The object is ready, and rid of a leftover, only once both are.

// mainState is how far an object's main job has come.
type mainState struct {
	tried, hasEntry bool
	held            *entry.Entry
	cleared         []entry.Key
}

func (c *Cluster) mainStateOf(a *attempt) mainState {
	c.mu.Lock()
	defer c.mu.Unlock()
	main := a.job.main
	return mainState{
		tried:    main.tried && main.claim == a.claim,
		hasEntry: main.claim.Entry != nil && main.owns(a.claim.Key),
		held:     main.held,
		cleared:  main.cleared,
	}
}

// tryRights brings the ACL policies of a claim's entries in step with what the main job has done.
func (a *attempt) tryRights(ctx context.Context) (outcome plan.Outcome, err error) {
	main := a.cluster.mainStateOf(a)
	if !main.tried {
		return plan.Outcome{}, nil
	}
	policy := entry.GatewayPolicyKey(a.claim.Key)
	a.awaits = append(a.awaits, policy, readability(policy.Kind))
	a.revoked = false
	if trouble := a.troubleWith(policy.Kind); trouble != nil {
		if a.claim.NeedsACLs() {
			return a.unlisted(trouble), nil
		}
		// No policy is asked for or recorded, so there is nothing to do.
		a.cleared = main.cleared
		return plan.Synced, nil
	}

	outcome = plan.Synced
	switch {
	case !main.hasEntry:
	case a.claim.Rights.Role == "":
		outcome, err = a.revoke(ctx, a.claim.Key, a.claim.Rights.Recorded)
		a.revoked = err == nil && outcome.OK()
	case main.held != nil:
		outcome, err = a.grant(ctx, main.held)
	}
	if err != nil {
		return outcome, err
	}
	for _, key := range main.cleared {
		if leftover, _ := a.claim.Leftover(key); a.mirror.Get(key) == nil {
			revoked, err := a.revoke(ctx, key, leftover.ACLRole != "")
			if err != nil || !revoked.OK() {
				return revoked, err
			}
		}
		a.cleared = append(a.cleared, key)
	}
	return outcome, nil
}

// grant keeps an entry's ACL policy in step with what Consul holds of the entry, and gives the policy to the claim's role
// and no other.
func (a *attempt) grant(ctx context.Context, held *entry.Entry) (plan.Outcome, error) {
	grant := a.claim.Grant(a.mirror, held)
	a.awaits = append(a.awaits, a.claim.Rights.RoleKey())
	if grant.Write {
		stored := a.mirror.Get(grant.Policy.Key)
		if _, err := a.put(ctx, grant.Policy, entry.Mark(nil, a.claim.Owner), stored); err != nil {
			return plan.Outcome{}, err
		}
		a.report(stored, grant.Policy, true, false)
	}
	if role := grant.GiveTo; role != nil {
		write := consul.Write{Entry: role, Chore: plan.GivePolicy, Policy: grant.Policy.Name}
		if err := a.doChore(ctx, write, role, "Gave "+grant.Policy.String()+" to %s"); err != nil {
			return plan.Outcome{}, err
		}
	}
	for _, role := range grant.TakeFrom {
		write := consul.Write{Entry: role, Chore: plan.TakePolicy, Policy: grant.Policy.Name}
		if err := a.doChore(ctx, write, role, "Took "+grant.Policy.String()+" from %s"); err != nil {
			return plan.Outcome{}, err
		}
	}
	return grant.Outcome, nil
}

// revoke deletes the policy of an entry that has gone, or has no role any more. Consul then takes it off the role. recorded
// is set if the object's record says that there may be one.
func (a *attempt) revoke(ctx context.Context, key entry.Key, recorded bool) (plan.Outcome, error) {
	policyKey := entry.GatewayPolicyKey(key)
	late := a.lane.late.pending(policyKey)
	if recorded {
		if _, err := a.reread(ctx, policyKey); err != nil {
			return plan.Outcome{}, err
		}
	}
	policy := a.claim.GatewayPolicy(a.mirror, key)
	switch {
	case policy != nil:
		return plan.Synced, a.remove(ctx, policy)
	case late:
		return a.awaitLate(policyKey), nil
	}
	return plan.Synced, nil
}

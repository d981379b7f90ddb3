package engine

import (
	"context"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// grant keeps a terminating gateway's ACL policy in step with the gateway's entry in Consul, and gives the policy to
// the gateway's role and no other.
func (a *attempt) grant(ctx context.Context) (plan.Outcome, error) {
	gateway := a.mirror.Get(a.claim.Key)
	rights := a.claim.Rights
	if rights.Role == "" || gateway == nil {
		return plan.Synced, a.revoke(ctx, a.claim.Key)
	}
	if err := a.need(ctx, kinds.ACLAPI); err != nil {
		return plan.Outcome{}, err
	}
	grant := a.claim.Grant(a.mirror)
	a.awaits = append(a.awaits, grant.Policy.Key, rights.RoleKey())
	if grant.Write {
		stored := a.mirror.Get(grant.Policy.Key)
		if _, err := a.put(ctx, grant.Policy, entry.Mark(nil, a.claim.Owner), stored); err != nil {
			return plan.Outcome{}, err
		}
		a.report(stored, grant.Policy, true, false)
		if stored == nil {
			a.createdAt = time.Now()
		}
	}
	if grant.GiveTo != nil {
		if err := a.setRolePolicy(ctx, grant.GiveTo, grant.Policy, true); err != nil {
			return plan.Outcome{}, err
		}
	}
	for _, role := range grant.TakeFrom {
		if err := a.setRolePolicy(ctx, role, grant.Policy, false); err != nil {
			return plan.Outcome{}, err
		}
	}
	return grant.Outcome, nil
}

// setRolePolicy gives a policy to a role, or takes it away.
func (a *attempt) setRolePolicy(ctx context.Context, role, policy *entry.Entry, give bool) error {
	what := "Took " + policy.String() + " from %s"
	if give {
		what = "Gave " + policy.String() + " to %s"
	}
	err := a.client.LinkPolicy(ctx, role, policy.Name, give)
	return a.noteChange(ctx, role, audit{action: Updated, what: what}, err)
}

// revoke deletes the policy of a gateway that has gone, or has no role any more. Consul then takes it off the role.
func (a *attempt) revoke(ctx context.Context, gateway entry.Key) error {
	if !a.config.ManagesACLs() {
		return nil
	}
	if err := a.need(ctx, kinds.ACLAPI); err != nil {
		if a.claim.Rights.Role != "" {
			return err
		}
		// Most gateways never had a policy, so they must not fail because ACLs cannot be read.
		a.backoff = retryDenied
		return nil
	}
	policy := a.claim.GatewayPolicy(a.mirror, gateway)
	if policy == nil {
		return nil
	}
	return a.remove(ctx, policy)
}

package engine

import (
	"context"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// grant keeps a terminating gateway's policy in step with what Consul holds for it, and on its role alone.
func (a *attempt) grant(ctx context.Context) (plan.Outcome, error) {
	gateway, rights := a.mirror.Get(a.claim.Key), a.claim.Rights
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

func (a *attempt) setRolePolicy(ctx context.Context, role, policy *entry.Entry, linked bool) error {
	what := "Took " + policy.String() + " from %s"
	if linked {
		what = "Gave " + policy.String() + " to %s"
	}
	return a.noteChange(ctx, role, audit{action: Updated, what: what}, a.client.LinkPolicy(ctx, role, policy.Name, linked))
}

// revoke deletes the policy of a gateway that has gone, or has no role any more. Consul then drops the link to it.
func (a *attempt) revoke(ctx context.Context, gateway entry.Key) error {
	if !a.config.ManagesACLs() {
		return nil
	}
	if err := a.need(ctx, kinds.ACLAPI); err != nil {
		if a.claim.Rights.Role != "" {
			return err
		}
		// Most gateways never had a policy, and must not fail for the sake of ACLs.
		a.backoff = retryDenied
		return nil
	}
	policy := a.claim.GatewayPolicy(a.mirror, gateway)
	if policy == nil {
		return nil
	}
	return a.remove(ctx, policy)
}

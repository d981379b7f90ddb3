package engine

import (
	"context"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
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
	policy, withheld := entry.GatewayPolicy(gateway, rights.Wildcards)
	roleKey := entry.NewKey(kinds.ACLRole, "", rights.Role)
	a.awaits = append(a.awaits, policy.Key, roleKey)
	stored := a.mirror.Get(policy.Key)
	if stored != nil && stored.Owner() != (entry.Owner{}) && stored.Owner().Installation != a.claim.Owner.Installation {
		return plan.Because(v1beta1.ReasonNotOwned, "%s belongs to another Lictor installation", stored), nil
	}
	if !stored.Equal(policy) || stored.Owner() != a.claim.Owner {
		if _, err := a.put(ctx, policy, entry.Mark(nil, a.claim.Owner), stored); err != nil {
			return plan.Outcome{}, err
		}
		a.report(stored, policy, true, false)
	}

	role := a.mirror.Get(roleKey)
	if role == nil {
		// Whichever role has the policy keeps it meanwhile, as this may be a slip.
		return plan.Because(v1beta1.ReasonWaitingForDependency, "its aclRole %s needs to exist", rights.Role), nil
	}
	if !slices.Contains(role.Live.GatewayPolicies, policy.Key.Name) {
		if err := a.setLink(ctx, role, policy, true); err != nil {
			return plan.Outcome{}, err
		}
	}
	for _, other := range a.mirror.All(kinds.ACLRole) {
		if other.Key != roleKey && slices.Contains(other.Live.GatewayPolicies, policy.Key.Name) {
			if err := a.setLink(ctx, other, policy, false); err != nil {
				return plan.Outcome{}, err
			}
		}
	}
	if withheld {
		return plan.Because(v1beta1.ReasonRejected, `its aclRole gets no rights for service "*" until the ConsulCluster's acl.wildcardGateways has %s`,
			gateway.Key.QualifiedName()), nil
	}
	return plan.Synced, nil
}

func (a *attempt) setLink(ctx context.Context, role, policy *entry.Entry, linked bool) error {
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
	policy := a.mirror.Get(entry.GatewayPolicyKey(gateway))
	if policy == nil || policy.Owner().Installation != a.claim.Owner.Installation {
		return nil
	}
	return a.remove(ctx, policy)
}

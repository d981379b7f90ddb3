package plan

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// GatewayRights say what becomes of a terminating gateway's ACL policy.
type GatewayRights struct {
	// Role is the ACL role that gets the policy. If it is empty, there is to be no policy.
	Role string
	// Wildcards is an admin's consent to rights over every service.
	Wildcards bool
	// Recorded is set if the object's record says that its entry may have a policy.
	Recorded bool
}

// NeedsACLs reports whether the claim cannot be met unless Consul's ACLs can be read: it asks for a policy, or may have one
// to revoke.
func (c *Claim) NeedsACLs() bool {
	mayRevoke := func(l Leftover) bool { return l.ACLRole != "" && !l.Transfer && !l.Unmark }
	return c.Entry != nil && (c.Rights.Role != "" || c.Rights.Recorded) || slices.ContainsFunc(c.Leftovers, mayRevoke)
}

// RoleKey returns where the role is.
func (r GatewayRights) RoleKey() entry.Key { return entry.NewKey(kinds.ACLRole, "", r.Role) }

// Grant is the changes, in order, that give a gateway's role the rights to its services, and no other role.
type Grant struct {
	// Policy has those rights. Write is set unless Consul has it already.
	Policy *entry.Entry
	Write  bool
	// GiveTo, unless nil, is a role that lacks the policy, and TakeFrom lists the other roles that have it.
	GiveTo   *entry.Entry
	TakeFrom []*entry.Entry
	// Outcome is how the gateway stands after the changes.
	Outcome Outcome
}

// Grant plans the rights for what Consul holds as the claim's gateway. The claim must name a role.
func (c *Claim) Grant(state graph.View, gateway *entry.Entry) Grant {
	policy, withheld := entry.GatewayPolicy(gateway, c.Rights.Wildcards)
	grant := Grant{Policy: policy, Outcome: Synced}
	stored := state.Get(policy.Key)
	if stored != nil && stored.Owner() != (entry.Owner{}) && c.ownerOf(stored, true).Installation != c.Owner.Installation {
		grant.Outcome = Because(v1beta1.ReasonNotOwned, "%s belongs to another Lictor installation", stored)
		return grant
	}
	grant.Write = !stored.Equal(policy) || stored.Owner() != c.Owner

	role := state.Get(c.Rights.RoleKey())
	if role == nil {
		// The role's name may be mistyped, so whichever role has the policy keeps it meanwhile.
		grant.Outcome = Because(v1beta1.ReasonWaitingForDependency, "its aclRole %s needs to exist", c.Rights.Role)
		return grant
	}
	// No role has a policy that has gone, whatever the role showed when it was last read.
	if stored == nil || !slices.Contains(role.Live.GatewayPolicies, policy.Key.Name) {
		grant.GiveTo = role
	}
	for _, other := range state.All(kinds.ACLRole) {
		if stored != nil && other.Key != role.Key && slices.Contains(other.Live.GatewayPolicies, policy.Key.Name) {
			grant.TakeFrom = append(grant.TakeFrom, other)
		}
	}
	if withheld {
		grant.Outcome = Because(v1beta1.ReasonRejected,
			`its aclRole gets no rights for service "*" until the ConsulCluster's acl.wildcardGateways has %s`, gateway.Key.QualifiedName())
	}
	return grant
}

// GatewayPolicy returns the policy that this installation has made for a gateway, or nil.
func (c *Claim) GatewayPolicy(state graph.View, gateway entry.Key) *entry.Entry {
	policy := state.Get(entry.GatewayPolicyKey(gateway))
	if policy == nil || c.ownerOf(policy, true).Installation != c.Owner.Installation {
		return nil
	}
	return policy
}

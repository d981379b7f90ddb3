package acl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/consul"
)

// Optional has the rules that the operator needs for some kinds only.
var Optional = map[string]string{"peering": consul.PeeringRules, "registrations": consul.CatalogRules}

// readPolicy returns nil if there is none. Asking for that by name is answered 403 by some versions, and 404 by others.
func readPolicy(acl *api.ACL, name string, query *api.QueryOptions) (policy *api.ACLPolicy, err error) {
	policies, _, err := acl.PolicyList(query)
	if i := slices.IndexFunc(policies, func(p *api.ACLPolicyListEntry) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		policy, _, err = acl.PolicyRead(policies[i].ID, query)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the policy %s, which needs ACLs turned on and a CONSUL_HTTP_TOKEN with acl = \"write\": %w", name, err)
	}
	return policy, nil
}

// policy returns what is to replace found, which may be nil.
func (o Options) policy(found *api.ACLPolicy) *api.ACLPolicy {
	policy := &api.ACLPolicy{Name: o.Policy, Description: policyDescription, Rules: o.Rules}
	if found != nil {
		policy.ID = found.ID
	}
	for _, name := range slices.Sorted(maps.Keys(Optional)) {
		if slices.Contains(o.Allow, name) || found != nil && found.Description == policyDescription && strings.Contains(found.Rules, Optional[name]) {
			policy.Rules += Optional[name]
		}
	}
	return policy
}

func (o Options) planPolicy(found *api.ACLPolicy) (Outcome, error) {
	switch {
	case found == nil:
		return Created, nil
	case found.Rules == o.policy(found).Rules:
		return Unchanged, nil
	// The policy for ACLs and that for the rest never stand in for each other.
	case found.Description == policyDescription && (found.Rules == consul.ACLRules) == (o.Rules == consul.ACLRules), o.Replace:
		return Updated, nil
	}
	return "", fmt.Errorf("the policy %s exists with other rules; choose another with --policy, or overwrite it with --replace", o.Policy)
}

package acl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/consul"
)

// Optional returns the rules that the operator needs only for some kinds, or only on Consul Enterprise.
func (o Options) Optional() map[string]string {
	optional := map[string]string{"namespaces": consul.NamespaceRules, "peering": consul.PeeringRules, "registrations": consul.CatalogRules}
	if o.Partition != "" {
		optional["namespaces"] = consul.PartitionNamespaceRules
	}
	return optional
}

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
	optional := o.Optional()
	for _, name := range slices.Sorted(maps.Keys(optional)) {
		if slices.Contains(o.Allow, name) || found != nil && found.Description == policyDescription && strings.Contains(found.Rules, optional[name]) {
			policy.Rules += optional[name]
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

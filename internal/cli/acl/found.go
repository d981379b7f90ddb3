package acl

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/consul/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/mesh/login"
)

// foundMethod is an auth method and its binding rules, as Consul has them now.
type foundMethod struct {
	// method is nil if there is none.
	method    *api.ACLAuthMethod
	rules     []*api.ACLBindingRule
	namespace string
}

func readMethod(ctx context.Context, acl *api.ACL, r Request) (foundMethod, error) {
	query := r.query(ctx)
	method, _, err := acl.AuthMethodRead(r.AuthMethod, query)
	if err != nil {
		return foundMethod{}, fmt.Errorf("reading the auth method %s, which needs ACLs turned on and a CONSUL_HTTP_TOKEN with acl = \"write\": %w", r.AuthMethod, err)
	}
	rules, _, err := acl.BindingRuleList(r.AuthMethod, query)
	if err != nil {
		return foundMethod{}, fmt.Errorf("listing the binding rules of %s: %w", r.AuthMethod, err)
	}
	return foundMethod{method: method, rules: rules, namespace: r.Namespace}, nil
}

// letsIn reports whether an earlier run has set the method up for an identity.
func (f foundMethod) letsIn(ctx context.Context, kube client.Client, identity login.Identity) (bool, error) {
	description := ruleDescription(f.namespace, identity.ServiceAccount)
	if f.method == nil || !slices.ContainsFunc(f.rules, func(rule *api.ACLBindingRule) bool { return rule.Description == description }) {
		return false, nil
	}
	if f.method.Type == TypeKubernetes {
		return identity.Audience == "", nil
	}
	audiences, err := audiencesOf(ctx, kube, f.namespace, identity)
	if err != nil {
		return false, err
	}
	bound := jwtConfigOf(f.method).BoundAudiences
	return slices.ContainsFunc(audiences, func(audience string) bool { return slices.Contains(bound, audience) }), nil
}

package acl

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/consul"
)

// tokenLife bounds how long the token of an operator that crashed stays in Consul.
const tokenLife = time.Hour

// Login is the way in for an operator that logs in.
type Login struct {
	// Method is the auth method to make, unless Consul has one of that name and type kubernetes.
	Method *api.ACLAuthMethod
	// Namespace and ServiceAccount are whom it lets in.
	Namespace, ServiceAccount string
}

// LoginResult says what happened.
type LoginResult struct {
	Policy      Outcome `json:"policy"`
	Role        Outcome `json:"role"`
	AuthMethod  Outcome `json:"authMethod"`
	BindingRule Outcome `json:"bindingRule"`
}

// InitLogin makes whatever is missing of the policy, a role of the same name, the auth method and its binding rule.
// Like Init, it decides everything before its first write.
func InitLogin(ctx context.Context, acl *api.ACL, o Options, login Login) (LoginResult, error) {
	query := (&api.QueryOptions{RequireConsistent: true}).WithContext(ctx)
	found, err := readPolicy(acl, o.Policy, query)
	if err != nil {
		return LoginResult{}, err
	}
	var result LoginResult
	policy := o.policy(found)
	if result.Policy, err = o.planPolicy(found); err != nil {
		return result, err
	}
	role, err := planRole(acl, o, query, &result.Role)
	if err != nil {
		return result, err
	}
	method, err := planMethod(acl, o, login, query, &result.AuthMethod)
	if err != nil {
		return result, err
	}
	rule, err := planRule(acl, o, login, method, query, &result.BindingRule)
	if err != nil || o.DryRun {
		return result, err
	}

	options := (&api.WriteOptions{}).WithContext(ctx)
	if err := write("policy", result.Policy, acl.PolicyCreate, acl.PolicyUpdate, policy, options); err != nil {
		return result, err
	}
	if err := write("role", result.Role, acl.RoleCreate, acl.RoleUpdate, role, options); err != nil {
		return result, err
	}
	if err := write("auth method", result.AuthMethod, acl.AuthMethodCreate, acl.AuthMethodUpdate, method, options); err != nil {
		return result, err
	}
	return result, write("binding rule", result.BindingRule, acl.BindingRuleCreate, acl.BindingRuleUpdate, rule, options)
}

const (
	roleDescription   = "What Lictor gets when it logs in. " + consul.MadeByInit
	methodDescription = "Lets Lictor log in. " + consul.MadeByInit
)

func planRole(acl *api.ACL, o Options, query *api.QueryOptions, outcome *Outcome) (*api.ACLRole, error) {
	role, _, err := acl.RoleReadByName(o.Policy, query)
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading the role %s: %w", o.Policy, err)
	case role == nil:
		role, *outcome = &api.ACLRole{Name: o.Policy, Description: roleDescription}, Created
	case slices.ContainsFunc(role.Policies, func(link *api.ACLLink) bool { return link.Name == o.Policy }):
		*outcome = Unchanged
	case role.Description == roleDescription || o.Replace:
		*outcome = Updated
	default:
		return nil, fmt.Errorf("the role %s exists without that policy; choose another name with --policy, or add it with --replace", o.Policy)
	}
	role.Policies = append(role.Policies, &api.ACLLink{Name: o.Policy})
	return role, nil
}

func planMethod(acl *api.ACL, o Options, login Login, query *api.QueryOptions, outcome *Outcome) (*api.ACLAuthMethod, error) {
	wanted := *login.Method
	wanted.Description, wanted.MaxTokenTTL = methodDescription, tokenLife
	found, _, err := acl.AuthMethodRead(wanted.Name, query)
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading the auth method %s: %w", wanted.Name, err)
	case found == nil:
		*outcome = Created
	case found.Type == TypeKubernetes && (found.Description != methodDescription || wanted.Type != TypeKubernetes):
		// Such as consul-k8s's, which serves as it is.
		*outcome = Unchanged
		return found, nil
	case found.Type != wanted.Type:
		return nil, fmt.Errorf("the auth method %s has the type %s, which Consul cannot change; choose another name", wanted.Name, found.Type)
	case reflect.DeepEqual(found.Config, wanted.Config):
		*outcome = Unchanged
	case found.Description == methodDescription && sameIssuer(found, &wanted) || o.Replace:
		*outcome = Updated
	default:
		return nil, fmt.Errorf("the auth method %s trusts something else, perhaps another Kubernetes cluster; choose another name, or overwrite it with --replace", wanted.Name)
	}
	return &wanted, nil
}

// sameIssuer tells new keys of one cluster from those of another, as far as that can be told.
func sameIssuer(a, b *api.ACLAuthMethod) bool {
	if a.Config["BoundIssuer"] != b.Config["BoundIssuer"] || a.Config["Host"] != b.Config["Host"] {
		return false
	}
	// Many clusters share an issuer's name, but a cluster that rotates its keys keeps the old one for a while.
	old, now := keysOf(a), keysOf(b)
	return len(old) == 0 || len(now) == 0 || slices.ContainsFunc(old, func(key string) bool { return slices.Contains(now, key) })
}

func planRule(acl *api.ACL, o Options, login Login, method *api.ACLAuthMethod, query *api.QueryOptions, outcome *Outcome) (*api.ACLBindingRule, error) {
	rule := &api.ACLBindingRule{
		AuthMethod: method.Name, BindType: api.BindingRuleBindTypeRole, BindName: o.Policy,
		Description: fmt.Sprintf("Lets ServiceAccount %s/%s log in as Lictor. %s", login.Namespace, login.ServiceAccount, consul.MadeByInit),
		Selector:    fmt.Sprintf("value.%s == %q", subjectClaim, "system:serviceaccount:"+login.Namespace+":"+login.ServiceAccount),
	}
	if method.Type == TypeKubernetes {
		rule.Selector = fmt.Sprintf("serviceaccount.namespace == %q and serviceaccount.name == %q", login.Namespace, login.ServiceAccount)
	}
	rules, _, err := acl.BindingRuleList(method.Name, query)
	if err != nil {
		return nil, fmt.Errorf("listing the binding rules of %s: %w", method.Name, err)
	}
	*outcome = Created
	for _, found := range rules {
		if found.Description != rule.Description {
			continue
		}
		if rule.ID, *outcome = found.ID, Updated; found.Selector == rule.Selector && found.BindType == rule.BindType && found.BindName == rule.BindName {
			*outcome = Unchanged
		}
	}
	return rule, nil
}

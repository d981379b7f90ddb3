package acl

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
)

// tokenLife bounds how long the token of an operator that crashed stays in Consul.
const tokenLife = time.Hour

// globalTokens is the locality with which a login's token also works through a secondary datacenter.
const globalTokens = "global"

// LoginResult says what happened.
type LoginResult struct {
	Policy      Outcome `json:"policy"`
	Role        Outcome `json:"role"`
	AuthMethod  Outcome `json:"authMethod"`
	BindingRule Outcome `json:"bindingRule"`
	// ServiceAccount is set if the command made the account, now or earlier.
	ServiceAccount Outcome `json:"serviceAccount,omitempty"`
	// Login is the ConsulCluster's spec.login. KeptFor names the ConsulCluster whose login was left as it is.
	Login   *v1beta1.Login `json:"login,omitempty"`
	KeptFor string         `json:"keptFor,omitempty"`
}

// InitLogin makes whatever is missing of the policy, a role of the same name, the auth method and its binding rule.
// A wanted method with no config stands for one that must exist. Like Init, it decides everything before its first write.
func InitLogin(ctx context.Context, acl *api.ACL, kube client.Client, o Options, choice Choice, wanted *api.ACLAuthMethod) (LoginResult, error) {
	query := o.query(ctx)
	found, err := readPolicy(acl, o.Policy, query)
	if err != nil {
		return LoginResult{}, err
	}
	result := LoginResult{Login: choice.Block()}
	if choice.KeptFor != nil {
		result.KeptFor = choice.KeptFor.Name
	}
	policy := o.policy(found)
	if result.Policy, err = o.planPolicy(found); err != nil {
		return result, err
	}
	role, err := planRole(acl, o, query, &result.Role)
	if err != nil {
		return result, err
	}
	existing, err := readMethod(ctx, acl, choice.Request)
	if err != nil {
		return result, err
	}
	method, err := planMethod(o, existing.method, *wanted, &result.AuthMethod)
	if err != nil {
		return result, err
	}
	rule, stale := planRule(o, choice, existing.rules, &result.BindingRule)

	if o.DryRun {
		kube = client.NewDryRunClient(kube)
	}
	if choice.needsAccount() {
		result.ServiceAccount, err = makeAccount(ctx, kube, choice.Namespace, choice.ServiceAccount)
	}
	if err != nil || o.DryRun {
		return result, err
	}

	options := o.write(ctx)
	if err := write("policy", result.Policy, acl.PolicyCreate, acl.PolicyUpdate, policy, options); err != nil {
		return result, err
	}
	if err := write("role", result.Role, acl.RoleCreate, acl.RoleUpdate, role, options); err != nil {
		return result, err
	}
	if err := write("auth method", result.AuthMethod, acl.AuthMethodCreate, acl.AuthMethodUpdate, method, options); err != nil {
		return result, err
	}
	for _, id := range stale {
		if _, err := acl.BindingRuleDelete(id, options); err != nil {
			return result, fmt.Errorf("deleting the binding rule %s: %w", id, err)
		}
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

func planMethod(o Options, found *api.ACLAuthMethod, wanted api.ACLAuthMethod, outcome *Outcome) (*api.ACLAuthMethod, error) {
	wanted.Description, wanted.MaxTokenTTL = methodDescription, tokenLife
	if o.Federated && o.Partition == "" || found != nil && found.TokenLocality == globalTokens {
		wanted.TokenLocality = globalTokens
	}
	switch {
	case found == nil && wanted.Config == nil:
		return nil, fmt.Errorf("there is no auth method %s; make it with --reviewer-token-file in place of --kubernetes-method", wanted.Name)
	case found == nil:
		*outcome = Created
	case found.Type == TypeKubernetes && wanted.Type != TypeKubernetes:
		// Using it unasked would let the server choose the audience.
		return nil, fmt.Errorf("the auth method %s has the type kubernetes, which takes only tokens that are also good at the API server; "+
			"choose another name, or use it with --kubernetes-method", wanted.Name)
	case found.Type != wanted.Type:
		return nil, fmt.Errorf("the auth method %s has the type %s, which Consul cannot change; choose another name", wanted.Name, found.Type)
	case found.Type == TypeKubernetes && (found.Description != methodDescription || wanted.Config == nil):
		// Such as consul-k8s's, which serves as it is.
		*outcome = Unchanged
	case reflect.DeepEqual(found.Config, wanted.Config):
		*outcome = Unchanged
		if found.Description == methodDescription && wanted.TokenLocality == globalTokens && found.TokenLocality != globalTokens {
			*outcome = Updated
		}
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
	old, now := jwtConfigOf(a).JWTValidationPubKeys, jwtConfigOf(b).JWTValidationPubKeys
	return len(old) == 0 || len(now) == 0 || slices.ContainsFunc(old, func(key string) bool { return slices.Contains(now, key) })
}

func ruleDescription(namespace, account string) string {
	return ruleDescriptionStart(namespace) + account + " log in as Lictor. " + consul.MadeByInit
}

func ruleDescriptionStart(namespace string) string { return "Lets ServiceAccount " + namespace + "/" }

// planRule also returns the IDs of the rules to delete. At a method of type kubernetes only the account tells one
// Consul's token from another's, so the rule that an earlier run made for another account must go.
func planRule(o Options, choice Choice, rules []*api.ACLBindingRule, outcome *Outcome) (rule *api.ACLBindingRule, stale []string) {
	rule = &api.ACLBindingRule{
		AuthMethod: choice.AuthMethod, BindType: api.BindingRuleBindTypeRole, BindName: o.Policy,
		Description: ruleDescription(choice.Namespace, choice.ServiceAccount),
		Selector:    fmt.Sprintf("value.%s == %q", subjectClaim, "system:serviceaccount:"+choice.Namespace+":"+choice.ServiceAccount),
	}
	if choice.Type == TypeKubernetes {
		rule.Selector = fmt.Sprintf("serviceaccount.namespace == %q and serviceaccount.name == %q", choice.Namespace, choice.ServiceAccount)
	}
	*outcome = Created
	for _, found := range rules {
		madeByInit := strings.HasPrefix(found.Description, ruleDescriptionStart(choice.Namespace)) && strings.HasSuffix(found.Description, consul.MadeByInit)
		switch {
		case found.Description == rule.Description:
			rule.ID, *outcome = found.ID, Updated
			if found.Selector == rule.Selector && found.BindType == rule.BindType && found.BindName == rule.BindName {
				*outcome = Unchanged
			}
		case madeByInit && choice.Type == TypeKubernetes:
			stale = append(stale, found.ID)
		}
	}
	if len(stale) > 0 && *outcome == Unchanged {
		*outcome = Updated
	}
	return rule, stale
}

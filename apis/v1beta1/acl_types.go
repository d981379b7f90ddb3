package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ACLPolicyEntry is a named set of ACL rules.
// +lictor:plural=aclpolicies
// +lictor:storedOnly
type ACLPolicyEntry struct {
	// description is for people. Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	// rules are in Consul's ACL language, as HCL or JSON.
	Rules string `json:"rules,omitempty"`
	// datacenters are where the policy counts, by default everywhere.
	Datacenters []string `json:"datacenters,omitempty"`
}

// ACLRoleEntry is a named set of policies and identities, for tokens to share.
// +lictor:plural=aclroles
// +lictor:storedOnly
type ACLRoleEntry struct {
	// description is for people. Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	ACLRights   `json:",inline"`
}

// ACLRights are what a role or a token may do.
type ACLRights struct {
	// policies are the ACL policies that it has.
	Policies []ACLLink `json:"policies,omitempty"`
	// serviceIdentities each give the rights that one service and its sidecar need.
	ServiceIdentities []ACLServiceIdentity `json:"serviceIdentities,omitempty"`
	// nodeIdentities each give the rights that one agent needs.
	NodeIdentities []ACLNodeIdentity `json:"nodeIdentities,omitempty"`
	// templatedPolicies are policies that Consul makes from its own templates. They need Consul 1.17.
	TemplatedPolicies []ACLTemplatedPolicy `json:"templatedPolicies,omitempty"`
}

// ACLTemplatedPolicy stands for the rights that one of Consul's templates gives.
type ACLTemplatedPolicy struct {
	// templateName names the template, such as builtin/dns.
	TemplateName string `json:"templateName,omitempty"`
	// templateVariables fill the template in, if it takes any.
	TemplateVariables ACLTemplateVariables `json:"templateVariables,omitzero"`
	// datacenters are where it counts, by default everywhere.
	Datacenters []string `json:"datacenters,omitempty"`
}

// ACLTemplateVariables fill in the template of a policy.
type ACLTemplateVariables struct {
	// name is that of the service, node or gateway which the policy is for.
	Name string `json:"name,omitempty"`
}

// ACLLink refers to a policy or a role.
type ACLLink struct {
	// name is its name in Consul.
	Name string `json:"name,omitempty"`
}

// ACLServiceIdentity stands for the rights of one service.
type ACLServiceIdentity struct {
	// serviceName is the service's.
	ServiceName string `json:"serviceName,omitempty"`
	// datacenters are where it counts, by default everywhere.
	Datacenters []string `json:"datacenters,omitempty"`
}

// ACLNodeIdentity stands for the rights of one agent.
type ACLNodeIdentity struct {
	// nodeName is the agent's.
	NodeName string `json:"nodeName,omitempty"`
	// datacenter is where it counts.
	Datacenter string `json:"datacenter,omitempty"`
}

// ACLBindingRuleEntry gives a role or an identity to some of those who log in through an auth method.
// +lictor:plural=aclbindingrules
// +lictor:storedOnly
type ACLBindingRuleEntry struct {
	// description is for people. Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	// authMethod names an auth method, which need not be Lictor's.
	AuthMethod string `json:"authMethod,omitempty"`
	// selector is a filter on the identity that logs in. Without one the rule is for everyone.
	Selector string `json:"selector,omitempty"`
	// bindType is service, node or role. Consul 1.17 adds templated-policy, and 1.18 policy.
	BindType string `json:"bindType,omitempty"`
	// bindName names what is given. It may hold variables, such as ${serviceaccount.name}.
	BindName string `json:"bindName,omitempty"`
	// bindVars fill in the template of a templated-policy. They may hold variables too.
	BindVars ACLTemplateVariables `json:"bindVars,omitzero"`
}

// ACLTokenEntry is an ACL token, whose secret goes to a Secret in this object's namespace.
// Under the name "anonymous" it declares only the rights of Consul's built-in token, which requests without a token have.
// +lictor:plural=acltokens
// +lictor:storedOnly
type ACLTokenEntry struct {
	// description is for people. Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	ACLRights   `json:",inline"`
	// roles are the ACL roles that it has.
	Roles []ACLLink `json:"roles,omitempty"`
	// tokenName is a label that Consul 2 keeps with the token, as its Name.
	TokenName string `json:"tokenName,omitempty" alias:"name"`
	// local keeps the token in the primary datacenter. Changing it rotates the token.
	Local bool `json:"local,omitempty"`
	// expirationTTL is how long each token lasts. It is rotated after two thirds of that, and when this changes.
	ExpirationTTL Duration `json:"expirationTTL,omitempty"`
	// secret is where the token goes. By default its name is the entry's, and its key is "token". Changing it rotates the token.
	Secret LocalSecretKey `json:"secret,omitzero" consul:"-"`
	// rotation says when a new token replaces this one.
	Rotation TokenRotation `json:"rotation,omitzero" consul:"-"`
}

// LocalSecretKey names one value of a Secret in the object's own namespace.
type LocalSecretKey struct {
	// name is the Secret's.
	Name string `json:"name,omitempty"`
	// key is the value's key. With a fleet as the target, each cluster has its own: <cluster>.<key>.
	Key string `json:"key,omitempty"`
}

// TokenRotation says when a token is replaced, and how long the old one still works.
type TokenRotation struct {
	// id is any word. Changing it rotates the token.
	ID string `json:"id,omitempty"`
	// every rotates the token at this age.
	Every Duration `json:"every,omitempty"`
	// overlap is how long the old token lasts once the Secret has the new one, by default 10m.
	Overlap Duration `json:"overlap,omitempty"`
}

// TokenStatus describes an ACLToken's current token on one cluster.
type TokenStatus struct {
	// accessor identifies the token in Consul, and is not secret.
	Accessor string `json:"accessor"`
	// created is when Consul issued it.
	Created metav1.Time `json:"created,omitzero"`
	// nextRotation is when it is replaced for its age, if it ever is.
	NextRotation metav1.Time `json:"nextRotation,omitzero"`
}

// IssuedToken is one token that an object answers for.
type IssuedToken struct {
	// accessor identifies the token in Consul.
	Accessor string `json:"accessor,omitempty"`
	// created is when Consul issued it.
	Created metav1.MicroTime `json:"created,omitzero"`
	// secret is where it was to go, as name/key.
	Secret string `json:"secret,omitempty"`
	// replaced is when a Secret got a newer token, and so when this one's overlap began.
	Replaced metav1.MicroTime `json:"replaced,omitzero"`
	// revoked is set once it has gone from Consul. It is never used again, even if a restore brings it back.
	Revoked bool `json:"revoked,omitempty"`
}

package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ACLPolicyEntry is a named set of ACL rules, which roles and tokens can be given.
// +lictor:plural=aclpolicies
// +lictor:storedOnly
type ACLPolicyEntry struct {
	// description is a note for people. In Consul, Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	// rules holds the rules in Consul's ACL language, as HCL or JSON.
	Rules string `json:"rules,omitempty"`
	// datacenters lists the datacenters in which the ACL policy applies. Without it, it applies in all.
	Datacenters []string `json:"datacenters,omitempty"`
}

// ACLRoleEntry is a named set of ACL policies and identities, which many tokens can share.
// +lictor:plural=aclroles
// +lictor:storedOnly
type ACLRoleEntry struct {
	// description is a note for people. In Consul, Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	ACLRights   `json:",inline"`
}

// ACLRights are what a role or a token may do.
type ACLRights struct {
	// policies lists the ACL policies whose rights the role or token has. They need not be Lictor's, and the object waits
	// until they exist.
	Policies []ACLLink `json:"policies,omitempty"`
	// serviceIdentities gives the role or token the rights that each listed service and its sidecar need.
	ServiceIdentities []ACLServiceIdentity `json:"serviceIdentities,omitempty"`
	// nodeIdentities gives the role or token the rights that the agent of each listed node needs.
	NodeIdentities []ACLNodeIdentity `json:"nodeIdentities,omitempty"`
	// templatedPolicies lists ACL policies that Consul makes from its own templates. It needs Consul 1.17.
	TemplatedPolicies []ACLTemplatedPolicy `json:"templatedPolicies,omitempty"`
}

// ACLTemplatedPolicy stands for the rights that one of Consul's templates gives.
type ACLTemplatedPolicy struct {
	// templateName names one of Consul's templates, such as builtin/dns. It is required.
	TemplateName string `json:"templateName,omitempty"`
	// templateVariables fills in the template, if the template takes variables.
	TemplateVariables ACLTemplateVariables `json:"templateVariables,omitzero"`
	// datacenters lists the datacenters in which these rights apply. Without it, they apply in all.
	Datacenters []string `json:"datacenters,omitempty"`
}

// ACLTemplateVariables fill in the template of an ACL policy.
type ACLTemplateVariables struct {
	// name is the name of the service, node or gateway that the rights are for.
	Name string `json:"name,omitempty"`
}

// ACLLink refers to an ACL policy or a role.
type ACLLink struct {
	// name is the name of the ACL policy or role in Consul. It is required.
	Name string `json:"name,omitempty"`
}

// ACLServiceIdentity stands for the rights of one service.
type ACLServiceIdentity struct {
	// serviceName is the name of the service. It is required.
	ServiceName string `json:"serviceName,omitempty"`
	// datacenters lists the datacenters in which the identity applies. Without it, it applies in all.
	Datacenters []string `json:"datacenters,omitempty"`
}

// ACLNodeIdentity stands for the rights of one agent.
type ACLNodeIdentity struct {
	// nodeName is the name of the agent's node. It is required.
	NodeName string `json:"nodeName,omitempty"`
	// datacenter is the datacenter in which the identity applies. It is required.
	Datacenter string `json:"datacenter,omitempty"`
}

// ACLBindingRuleEntry decides which rights the token of a login gets. It gives a role, an identity or an ACL policy to
// some of those who log in through an auth method.
// +lictor:plural=aclbindingrules
// +lictor:storedOnly
type ACLBindingRuleEntry struct {
	// description is a note for people. In Consul, Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	// authMethod names the auth method whose logins the rule applies to. It is required. The method need not be Lictor's,
	// and the object waits until it exists.
	AuthMethod string `json:"authMethod,omitempty"`
	// selector is a Consul filter expression on the identity that logs in. Without it, the rule applies to everyone whom
	// the auth method accepts.
	Selector string `json:"selector,omitempty"`
	// bindType says what the token is given: service or node for an identity, or role. Consul 1.17 adds templated-policy,
	// and 1.18 adds policy. It is required.
	BindType string `json:"bindType,omitempty"`
	// bindName names the service, node, role, ACL policy or template that the token is given. It may hold variables, such
	// as ${serviceaccount.name}. It is required.
	BindName string `json:"bindName,omitempty"`
	// bindVars fills in the template if bindType is templated-policy. Its values may hold variables, as bindName may.
	BindVars ACLTemplateVariables `json:"bindVars,omitzero"`
}

// ACLTokenEntry has Consul issue an ACL token, which Lictor puts in a Secret in the object's namespace and can rotate.
// With the name "anonymous", it declares only the rights of requests that have no token.
// +lictor:plural=acltokens
// +lictor:storedOnly
type ACLTokenEntry struct {
	// description is a note for people. In Consul, Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	ACLRights   `json:",inline"`
	// roles lists the ACL roles whose rights the token has. They need not be Lictor's, and the object waits until they
	// exist.
	Roles []ACLLink `json:"roles,omitempty"`
	// tokenName is a label that Consul keeps as the token's Name. It needs Consul 2.
	TokenName string `json:"tokenName,omitempty" alias:"name"`
	// local makes the token valid only in the primary datacenter, where Lictor creates it. The default is false. Changing
	// it rotates the token.
	Local bool `json:"local,omitempty"`
	// expirationTTL is how long each token lasts, and is at least 1m. Lictor rotates the token after two thirds of that
	// time, and when this field changes. Without it, tokens do not expire.
	ExpirationTTL Duration `json:"expirationTTL,omitempty"`
	// secret says where Lictor puts the token. By default the Secret has the entry's name, and the key is "token".
	// Changing it rotates the token.
	Secret LocalSecretKey `json:"secret,omitzero" consul:"-"`
	// rotation says when Lictor replaces the token with a new one, and how long the old one still works.
	Rotation TokenRotation `json:"rotation,omitzero" consul:"-"`
}

// LocalSecretKey names one value of a Secret in the object's own namespace.
type LocalSecretKey struct {
	// name is the name of the Secret, which is in this object's namespace.
	Name string `json:"name,omitempty"`
	// key is the key of the value in the Secret. The default is "token". If the target is a fleet, each cluster has its
	// own value, under <cluster>.<key>.
	Key string `json:"key,omitempty"`
}

// TokenRotation says when a token is replaced, and how long the old one still works.
type TokenRotation struct {
	// id is a word of your choice, such as a date. Change it to rotate the token now.
	ID string `json:"id,omitempty"`
	// every is the age at which Lictor rotates the token, such as 720h. It must be at least 1m, and longer than overlap.
	Every Duration `json:"every,omitempty"`
	// overlap is how long the old token still works once the Secret has the new one. The default is 10m.
	Overlap Duration `json:"overlap,omitempty"`
}

// TokenStatus describes an ACLToken's current token on one cluster.
type TokenStatus struct {
	// accessor is the ID of the token in Consul. It is not secret.
	Accessor string `json:"accessor"`
	// created is when Consul issued the token.
	Created metav1.Time `json:"created,omitzero"`
	// nextRotation is when Lictor will replace the token because of its age. It is absent if the token has no such limit.
	NextRotation metav1.Time `json:"nextRotation,omitzero"`
}

// IssuedToken is one token that Consul issued for an object.
type IssuedToken struct {
	// accessor is the ID of the token in Consul. It is not secret.
	Accessor string `json:"accessor,omitempty"`
	// created is when Consul issued the token.
	Created metav1.MicroTime `json:"created,omitzero"`
	// secret is the Secret and key that the token was issued for, as name/key.
	Secret string `json:"secret,omitempty"`
	// replaced is when the Secret got a newer token, which began this token's overlap.
	Replaced metav1.MicroTime `json:"replaced,omitzero"`
	// revoked is true once the token has gone from Consul. Lictor never uses it again, even if a restore of Consul brings
	// it back.
	Revoked bool `json:"revoked,omitempty"`
}

package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// ACLAuthMethodEntry lets workloads or people log in to Consul with a credential from another system, such as a JWT.
// An ACLBindingRule decides which rights they get.
// +lictor:plural=aclauthmethods
// +lictor:storedOnly
type ACLAuthMethodEntry struct {
	// type is the kind of credential: jwt, kubernetes, aws-iam or, on Consul Enterprise, oidc. It is required, and Consul
	// cannot change it later.
	Type string `json:"type,omitempty"`
	// displayName is the name that Consul's UI shows for the auth method.
	DisplayName string `json:"displayName,omitempty"`
	// description is a note for people. In Consul, Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	// maxTokenTTL is how long the token of a login lasts, and is at least 1m. Without it, the token lasts until its holder
	// logs out.
	MaxTokenTTL Duration `json:"maxTokenTTL,omitempty"`
	// tokenLocality is local for tokens that work only in the datacenter of the login, or global for tokens that work in
	// all. The default is local.
	TokenLocality string `json:"tokenLocality,omitempty"`
	// tokenNameFormat is a template for the names of the tokens that logins get. It needs Consul 2.
	TokenNameFormat string `json:"tokenNameFormat,omitempty"`
	// config holds the settings of the type, under Consul's own names, such as JWKSURL. It must not hold a secret: use
	// secretRef for that.
	// +kubebuilder:pruning:PreserveUnknownFields
	Config *runtime.RawExtension `json:"config,omitempty"`
	// secretRef names the Secret whose value Lictor adds to config. The type kubernetes requires it, for
	// ServiceAccountJWT. For oidc, the value is the private key of OIDCClientAssertion if that is set, and otherwise
	// OIDCClientSecret.
	SecretRef LocalSecretKey `json:"secretRef,omitzero" consul:"-"`
	// namespaceRules chooses the Consul namespace of each login's token. It needs Consul Enterprise.
	NamespaceRules []ACLNamespaceRule `json:"namespaceRules,omitempty"`
}

// ACLNamespaceRule puts the tokens of some logins in a Consul namespace.
type ACLNamespaceRule struct {
	// selector is a Consul filter expression on the identity that logs in. Without it, the rule applies to everyone.
	Selector string `json:"selector,omitempty"`
	// bindNamespace names the Consul namespace of the token, and may hold variables. It is required.
	BindNamespace string `json:"bindNamespace,omitempty"`
}

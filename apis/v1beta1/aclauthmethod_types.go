package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// ACLAuthMethodEntry lets workloads or people log in to Consul with a credential from elsewhere.
// +lictor:plural=aclauthmethods
// +lictor:storedOnly
type ACLAuthMethodEntry struct {
	// type is jwt, kubernetes, aws-iam or, on Consul Enterprise, oidc. Consul cannot change it.
	Type string `json:"type,omitempty"`
	// displayName is for Consul's UI.
	DisplayName string `json:"displayName,omitempty"`
	// description is for people. Lictor adds its owner mark at the end.
	Description string `json:"description,omitempty"`
	// maxTokenTTL is how long the token of a login lasts, by default until it logs out.
	MaxTokenTTL Duration `json:"maxTokenTTL,omitempty"`
	// tokenLocality is local, the default, or global for tokens that work in every datacenter.
	TokenLocality string `json:"tokenLocality,omitempty"`
	// tokenNameFormat is a template for the names of the tokens. It needs Consul 2.
	TokenNameFormat string `json:"tokenNameFormat,omitempty"`
	// config has the settings of the type under Consul's names, such as JWKSURL. It may hold no secret.
	// +kubebuilder:pruning:PreserveUnknownFields
	Config *runtime.RawExtension `json:"config,omitempty"`
	// secretRef holds the secret of the config: ServiceAccountJWT for the type kubernetes, and for oidc the private key of
	// OIDCClientAssertion or else OIDCClientSecret. Its key is "token" by default.
	SecretRef LocalSecretKey `json:"secretRef,omitzero" consul:"-"`
	// namespaceRules choose the Consul namespace of each token. They need Consul Enterprise.
	NamespaceRules []ACLNamespaceRule `json:"namespaceRules,omitempty"`
}

// ACLNamespaceRule puts the tokens of some logins in a Consul namespace.
type ACLNamespaceRule struct {
	// selector is a filter on the identity that logs in. Without one the rule is for everyone.
	Selector string `json:"selector,omitempty"`
	// bindNamespace names the namespace. It may hold variables.
	BindNamespace string `json:"bindNamespace,omitempty"`
}

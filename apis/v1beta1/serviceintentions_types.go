package v1beta1

// ServiceIntentionsSpec declares the intentions of one destination, or a share of them.
type ServiceIntentionsSpec struct {
	// entry is the config entry as Consul is to hold it. Required.
	Entry        *ServiceIntentionsEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	// shareWith lets ServiceIntentions in other namespaces add sources to this entry.
	ShareWith *ShareWith `json:"shareWith,omitempty"`
	// contributeTo adds this object's sources to another object's entry, once that one shares with this
	// namespace. The sources must be exact, and not named by the owner. They beat the owner's wildcard.
	ContributeTo *ObjectRef `json:"contributeTo,omitempty"`
}

// ServiceIntentionsEntry says which services may call a destination, by connection or by HTTP request.
// +lictor:plural=serviceintentions
// +lictor:shortName=service-intentions
type ServiceIntentionsEntry struct {
	// destination is the service that is called. It gives the entry its name in Consul.
	Destination IntentionDestination `json:"destination,omitzero"`
	// sources are the callers. An exact source beats a wildcard, whatever their order.
	Sources []IntentionSource `json:"sources,omitempty"`
	// jwt requires a valid token on every request.
	JWT JWTRequirement `json:"jwt,omitzero"`
}

// IntentionDestination is the service that intentions guard.
type IntentionDestination struct {
	// name is the service's, or "*" for all.
	Name string `json:"name,omitempty"`
	// namespace is its Consul namespace, or "*" for all. By default the cluster's mapping decides.
	Namespace string `json:"namespace,omitempty"`
}

// IntentionSource is one caller and what it may do.
type IntentionSource struct {
	// name is the calling service's, or "*" for all.
	Name string `json:"name,omitempty"`
	// namespace is the caller's Consul namespace, by default the destination's.
	Namespace string `json:"namespace,omitempty"`
	// peer is the cluster peer that the caller is in.
	Peer string `json:"peer,omitempty"`
	// partition is the caller's admin partition.
	Partition string `json:"partition,omitempty"`
	// samenessGroup stands for the caller in every member of this group.
	SamenessGroup string `json:"samenessGroup,omitempty"`
	// action is allow or deny, for whole connections. It excludes permissions.
	Action string `json:"action,omitempty"`
	// permissions decide request by request; the first match applies. The destination needs an HTTP protocol.
	Permissions []Permission `json:"permissions,omitempty"`
	// description is a note of at most 512 bytes.
	Description string `json:"description,omitempty"`
}

// Permission allows or denies matching HTTP requests.
type Permission struct {
	// action is allow or deny.
	Action string `json:"action,omitempty"`
	// http holds tests that must all pass.
	HTTP PermissionHTTP `json:"http,omitzero"`
	// jwt requires a valid token as well.
	JWT JWTRequirement `json:"jwt,omitzero"`
}

// PermissionHTTP holds tests on an HTTP request.
type PermissionHTTP struct {
	PathMatch `json:",inline"`
	// header holds tests on headers.
	Header []PermissionHeader `json:"header,omitempty"`
	// methods lists the methods that match. Empty matches all.
	Methods []HTTPMethod `json:"methods,omitempty"`
}

// PermissionHeader tests one request header in exactly one way.
type PermissionHeader struct {
	HeaderMatch `json:",inline"`
	// contains matches values that include this.
	Contains string `json:"contains,omitempty"`
	// ignoreCase ignores case in exact, prefix, suffix and contains.
	IgnoreCase bool `json:"ignoreCase,omitempty"`
}

// JWTRequirement asks for a token from one of some providers.
type JWTRequirement struct {
	// providers are the JWTProviders whose tokens count.
	Providers []JWTProviderRef `json:"providers,omitempty"`
}

// JWTProviderRef names a JWTProvider and the claims that its tokens must hold.
type JWTProviderRef struct {
	// name is the provider's name in Consul.
	Name string `json:"name,omitempty"`
	// verifyClaims must all hold.
	VerifyClaims []JWTClaim `json:"verifyClaims,omitempty"`
}

// JWTClaim is a value that a token must hold.
type JWTClaim struct {
	// path leads to the claim through nested objects.
	Path []string `json:"path,omitempty"`
	// value is the claim's value, or one of them if it is a list.
	Value string `json:"value,omitempty"`
}

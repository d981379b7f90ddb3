package v1beta1

// ServiceIntentionsSpec declares the intentions of one destination, or a contribution to them.
type ServiceIntentionsSpec struct {
	// entry declares the intentions, as Consul is to hold them. It is required.
	Entry        *ServiceIntentionsEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	// shareWith makes this a shared object: objects of the same kind in other namespaces may add sources to its
	// intentions, or services to its gateway or export. It needs namespaceSelector, grants or both.
	ShareWith *ShareWith `json:"shareWith,omitempty"`
	// contributeTo makes this object a contribution to the shared object that it names. Its sources or services are added
	// to that object's entry, once that object's shareWith admits them. Both objects must declare the same entry, and a
	// contribution cannot add "*".
	ContributeTo *ObjectRef `json:"contributeTo,omitempty"`
}

// ServiceIntentionsEntry says which services may call one destination service. It allows or denies whole connections,
// or single HTTP requests.
// +lictor:plural=serviceintentions
// +lictor:shortName=service-intentions
type ServiceIntentionsEntry struct {
	// destination is the service that is called. It gives the entry its name in Consul, and is required.
	Destination IntentionDestination `json:"destination,omitzero"`
	// sources lists the callers and what each may do. At least one is required. A source with an exact name overrides "*",
	// whatever their order.
	Sources []IntentionSource `json:"sources,omitempty"`
	// jwt requires a valid JSON Web Token on every request to the destination.
	JWT JWTRequirement `json:"jwt,omitzero"`
}

// IntentionDestination is the service that intentions guard.
type IntentionDestination struct {
	// name is the name of the service that is called. It is required. An admin may use "*" for all services.
	Name string `json:"name,omitempty"`
	// namespace is the Consul namespace of the service that is called, or "*" for all. By default it follows
	// spec.namespaces of the ConsulCluster.
	Namespace string `json:"namespace,omitempty"`
}

// IntentionSource is one caller and what it may do.
type IntentionSource struct {
	// name is the name of the calling service, or "*" for all services. It is required.
	Name string `json:"name,omitempty"`
	// namespace is the Consul namespace of the caller. The default is that of the destination.
	Namespace string `json:"namespace,omitempty"`
	// peer names the peered cluster that the caller is in. Set at most one of peer, partition and samenessGroup.
	Peer string `json:"peer,omitempty"`
	// partition names the admin partition that the caller is in.
	Partition string `json:"partition,omitempty"`
	// samenessGroup names a sameness group, so that the source stands for the caller in every member of the group.
	SamenessGroup string `json:"samenessGroup,omitempty"`
	// action is allow or deny, and decides whole connections. A source has either action or permissions.
	Action string `json:"action,omitempty"`
	// permissions decides each HTTP request by the first item that matches it. The destination needs the protocol http,
	// http2 or grpc, and cannot be "*".
	Permissions []Permission `json:"permissions,omitempty"`
	// description is a note for people, of at most 512 bytes.
	Description string `json:"description,omitempty"`
}

// Permission allows or denies matching HTTP requests.
type Permission struct {
	// action is allow or deny, and decides the requests that match. It is required.
	Action string `json:"action,omitempty"`
	// http selects the requests, which must pass all its tests. It needs at least a path, a header or a method.
	HTTP PermissionHTTP `json:"http,omitzero"`
	// jwt requires a valid JSON Web Token on the requests that match.
	JWT JWTRequirement `json:"jwt,omitzero"`
}

// PermissionHTTP holds tests on an HTTP request.
type PermissionHTTP struct {
	PathMatch `json:",inline"`
	// header lists tests of the request's headers. Each has exactly one of present, exact, prefix, suffix, contains and
	// regex.
	Header []PermissionHeader `json:"header,omitempty"`
	// methods lists the HTTP methods that match, such as GET. Without it, all methods match.
	Methods []HTTPMethod `json:"methods,omitempty"`
}

// PermissionHeader tests one request header in exactly one way.
type PermissionHeader struct {
	HeaderMatch `json:",inline"`
	// contains matches a header whose value includes this text.
	Contains string `json:"contains,omitempty"`
	// ignoreCase makes exact, prefix, suffix and contains ignore case.
	IgnoreCase bool `json:"ignoreCase,omitempty"`
}

// JWTRequirement asks for a token from one of some providers.
type JWTRequirement struct {
	// providers lists the JWTProviders whose tokens are accepted.
	Providers []JWTProviderRef `json:"providers,omitempty"`
}

// JWTProviderRef names a JWTProvider and the claims that its tokens must hold.
type JWTProviderRef struct {
	// name is the name of the JWTProvider's entry in Consul. It is required.
	Name string `json:"name,omitempty"`
	// verifyClaims lists claims that a token must all have.
	VerifyClaims []JWTClaim `json:"verifyClaims,omitempty"`
}

// JWTClaim is a value that a token must hold.
type JWTClaim struct {
	// path lists the keys that lead to the claim in the token, such as [perms, role].
	Path []string `json:"path,omitempty"`
	// value is the value that the claim must have. If the claim is a list, it must include this value.
	Value string `json:"value,omitempty"`
}

package v1beta1

// MeshEntry holds settings for the whole mesh, such as the versions of TLS between proxies. It must be named "mesh".
// +lictor:plural=meshes
type MeshEntry struct {
	// transparentProxy holds settings for every proxy in the mode transparent.
	TransparentProxy MeshTransparentProxy `json:"transparentProxy,omitzero"`
	// allowEnablingPermissiveMutualTLS lets services set mutualTLSMode to permissive, and so accept plain traffic.
	AllowEnablingPermissiveMutualTLS bool `json:"allowEnablingPermissiveMutualTLS,omitempty"`
	// tls limits the TLS versions and cipher suites between proxies.
	TLS MeshTLS `json:"tls,omitzero"`
	// http says how all proxies treat HTTP requests.
	HTTP MeshHTTP `json:"http,omitzero"`
	// peering holds settings for all peerings with other clusters.
	Peering MeshPeering `json:"peering,omitzero"`
	// validateClusters makes Envoy refuse a route that leads to an Envoy cluster which it does not know.
	ValidateClusters bool `json:"validateClusters,omitempty"`
}

// MeshTransparentProxy applies to every proxy in transparent mode.
type MeshTransparentProxy struct {
	// meshDestinationsOnly makes transparent proxies block traffic to any address outside the mesh.
	MeshDestinationsOnly bool `json:"meshDestinationsOnly,omitempty"`
}

// MeshTLS bounds TLS between proxies.
type MeshTLS struct {
	// incoming applies to the connections that a proxy accepts.
	Incoming MeshTLSParameters `json:"incoming,omitzero"`
	// outgoing applies to the connections that a proxy makes.
	Outgoing MeshTLSParameters `json:"outgoing,omitzero"`
}

// MeshTLSParameters bound TLS between proxies in one direction.
type MeshTLSParameters struct {
	TLSParameters `json:",inline"`
	// ecdhCurves lists the curves that are allowed for the key exchange, such as X25519. It needs Consul 2.1.
	ECDHCurves []string `json:"ecdhCurves,omitempty"`
}

// MeshHTTP tunes how proxies treat HTTP.
type MeshHTTP struct {
	// sanitizeXForwardedClientCert stops proxies from passing the header X-Forwarded-Client-Cert to applications.
	SanitizeXForwardedClientCert bool `json:"sanitizeXForwardedClientCert,omitempty"`
	// incoming applies to the requests that a proxy accepts.
	Incoming MeshIncomingHTTP `json:"incoming,omitzero"`
}

// MeshIncomingHTTP applies to requests that a proxy accepts.
type MeshIncomingHTTP struct {
	// requestNormalization says how a proxy tidies a request before it applies intentions.
	RequestNormalization RequestNormalization `json:"requestNormalization,omitzero"`
}

// RequestNormalization tidies requests before intentions see them.
type RequestNormalization struct {
	// insecureDisablePathNormalization leaves paths as they were sent. A caller may then get past an intention's
	// permissions by spelling a path differently.
	InsecureDisablePathNormalization bool `json:"insecureDisablePathNormalization,omitempty"`
	// mergeSlashes turns repeated slashes in a path into one.
	MergeSlashes bool `json:"mergeSlashes,omitempty"`
	// pathWithEscapedSlashesAction says what a proxy does with a path that has an escaped slash, such as %2F:
	// IMPLEMENTATION_SPECIFIC_DEFAULT, KEEP_UNCHANGED, REJECT_REQUEST, UNESCAPE_AND_REDIRECT or UNESCAPE_AND_FORWARD.
	PathWithEscapedSlashesAction string `json:"pathWithEscapedSlashesAction,omitempty"`
	// headersWithUnderscoresAction says what a proxy does with a header that has an underscore in its name: ALLOW,
	// REJECT_REQUEST or DROP_HEADER.
	HeadersWithUnderscoresAction string `json:"headersWithUnderscoresAction,omitempty"`
}

// MeshPeering tunes cluster peering.
type MeshPeering struct {
	// peerThroughMeshGateways sends the traffic between the servers of peered clusters through mesh gateways.
	PeerThroughMeshGateways bool `json:"peerThroughMeshGateways,omitempty"`
}

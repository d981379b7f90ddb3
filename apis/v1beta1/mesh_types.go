package v1beta1

// MeshEntry holds settings for the whole mesh. Its name in Consul is "mesh".
// +lictor:plural=meshes
type MeshEntry struct {
	// transparentProxy applies to every proxy in transparent mode.
	TransparentProxy MeshTransparentProxy `json:"transparentProxy,omitzero"`
	// allowEnablingPermissiveMutualTLS lets services switch mutualTLSMode to permissive.
	AllowEnablingPermissiveMutualTLS bool `json:"allowEnablingPermissiveMutualTLS,omitempty"`
	// tls bounds TLS between proxies.
	TLS MeshTLS `json:"tls,omitzero"`
	// http tunes how proxies treat HTTP.
	HTTP MeshHTTP `json:"http,omitzero"`
	// peering tunes cluster peering.
	Peering MeshPeering `json:"peering,omitzero"`
	// validateClusters makes Envoy refuse routes to clusters that it does not know.
	ValidateClusters bool `json:"validateClusters,omitempty"`
}

// MeshTransparentProxy applies to every proxy in transparent mode.
type MeshTransparentProxy struct {
	// meshDestinationsOnly blocks traffic to anything outside the mesh.
	MeshDestinationsOnly bool `json:"meshDestinationsOnly,omitempty"`
}

// MeshTLS bounds TLS between proxies.
type MeshTLS struct {
	// incoming applies to connections that a proxy accepts.
	Incoming MeshTLSParameters `json:"incoming,omitzero"`
	// outgoing applies to connections that a proxy makes.
	Outgoing MeshTLSParameters `json:"outgoing,omitzero"`
}

// MeshTLSParameters bound TLS between proxies in one direction.
type MeshTLSParameters struct {
	TLSParameters `json:",inline"`
	// ecdhCurves lists the groups allowed for the key exchange, such as X25519. It needs Consul 2.1.
	ECDHCurves []string `json:"ecdhCurves,omitempty"`
}

// MeshHTTP tunes how proxies treat HTTP.
type MeshHTTP struct {
	// sanitizeXForwardedClientCert keeps the X-Forwarded-Client-Cert header from applications.
	SanitizeXForwardedClientCert bool `json:"sanitizeXForwardedClientCert,omitempty"`
	// incoming applies to requests that a proxy accepts.
	Incoming MeshIncomingHTTP `json:"incoming,omitzero"`
}

// MeshIncomingHTTP applies to requests that a proxy accepts.
type MeshIncomingHTTP struct {
	// requestNormalization tidies requests before intentions see them.
	RequestNormalization RequestNormalization `json:"requestNormalization,omitzero"`
}

// RequestNormalization tidies requests before intentions see them.
type RequestNormalization struct {
	// insecureDisablePathNormalization leaves paths as sent, which can let a caller slip past L7 intentions.
	InsecureDisablePathNormalization bool `json:"insecureDisablePathNormalization,omitempty"`
	// mergeSlashes turns repeated slashes into one.
	MergeSlashes bool `json:"mergeSlashes,omitempty"`
	// pathWithEscapedSlashesAction is IMPLEMENTATION_SPECIFIC_DEFAULT, KEEP_UNCHANGED, REJECT_REQUEST,
	// UNESCAPE_AND_REDIRECT or UNESCAPE_AND_FORWARD.
	PathWithEscapedSlashesAction string `json:"pathWithEscapedSlashesAction,omitempty"`
	// headersWithUnderscoresAction is ALLOW, REJECT_REQUEST or DROP_HEADER.
	HeadersWithUnderscoresAction string `json:"headersWithUnderscoresAction,omitempty"`
}

// MeshPeering tunes cluster peering.
type MeshPeering struct {
	// peerThroughMeshGateways sends peering's control traffic through mesh gateways.
	PeerThroughMeshGateways bool `json:"peerThroughMeshGateways,omitempty"`
}

package v1beta1

// ServiceDefaultsEntry sets one service's protocol and the defaults of its proxies.
// +lictor:plural=servicedefaults
// +lictor:shortName=service-defaults
type ServiceDefaultsEntry struct {
	// protocol is tcp (the default), http, http2 or grpc. Routers, splitters and L7 intentions need one of the
	// last three. Leaving it out means tcp even where ProxyDefaults names a protocol.
	Protocol Protocol `json:"protocol,omitempty"`
	// mode is direct or transparent: whether the application dials its proxy or is redirected to it.
	Mode string `json:"mode,omitempty"`
	// transparentProxy tunes transparent mode.
	TransparentProxy TransparentProxy `json:"transparentProxy,omitzero"`
	// mutualTLSMode is strict, or permissive to accept plain traffic as well.
	MutualTLSMode string `json:"mutualTLSMode,omitempty"`
	// meshGateway chooses the gateway for traffic to other datacenters.
	MeshGateway MeshGateway `json:"meshGateway,omitzero"`
	// expose opens HTTP paths to callers outside the mesh.
	Expose Expose `json:"expose,omitzero"`
	// externalSNI is the TLS server name of a service that is outside the mesh.
	ExternalSNI string `json:"externalSNI,omitempty"`
	// upstreamConfig tunes this service's connections to others. It excludes destination.
	UpstreamConfig UpstreamConfig `json:"upstreamConfig,omitzero"`
	// destination makes this an external service that a terminating gateway reaches by address.
	Destination *ExternalDestination `json:"destination,omitempty"`
	// maxInboundConnections caps the connections to each instance.
	MaxInboundConnections int64 `json:"maxInboundConnections,omitempty"`
	// localConnectTimeoutMs limits how long the proxy takes to connect to its own application.
	LocalConnectTimeoutMs int64 `json:"localConnectTimeoutMs,omitempty"`
	// localRequestTimeoutMs limits how long the proxy waits for its own application to answer.
	LocalRequestTimeoutMs int64 `json:"localRequestTimeoutMs,omitempty"`
	// balanceInboundConnections, set to exact_balance, spreads connections evenly over the proxy's threads.
	BalanceInboundConnections string `json:"balanceInboundConnections,omitempty"`
	// maxRequestHeadersKB caps the size of a request's headers, in kibibytes.
	MaxRequestHeadersKB *int64 `json:"maxRequestHeadersKB,omitempty"`
	// rateLimits caps inbound requests. It needs Consul Enterprise.
	RateLimits ServiceRateLimits `json:"rateLimits,omitzero"`
	// envoyExtensions run in order on this service's proxies.
	EnvoyExtensions []EnvoyExtension `json:"envoyExtensions,omitempty"`
}

// UpstreamConfig tunes a service's outbound connections.
type UpstreamConfig struct {
	// defaults applies to every upstream, and names none.
	Defaults Upstream `json:"defaults,omitzero"`
	// overrides each apply to the upstream that they name.
	Overrides []Upstream `json:"overrides,omitempty"`
}

// Upstream tunes connections to one upstream service, or to all.
type Upstream struct {
	// name is the upstream service's.
	Name string `json:"name,omitempty"`
	// namespace is the upstream's Consul namespace.
	Namespace string `json:"namespace,omitempty"`
	// partition is the upstream's admin partition.
	Partition string `json:"partition,omitempty"`
	// peer is the cluster peer that exports the upstream.
	Peer string `json:"peer,omitempty"`
	// envoyListenerJSON replaces the Envoy listener that Consul would generate.
	EnvoyListenerJSON string `json:"envoyListenerJSON,omitempty"`
	// envoyClusterJSON replaces the Envoy cluster that Consul would generate.
	EnvoyClusterJSON string `json:"envoyClusterJSON,omitempty"`
	// protocol overrides the upstream's own protocol.
	Protocol Protocol `json:"protocol,omitempty"`
	// connectTimeoutMs limits how long connecting takes.
	ConnectTimeoutMs int64 `json:"connectTimeoutMs,omitempty"`
	// limits caps connections and requests.
	Limits ConnectionLimits `json:"limits,omitzero"`
	// passiveHealthCheck ejects failing instances.
	PassiveHealthCheck *PassiveHealthCheck `json:"passiveHealthCheck,omitempty"`
	// meshGateway chooses the gateway for an upstream in another datacenter.
	MeshGateway MeshGateway `json:"meshGateway,omitzero"`
	// balanceOutboundConnections, set to exact_balance, spreads connections evenly over the proxy's threads.
	BalanceOutboundConnections string `json:"balanceOutboundConnections,omitempty"`
}

// ExternalDestination locates a service that is not in Consul's catalog.
type ExternalDestination struct {
	// addresses are IP addresses or host names, without wildcards.
	Addresses []string `json:"addresses,omitempty"`
	// port is the destination's port.
	Port int64 `json:"port,omitempty"`
}

// ServiceRateLimits caps a service's inbound requests.
type ServiceRateLimits struct {
	// instanceLevel applies to each instance separately.
	InstanceLevel InstanceRateLimits `json:"instanceLevel,omitzero"`
}

// InstanceRateLimits caps the requests to one instance.
type InstanceRateLimits struct {
	RequestRate `json:",inline"`
	// routes give paths their own limits. The first match applies.
	Routes []RouteRateLimit `json:"routes,omitempty"`
}

// RouteRateLimit caps the requests to some paths.
type RouteRateLimit struct {
	PathMatch   `json:",inline"`
	RequestRate `json:",inline"`
}

// RequestRate is a token bucket.
type RequestRate struct {
	// requestsPerSecond is the sustained rate.
	RequestsPerSecond int64 `json:"requestsPerSecond,omitempty"`
	// requestsMaxBurst is the size of a burst, by default requestsPerSecond.
	RequestsMaxBurst int64 `json:"requestsMaxBurst,omitempty"`
}

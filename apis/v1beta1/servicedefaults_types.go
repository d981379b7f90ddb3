package v1beta1

// ServiceDefaultsEntry sets the protocol of one service and the default settings of its proxies. It is named after the
// service.
// +lictor:plural=servicedefaults
// +lictor:shortName=service-defaults
type ServiceDefaultsEntry struct {
	// protocol is the protocol that the service speaks: tcp, http, http2 or grpc. Routers, splitters and intentions with
	// permissions need one of the last three. The default is tcp, even if ProxyDefaults names another protocol.
	Protocol Protocol `json:"protocol,omitempty"`
	// mode says how traffic reaches the service's proxies. With direct, the application connects to its proxy's ports.
	// With transparent, its traffic is redirected to the proxy.
	Mode string `json:"mode,omitempty"`
	// transparentProxy holds the settings for the mode transparent.
	TransparentProxy TransparentProxy `json:"transparentProxy,omitzero"`
	// mutualTLSMode is strict to accept only mutual TLS, or permissive to accept plain traffic too. Permissive needs
	// allowEnablingPermissiveMutualTLS in the Mesh.
	MutualTLSMode string `json:"mutualTLSMode,omitempty"`
	// meshGateway says which mesh gateway carries traffic to other datacenters and partitions.
	MeshGateway MeshGateway `json:"meshGateway,omitzero"`
	// expose opens some HTTP paths to callers outside the mesh, without mutual TLS.
	Expose Expose `json:"expose,omitzero"`
	// externalSNI is the TLS server name that callers use for a service whose TLS the mesh does not provide.
	ExternalSNI string `json:"externalSNI,omitempty"`
	// upstreamConfig holds the settings of this service's connections to the services that it calls. It cannot be set
	// together with destination.
	UpstreamConfig UpstreamConfig `json:"upstreamConfig,omitzero"`
	// destination makes this an external service that is not in Consul's catalog, and that a terminating gateway reaches
	// by its address.
	Destination *ExternalDestination `json:"destination,omitempty"`
	// maxInboundConnections is the most connections that each instance's proxy accepts at once.
	MaxInboundConnections int64 `json:"maxInboundConnections,omitempty"`
	// localConnectTimeoutMs is how long a proxy may take to connect to its own application, in milliseconds.
	LocalConnectTimeoutMs int64 `json:"localConnectTimeoutMs,omitempty"`
	// localRequestTimeoutMs is how long a proxy waits for its own application to answer an HTTP request, in milliseconds.
	LocalRequestTimeoutMs int64 `json:"localRequestTimeoutMs,omitempty"`
	// balanceInboundConnections can be set to exact_balance, which spreads incoming connections evenly over a proxy's
	// threads.
	BalanceInboundConnections string `json:"balanceInboundConnections,omitempty"`
	// maxRequestHeadersKB is the greatest size of a request's headers that a proxy accepts, in KiB.
	MaxRequestHeadersKB *int64 `json:"maxRequestHeadersKB,omitempty"`
	// rateLimits limits the rate of requests to the service. It needs Consul Enterprise.
	RateLimits ServiceRateLimits `json:"rateLimits,omitzero"`
	// envoyExtensions lists the Envoy extensions that Consul applies to this service's proxies, in order. Only an admin
	// may set it.
	EnvoyExtensions []EnvoyExtension `json:"envoyExtensions,omitempty"`
}

// UpstreamConfig tunes a service's outbound connections.
type UpstreamConfig struct {
	// defaults holds the settings for every service that this one calls. It cannot have name, namespace, partition or
	// peer.
	Defaults Upstream `json:"defaults,omitzero"`
	// overrides holds settings for single upstream services, which take precedence over defaults.
	Overrides []Upstream `json:"overrides,omitempty"`
}

// Upstream tunes connections to one upstream service, or to all.
type Upstream struct {
	// name is the name of the upstream service. An override requires it, and it cannot be "*".
	Name string `json:"name,omitempty"`
	// namespace is the Consul namespace of the upstream service.
	Namespace string `json:"namespace,omitempty"`
	// partition is the admin partition of the upstream service.
	Partition string `json:"partition,omitempty"`
	// peer names the peered cluster that exports the upstream service.
	Peer string `json:"peer,omitempty"`
	// envoyListenerJSON replaces the Envoy listener that Consul would generate for the upstream. Only an admin may set it.
	EnvoyListenerJSON string `json:"envoyListenerJSON,omitempty"`
	// envoyClusterJSON replaces the Envoy cluster that Consul would generate for the upstream. Only an admin may set it.
	EnvoyClusterJSON string `json:"envoyClusterJSON,omitempty"`
	// protocol overrides the protocol of the upstream service: tcp, http, http2 or grpc.
	Protocol Protocol `json:"protocol,omitempty"`
	// connectTimeoutMs is how long a proxy may take to connect to the upstream, in milliseconds.
	ConnectTimeoutMs int64 `json:"connectTimeoutMs,omitempty"`
	// limits caps the connections and requests from each proxy to the upstream.
	Limits ConnectionLimits `json:"limits,omitzero"`
	// passiveHealthCheck takes instances that keep failing out of load balancing for a while.
	PassiveHealthCheck *PassiveHealthCheck `json:"passiveHealthCheck,omitempty"`
	// meshGateway says which mesh gateway carries traffic to an upstream in another datacenter or partition.
	MeshGateway MeshGateway `json:"meshGateway,omitzero"`
	// balanceOutboundConnections can be set to exact_balance, which spreads outgoing connections evenly over a proxy's
	// threads.
	BalanceOutboundConnections string `json:"balanceOutboundConnections,omitempty"`
}

// ExternalDestination locates a service that is not in Consul's catalog.
type ExternalDestination struct {
	// addresses lists the IP addresses or host names of the external service, without wildcards. At least one is required.
	Addresses []string `json:"addresses,omitempty"`
	// port is the port of the external service. It is required.
	Port int64 `json:"port,omitempty"`
}

// ServiceRateLimits caps a service's inbound requests.
type ServiceRateLimits struct {
	// instanceLevel holds limits that apply to each instance separately.
	InstanceLevel InstanceRateLimits `json:"instanceLevel,omitzero"`
}

// InstanceRateLimits caps the requests to one instance.
type InstanceRateLimits struct {
	RequestRate `json:",inline"`
	// routes gives some paths limits of their own. Each item needs requestsPerSecond and one test of the path. The first
	// that matches applies.
	Routes []RouteRateLimit `json:"routes,omitempty"`
}

// RouteRateLimit caps the requests to some paths.
type RouteRateLimit struct {
	PathMatch   `json:",inline"`
	RequestRate `json:",inline"`
}

// RequestRate is a token bucket.
type RequestRate struct {
	// requestsPerSecond is the rate of requests that an instance accepts over time.
	RequestsPerSecond int64 `json:"requestsPerSecond,omitempty"`
	// requestsMaxBurst is the most requests that an instance accepts in one burst. The default is requestsPerSecond.
	RequestsMaxBurst int64 `json:"requestsMaxBurst,omitempty"`
}

package v1beta1

// IngressGatewaySpec declares the entry and where it goes, or a share of it.
type IngressGatewaySpec struct {
	// entry is the config entry as Consul is to hold it. Required.
	Entry        *IngressGatewayEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	Sharing      `json:",inline"`
}

// IngressGatewayEntry opens ports on an ingress gateway and connects them to services in the mesh.
// +lictor:plural=ingressgateways
// +lictor:shortName=ingress-gateway
type IngressGatewayEntry struct {
	// tls applies to listeners that have none of their own.
	TLS GatewayTLS `json:"tls,omitzero"`
	// listeners each open one port.
	Listeners []IngressListener `json:"listeners,omitempty"`
	// defaults applies to services that set no limits of their own.
	Defaults IngressLimits `json:"defaults,omitzero"`
}

// GatewayTLS configures TLS towards a gateway's callers.
type GatewayTLS struct {
	// enabled serves a certificate from Consul's own CA.
	Enabled bool `json:"enabled,omitempty"`
	// sds gets the certificate from a secret discovery service instead.
	SDS           SDS `json:"sds,omitzero"`
	TLSParameters `json:",inline"`
}

// SDS locates a certificate in an Envoy secret discovery service.
type SDS struct {
	// clusterName is the Envoy cluster that serves it.
	ClusterName string `json:"clusterName,omitempty"`
	// certResource is the certificate's name there.
	CertResource string `json:"certResource,omitempty"`
}

// IngressListener is one port of a gateway.
type IngressListener struct {
	// port is unique within the gateway.
	Port int64 `json:"port,omitempty"`
	// protocol is tcp (the default), http, http2 or grpc, and must equal each service's.
	Protocol Protocol `json:"protocol,omitempty"`
	// tls replaces the gateway's TLS settings on this port.
	TLS *GatewayTLS `json:"tls,omitempty"`
	// services are reached through this port. A tcp listener has exactly one.
	Services []IngressService `json:"services,omitempty"`
}

// IngressService is a service behind a listener.
type IngressService struct {
	// name is the service's, or "*" for all that speak the listener's HTTP protocol.
	Name string `json:"name,omitempty"`
	// hosts are the Host headers that lead to it. A wildcard may be the first label.
	Hosts []string `json:"hosts,omitempty"`
	// namespace is the service's Consul namespace.
	Namespace string `json:"namespace,omitempty"`
	// partition is the service's admin partition.
	Partition string `json:"partition,omitempty"`
	// tls gives these hosts a certificate of their own.
	TLS IngressServiceTLS `json:"tls,omitzero"`
	// requestHeaders edits each request's headers.
	RequestHeaders HeaderModifiers `json:"requestHeaders,omitzero"`
	// responseHeaders edits each response's headers.
	ResponseHeaders HeaderModifiers `json:"responseHeaders,omitzero"`
	IngressLimits   `json:",inline"`
}

// IngressServiceTLS is one service's certificate.
type IngressServiceTLS struct {
	// sds locates it.
	SDS SDS `json:"sds,omitzero"`
}

// IngressLimits protect a service from its gateway.
type IngressLimits struct {
	// In Go, set the PassiveHealthCheck below. It hides the one in here.
	ConnectionLimits `json:",inline"`
	// passiveHealthCheck ejects failing instances.
	PassiveHealthCheck *PassiveHealthCheck `json:"passiveHealthCheck,omitempty"`
}

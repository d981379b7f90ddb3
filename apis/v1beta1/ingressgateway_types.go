package v1beta1

// IngressGatewaySpec declares the entry and where it goes, or a contribution to it.
type IngressGatewaySpec struct {
	// entry declares the gateway's listeners, as Consul is to hold them. It is required.
	Entry        *IngressGatewayEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	Sharing      `json:",inline"`
}

// IngressGatewayEntry lets callers outside the mesh reach services in it, through the ports of an ingress gateway. It
// is named after the gateway's service, which you run yourself.
// +lictor:plural=ingressgateways
// +lictor:shortName=ingress-gateway
type IngressGatewayEntry struct {
	// tls holds the TLS settings of the listeners that have none of their own.
	TLS GatewayTLS `json:"tls,omitzero"`
	// listeners lists the ports that the gateway opens, and the services behind each.
	Listeners []IngressListener `json:"listeners,omitempty"`
	// defaults holds the limits for the services that set none of their own.
	Defaults IngressLimits `json:"defaults,omitzero"`
}

// GatewayTLS configures TLS towards a gateway's callers.
type GatewayTLS struct {
	// enabled makes the gateway serve TLS, with a certificate from Consul's own CA. The default is false.
	Enabled bool `json:"enabled,omitempty"`
	// sds makes the gateway get its certificate from a secret discovery service (SDS), and not from Consul's CA.
	SDS           SDS `json:"sds,omitzero"`
	TLSParameters `json:",inline"`
}

// SDS locates a certificate in an Envoy secret discovery service.
type SDS struct {
	// clusterName names the Envoy cluster of the secret discovery service. A listener or a service inherits it if it
	// leaves it out.
	ClusterName string `json:"clusterName,omitempty"`
	// certResource is the name of the certificate in the secret discovery service.
	CertResource string `json:"certResource,omitempty"`
}

// IngressListener is one port of a gateway.
type IngressListener struct {
	// port is the port that the gateway opens. It is required, and no two listeners may have the same one.
	Port int64 `json:"port,omitempty"`
	// protocol is the protocol of the listener, which each of its services must have too: tcp, http, http2 or grpc. The
	// default is tcp.
	Protocol Protocol `json:"protocol,omitempty"`
	// tls replaces the gateway's TLS settings for this listener.
	TLS *GatewayTLS `json:"tls,omitempty"`
	// services lists the services that are reached through this port. A tcp listener has exactly one. Only a shared object
	// may leave the list empty, for contributions to fill.
	Services []IngressService `json:"services,omitempty"`
}

// IngressService is a service behind a listener.
type IngressService struct {
	// name is the name of the service. It is required. On a listener that is not tcp, "*" stands for all services with the
	// listener's protocol.
	Name string `json:"name,omitempty"`
	// hosts lists the values of the Host header that lead to the service. The first label of each may be "*". It cannot be
	// set on a tcp listener, or for the service "*".
	Hosts []string `json:"hosts,omitempty"`
	// namespace is the Consul namespace of the service.
	Namespace string `json:"namespace,omitempty"`
	// partition is the admin partition of the service.
	Partition string `json:"partition,omitempty"`
	// tls gives the service's hosts a certificate of their own. It needs hosts.
	TLS IngressServiceTLS `json:"tls,omitzero"`
	// requestHeaders changes the headers of each request to the service. It cannot be set on a tcp listener.
	RequestHeaders HeaderModifiers `json:"requestHeaders,omitzero"`
	// responseHeaders changes the headers of each response from the service. It cannot be set on a tcp listener.
	ResponseHeaders HeaderModifiers `json:"responseHeaders,omitzero"`
	IngressLimits   `json:",inline"`
}

// IngressServiceTLS is one service's certificate.
type IngressServiceTLS struct {
	// sds names the certificate in a secret discovery service (SDS).
	SDS SDS `json:"sds,omitzero"`
}

// IngressLimits protect a service from its gateway.
type IngressLimits struct {
	// In Go, set the PassiveHealthCheck below. It hides the one in here.
	ConnectionLimits `json:",inline"`
	// passiveHealthCheck takes instances that keep failing out of load balancing for a while.
	PassiveHealthCheck *PassiveHealthCheck `json:"passiveHealthCheck,omitempty"`
}

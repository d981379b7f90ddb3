package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// Duration is a span of time such as "250ms", "2s" or "1h30m". It is text so that it is stored as typed.
type Duration string

// Protocol is tcp, http, http2 or grpc, in any case.
type Protocol string

// HTTPMethod is an HTTP method such as GET, in any case.
type HTTPMethod string

// TransparentProxy tunes proxies whose traffic is redirected to them.
type TransparentProxy struct {
	// outboundListenerPort is the port to which outbound traffic is redirected.
	OutboundListenerPort int64 `json:"outboundListenerPort,omitempty"`
	// dialedDirectly lets other transparent proxies reach an instance by its own IP address.
	DialedDirectly bool `json:"dialedDirectly,omitempty"`
}

// MeshGateway chooses the mesh gateway for traffic that leaves the datacenter or partition.
type MeshGateway struct {
	// mode is none, local or remote.
	Mode string `json:"mode,omitempty"`
}

// Expose opens HTTP paths to callers outside the mesh.
type Expose struct {
	// checks opens the paths of the service's HTTP and gRPC health checks.
	Checks bool `json:"checks,omitempty"`
	// paths lists further paths to open.
	Paths []ExposePath `json:"paths,omitempty"`
}

// ExposePath is one path that needs no mutual TLS.
type ExposePath struct {
	// listenerPort is where the proxy listens for this path.
	ListenerPort int64 `json:"listenerPort,omitempty"`
	// path is the path to open, such as /metrics.
	Path string `json:"path,omitempty"`
	// localPathPort is where the service serves it.
	LocalPathPort int64 `json:"localPathPort,omitempty"`
	// protocol is http (the default) or http2.
	Protocol string `json:"protocol,omitempty"`
}

// HeaderModifiers edit HTTP headers in passing.
type HeaderModifiers struct {
	// add appends a value to each header named.
	Add map[string]string `json:"add,omitempty"`
	// set replaces each header named.
	Set map[string]string `json:"set,omitempty"`
	// remove drops each header named.
	Remove []string `json:"remove,omitempty"`
}

// EnvoyExtension runs one of Consul's Envoy extensions.
type EnvoyExtension struct {
	// name identifies the extension, such as builtin/lua.
	Name string `json:"name,omitempty"`
	// required withholds the proxy's configuration if the extension fails.
	Required bool `json:"required,omitempty"`
	// arguments is passed to the extension.
	// +kubebuilder:pruning:PreserveUnknownFields
	Arguments *runtime.RawExtension `json:"arguments,omitempty"`
	// consulVersion runs the extension only on the Consul versions that meet this constraint, such as ">= 1.16".
	ConsulVersion string `json:"consulVersion,omitempty"`
	// envoyVersion runs the extension only on the Envoy versions that meet this constraint.
	EnvoyVersion string `json:"envoyVersion,omitempty"`
}

// FailoverPolicy orders failover targets.
type FailoverPolicy struct {
	// mode is sequential (the default) or order-by-locality.
	Mode string `json:"mode,omitempty"`
	// regions ranks the regions to fail over to.
	Regions []string `json:"regions,omitempty"`
}

// PrioritizeByLocality prefers nearby instances.
type PrioritizeByLocality struct {
	// mode is none or failover.
	Mode string `json:"mode,omitempty"`
}

// PassiveHealthCheck takes failing instances out of load balancing for a while.
type PassiveHealthCheck struct {
	// interval is the time between sweeps.
	Interval Duration `json:"interval,omitempty"`
	// maxFailures is how many failures in a row eject an instance.
	MaxFailures int64 `json:"maxFailures,omitempty"`
	// enforcingConsecutive5xx is the chance, in percent, that such a run of failures does eject it.
	EnforcingConsecutive5xx *int64 `json:"enforcingConsecutive5xx,omitempty"`
	// enforcing_consecutive_5xx is an outdated spelling of enforcingConsecutive5xx.
	OldEnforcingConsecutive5xx *int64 `json:"enforcing_consecutive_5xx,omitempty" consul:"-" outdated:"enforcingConsecutive5xx"`
	// consecutive5xx is how many 5xx answers in a row eject an instance, in place of maxFailures.
	Consecutive5xx *int64 `json:"consecutive5xx,omitempty"`
	// consecutiveGatewayFailure is how many answers of 502, 503 or 504 in a row eject an instance.
	ConsecutiveGatewayFailure *int64 `json:"consecutiveGatewayFailure,omitempty"`
	// enforcingConsecutiveGatewayFailure is the chance, in percent, that a run of those does eject it.
	EnforcingConsecutiveGatewayFailure *int64 `json:"enforcingConsecutiveGatewayFailure,omitempty"`
	// maxEjectionPercent caps the share of instances that are ejected at once.
	MaxEjectionPercent *int64 `json:"maxEjectionPercent,omitempty"`
	// baseEjectionTime is how long a first ejection lasts; later ones last multiples of it.
	BaseEjectionTime *Duration `json:"baseEjectionTime,omitempty"`
}

// ConnectionLimits cap what one proxy sends to one upstream.
type ConnectionLimits struct {
	// maxConnections caps open connections.
	MaxConnections *int64 `json:"maxConnections,omitempty"`
	// maxPendingRequests caps requests that wait for a connection.
	MaxPendingRequests *int64 `json:"maxPendingRequests,omitempty"`
	// maxConcurrentRequests caps requests in flight.
	MaxConcurrentRequests *int64 `json:"maxConcurrentRequests,omitempty"`
	// passiveHealthCheck ejects failing instances.
	PassiveHealthCheck *PassiveHealthCheck `json:"passiveHealthCheck,omitempty"`
}

// PathMatch matches a request's path in at most one way.
type PathMatch struct {
	// pathExact matches this whole path. It starts with a slash.
	PathExact string `json:"pathExact,omitempty"`
	// pathPrefix matches paths that begin with this. It starts with a slash.
	PathPrefix string `json:"pathPrefix,omitempty"`
	// pathRegex matches paths by an RE2 regular expression.
	PathRegex string `json:"pathRegex,omitempty"`
}

// HeaderMatch tests one request header in exactly one way.
type HeaderMatch struct {
	// name is the header's.
	Name string `json:"name,omitempty"`
	// present matches any value.
	Present bool `json:"present,omitempty"`
	// exact matches this value.
	Exact string `json:"exact,omitempty"`
	// prefix matches values that begin with this.
	Prefix string `json:"prefix,omitempty"`
	// suffix matches values that end with this.
	Suffix string `json:"suffix,omitempty"`
	// regex matches values by an RE2 regular expression.
	Regex string `json:"regex,omitempty"`
	// invert reverses the result.
	Invert bool `json:"invert,omitempty"`
}

// TLSParameters bound the TLS versions and ciphers that a proxy negotiates.
type TLSParameters struct {
	// tlsMinVersion is TLS_AUTO, TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3.
	TLSMinVersion string `json:"tlsMinVersion,omitempty"`
	// tlsMaxVersion takes the same values as tlsMinVersion.
	TLSMaxVersion string `json:"tlsMaxVersion,omitempty"`
	// cipherSuites lists, by IANA name, the suites allowed up to TLS 1.2.
	CipherSuites []string `json:"cipherSuites,omitempty"`
}

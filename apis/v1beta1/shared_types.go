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
	// outboundListenerPort is the proxy's port to which the application's outgoing traffic is redirected.
	OutboundListenerPort int64 `json:"outboundListenerPort,omitempty"`
	// dialedDirectly lets other transparent proxies reach a single instance by its own IP address.
	DialedDirectly bool `json:"dialedDirectly,omitempty"`
}

// MeshGateway chooses the mesh gateway for traffic that leaves the datacenter or partition.
type MeshGateway struct {
	// mode is local for a gateway in the caller's datacenter, remote for one in the destination's, or none to connect
	// directly.
	Mode string `json:"mode,omitempty"`
}

// Expose opens HTTP paths to callers outside the mesh.
type Expose struct {
	// checks opens the paths that the service's HTTP and gRPC health checks request.
	Checks bool `json:"checks,omitempty"`
	// paths lists single paths to open, such as that of the metrics.
	Paths []ExposePath `json:"paths,omitempty"`
}

// ExposePath is one path that needs no mutual TLS.
type ExposePath struct {
	// listenerPort is the port on which the proxy serves the path to callers outside the mesh.
	ListenerPort int64 `json:"listenerPort,omitempty"`
	// path is the path to open, such as /metrics. It must start with a slash.
	Path string `json:"path,omitempty"`
	// localPathPort is the port on which the application serves the path.
	LocalPathPort int64 `json:"localPathPort,omitempty"`
	// protocol is the protocol of the path: http or http2. The default is http.
	Protocol string `json:"protocol,omitempty"`
}

// HeaderModifiers edit HTTP headers in passing.
type HeaderModifiers struct {
	// add maps names of headers to values, which are added beside any that the header already has.
	Add map[string]string `json:"add,omitempty"`
	// set maps names of headers to values, which replace any that the header already has.
	Set map[string]string `json:"set,omitempty"`
	// remove lists the names of the headers to remove.
	Remove []string `json:"remove,omitempty"`
}

// EnvoyExtension runs one of Consul's Envoy extensions.
type EnvoyExtension struct {
	// name identifies the extension, such as builtin/lua. It is required.
	Name string `json:"name,omitempty"`
	// required makes Consul withhold the proxy's configuration if the extension cannot be applied.
	Required bool `json:"required,omitempty"`
	// arguments holds the settings of the extension, under the extension's own names.
	// +kubebuilder:pruning:PreserveUnknownFields
	Arguments *runtime.RawExtension `json:"arguments,omitempty"`
	// consulVersion applies the extension only on the versions of Consul that meet this constraint, such as ">= 1.16".
	ConsulVersion string `json:"consulVersion,omitempty"`
	// envoyVersion applies the extension only on the versions of Envoy that meet this constraint.
	EnvoyVersion string `json:"envoyVersion,omitempty"`
}

// FailoverPolicy orders failover targets.
type FailoverPolicy struct {
	// mode is sequential to try the targets as they are listed, or order-by-locality to try the nearest first. The default
	// is sequential.
	Mode string `json:"mode,omitempty"`
	// regions lists the regions to fail over to, in order of preference.
	Regions []string `json:"regions,omitempty"`
}

// PrioritizeByLocality prefers nearby instances.
type PrioritizeByLocality struct {
	// mode is failover to use more distant instances only when the near ones are unhealthy, or none to treat all alike.
	Mode string `json:"mode,omitempty"`
}

// PassiveHealthCheck takes failing instances out of load balancing for a while.
type PassiveHealthCheck struct {
	// interval is the time between two rounds in which a proxy ejects instances and takes them back.
	Interval Duration `json:"interval,omitempty"`
	// maxFailures is how many failures in a row make a proxy eject an instance from load balancing.
	MaxFailures int64 `json:"maxFailures,omitempty"`
	// enforcingConsecutive5xx is the chance, in percent, that a run of 5xx answers really ejects the instance.
	EnforcingConsecutive5xx *int64 `json:"enforcingConsecutive5xx,omitempty"`
	// enforcing_consecutive_5xx is an outdated spelling of enforcingConsecutive5xx. If both are set, they must agree.
	OldEnforcingConsecutive5xx *int64 `json:"enforcing_consecutive_5xx,omitempty" consul:"-" outdated:"enforcingConsecutive5xx"`
	// consecutive5xx is how many 5xx answers in a row eject an instance. It overrides maxFailures.
	Consecutive5xx *int64 `json:"consecutive5xx,omitempty"`
	// consecutiveGatewayFailure is how many answers of 502, 503 or 504 in a row eject an instance.
	ConsecutiveGatewayFailure *int64 `json:"consecutiveGatewayFailure,omitempty"`
	// enforcingConsecutiveGatewayFailure is the chance, in percent, that a run of 502, 503 or 504 answers really ejects
	// the instance.
	EnforcingConsecutiveGatewayFailure *int64 `json:"enforcingConsecutiveGatewayFailure,omitempty"`
	// maxEjectionPercent is the greatest percentage of the instances that may be ejected at once.
	MaxEjectionPercent *int64 `json:"maxEjectionPercent,omitempty"`
	// baseEjectionTime is how long an instance stays out after its first ejection. Later ejections last multiples of it.
	BaseEjectionTime *Duration `json:"baseEjectionTime,omitempty"`
}

// ConnectionLimits cap what one proxy sends to one upstream.
type ConnectionLimits struct {
	// maxConnections is the most connections that one proxy keeps open to the service.
	MaxConnections *int64 `json:"maxConnections,omitempty"`
	// maxPendingRequests is the most HTTP requests that may wait in one proxy for a connection to the service.
	MaxPendingRequests *int64 `json:"maxPendingRequests,omitempty"`
	// maxConcurrentRequests is the most HTTP requests that one proxy has open to the service at once.
	MaxConcurrentRequests *int64 `json:"maxConcurrentRequests,omitempty"`
	// passiveHealthCheck takes instances that keep failing out of load balancing for a while.
	PassiveHealthCheck *PassiveHealthCheck `json:"passiveHealthCheck,omitempty"`
}

// PathMatch matches a request's path in at most one way.
type PathMatch struct {
	// pathExact matches exactly this path, which must start with a slash. Set at most one of pathExact, pathPrefix and
	// pathRegex.
	PathExact string `json:"pathExact,omitempty"`
	// pathPrefix matches the paths that begin with this text, which must start with a slash.
	PathPrefix string `json:"pathPrefix,omitempty"`
	// pathRegex matches the paths that fit this regular expression, in RE2 syntax.
	PathRegex string `json:"pathRegex,omitempty"`
}

// HeaderMatch tests one request header in exactly one way.
type HeaderMatch struct {
	// name is the name of the header. It is required.
	Name string `json:"name,omitempty"`
	// present matches a request that has the header, with any value.
	Present bool `json:"present,omitempty"`
	// exact matches a header that has exactly this value.
	Exact string `json:"exact,omitempty"`
	// prefix matches a header whose value begins with this text.
	Prefix string `json:"prefix,omitempty"`
	// suffix matches a header whose value ends with this text.
	Suffix string `json:"suffix,omitempty"`
	// regex matches a header whose value fits this regular expression, in RE2 syntax.
	Regex string `json:"regex,omitempty"`
	// invert reverses the test, so that it matches the requests that would otherwise fail it.
	Invert bool `json:"invert,omitempty"`
}

// TLSParameters bound the TLS versions and ciphers that a proxy negotiates.
type TLSParameters struct {
	// tlsMinVersion is the oldest version of TLS that is allowed: TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves
	// the choice to Envoy.
	TLSMinVersion string `json:"tlsMinVersion,omitempty"`
	// tlsMaxVersion is the newest version of TLS that is allowed. It takes the same values as tlsMinVersion, and must not
	// be below it.
	TLSMaxVersion string `json:"tlsMaxVersion,omitempty"`
	// cipherSuites lists the cipher suites that are allowed up to TLS 1.2, by their IANA names. It cannot be set if
	// tlsMinVersion is TLSv1_3.
	CipherSuites []string `json:"cipherSuites,omitempty"`
}

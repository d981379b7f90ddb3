package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// ProxyDefaultsEntry sets defaults for every proxy in the mesh. Its name in Consul is "global".
// +lictor:plural=proxydefaults
// +lictor:shortName=proxy-defaults
type ProxyDefaultsEntry struct {
	// mode is direct or transparent: whether applications dial their proxies or are redirected to them.
	Mode string `json:"mode,omitempty"`
	// transparentProxy tunes transparent mode.
	TransparentProxy TransparentProxy `json:"transparentProxy,omitzero"`
	// mutualTLSMode is strict, or permissive to accept plain traffic as well.
	MutualTLSMode string `json:"mutualTLSMode,omitempty"`
	// config is free-form proxy configuration. Its key "protocol" applies to services without ServiceDefaults.
	// +kubebuilder:pruning:PreserveUnknownFields
	Config *runtime.RawExtension `json:"config,omitempty"`
	// meshGateway chooses the gateway for traffic to other datacenters.
	MeshGateway MeshGateway `json:"meshGateway,omitzero"`
	// expose opens HTTP paths to callers outside the mesh.
	Expose Expose `json:"expose,omitzero"`
	// accessLogs configures Envoy's access logs.
	AccessLogs AccessLogs `json:"accessLogs,omitzero"`
	// envoyExtensions run in order on every proxy.
	EnvoyExtensions []EnvoyExtension `json:"envoyExtensions,omitempty"`
	// failoverPolicy orders failover targets where a resolver does not.
	FailoverPolicy FailoverPolicy `json:"failoverPolicy,omitzero"`
	// prioritizeByLocality prefers nearby instances where a resolver does not say.
	PrioritizeByLocality PrioritizeByLocality `json:"prioritizeByLocality,omitzero"`
}

// AccessLogs configures Envoy's access logs.
type AccessLogs struct {
	// enabled turns the logs on.
	Enabled bool `json:"enabled,omitempty"`
	// disableListenerLogs leaves out connections that matched no listener filter.
	DisableListenerLogs bool `json:"disableListenerLogs,omitempty"`
	// type is stdout (the default), stderr or file.
	Type string `json:"type,omitempty"`
	// path is the log file, for type file.
	Path string `json:"path,omitempty"`
	// jsonFormat is a JSON object of Envoy format strings. It excludes textFormat.
	JSONFormat string `json:"jsonFormat,omitempty"`
	// textFormat is an Envoy format string.
	TextFormat string `json:"textFormat,omitempty"`
}

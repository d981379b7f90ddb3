package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// ProxyDefaultsEntry sets the default settings of every proxy in the mesh, which a ServiceDefaults can override for
// one service. It must be named "global".
// +lictor:plural=proxydefaults
// +lictor:shortName=proxy-defaults
type ProxyDefaultsEntry struct {
	// mode says how traffic reaches proxies. With direct, an application connects to its proxy's ports. With transparent,
	// its traffic is redirected to the proxy.
	Mode string `json:"mode,omitempty"`
	// transparentProxy holds the settings for the mode transparent.
	TransparentProxy TransparentProxy `json:"transparentProxy,omitzero"`
	// mutualTLSMode is strict to accept only mutual TLS, or permissive to accept plain traffic too. Permissive needs
	// allowEnablingPermissiveMutualTLS in the Mesh.
	MutualTLSMode string `json:"mutualTLSMode,omitempty"`
	// config holds free-form settings for all proxies, under Consul's own names. Its key "protocol" sets the protocol of
	// the services that have no ServiceDefaults.
	// +kubebuilder:pruning:PreserveUnknownFields
	Config *runtime.RawExtension `json:"config,omitempty"`
	// meshGateway says which mesh gateway carries traffic to other datacenters and partitions.
	MeshGateway MeshGateway `json:"meshGateway,omitzero"`
	// expose opens some HTTP paths to callers outside the mesh, without mutual TLS.
	Expose Expose `json:"expose,omitzero"`
	// accessLogs makes proxies log the connections and requests that they handle.
	AccessLogs AccessLogs `json:"accessLogs,omitzero"`
	// envoyExtensions lists the Envoy extensions that Consul applies to every proxy, in order.
	EnvoyExtensions []EnvoyExtension `json:"envoyExtensions,omitempty"`
	// failoverPolicy says in which order failover targets are tried, unless a service's resolver says otherwise.
	FailoverPolicy FailoverPolicy `json:"failoverPolicy,omitzero"`
	// prioritizeByLocality makes callers prefer the instances in their own region and zone, unless a service's resolver
	// says otherwise.
	PrioritizeByLocality PrioritizeByLocality `json:"prioritizeByLocality,omitzero"`
}

// AccessLogs configures Envoy's access logs.
type AccessLogs struct {
	// enabled turns the access logs on. The default is false.
	Enabled bool `json:"enabled,omitempty"`
	// disableListenerLogs leaves out the connections that Envoy refuses because they match none of a listener's filters.
	DisableListenerLogs bool `json:"disableListenerLogs,omitempty"`
	// type says where the logs go: stdout, stderr or file. The default is stdout.
	Type string `json:"type,omitempty"`
	// path is the file that each proxy writes its log to. The type file requires it, and the other types forbid it.
	Path string `json:"path,omitempty"`
	// jsonFormat gives the format of a log line as a JSON object of Envoy's format strings. It cannot be set together with
	// textFormat.
	JSONFormat string `json:"jsonFormat,omitempty"`
	// textFormat gives the format of a log line as one of Envoy's format strings.
	TextFormat string `json:"textFormat,omitempty"`
}

package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConsulCluster connects Lictor to one Consul cluster, and says which namespaces may write to it.
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=lictor-all
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Fleet,type=string,JSONPath=`.metadata.labels.lictor\.dev/fleet`
// +kubebuilder:printcolumn:name=Datacenter,type=string,JSONPath=`.status.datacenter`
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name=Address,type=string,JSONPath=`.spec.address`,priority=1
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type ConsulCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	// spec says how to reach Consul and who may use it.
	// +required
	Spec ConsulClusterSpec `json:"spec"`
	// status reports the connection's health.
	// +kubebuilder:default={observedGeneration:-1}
	Status ConsulClusterStatus `json:"status,omitzero"`
	// Unknown lists the fields that the object was read with, and that this type lacks.
	Unknown UnknownFields `json:"-"`
}

// ConsulClusterSpec says how to reach Consul and who may use it.
type ConsulClusterSpec struct {
	// address is the URL of Consul's HTTP API, such as https://consul.example.com:8501.
	// +required
	Address string `json:"address"`
	// allowedNamespaces selects the Kubernetes namespaces whose entries may go to this cluster. {} selects all.
	// +required
	AllowedNamespaces *metav1.LabelSelector `json:"allowedNamespaces,omitempty"`
	// adminNamespaces selects, among those, the ones that may write what is mesh-wide or raw Envoy configuration, and
	// adopt any entry. By default that goes by user instead, and takes create on consulclusters/admin.
	AdminNamespaces  *metav1.LabelSelector `json:"adminNamespaces,omitempty"`
	ServiceOwnership `json:",inline"`
	// datacenter is the datacenter to address, by default that of the agent at address.
	Datacenter string `json:"datacenter,omitempty"`
	// tokenSecretRef locates the ACL token. The key is "token" by default.
	TokenSecretRef *SecretKeyRef `json:"tokenSecretRef,omitempty"`
	// login gets the ACL token from one of Consul's auth methods. It excludes tokenSecretRef.
	Login *Login `json:"login,omitempty"`
	// acl lets some namespaces manage Consul's ACLs. Without it, no ACL kind is synced.
	ACL *ClusterACL `json:"acl,omitempty"`
	// allowTokenOverHTTP permits sending tokens unencrypted to an address other than loopback.
	AllowTokenOverHTTP bool `json:"allowTokenOverHTTP,omitempty"`
	// tls configures an https address.
	TLS *ClusterTLS `json:"tls,omitempty"`
	// suspend stops every write and delete on this cluster.
	Suspend bool `json:"suspend,omitempty"`
	// partition is the admin partition to write to. It needs Consul Enterprise.
	Partition string `json:"partition,omitempty"`
	// namespaces maps Kubernetes namespaces to Consul's. It needs Consul Enterprise.
	Namespaces *NamespaceMapping `json:"namespaces,omitempty"`
	// removalGuard changes how many entries may go at once without an approval. The guard is on without it.
	RemovalGuard *RemovalGuard `json:"removalGuard,omitempty"`
	// prometheus answers the queries of Applications' health checks for this cluster.
	Prometheus *PrometheusServer `json:"prometheus,omitempty"`
}

// Login says how the operator logs in to Consul.
type Login struct {
	// authMethod names an auth method of type kubernetes or jwt.
	// +required
	AuthMethod string `json:"authMethod"`
	// serviceAccountName is the account to log in as, in the operator's namespace, by default lictor-login. It should
	// have no rights in Kubernetes, since Consul gets a token of it.
	ServiceAccountName string `json:"serviceAccountName,omitempty"`
	// audience is that token's, by default the API server's own, which a method of type kubernetes needs.
	// ConsulClusters at different addresses must differ in audience or in serviceAccountName. Use what lictor acl init prints.
	Audience string `json:"audience,omitempty"`
}

// ClusterACL says who may manage a cluster's ACLs, and with which token.
type ClusterACL struct {
	// tokenSecretRef locates a token with acl = "write", used for nothing else. The key is "token" by default.
	// +required
	TokenSecretRef *SecretKeyRef `json:"tokenSecretRef,omitempty"`
	// namespaces selects, among the allowed ones, the Kubernetes namespaces that may have ACL kinds and a gateway's
	// aclRole. They can give themselves any right in Consul.
	// +required
	Namespaces *metav1.LabelSelector `json:"namespaces,omitempty"`
	// wildcardGateways names the terminating gateways whose aclRole may get service:write on every service.
	WildcardGateways []string `json:"wildcardGateways,omitempty"`
}

// PrometheusServer says how to reach a server with Prometheus's query API.
type PrometheusServer struct {
	// address is its URL, without /api/v1, such as https://prometheus.example.com.
	// +required
	Address string `json:"address"`
	// tokenSecretRef locates a bearer token. The key is "token" by default.
	TokenSecretRef *SecretKeyRef `json:"tokenSecretRef,omitempty"`
	// basicAuthSecretRef names a Secret with the keys "username" and "password". It excludes tokenSecretRef.
	BasicAuthSecretRef *SecretRef `json:"basicAuthSecretRef,omitempty"`
	// tenantSecretRef locates the value of the header X-Scope-OrgID. The key is "tenant" by default.
	TenantSecretRef *SecretKeyRef `json:"tenantSecretRef,omitempty"`
	// allowTokenOverHTTP permits sending the token or password unencrypted to an address other than loopback.
	AllowTokenOverHTTP bool `json:"allowTokenOverHTTP,omitempty"`
	// tls configures an https address.
	TLS *ClusterTLS `json:"tls,omitempty"`
}

// SecretRef names a Secret.
type SecretRef struct {
	// name is the Secret's.
	// +required
	Name string `json:"name"`
}

// SecretKeyRef names one value of a Secret in the operator's namespace.
type SecretKeyRef struct {
	// name is the Secret's, in the operator's namespace.
	// +required
	Name string `json:"name"`
	// key is the value's key in the Secret.
	Key string `json:"key,omitempty"`
}

// ClusterTLS configures the connection to an https address.
type ClusterTLS struct {
	// caSecretRef locates the PEM certificates that verify the server, by default the system's. The key is
	// "ca.crt" by default.
	CASecretRef *SecretKeyRef `json:"caSecretRef,omitempty"`
	// clientCertSecretRef names a Secret in the operator's namespace with the keys tls.crt and tls.key.
	ClientCertSecretRef *SecretRef `json:"clientCertSecretRef,omitempty"`
	// serverName is the name to expect in the server's certificate, by default the host of address.
	ServerName string `json:"serverName,omitempty"`
}

// NamespaceMapping decides the Consul namespace of each entry. Missing namespaces are created.
type NamespaceMapping struct {
	// destination is the one Consul namespace for all entries, by default "default". It excludes mirror.
	Destination string `json:"destination,omitempty"`
	// mirror puts each entry in the Consul namespace named like its Kubernetes namespace.
	Mirror bool `json:"mirror,omitempty"`
	// prefix goes before each mirrored name.
	Prefix string `json:"prefix,omitempty"`
	// crossNamespacePolicy names an ACL policy that becomes a default of each namespace that Lictor creates.
	CrossNamespacePolicy string `json:"crossNamespacePolicy,omitempty"`
}

// ConsulClusterStatus reports the connection's health.
type ConsulClusterStatus struct {
	Observation `json:",inline"`
	// version is Consul's. It is empty if the token may not read the agent.
	Version string `json:"version,omitempty"`
	// datacenter is the datacenter addressed.
	Datacenter string `json:"datacenter,omitempty"`
	// store identifies the set of config entries behind this address. Federated datacenters share one.
	Store string `json:"store,omitempty"`
	// storeAt is the address, datacenter and partition at which store was seen. It tells an edit that leads to another
	// Consul from a restart of the same one.
	StoreAt string `json:"storeAt,omitempty"`
	// heldRemoval is what the removal guard holds, or has yet to carry out since it was approved.
	HeldRemoval *HeldRemoval `json:"heldRemoval,omitempty"`
	// fleet is a copy of the limits that the cluster's Fleet sets. They go on binding the cluster while it has no Fleet,
	// so that neither a deletion nor a mistyped label lets anyone in.
	Fleet *FleetLimits `json:"fleet,omitempty"`
}

// FleetLimits are what a Fleet demands of those who write to its members.
type FleetLimits struct {
	// name is the Fleet's.
	Name      string `json:"name"`
	FleetSpec `json:",inline"`
}

// ConsulClusterList is a list of ConsulClusters.
// +kubebuilder:object:root=true
type ConsulClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []ConsulCluster `json:"items"`
}

// Fleet returns the name of the cluster's fleet.
func (c *ConsulCluster) Fleet() string {
	if fleet := c.Labels[FleetLabel]; fleet != "" {
		return fleet
	}
	return DefaultName
}

func init() { register(&ConsulCluster{}, &ConsulClusterList{}) }

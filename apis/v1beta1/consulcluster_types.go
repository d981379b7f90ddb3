package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConsulCluster connects Lictor to one Consul cluster, and says which namespaces may write to it. An object without a
// target goes to the ConsulCluster named "default".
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
	// spec says how to reach Consul and who may write to it.
	// +required
	Spec ConsulClusterSpec `json:"spec"`
	// status reports the health of the connection, and any hold that waits for an approval.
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
	// allowedNamespaces selects the Kubernetes namespaces whose objects may write to this cluster. The empty selector {}
	// selects all.
	// +required
	AllowedNamespaces *metav1.LabelSelector `json:"allowedNamespaces,omitempty"`
	// adminNamespaces selects the allowed namespaces whose editors are admins. Only an admin may write mesh-wide entries
	// or raw Envoy configuration, or adopt any entry. Without this field, an admin is a user who has the right create on
	// consulclusters/admin.
	AdminNamespaces  *metav1.LabelSelector `json:"adminNamespaces,omitempty"`
	ServiceOwnership `json:",inline"`
	// datacenter is the Consul datacenter that Lictor addresses. The default is that of the agent at address.
	Datacenter string `json:"datacenter,omitempty"`
	// tokenSecretRef names the Secret that holds Lictor's ACL token. The default key is "token". It cannot be set together
	// with login.
	TokenSecretRef *SecretKeyRef `json:"tokenSecretRef,omitempty"`
	// login makes Lictor get its ACL token from one of Consul's auth methods, so that no token is stored. It cannot be set
	// together with tokenSecretRef.
	Login *Login `json:"login,omitempty"`
	// acl lets some namespaces manage Consul's ACLs. Without it, objects of the ACL kinds are rejected.
	ACL *ClusterACL `json:"acl,omitempty"`
	// allowTokenOverHTTP lets Lictor send tokens unencrypted to an http address other than loopback. The default is false.
	AllowTokenOverHTTP bool `json:"allowTokenOverHTTP,omitempty"`
	// tls holds the certificates for an https address.
	TLS *ClusterTLS `json:"tls,omitempty"`
	// suspend stops Lictor from writing, repairing or removing any entry on this cluster. The default is false.
	Suspend bool `json:"suspend,omitempty"`
	// partition is the admin partition that Lictor writes to. It needs Consul Enterprise.
	Partition string `json:"partition,omitempty"`
	// namespaces says which Consul namespace each entry goes to. It needs Consul Enterprise.
	Namespaces *NamespaceMapping `json:"namespaces,omitempty"`
	// removalGuard changes how many entries may be removed at once without an approval. Without it, Lictor holds more than
	// 10 removals for services that have instances. With any of its fields set, Lictor also holds removals that exceed
	// both maxEntries and maxPercent, whether or not the services have instances.
	RemovalGuard *RemovalGuard `json:"removalGuard,omitempty"`
	// prometheus names the server that answers the Prometheus health checks of Applications on this cluster.
	Prometheus *PrometheusServer `json:"prometheus,omitempty"`
}

// Login says how the operator logs in to Consul.
type Login struct {
	// authMethod names the auth method in Consul, which must be of the type kubernetes or jwt.
	// +required
	AuthMethod string `json:"authMethod"`
	// serviceAccountName names the ServiceAccount, in the operator's namespace, that Lictor logs in as. The default is
	// lictor-login. Give it no rights in Kubernetes, since Consul is sent its token.
	ServiceAccountName string `json:"serviceAccountName,omitempty"`
	// audience is the audience of the ServiceAccount token that Consul is sent; "lictor acl init" prints the value to use.
	// The default is the API server's own audience, which a method of the type kubernetes needs. ConsulClusters at
	// different addresses must differ in audience or in serviceAccountName.
	Audience string `json:"audience,omitempty"`
}

// ClusterACL says who may manage a cluster's ACLs, and with which token.
type ClusterACL struct {
	// tokenSecretRef names the Secret that holds a token with acl = "write", which Lictor uses only for ACLs. The default
	// key is "token".
	// +required
	TokenSecretRef *SecretKeyRef `json:"tokenSecretRef,omitempty"`
	// namespaces selects the allowed namespaces that may have objects of the ACL kinds, or a gateway with aclRole. Whoever
	// may write those can give themselves any right in Consul.
	// +required
	Namespaces *metav1.LabelSelector `json:"namespaces,omitempty"`
	// wildcardGateways names the terminating gateways that may have both aclRole and the service "*". The role of such a
	// gateway gets service:write on every service.
	WildcardGateways []string `json:"wildcardGateways,omitempty"`
}

// PrometheusServer says how to reach a server with Prometheus's query API.
type PrometheusServer struct {
	// address is the server's URL without /api/v1, such as https://prometheus.example.com.
	// +required
	Address string `json:"address"`
	// tokenSecretRef names the Secret that holds a bearer token for the server. The default key is "token".
	TokenSecretRef *SecretKeyRef `json:"tokenSecretRef,omitempty"`
	// basicAuthSecretRef names a Secret in the operator's namespace that has the keys "username" and "password". It cannot
	// be set together with tokenSecretRef.
	BasicAuthSecretRef *SecretRef `json:"basicAuthSecretRef,omitempty"`
	// tenantSecretRef names the Secret that holds the value of the header X-Scope-OrgID, for a server such as Mimir. The
	// default key is "tenant".
	TenantSecretRef *SecretKeyRef `json:"tenantSecretRef,omitempty"`
	// allowTokenOverHTTP lets Lictor send the token or password unencrypted to an http address other than loopback. The
	// default is false.
	AllowTokenOverHTTP bool `json:"allowTokenOverHTTP,omitempty"`
	// tls holds the certificates for an https address.
	TLS *ClusterTLS `json:"tls,omitempty"`
}

// SecretRef names a Secret.
type SecretRef struct {
	// name is the name of the Secret.
	// +required
	Name string `json:"name"`
}

// SecretKeyRef names one value of a Secret in the operator's namespace.
type SecretKeyRef struct {
	// name is the name of the Secret, which must be in the operator's namespace.
	// +required
	Name string `json:"name"`
	// key is the key of the value in the Secret. The field that names the Secret has a default for it.
	Key string `json:"key,omitempty"`
}

// ClusterTLS configures the connection to an https address.
type ClusterTLS struct {
	// caSecretRef names the Secret that holds the PEM certificates which verify the server. The default key is "ca.crt".
	// Without this field, Lictor trusts the system's certificates.
	CASecretRef *SecretKeyRef `json:"caSecretRef,omitempty"`
	// clientCertSecretRef names a Secret in the operator's namespace that has the keys "tls.crt" and "tls.key". Set it if
	// the server verifies its clients.
	ClientCertSecretRef *SecretRef `json:"clientCertSecretRef,omitempty"`
	// serverName is the name that Lictor expects in the server's certificate. The default is the host in address.
	ServerName string `json:"serverName,omitempty"`
}

// NamespaceMapping decides the Consul namespace of each entry. Missing namespaces are created.
type NamespaceMapping struct {
	// destination is the one Consul namespace that gets all entries. The default is "default". It cannot be set together
	// with mirror.
	Destination string `json:"destination,omitempty"`
	// mirror puts each entry in the Consul namespace that has the name of its object's namespace. Lictor creates the
	// Consul namespaces that are missing.
	Mirror bool `json:"mirror,omitempty"`
	// prefix is put before the name of each mirrored namespace, such as "k8s-". It needs mirror.
	Prefix string `json:"prefix,omitempty"`
	// crossNamespacePolicy names an ACL policy that every token gets in each Consul namespace that Lictor creates.
	CrossNamespacePolicy string `json:"crossNamespacePolicy,omitempty"`
}

// ConsulClusterStatus reports the health of the connection.
type ConsulClusterStatus struct {
	Observation `json:",inline"`
	// version is the version of Consul. It is empty if Lictor's token may not read the agent.
	Version string `json:"version,omitempty"`
	// datacenter is the Consul datacenter that Lictor addresses.
	Datacenter string `json:"datacenter,omitempty"`
	// store identifies the set of config entries behind this address. Federated datacenters share one store.
	Store string `json:"store,omitempty"`
	// storeAt is the address, datacenter and partition at which Lictor saw the store. Lictor uses it to tell an edit that
	// leads to another Consul from a restart of the same one.
	StoreAt string `json:"storeAt,omitempty"`
	// heldRemoval describes the hold that waits for an approval, or that was approved and is still being carried out.
	HeldRemoval *HeldRemoval `json:"heldRemoval,omitempty"`
	// fleet is a copy of the limits that the cluster's Fleet sets. They still apply if the Fleet is deleted or the
	// cluster's label is mistyped, so that neither lets anyone in.
	Fleet *FleetLimits `json:"fleet,omitempty"`
}

// FleetLimits are what a Fleet demands of those who write to its members.
type FleetLimits struct {
	// name is the name of the Fleet that the limits were copied from.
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

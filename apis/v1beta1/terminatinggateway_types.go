package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// TerminatingGatewaySpec declares the entry and where it goes, or a contribution to it.
type TerminatingGatewaySpec struct {
	// entry declares the gateway's services, as Consul is to hold them. It is required.
	Entry        *TerminatingGatewayEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	Sharing      `json:",inline"`
	// aclRole names the ACL role of the gateway. Lictor attaches an ACL policy to that role, with service:write for each
	// of the gateway's services. It needs acl in the ConsulCluster, and a contribution cannot set it.
	ACLRole string `json:"aclRole,omitempty"`
}

// TerminatingGatewayEntry lets services in the mesh call external services through a terminating gateway. It is named
// after the gateway's service, which you run yourself.
// +lictor:plural=terminatinggateways
// +lictor:shortName=terminating-gateway
type TerminatingGatewayEntry struct {
	// services lists the external services that are reached through this gateway.
	Services []LinkedService `json:"services,omitempty"`
	// credentialInjection makes the gateway ask a local program for the credentials of its services. It needs Consul
	// Enterprise 2.1.
	CredentialInjection *CredentialInjection `json:"credentialInjection,omitempty"`
	// deployment exists for consul-k8s's manifests. Its gatewayName takes the place of metadata.name and, if namespaces
	// are mirrored, its consulNamespace takes the place of metadata.namespace. The rest has no effect, since Lictor runs
	// no gateways.
	// +kubebuilder:pruning:PreserveUnknownFields
	Deployment *runtime.RawExtension `json:"deployment,omitempty"`
}

// CredentialInjection says how a terminating gateway reaches the program that adds credentials to requests.
type CredentialInjection struct {
	// udsPath is the path of the Unix socket on which the program listens.
	UDSPath string `json:"udsPath,omitempty"`
	// messageTimeout is how long the gateway waits for the program's answer.
	MessageTimeout Duration `json:"messageTimeout,omitempty"`
}

// ServiceCredential says which credential a terminating gateway adds to the requests for one service.
type ServiceCredential struct {
	// mode says whether the gateway adds a credential. Lictor passes the value to Consul unchecked.
	Mode string `json:"mode,omitempty"`
	// bindingID names the credential to the program in credentialInjection.
	BindingID string `json:"bindingID,omitempty"`
}

// LinkedService is an external service behind a terminating gateway.
type LinkedService struct {
	// name is the name of the service, or "*" for all services in the Consul namespace. It is required.
	Name string `json:"name,omitempty"`
	// namespace is the Consul namespace of the service.
	Namespace string `json:"namespace,omitempty"`
	// caFile is the path, on the gateway, of the CA certificates that verify the service. With it, the gateway connects
	// over TLS.
	CAFile string `json:"caFile,omitempty"`
	// certFile is the path, on the gateway, of the client certificate that it shows the service. It needs keyFile and
	// caFile.
	CertFile string `json:"certFile,omitempty"`
	// keyFile is the path, on the gateway, of the private key for certFile.
	KeyFile string `json:"keyFile,omitempty"`
	// sni is the server name that the gateway asks for in the TLS handshake.
	SNI string `json:"sni,omitempty"`
	// disableAutoHostRewrite makes the gateway pass on the caller's Host header unchanged.
	DisableAutoHostRewrite bool `json:"disableAutoHostRewrite,omitempty"`
	// credential says which credential the gateway adds to the service's requests. It needs Consul Enterprise 2.1.
	Credential *ServiceCredential `json:"credential,omitempty"`
	// secretRef exists for consul-k8s's manifests, and has no effect. Restart the gateway yourself when that Secret
	// changes.
	SecretRef *SecretRef `json:"secretRef,omitempty"`
}

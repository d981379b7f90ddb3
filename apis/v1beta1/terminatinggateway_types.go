package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// TerminatingGatewaySpec declares the entry and where it goes, or a share of it.
type TerminatingGatewaySpec struct {
	// entry is the config entry as Consul is to hold it. Required.
	Entry        *TerminatingGatewayEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	Sharing      `json:",inline"`
	// aclRole names the gateway's ACL role. Lictor keeps one policy on it, with service:write for the linked services.
	ACLRole string `json:"aclRole,omitempty"`
}

// TerminatingGatewayEntry lets the mesh reach outside services through a terminating gateway.
// +lictor:plural=terminatinggateways
// +lictor:shortName=terminating-gateway
type TerminatingGatewayEntry struct {
	// services are the outside services that this gateway stands for.
	Services []LinkedService `json:"services,omitempty"`
	// credentialInjection has the gateway ask a local program for the credentials of its services. It needs Consul
	// Enterprise 2.1.
	CredentialInjection *CredentialInjection `json:"credentialInjection,omitempty"`
	// deployment is accepted so that consul-k8s manifests apply. Its gatewayName stands in for metadata.name, and
	// its consulNamespace for metadata.namespace where namespaces are mirrored. The rest has no effect: Lictor runs
	// no gateways.
	// +kubebuilder:pruning:PreserveUnknownFields
	Deployment *runtime.RawExtension `json:"deployment,omitempty"`
}

// CredentialInjection says how a terminating gateway reaches the program that adds credentials to requests.
type CredentialInjection struct {
	// udsPath is the program's Unix socket.
	UDSPath string `json:"udsPath,omitempty"`
	// messageTimeout is how long the gateway waits for it.
	MessageTimeout Duration `json:"messageTimeout,omitempty"`
}

// ServiceCredential says which credential a terminating gateway adds to the requests for one service.
type ServiceCredential struct {
	// mode says whether one is added.
	Mode string `json:"mode,omitempty"`
	// bindingID names it to the program in credentialInjection.
	BindingID string `json:"bindingID,omitempty"`
}

// LinkedService is an outside service behind a terminating gateway.
type LinkedService struct {
	// name is the service's, or "*" for all in the namespace.
	Name string `json:"name,omitempty"`
	// namespace is the service's Consul namespace.
	Namespace string `json:"namespace,omitempty"`
	// caFile is a path on the gateway to the CA that verifies the service.
	CAFile string `json:"caFile,omitempty"`
	// certFile is a path on the gateway to its client certificate. It needs keyFile and caFile.
	CertFile string `json:"certFile,omitempty"`
	// keyFile is a path on the gateway to that certificate's key.
	KeyFile string `json:"keyFile,omitempty"`
	// sni is the TLS server name to ask for.
	SNI string `json:"sni,omitempty"`
	// disableAutoHostRewrite keeps the caller's Host header.
	DisableAutoHostRewrite bool `json:"disableAutoHostRewrite,omitempty"`
	// credential is what the gateway adds to the service's requests. It needs Consul Enterprise 2.1.
	Credential *ServiceCredential `json:"credential,omitempty"`
	// secretRef is accepted so that consul-k8s manifests apply. It has no effect: where consul-k8s rewrites the
	// entry when that Secret changes, restart the gateway.
	SecretRef *SecretRef `json:"secretRef,omitempty"`
}

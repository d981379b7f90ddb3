package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ServiceOwnership says which namespaces may write a service's entries.
type ServiceOwnership struct {
	// serviceOwners says which namespaces own which services. Only a service owner, or a namespace that adminNamespaces
	// selects, may write the entries of a listed service. If a ConsulCluster and its Fleet both list a service, a
	// namespace must satisfy both.
	// +listType=atomic
	ServiceOwners []ServiceOwner `json:"serviceOwners,omitempty"`
	// unlistedServices says who may write the entries of a service that serviceOwners does not list. FirstClaim gives the
	// service to the namespace of its oldest object, PerKind gives each kind of entry to whoever declares it first, and
	// Refuse leaves the service to adminNamespaces. The default is FirstClaim. If a ConsulCluster and its Fleet both set
	// it, the stricter value applies.
	UnlistedServices UnlistedServices `json:"unlistedServices,omitempty"`
}

// ServiceOwner gives some services to some namespaces.
type ServiceOwner struct {
	// services lists names of services, or patterns with one "*", such as "pay-*". Case is ignored. If several items match
	// a service, the narrowest one decides.
	// +required
	// +listType=atomic
	Services []string `json:"services"`
	// namespaceSelector selects the Kubernetes namespaces that own these services.
	// +required
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
}

// UnlistedServices says who may write the entries of a service that serviceOwners does not list.
// +kubebuilder:validation:Enum=PerKind;FirstClaim;Refuse
type UnlistedServices string

// The policies, the most open first.
const (
	UnlistedPerKind    UnlistedServices = "PerKind"
	UnlistedFirstClaim UnlistedServices = "FirstClaim"
	UnlistedRefuse     UnlistedServices = "Refuse"
)

package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ServiceOwnership says which namespaces may write a service's entries.
type ServiceOwnership struct {
	// serviceOwners gives services to namespaces. Only those, and the ones that adminNamespaces selects, may then write
	// or adopt the service's entries. On a Fleet's member it can only narrow the Fleet's.
	// +listType=atomic
	ServiceOwners []ServiceOwner `json:"serviceOwners,omitempty"`
	// unlistedServices says who may write the entries of other services: the namespace of the service's oldest entry
	// (FirstClaim, the default), whoever claims that kind first (PerKind), or only adminNamespaces (Refuse).
	// Where a Fleet and its member both set it, the stricter holds.
	UnlistedServices UnlistedServices `json:"unlistedServices,omitempty"`
}

// ServiceOwner gives some services to some namespaces.
type ServiceOwner struct {
	// services are names, or patterns with one "*", in any letter case. The most specific match decides.
	// +required
	// +listType=atomic
	Services []string `json:"services"`
	// namespaceSelector selects their owners.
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

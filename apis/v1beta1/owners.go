package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Lists that join a released struct do so by pointer, which keeps that struct comparable.

// ServiceOwnership says which namespaces may write a service's entries.
type ServiceOwnership struct {
	// serviceOwners gives services to namespaces. Only those, and the ones that an explicit adminNamespaces selects,
	// may then write the service's entries, or adopt any entry. On a Fleet's member it can only narrow the Fleet's.
	// +listType=atomic
	ServiceOwners *[]ServiceOwner `json:"serviceOwners,omitempty"`
	// unlistedServices says who may write the entries of other services: whoever claims that kind first (PerKind, the
	// default), the namespace of the service's oldest entry (FirstClaim), or only an explicit admin (Refuse).
	// Of a Fleet's and its member's, the stricter holds.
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

// Owners returns the list, which may be absent.
func (o ServiceOwnership) Owners() []ServiceOwner {
	if o.ServiceOwners == nil {
		return nil
	}
	return *o.ServiceOwners
}

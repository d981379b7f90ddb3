package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Fleet groups the ConsulClusters whose label lictor.dev/fleet has its name, so that an object or an Application can
// target them together. A cluster without the label is in the fleet "default", which needs no Fleet object.
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=lictor-all
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Members,type=integer,JSONPath=`.status.members`
// +kubebuilder:printcolumn:name="Ready Members",type=integer,JSONPath=`.status.readyMembers`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type Fleet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	// spec limits who may write to the fleet's members.
	// +nullable
	Spec FleetSpec `json:"spec"`
	// status counts the fleet's members.
	// +kubebuilder:default={observedGeneration:-1}
	Status FleetStatus `json:"status,omitzero"`
	// Unknown lists the fields that the object was read with, and that this type lacks.
	Unknown UnknownFields `json:"-"`
}

// FleetSpec limits who may write to a fleet's members.
type FleetSpec struct {
	// allowedNamespaces selects the Kubernetes namespaces that may write to the fleet's members, even by naming one
	// directly. A namespace must also be in the member's own allowedNamespaces. Without this field, the fleet sets no such
	// limit.
	AllowedNamespaces *metav1.LabelSelector `json:"allowedNamespaces,omitempty"`
	ServiceOwnership  `json:",inline"`
}

// FleetStatus counts a fleet's members.
type FleetStatus struct {
	Observation `json:",inline"`
	// members is the number of ConsulClusters in the fleet.
	Members int32 `json:"members"`
	// readyMembers is the number of members that are Ready.
	ReadyMembers int32 `json:"readyMembers"`
}

// FleetList is a list of Fleets.
// +kubebuilder:object:root=true
type FleetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Fleet `json:"items"`
}

func init() { register(&Fleet{}, &FleetList{}) }

package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Fleet is the group of ConsulClusters labelled lictor.dev/fleet=<its name>. The fleet "default" needs no object.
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
	// spec restricts the fleet's use.
	// +nullable
	Spec FleetSpec `json:"spec"`
	// status counts the members.
	// +kubebuilder:default={observedGeneration:-1}
	Status FleetStatus `json:"status,omitzero"`
	// Unknown lists the fields that the object was read with, and that this type lacks.
	Unknown UnknownFields `json:"-"`
}

// FleetSpec restricts a fleet's use.
type FleetSpec struct {
	// allowedNamespaces narrows each member's own allowedNamespaces, however the member is targeted.
	AllowedNamespaces *metav1.LabelSelector `json:"allowedNamespaces,omitempty"`
	ServiceOwnership  `json:",inline"`
}

// FleetStatus counts a fleet's members.
type FleetStatus struct {
	Observation `json:",inline"`
	// members is the number of ConsulClusters in the fleet.
	Members int32 `json:"members"`
	// readyMembers is how many of them are Ready.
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

package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Application rolls a set of config entries out to a fleet in stages. Ready means that Consul accepted them, and
// that each stage passed its health checks while it was rolled out.
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=lictor;lictor-all,shortName=lapp
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Progress,type=string,JSONPath=`.status.progress`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Application struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	// spec lists the stages.
	// +required
	Spec ApplicationSpec `json:"spec"`
	// status reports the rollout.
	// +kubebuilder:default={observedGeneration:-1}
	Status ApplicationStatus `json:"status,omitzero"`
	// Unknown lists the fields that the object was read with, and that this type lacks.
	Unknown UnknownFields `json:"-"`
}

// ApplicationSpec lists the stages of a rollout.
type ApplicationSpec struct {
	// destination applies to policies without one of their own. With no fleet anywhere, entries go to the
	// ConsulCluster named "default".
	Destination *Destination `json:"destination,omitempty"`
	// entries are for every policy. A policy's own entry of the same kind and name replaces one.
	Entries []EmbeddedEntry `json:"entries,omitempty"`
	// syncPolicies are rolled out in order. Each starts once the one before is Ready with this revision.
	SyncPolicies []SyncPolicy `json:"syncPolicies,omitempty"`
	// onFailure is what a failed health check leads to: Rollback, the default, or Halt.
	OnFailure FailurePolicy `json:"onFailure,omitempty"`
	// suspend stops the rollout, and every write, repair and delete in every policy.
	Suspend bool `json:"suspend,omitempty"`
}

// FailurePolicy is what becomes of a rollout whose health check has failed.
type FailurePolicy string

// The failure policies.
const (
	// FailureHalt leaves every stage as it is.
	FailureHalt FailurePolicy = "Halt"
	// FailureRollback returns every stage to the last revision that completed.
	FailureRollback FailurePolicy = "Rollback"
)

// Destination is part of a fleet.
type Destination struct {
	// fleet names the fleet, which is the same throughout an Application.
	Fleet string `json:"fleet,omitempty"`
	// clusterSelector narrows it to the members with matching labels. A policy's replaces the Application's.
	ClusterSelector *metav1.LabelSelector `json:"clusterSelector,omitempty"`
}

// SyncPolicy is one stage: some entries for some clusters.
type SyncPolicy struct {
	// name is a DNS label, unique within the Application.
	Name string `json:"name,omitempty"`
	// destination selects the clusters.
	Destination *Destination `json:"destination,omitempty"`
	// entries are what those clusters get, beside the Application's.
	Entries []EmbeddedEntry `json:"entries,omitempty"`
	// trafficSteps move the policy's splitters from the weights in force to the declared ones. Each is a percentage of
	// that way, greater than the one before, and 100 follows. Each must pass the health checks for minReadySeconds.
	TrafficSteps []int32 `json:"trafficSteps,omitempty"`
	// suspend stops the rollout before this policy. What it delivered earlier stays in force.
	Suspend bool `json:"suspend,omitempty"`
	// minReadySeconds is how long this policy must stay Ready before the next step or policy starts. It is 60 by default
	// with healthChecks, and otherwise 0.
	MinReadySeconds *int32 `json:"minReadySeconds,omitempty"`
	// healthChecks must all hold, on each of this policy's clusters, throughout minReadySeconds.
	HealthChecks []HealthCheck `json:"healthChecks,omitempty"`
	// toleranceSeconds is how long, in all, a check may fail on one cluster before the revision has failed. It is 15 by
	// default. After each lapse minReadySeconds starts again.
	ToleranceSeconds *int32 `json:"toleranceSeconds,omitempty"`
	// noDataDeadlineSeconds is how long, in all, a check may have no data on one cluster before the revision has failed.
	// It is 600 by default. With 0 the stage waits for ever.
	NoDataDeadlineSeconds *int32 `json:"noDataDeadlineSeconds,omitempty"`
}

// EmbeddedEntry is a config entry inside an Application.
type EmbeddedEntry struct {
	// kind is one of the config entry kinds, such as ServiceDefaults.
	Kind string `json:"kind,omitempty"`
	// name is the entry's name in Consul. Intentions may leave it to entry.destination.name.
	Name string `json:"name,omitempty"`
	// entry is that kind's spec.entry.
	// +kubebuilder:pruning:PreserveUnknownFields
	Entry *runtime.RawExtension `json:"entry,omitempty"`
	// adopt is as on a standalone entry, by default Never.
	Adopt AdoptPolicy `json:"adopt,omitempty"`
	// deletionPolicy is as on a standalone entry, by default Delete.
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// aclRole is as on a standalone TerminatingGateway.
	ACLRole string `json:"aclRole,omitempty"`
}

// ApplicationStatus reports a rollout.
type ApplicationStatus struct {
	Observation `json:",inline"`
	// progress counts the policies that are complete, such as "1/3".
	Progress string `json:"progress,omitempty"`
	// syncPolicies has a row for each policy, in order.
	SyncPolicies []PolicyStatus `json:"syncPolicies,omitempty"`
	// deletedObjects keeps, by kind/name, the record of each object that was deleted while the spec called for it.
	// It lasts until the object is made again, or its entries are removed.
	DeletedObjects map[string]DeletedObject `json:"deletedObjects,omitempty"`
	// clusters has a row for each cluster of each policy.
	// +listType=atomic
	Clusters []StageCluster `json:"clusters,omitempty"`
	// history lists the last revisions, oldest first.
	// +listType=atomic
	History []ApplicationRevision `json:"history,omitempty"`
	// failure is set from when a revision has failed or was aborted, until the spec changes or someone retries.
	Failure *RolloutFailure `json:"failure,omitempty"`
	// deletedBy is the user who deleted the Application, if admission saw that.
	DeletedBy string `json:"deletedBy,omitempty"`
}

// DeletedObject is what one of an Application's objects left in Consul.
type DeletedObject struct {
	// policy names the object's sync policy.
	Policy string `json:"policy,omitempty"`
	// adopt is the object's.
	Adopt AdoptPolicy `json:"adopt,omitempty"`
	// deletionPolicy is the object's.
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// record lists its entries.
	// +listType=atomic
	Record []RecordedEntry `json:"record,omitempty"`
}

// PolicyStatus reports one stage.
type PolicyStatus struct {
	// name is the policy's.
	Name string `json:"name"`
	// revision identifies the entries and destination that this row describes.
	Revision string `json:"revision,omitempty"`
	// reason is Synced once the policy is complete; otherwise it says what holds it.
	Reason Reason `json:"reason,omitempty"`
	// message explains the reason.
	Message string `json:"message,omitempty"`
	// readySince is when this revision last became Ready on every selected cluster.
	ReadySince *metav1.MicroTime `json:"readySince,omitempty"`
	// step identifies revision together with that of each policy before this one.
	Step string `json:"step,omitempty"`
	// phase is how far the policy has come with this step. It never goes back.
	Phase Phase `json:"phase,omitempty"`
	// number is that of the revision in history which the policy was last given.
	Number int32 `json:"number,omitempty"`
	// passesAt is when minReadySeconds ends, if all stays well.
	PassesAt *metav1.Time `json:"passesAt,omitempty"`
	// traffic is set while the policy goes through its trafficSteps.
	Traffic *TrafficMove `json:"traffic,omitempty"`
	// waivedChecks names the health checks that do not count, since the revision takes traffic away from what they check.
	// +listType=atomic
	WaivedChecks []string `json:"waivedChecks,omitempty"`
}

// ApplicationList is a list of Applications.
// +kubebuilder:object:root=true
type ApplicationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Application `json:"items"`
}

func init() { register(&Application{}, &ApplicationList{}) }

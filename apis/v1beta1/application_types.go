package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Application rolls a set of entries out to a fleet, or to the default cluster, in stages. It can move traffic by
// steps, check health, and roll a failed revision back. It is Ready once Consul holds the entries and every stage has
// passed.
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
	// spec declares the entries and the stages that deliver them.
	// +required
	Spec ApplicationSpec `json:"spec"`
	// status reports how far the rollout has come.
	// +kubebuilder:default={observedGeneration:-1}
	Status ApplicationStatus `json:"status,omitzero"`
	// Unknown lists the fields that the object was read with, and that this type lacks.
	Unknown UnknownFields `json:"-"`
}

// ApplicationSpec lists the stages of a rollout.
type ApplicationSpec struct {
	// destination selects the clusters of each stage that has no destination of its own. If no destination names a fleet,
	// the entries go to the ConsulCluster named "default".
	Destination *Destination `json:"destination,omitempty"`
	// entries lists the entries that every stage gets. A stage's own entry of the same kind and name replaces one.
	Entries []EmbeddedEntry `json:"entries,omitempty"`
	// syncPolicies lists the stages in the order in which they are rolled out. Each starts once the one before it has
	// passed. At least one is required.
	SyncPolicies []SyncPolicy `json:"syncPolicies,omitempty"`
	// onFailure says what happens when a revision fails its health checks. Rollback returns every stage to the last
	// completed revision, and Halt leaves every stage as it is. The default is Rollback.
	OnFailure FailurePolicy `json:"onFailure,omitempty"`
	// suspend stops the rollout, and stops Lictor from writing, repairing or removing any entry of any stage. The default
	// is false.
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
	// fleet names the fleet that gets the entries. An Application can have only one fleet.
	Fleet string `json:"fleet,omitempty"`
	// clusterSelector narrows the fleet to the ConsulClusters that have matching labels. A stage's selector replaces the
	// Application's.
	ClusterSelector *metav1.LabelSelector `json:"clusterSelector,omitempty"`
}

// SyncPolicy is one stage: some entries for some clusters.
type SyncPolicy struct {
	// name identifies the stage. It is required, and must be a DNS label that no other stage of the Application has.
	Name string `json:"name,omitempty"`
	// destination selects the clusters of this stage. The default is the Application's destination.
	Destination *Destination `json:"destination,omitempty"`
	// entries lists the entries that only this stage gets. If the Application has an entry of the same kind and name, the
	// stage's replaces it.
	Entries []EmbeddedEntry `json:"entries,omitempty"`
	// trafficSteps moves the stage's splitters to their declared weights by steps, such as [5, 25, 50]. Each step is a
	// percentage of the way from the weights in force, and 100 follows the last. Each must pass the health checks for
	// minReadySeconds. Without steps, the weights change at once.
	TrafficSteps []int32 `json:"trafficSteps,omitempty"`
	// suspend stops the rollout before this stage, as a manual gate. What the stage delivered earlier stays in force. The
	// default is false.
	Suspend bool `json:"suspend,omitempty"`
	// minReadySeconds is how long the stage must stay ready and healthy before the next step or stage starts. The default
	// is 60 with healthChecks, and 0 without.
	MinReadySeconds *int32 `json:"minReadySeconds,omitempty"`
	// healthChecks lists up to 10 checks. All must pass, on each of the stage's clusters, for the whole of
	// minReadySeconds.
	HealthChecks []HealthCheck `json:"healthChecks,omitempty"`
	// toleranceSeconds is how long one check may fail on one cluster, added up over all steps, before the revision fails.
	// The default is 15. After each lapse, minReadySeconds starts again.
	ToleranceSeconds *int32 `json:"toleranceSeconds,omitempty"`
	// noDataDeadlineSeconds is how long one check may have no data on one cluster, added up over all steps, before the
	// revision fails. The default is 600. With 0, the stage waits without a limit.
	NoDataDeadlineSeconds *int32 `json:"noDataDeadlineSeconds,omitempty"`
}

// EmbeddedEntry is an entry inside an Application.
type EmbeddedEntry struct {
	// kind is the kind of the entry, such as ServiceDefaults. It is required.
	Kind string `json:"kind,omitempty"`
	// name is the entry's name in Consul. It is required, except for a kind with a fixed name, such as Mesh, and for a
	// ServiceIntentions or a Registration, which take their names from entry.
	Name string `json:"name,omitempty"`
	// entry holds the fields that an object of that kind has under spec.entry. It is required.
	// +kubebuilder:pruning:PreserveUnknownFields
	Entry *runtime.RawExtension `json:"entry,omitempty"`
	// adopt says whether to take over an entry that Consul already holds: Never, IfEqual (only if the entry would not
	// change) or Overwrite. The default is Never.
	Adopt AdoptPolicy `json:"adopt,omitempty"`
	// deletionPolicy says what happens to the entry when the Application drops it or is deleted. Delete removes it from
	// Consul, and Orphan leaves it there. The default is Delete.
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// aclRole names the ACL role of a TerminatingGateway, as spec.aclRole does on an object of that kind.
	ACLRole string `json:"aclRole,omitempty"`
}

// ApplicationStatus reports a rollout.
type ApplicationStatus struct {
	Observation `json:",inline"`
	// progress counts the stages that have passed, such as "1/3".
	Progress string `json:"progress,omitempty"`
	// syncPolicies has a row for each stage, in order.
	SyncPolicies []PolicyStatus `json:"syncPolicies,omitempty"`
	// deletedObjects records, by kind/name, the entries of each object that someone deleted while the Application still
	// declared it. A row lasts until the object is made again or its entries are removed.
	DeletedObjects map[string]DeletedObject `json:"deletedObjects,omitempty"`
	// clusters has a row for each cluster of each stage.
	// +listType=atomic
	Clusters []StageCluster `json:"clusters,omitempty"`
	// history lists up to 10 revisions, oldest first. It always includes the last one that completed.
	// +listType=atomic
	History []ApplicationRevision `json:"history,omitempty"`
	// failure describes a revision that failed or was aborted. It is set until the spec changes or someone retries.
	Failure *RolloutFailure `json:"failure,omitempty"`
	// deletedBy is the user who deleted the Application, if admission saw the deletion.
	DeletedBy string `json:"deletedBy,omitempty"`
}

// DeletedObject is what one of an Application's objects left in Consul.
type DeletedObject struct {
	// policy names the stage that the object belonged to.
	Policy string `json:"policy,omitempty"`
	// adopt is the value that the object had in spec.adopt: Never, IfEqual or Overwrite.
	Adopt AdoptPolicy `json:"adopt,omitempty"`
	// deletionPolicy is the value that the object had in spec.deletionPolicy: Delete or Orphan.
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// record lists the entries that the object left in Consul.
	// +listType=atomic
	Record []RecordedEntry `json:"record,omitempty"`
}

// PolicyStatus reports one stage.
type PolicyStatus struct {
	// name is the name of the stage.
	Name string `json:"name"`
	// revision is a digest of the stage's entries and destination, as this row describes them.
	Revision string `json:"revision,omitempty"`
	// reason is Synced once the stage has passed. Until then it says what the stage waits for.
	Reason Reason `json:"reason,omitempty"`
	// message explains the reason in a sentence.
	Message string `json:"message,omitempty"`
	// readySince is when the stage last became ready on all its clusters with this revision.
	ReadySince *metav1.MicroTime `json:"readySince,omitempty"`
	// step is a digest of the revisions of this stage and of all earlier ones. When it changes, the stage is rolled out
	// again. It is not one of the trafficSteps.
	Step string `json:"step,omitempty"`
	// phase is how far the stage has come: Pending, Writing, Written or Passed. It goes back only when the stage is rolled
	// out again.
	Phase Phase `json:"phase,omitempty"`
	// number is the number, in history, of the revision that the stage was last given.
	Number int32 `json:"number,omitempty"`
	// passesAt is when minReadySeconds ends, if the stage stays ready and healthy.
	PassesAt *metav1.Time `json:"passesAt,omitempty"`
	// traffic describes the move of the weights while the stage goes through its trafficSteps.
	Traffic *TrafficMove `json:"traffic,omitempty"`
	// waivedChecks names the health checks that do not count, because the revision takes traffic away from what they
	// check.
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

package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// ConfigEntry is an object of any kind that declares one entry in Consul: a config entry, an ACL object, a
// registration or a peering.
// +kubebuilder:object:generate=false
type ConfigEntry interface {
	metav1.Object
	runtime.Object
	// KindName returns the Kubernetes kind, which TypeMeta does not always hold.
	KindName() string
	// GetBody returns spec.entry, or nil where it is absent.
	GetBody() Body
	// SetBody sets spec.entry. It panics on the body of another kind.
	SetBody(Body)
	GetOptions() *EntryOptions
	GetStatus() *EntryStatus
	GetUnknown() UnknownFields
}

// ConfigEntryList is a list of one kind of ConfigEntry.
// +kubebuilder:object:generate=false
type ConfigEntryList interface {
	metav1.ListInterface
	runtime.Object
	Entries() []ConfigEntry
}

// Body is a pointer to the spec.entry of some kind, such as *ServiceDefaultsEntry.
// +kubebuilder:object:generate=false
type Body interface {
	// KindName returns the Kubernetes kind that holds this body.
	KindName() string
	DeepCopyBody() Body
}

// AdoptPolicy says when to take over an entry that already exists in Consul.
// +kubebuilder:validation:Enum=Never;IfEqual;Overwrite
type AdoptPolicy string

// The adoption policies.
const (
	AdoptNever     AdoptPolicy = "Never"
	AdoptIfEqual   AdoptPolicy = "IfEqual"
	AdoptOverwrite AdoptPolicy = "Overwrite"
)

// DeletionPolicy says what happens to an entry in Consul once it is no longer declared.
// +kubebuilder:validation:Enum=Delete;Orphan
type DeletionPolicy string

// The deletion policies.
const (
	DeletionDelete DeletionPolicy = "Delete"
	DeletionOrphan DeletionPolicy = "Orphan"
)

// EntryOptions say where an entry goes and how it is managed there.
type EntryOptions struct {
	// name is the entry's name in Consul. The default is metadata.name, so set it for a name that Kubernetes forbids.
	// Leave it out of a ServiceIntentions or a Registration, which take their names from entry.
	Name string `json:"name,omitempty"`
	// target selects the clusters that get the entry. The default is the ConsulCluster named "default".
	Target *Target `json:"target,omitempty"`
	// adopt says whether to take over an entry that Consul already holds: Never, IfEqual (only if the entry would not
	// change) or Overwrite. The default is Never. Only an admin may adopt, but a listed service owner may use IfEqual. An
	// entry of another Lictor installation is never adopted.
	// +kubebuilder:default=Never
	Adopt AdoptPolicy `json:"adopt,omitempty"`
	// deletionPolicy says what happens to the entry when this object is deleted, renames the entry or stops targeting a
	// cluster. Delete removes it from Consul, and Orphan leaves it there. The default is Delete. A contribution cannot use
	// Orphan.
	// +kubebuilder:default=Delete
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// suspend stops Lictor from writing, repairing or removing this object's entry. The default is false.
	// +kubebuilder:default=false
	Suspend bool `json:"suspend,omitempty"`
}

// Target is one Consul cluster or part of a fleet.
type Target struct {
	// cluster names the one ConsulCluster that gets the entry. It cannot be set together with fleet.
	Cluster string `json:"cluster,omitempty"`
	// fleet names a fleet, each of whose members gets the entry.
	Fleet string `json:"fleet,omitempty"`
	// clusterSelector narrows the fleet to the ConsulClusters that have matching labels. It needs fleet.
	ClusterSelector *metav1.LabelSelector `json:"clusterSelector,omitempty"`
}

// Observation is the part of status that every kind has.
type Observation struct {
	// observedGeneration is the metadata.generation that this status describes. It is -1 until Lictor has seen the object.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// conditions holds the condition Ready. While that is false, it also holds Stalled if someone has to act, and
	// otherwise Reconciling. An object that declares an entry repeats Ready as Synced.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// EntryStatus reports how far Consul agrees with the object.
type EntryStatus struct {
	Observation `json:",inline"`
	// target shows where the spec sends the entry: a ConsulCluster's name, or a fleet and its selector, such as
	// fleet/prod/ring=canary.
	Target string `json:"target,omitempty"`
	// lastSyncedTime is when the entry last became equal to the spec on every cluster.
	LastSyncedTime *metav1.Time `json:"lastSyncedTime,omitempty"`
	// clusters has a row for each cluster that the object targets, or from which its entry has yet to be removed.
	// +listType=atomic
	Clusters []ClusterSync `json:"clusters,omitempty"`
	// record lists the entries that this object is about to write or has yet to remove, and the items that it contributes.
	// Lictor removes only what is listed here or in clusters[].owns.
	// +listType=atomic
	Record []RecordedEntry `json:"record,omitempty"`
	// contributions lists, on a shared object, up to 50 contributions that are in force and then up to 50 that wait.
	// +listType=atomic
	Contributions []ContributionStatus `json:"contributions,omitempty"`
	// moreContributions is true if there are more contributions than the status lists.
	MoreContributions bool `json:"moreContributions,omitempty"`
	// unclaimedSources lists, for each cluster, the sources or services that a restored shared object found in its entry
	// and that no object declares yet. They stay in Consul, so that their contributions can be restored too.
	UnclaimedSources map[string][]string `json:"unclaimedSources,omitempty"`
	// observedUID is the metadata.uid of the shared object that this status describes. If the two differ, the object was
	// restored from a backup together with its status.
	ObservedUID types.UID `json:"observedUID,omitempty"`
	// deletedBy is the user who deleted the object, if admission saw the deletion.
	DeletedBy string `json:"deletedBy,omitempty"`
}

// ClusterSync is the state of one entry on one Consul cluster.
type ClusterSync struct {
	// name is the name of the ConsulCluster.
	// +required
	Name string `json:"name"`
	// ready is true when this cluster holds the entry as declared.
	Ready bool `json:"ready"`
	// reason says in one word why the entry is ready on this cluster or is not. It has the values of the Ready condition's
	// reason.
	Reason Reason `json:"reason,omitempty"`
	// message explains the reason in a sentence.
	Message string `json:"message,omitempty"`
	// peeringState is the state that Consul reports for the peering of a PeeringAcceptor or PeeringDialer, such as PENDING
	// or ACTIVE.
	PeeringState string `json:"peeringState,omitempty"`
	// token describes the current token of an ACLToken on this cluster.
	Token *TokenStatus `json:"token,omitempty"`
	// formerInstallation is the owner id of another Lictor installation that wrote the entry for an object of this
	// namespace and name.
	FormerInstallation string `json:"formerInstallation,omitempty"`
	// owns identifies the entry that this object owns on the cluster. With it, Lictor can repair an entry whose owner mark
	// was edited away.
	Owns OwnedEntry `json:"owns,omitzero"`
	// selectedBy is the fleet and selector that last selected the cluster. Lictor uses it to tell an edit of the target
	// from an edit of the cluster's labels.
	SelectedBy string `json:"selectedBy,omitempty"`
}

// OwnedEntry locates an entry in Consul.
type OwnedEntry struct {
	// name is the entry's name in Consul, in lower case.
	Name string `json:"name,omitempty"`
	// namespace is the entry's Consul namespace. It is empty for the default one.
	Namespace string `json:"namespace,omitempty"`
	// store is the status.store that the cluster had when the entry was recorded. If the cluster now leads to another
	// store, the object owns only an entry there that has its owner mark.
	Store string `json:"store,omitempty"`
	// linked is when Lictor gave the entry its first reference to another service, or created the export.
	Linked metav1.Time `json:"linked,omitzero"`
	// created is true if the object was allowed to adopt the entry, but found none and created it. A rollback removes an
	// entry with adopt only in that case.
	Created bool `json:"created,omitempty"`
	// aclRole names the ACL role to which Lictor may have attached a terminating gateway's ACL policy.
	ACLRole string `json:"aclRole,omitempty"`
	// tokens lists the tokens that Consul has issued for an ACLToken, oldest first. The last is the current one, unless it
	// is marked as replaced.
	// +listType=atomic
	Tokens []IssuedToken `json:"tokens,omitempty"`
	// ruleID is the ID of a binding rule in Consul, where binding rules have no names.
	RuleID string `json:"ruleID,omitempty"`
	// secrets names the Secrets in which Lictor may have put a token for this entry.
	// +listType=atomic
	Secrets []string `json:"secrets,omitempty"`
	// builtIn is true if the entry is Consul's anonymous token, and not an ordinary token that an earlier release of
	// Lictor issued under that name.
	BuiltIn bool `json:"builtIn,omitempty"`
	// meta holds the keys that other programs have put in the entry's Meta. Lictor writes them again if Consul loses the
	// entry.
	Meta map[string]string `json:"meta,omitempty"`
}

// RecordedEntry is an entry that an object is responsible for. If it has no store, it may not have been written yet.
type RecordedEntry struct {
	// cluster names the ConsulCluster that has the entry, or is about to get it.
	Cluster    string `json:"cluster,omitempty"`
	OwnedEntry `json:",inline"`
	// from lists the objects that handed the entry over to this one, as namespace/name. The entry may still have the owner
	// mark of one of them.
	// +listType=atomic
	From []string `json:"from,omitempty"`
	// sources lists the sources or services that the object contributes to the entry. It is set only for a contribution.
	// +listType=atomic
	Sources []string `json:"sources,omitempty"`
}

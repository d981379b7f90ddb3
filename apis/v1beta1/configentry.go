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
	// name is the entry's name in Consul, by default metadata.name. Use it for names that Kubernetes forbids.
	// Intentions take theirs from entry.destination.name instead.
	Name string `json:"name,omitempty"`
	// target selects the Consul clusters to write to, by default the ConsulCluster named "default".
	Target *Target `json:"target,omitempty"`
	// adopt says when to take over an entry that Consul already holds: Never, IfEqual (only if nothing would
	// change) or Overwrite. It takes an admin, or for IfEqual the service's listed owner. An entry of another Lictor installation is never taken.
	// +kubebuilder:default=Never
	Adopt AdoptPolicy `json:"adopt,omitempty"`
	// deletionPolicy says whether the entry is removed from Consul (Delete) or left there (Orphan) when this
	// object is deleted, renames the entry or stops targeting a cluster. A contribution cannot be orphaned.
	// +kubebuilder:default=Delete
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// suspend stops every write and delete for this object, drift repair included.
	// +kubebuilder:default=false
	Suspend bool `json:"suspend,omitempty"`
}

// Target is one Consul cluster or part of a fleet.
type Target struct {
	// cluster names a ConsulCluster. It excludes fleet.
	Cluster string `json:"cluster,omitempty"`
	// fleet names a fleet, whose members all get the entry.
	Fleet string `json:"fleet,omitempty"`
	// clusterSelector narrows fleet to the members with matching labels.
	ClusterSelector *metav1.LabelSelector `json:"clusterSelector,omitempty"`
}

// Observation is the part of status that every kind has.
type Observation struct {
	// observedGeneration is the metadata.generation that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// conditions holds Ready, which a config entry repeats as Synced. While that is false it also holds Stalled, if
	// someone has to act, or else Reconciling.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// EntryStatus reports how far Consul agrees with the object.
type EntryStatus struct {
	Observation `json:",inline"`
	// target says where the spec sends the entry: a ConsulCluster's name, or like fleet/prod/ring=canary.
	Target string `json:"target,omitempty"`
	// lastSyncedTime is when the entry last became equal to the spec on every cluster.
	LastSyncedTime *metav1.Time `json:"lastSyncedTime,omitempty"`
	// clusters has a row for each cluster that is targeted or has yet to be cleaned.
	// +listType=atomic
	Clusters []ClusterSync `json:"clusters,omitempty"`
	// record lists what else this object answers for in Consul, beside each cluster's owns: an entry that it is
	// about to write or has yet to remove, and the sources that it contributes. Lictor removes only what is in either.
	// +listType=atomic
	Record []RecordedEntry `json:"record,omitempty"`
	// contributions lists the objects that contribute to this one's entry, and then those that ask to: of each at
	// most 50, taken from every namespace in turn.
	// +listType=atomic
	Contributions []ContributionStatus `json:"contributions,omitempty"`
	// moreContributions is true if that list leaves some out.
	MoreContributions bool `json:"moreContributions,omitempty"`
	// unclaimedSources lists, by cluster, the sources or services that a restored owner found in its entry and that no
	// object declares yet. They stay in Consul for their contributors.
	UnclaimedSources map[string][]string `json:"unclaimedSources,omitempty"`
	// observedUID is the metadata.uid that this status describes, on an object with shareWith. It tells that the
	// object was restored, where the status was restored too.
	ObservedUID types.UID `json:"observedUID,omitempty"`
	// deletedBy is the user who deleted the object, if admission saw that.
	DeletedBy string `json:"deletedBy,omitempty"`
}

// ClusterSync is the state of one entry on one Consul cluster.
type ClusterSync struct {
	// name is the ConsulCluster's.
	// +required
	Name string `json:"name"`
	// ready is true when this cluster holds the entry as declared.
	Ready bool `json:"ready"`
	// reason is one of the Ready condition's reasons.
	Reason Reason `json:"reason,omitempty"`
	// message explains the reason.
	Message string `json:"message,omitempty"`
	// peeringState is Consul's, such as PENDING or ACTIVE, for a PeeringAcceptor or PeeringDialer.
	PeeringState string `json:"peeringState,omitempty"`
	// token describes the token that an ACLToken's Secret is to hold.
	Token *TokenStatus `json:"token,omitempty"`
	// formerInstallation is the owner id of another installation that wrote the entry for an object of this namespace and name.
	FormerInstallation string `json:"formerInstallation,omitempty"`
	// owns is the entry that this object owns there. It lets Lictor restore one whose owner mark was edited away.
	Owns OwnedEntry `json:"owns,omitzero"`
	// selectedBy is the fleet and selector that last selected the cluster. It tells an edit of the target from
	// one of the cluster's labels.
	SelectedBy string `json:"selectedBy,omitempty"`
}

// OwnedEntry locates an entry in Consul.
type OwnedEntry struct {
	// name is the entry's, in lower case.
	Name string `json:"name,omitempty"`
	// namespace is its Consul namespace, unless that is the default one.
	Namespace string `json:"namespace,omitempty"`
	// store is the cluster's status.store at the time. In another store the object owns only what it has marked.
	Store string `json:"store,omitempty"`
	// linked is when Lictor gave the entry its first link to another service, or created the export.
	Linked metav1.Time `json:"linked,omitzero"`
	// created is set where the object was free to adopt the entry, and found none. Only then may a rollback remove it.
	Created bool `json:"created,omitempty"`
	// aclRole is set while a terminating gateway may have an ACL policy, and names the role that was to get it.
	ACLRole string `json:"aclRole,omitempty"`
	// tokens lists an ACLToken's tokens, oldest first. The last is the current one, unless it has been replaced.
	// +listType=atomic
	Tokens []IssuedToken `json:"tokens,omitempty"`
	// ruleID is Consul's ID of a binding rule, which has no name there.
	RuleID string `json:"ruleID,omitempty"`
	// secrets names the Secrets that may hold a credential of the entry.
	// +listType=atomic
	Secrets []string `json:"secrets,omitempty"`
	// builtIn is set for Consul's anonymous token, and not for a token that an earlier release issued under that name.
	BuiltIn bool `json:"builtIn,omitempty"`
	// meta holds the keys that others have put in the entry's Meta. They are written again if Consul loses the entry.
	Meta map[string]string `json:"meta,omitempty"`
}

// RecordedEntry is an entry that an object answers for. Without a store, the object may not have written it yet.
type RecordedEntry struct {
	// cluster names the ConsulCluster.
	Cluster    string `json:"cluster,omitempty"`
	OwnedEntry `json:",inline"`
	// from lists the objects that handed the entry over, as namespace/name. It may still have the mark of one.
	// +listType=atomic
	From []string `json:"from,omitempty"`
	// sources is set where the object only contributes these sources or services to the entry.
	// +listType=atomic
	Sources []string `json:"sources,omitempty"`
}

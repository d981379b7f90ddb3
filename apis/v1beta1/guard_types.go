package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RemovalGuard limits how many entries leave a cluster at once without an approval.
type RemovalGuard struct {
	// maxEntries is how many entries may be removed at once without an approval. If it is unset, that is 10, but a
	// relabelled cluster loses no entry of a service with instances.
	MaxEntries *int32 `json:"maxEntries,omitempty"`
	// maxPercent is the percentage of Lictor's entries on the cluster that may be removed at once, even for services that
	// have instances. If it is unset, the limit on all removals is 50 percent, and only maxEntries limits those for
	// services with instances. With 100, no removal is held for the number of entries.
	MaxPercent *int32 `json:"maxPercent,omitempty"`
	// deletedObjects says whether the entries of deleted objects, Applications and namespaces count towards the limits. If
	// it is unset, only those of services with instances count. With true all count, together with those of the last five
	// minutes, and with false none do.
	DeletedObjects *bool `json:"deletedObjects,omitempty"`
}

// HoldReason says why something waits for an approval.
type HoldReason string

// The reasons of a hold.
const (
	HoldRunningServices HoldReason = "RunningServices"
	HoldMostEntries     HoldReason = "MostEntries"
	HoldEmptiedCluster  HoldReason = "EmptiedCluster"
	HoldNoClusterLeft   HoldReason = "NoClusterLeft"
	HoldStillRunning    HoldReason = "StillRunning"
	HoldUnknownService  HoldReason = "UnknownService"
	HoldDeclaredTokens  HoldReason = "DeclaredTokens"
	HoldLostRights      HoldReason = "LostRights"
	HoldContributions   HoldReason = "Contributions"
	HoldOtherConsul     HoldReason = "OtherConsul"
)

// HeldRemoval is what waits for an approval on a cluster.
type HeldRemoval struct {
	// id identifies exactly this set of entries, and changes when the set does. To approve it, run "lictor approve", or
	// put the id in the ConsulCluster's annotation lictor.dev/approve-removal.
	ID string `json:"id"`
	// count is how many entries would be removed, or be left behind in another Consul.
	Count int32 `json:"count"`
	// earlier is how many entries of deleted objects were removed just before the hold, and count towards its limits.
	Earlier int32 `json:"earlier,omitempty"`
	// total is how many entries Lictor had on the cluster when the hold began.
	Total int32 `json:"total"`
	// cause says which change would remove the entries.
	Cause string `json:"cause,omitempty"`
	// reasons lists why the removals are held: RunningServices, MostEntries, EmptiedCluster, NoClusterLeft,
	// StillRunning, UnknownService, DeclaredTokens, LostRights, Contributions or OtherConsul.
	// +listType=atomic
	Reasons []HoldReason `json:"reasons,omitempty"`
	// running is the highest number of removals for services with instances that this hold has counted. Lictor keeps it so
	// that the rest stay held when some of them end.
	Running int32 `json:"running,omitempty"`
	// namespaces lists the namespaces whose removals for services with instances are held.
	// +listType=atomic
	Namespaces []string `json:"namespaces,omitempty"`
	// entries names the first few of the entries that are held.
	// +listType=atomic
	Entries []string `json:"entries,omitempty"`
	// since is when the hold began.
	Since metav1.MicroTime `json:"since,omitzero"`
	// approved is true once the hold has been approved.
	Approved bool `json:"approved,omitempty"`
}

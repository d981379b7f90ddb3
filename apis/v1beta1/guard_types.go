package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RemovalGuard limits how many entries leave a cluster at once. With no field set, it holds more than 10 removals for
// services that have instances. With any set, it also holds all removals that exceed both maxEntries and maxPercent,
// whatever runs.
type RemovalGuard struct {
	// maxEntries is how many entries may go at once, by default 10.
	MaxEntries *int32 `json:"maxEntries,omitempty"`
	// maxPercent is the share of Lictor's entries on the cluster that may go at once. By default that is 50 for the
	// count of all removals, and none for those of running services. 100 turns the guard off.
	MaxPercent *int32 `json:"maxPercent,omitempty"`
	// deletedObjects says whether the entries of deleted objects, Applications and namespaces count. By default only
	// those of running services do. With true all do, together with those that went so in the five minutes before.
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
	HoldUnknownService  HoldReason = "UnknownService"
	HoldDeclaredTokens  HoldReason = "DeclaredTokens"
	HoldLostRights      HoldReason = "LostRights"
	HoldContributions   HoldReason = "Contributions"
	HoldOtherConsul     HoldReason = "OtherConsul"
)

// HeldRemoval is what waits for an approval on a cluster.
type HeldRemoval struct {
	// id stands for exactly this set. To carry it out, put it in the annotation lictor.dev/approve-removal.
	ID string `json:"id"`
	// count is how many entries would go, or be left behind in another Consul.
	Count int32 `json:"count"`
	// earlier is how many deleted objects' entries had gone just before, and count with them.
	Earlier int32 `json:"earlier,omitempty"`
	// total is how many entries Lictor had on the cluster when the hold began.
	Total int32 `json:"total"`
	// cause says why they would go.
	Cause string `json:"cause,omitempty"`
	// reasons say why they wait: RunningServices, MostEntries, EmptiedCluster, NoClusterLeft, UnknownService,
	// DeclaredTokens, LostRights, Contributions or OtherConsul.
	// +listType=atomic
	Reasons []HoldReason `json:"reasons,omitempty"`
	// running is the most removals for running services that the hold has counted. The rest stay held as others end.
	Running int32 `json:"running,omitempty"`
	// namespaces are those whose removals for running services are held.
	// +listType=atomic
	Namespaces []string `json:"namespaces,omitempty"`
	// entries names the first few.
	// +listType=atomic
	Entries []string `json:"entries,omitempty"`
	// since is when the hold began.
	Since metav1.MicroTime `json:"since,omitzero"`
	// approved is set once the annotation has the id.
	Approved bool `json:"approved,omitempty"`
}

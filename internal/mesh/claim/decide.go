package claim

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// ErrUnknownNamespace means that a decision needs the labels of a namespace that the caller has yet to see.
var ErrUnknownNamespace = errors.New("a namespace is not known yet")

// Decision is what one object wants. Its Record is the one that is to be stored.
type Decision struct {
	Input
	// Halt, unless zero, is why the object writes nothing anywhere.
	Halt plan.Outcome
	// Clusters has an element for every ConsulCluster, whether or not the object selects it.
	Clusters []*OnCluster
	// Releases are the items that have left the record while their entries stay in Consul.
	Releases []Removal
	// Ended holds the items that have left the record since their entries were deleted. Absorb adds to it.
	Ended record.Record
	// AwaitsGuard is set if a guard has yet to count one of the removals. It counts by the stored record.
	AwaitsGuard bool
	// Moved holds the items that go to the object's Application.
	Moved record.Record

	// Absorb fills in the rest. InForce holds the contributors that some cluster holds something for, and Again is set
	// if deciding again may find more to do.
	Rows    []Row
	InForce sets.Set[entry.Owner]
	Again   bool
}

// OnCluster is the part of a decision that is about one cluster.
type OnCluster struct {
	Cluster *v1beta1.ConsulCluster
	Claim   *plan.Claim
	// Selected is set if the object's target includes the cluster.
	Selected bool
	// Outcome is Synced, unless it is known without asking Consul that the entry is not written.
	Outcome plan.Outcome
	// Denied lists what the object's namespace or user has no right to there.
	Denied field.ErrorList
	// AwaitsCluster is set where the claim is empty only until the cluster can be written to.
	AwaitsCluster bool
	// Kept explains each entry that stays although the object no longer declares it.
	Kept []Kept
	// Removals are the reasons for the claim's leftovers.
	Removals []Removal

	// sameRival is a rival that has the entry, and declares the same.
	sameRival *entry.Ref
}

// Empty reports whether the claim asks nothing of the cluster, so that it need not be submitted.
func (on *OnCluster) Empty() bool {
	claim := on.Claim
	return claim.Entry == nil && len(claim.Leftovers)+len(claim.Revocations)+len(claim.Expiries) == 0 && !on.AwaitsCluster
}

// Decide says what an object wants on each cluster, what it takes back, and why it holds.
func Decide(in Input) (*Decision, error) {
	d := &Decision{Input: in, InForce: sets.New[entry.Owner]()}
	if d.lacksNamespace(&d.Facts) {
		return nil, ErrUnknownNamespace
	}
	d.Record = d.OnRenamedClusters()
	d.Halt = d.whyHalted()
	author := d.author()
	for _, cluster := range d.World.Clusters {
		on := &OnCluster{
			Cluster:  cluster,
			Claim:    d.emptyClaim(cluster, author),
			Selected: placement.Selects(d.Object.GetOptions().Target, cluster),
			Outcome:  plan.Synced,
		}
		d.Clusters = append(d.Clusters, on)
		result, earlier := d.Env.Result(cluster, d.ref())
		d.UpdateRecord(cluster, earlier, result)
	}
	// The entries on a ConsulCluster that has been deleted stay where they are.
	d.Record = slices.DeleteFunc(slices.Clone(d.Record), func(item record.Item) bool {
		return d.World.Cluster(item.Cluster) == nil && removal.Decide(&d.Facts, item).Action == removal.Release
	})

	for _, on := range d.Clusters {
		if on.Selected && (!d.Deleting() || d.stillServes(on)) {
			if err := d.claimEntry(on); err != nil {
				return nil, err
			}
		}
		d.takeBack(on)
		on.Claim.Revocations = d.revocations(on.Cluster)
		on.Claim.Expiries = d.expiries(on)
	}
	return d, nil
}

// lacksNamespace reports whether a decision about an object has to wait for the labels of its namespace. One that has gone
// has none, and so grants no rights.
func (d *Decision) lacksNamespace(of *removal.Facts) bool {
	return of.Namespace.UID == "" && of.Object.GetDeletionTimestamp() == nil && !d.Env.NamespaceGone(of.Object.GetNamespace())
}

// On returns the part of the decision that is about a cluster, or nil.
func (d *Decision) On(cluster string) *OnCluster {
	for _, on := range d.Clusters {
		if on.Cluster.Name == cluster {
			return on
		}
	}
	return nil
}

// Deleting reports whether the object is being deleted.
func (d *Decision) Deleting() bool { return d.Object.GetDeletionTimestamp() != nil }

func (d *Decision) ref() entry.Ref { return entry.RefOf(d.Object) }

func (d *Decision) contributes() bool { return entry.ContributesTo(d.Object) != nil }

// OwnerOf returns the owner mark of an object.
func (d *Decision) OwnerOf(object v1beta1.ConfigEntry) entry.Owner {
	return entry.Owner{Installation: d.Installation, Namespace: object.GetNamespace(), Name: object.GetName()}
}

func (d *Decision) whyHalted() plan.Outcome {
	_, missing := d.World.Resolve(d.Object.GetOptions().Target)
	suspended := d.Suspension()
	switch {
	case d.Deleting() && suspended != "":
		return plan.Because(v1beta1.ReasonSuspended, "%s. To finish the deletion, end that, or set spec.deletionPolicy to Orphan", suspended)
	case d.Deleting():
	case rollout.ParentOf(d.Object) != "" && d.Application == nil:
		// The garbage collector is about to delete the object, and nothing would remove what it wrote.
		return plan.Because(v1beta1.ReasonWaitingForDependency, "its Application %s has gone", rollout.ParentOf(d.Object))
	case suspended != "":
		return plan.Outcome{Reason: v1beta1.ReasonSuspended, Message: suspended}
	case d.Checked.Invalid != "":
		return plan.Outcome{Reason: v1beta1.ReasonRejected, Message: d.Checked.Invalid}
	case missing != "":
		return plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: missing}
	}
	return plan.Outcome{}
}

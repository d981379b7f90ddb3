// Package removal decides whether an entry leaves Consul. Nothing else does.
//
// An entry goes only if an object's record has it, someone took it back on purpose and had the right to, what
// replaces it is in Consul, and the cluster's guard agrees. In every other case it stays.
package removal

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// Action is what becomes of a recorded entry.
type Action int

// These are the actions. Only DeleteIfBlocking and Delete can take an entry out of Consul.
const (
	// Keep leaves the entry in Consul and in the record.
	Keep Action = iota
	// Release leaves it in Consul, and drops it from the record.
	Release
	// MoveToApplication is Release once the object's Application has a copy of the record.
	MoveToApplication
	// Transfer is Keep, until Consul shows that the entry is another object's.
	Transfer
	// Unmark leaves it in Consul without an owner.
	Unmark
	// DeleteIfBlocking is Keep, unless the entry blocks a write of the same Application.
	DeleteIfBlocking
	// Delete removes it once nothing depends on it.
	Delete
)

// Decision is about one item of a record. The zero value keeps it.
type Decision struct {
	Action Action
	// Cause is set where the entry is on its way out, now or after a wait. The guard counts those.
	Cause Cause
	// Doubt, unless empty, says why only someone's approval would show that the removal is meant.
	Doubt v1beta1.HoldReason
	// Why explains an entry that stays although the object no longer declares it.
	Why plan.Outcome
}

// Removes reports whether the entry may leave Consul.
func (d Decision) Removes() bool { return d.Action == DeleteIfBlocking || d.Action == Delete }

func keep(reason v1beta1.Reason, item record.Item, format string, args ...any) Decision {
	return Decision{Why: plan.Because(reason, "%s stays %s", item.Key, fmt.Sprintf(format, args...))}
}

func release(why string) Decision {
	return Decision{Action: Release, Why: plan.Outcome{Reason: v1beta1.ReasonSynced, Message: why}}
}

// Decide says what becomes of an item in an object's record, if the cluster's guard agrees. See Guarded.
func Decide(f *Facts, item record.Item) Decision {
	cluster := f.World.Cluster(item.Cluster)
	if cluster == nil {
		return release("")
	}
	d := f.decideOn(cluster, item)
	if d.Action == Keep && d.Cause == NotTakenBack && Outlasts(item.Key.Kind, cluster) && !f.deleting() {
		return f.endWithCluster(item)
	}
	return d
}

// Outlasts reports whether an entry of a kind would stay in force with nobody to end it, since its cluster is being
// deleted. Any other kind stays on purpose, but no token may.
func Outlasts(kind *kinds.Kind, cluster *v1beta1.ConsulCluster) bool {
	return kind == kinds.ACLToken && cluster.DeletionTimestamp != nil
}

// endWithCluster decides for a token that is still declared for a cluster which is being deleted.
func (f *Facts) endWithCluster(item record.Item) Decision {
	switch {
	case f.orphans(item):
		return release(f.whyOrphan(item))
	case f.suspended(item):
		return keep(v1beta1.ReasonSuspended, item, "while it is suspended")
	}
	return Decision{Action: Delete, Cause: ClusterDeleted, Doubt: v1beta1.HoldDeclaredTokens}
}

func (f *Facts) decideOn(cluster *v1beta1.ConsulCluster, item record.Item) Decision {
	if why := f.abandoned(); why != "" {
		return release(why)
	}
	cause := f.takenBack(cluster, item)
	if cause == NotTakenBack && f.InSpec(cluster, item) {
		return Decision{}
	}
	if d, stays := f.notTakenBack(cause, item); stays {
		return d
	}
	if d, stays := f.wantedByAnother(cluster, cause, item); stays {
		return d
	}
	if f.orphans(item) {
		return f.orphan(cluster, cause, item)
	}
	return f.remove(cluster, cause, item)
}

// remove decides for an entry that was taken back and that nobody else wants.
func (f *Facts) remove(cluster *v1beta1.ConsulCluster, cause Cause, item record.Item) Decision {
	d := f.whenReplaced(cluster, cause, item)
	d.Cause = cause
	// Removing an entry needs the same rights as writing it. For a relabelled cluster the fleet's limits are ignored,
	// because the cluster may have joined that fleet only after the write.
	denied := f.denied(cluster, item, cause != Relabelled)
	switch {
	case item.BuiltIn && item.Written() && f.renamesAnonymous(cluster, cause, item):
		return keep(v1beta1.ReasonRejected, item, "as it is, since a token of another name cannot replace it: "+
			"name it anonymous again, or delete it to take its rights away")
	case item.Key.Kind == kinds.ACLToken:
		// A token may always be revoked by the object that it was issued to. But nobody has touched that in a relabelling.
		if cause == Relabelled && d.Removes() {
			d.Doubt = cmp.Or(d.Doubt, v1beta1.HoldDeclaredTokens)
		}
	case item.Contributed():
		if len(denied) > 0 && !f.deleting() {
			return keep(v1beta1.ReasonRejected, item, "as it is: %v", denied.ToAggregate())
		}
	case len(denied) > 0 && (!item.Written() || f.adopted(item)):
		return release("")
	case !d.Removes():
	case len(denied) > 0:
		d.Doubt = v1beta1.HoldLostRights
	case f.deleting() && f.servesOthers(cluster, item):
		d.Doubt = v1beta1.HoldContributions
	}
	return d
}

// renamesAnonymous reports whether the anonymous token would lose its rights by a slip. An Application cannot tell a rename
// from one token dropped and another added, so there only a misspelling counts.
func (f *Facts) renamesAnonymous(cluster *v1beta1.ConsulCluster, cause Cause, item record.Item) bool {
	return slices.ContainsFunc(f.NewNames(cluster, cause, item), func(key entry.Key) bool {
		return cause == Renamed || spelling.Nearest(key.Name, []string{entry.AnonymousName}) != ""
	})
}

// denied returns why the object may not remove an item. With byFleet, the limits of the cluster's fleet apply too.
func (f *Facts) denied(cluster *v1beta1.ConsulCluster, item record.Item, byFleet bool) field.ErrorList {
	who := access.Writer{World: f.World, Cluster: cluster, Namespace: f.Namespace, IgnoreFleet: !byFleet}
	return who.MayRemove(item.Key, item.Contributed(), f.Object, placement.StoredPaths)
}

// abandoned says why an object's deletion must not remove its entries, or returns nothing if it may.
func (f *Facts) abandoned() string {
	app := f.Application
	switch {
	case !f.deleting():
	case f.CRDGoing:
		return "a CRD is being deleted"
	case f.Object.GetBody() == nil:
		return "the object has no spec.entry"
	case rollout.ParentOf(f.Object) == "":
	// The object has no Application.
	case app == nil, app.DeletionTimestamp != nil &&
		(!slices.Contains(app.Finalizers, v1beta1.Finalizer) || slices.Contains(app.Finalizers, metav1.FinalizerOrphanDependents)):
		// An Application that is deleted in the ordinary way outlasts its objects, so this one was forced away or orphans them.
		return "its Application went without pruning"
	}
	return ""
}

// notTakenBack covers the cases in which nothing shows that someone wants the entry gone.
func (f *Facts) notTakenBack(cause Cause, item record.Item) (Decision, bool) {
	nowhere := f.nowhere()
	_, missing := f.World.Resolve(f.Object.GetOptions().Target)
	switch {
	case f.suspended(item):
		d := keep(v1beta1.ReasonSuspended, item, "while it is suspended")
		if !f.orphans(item) && nowhere == "" {
			// The guard still counts the removal. Otherwise suspended objects could take a large removal past it one by one.
			d.Cause = cause
		}
		return d, true
	case f.deleting() && (cause == NotTakenBack || f.governed() && f.Desired.Object(f.Object) != nil):
		// Let the object go and keep its record, because its Application cannot create it again until it has gone.
		return Decision{Action: MoveToApplication}, true
	case f.deleting():
		return Decision{}, false
	case cause == NotTakenBack:
		return keep(v1beta1.ReasonWaitingForDependency, item, "while its Application declares it"), true
	case len(rules.Entry(f.Object, placement.StoredPaths).Errors) > 0:
		return keep(v1beta1.ReasonRejected, item, "while the object is invalid"), true
	case missing != "", nowhere != "" && cause != Relabelled:
		return keep(v1beta1.ReasonClusterUnavailable, item, "since %s", cmp.Or(missing, nowhere)), true
	}
	return Decision{}, false
}

// wantedByAnother covers an entry that is to stay in its Consul, under another object or another ConsulCluster.
func (f *Facts) wantedByAnother(cluster *v1beta1.ConsulCluster, cause Cause, item record.Item) (Decision, bool) {
	if successor := f.Successor(cluster, item); successor != nil {
		// Drop the record only if this object is being deleted. Two live objects could each be the other's successor in turn,
		// and both drop it.
		theirs, _ := successor.Record.Find(record.Item{Cluster: item.Cluster, Key: item.Key})
		if f.deleting() && (slices.Contains(theirs.From, f.Name()) || theirs.Current && f.orphans(item)) {
			return release(""), true
		}
		d := keep(v1beta1.ReasonWaitingForDependency, item, "until %s takes it over", successor)
		if !f.InSpec(cluster, item) {
			d.Action = Transfer
		}
		return d, true
	}
	if f.contributedAgain(cluster, item) {
		return release(""), true
	}
	if f.governed() && len(f.Desired.Assigned(cluster, item.Key)) > 0 && (!f.deleting() || !f.orphans(item)) {
		return keep(v1beta1.ReasonWaitingForDependency, item, "until the stage that now declares it takes it over"), true
	}
	if newcomer := f.mistargetedSuccessor(cluster, item); newcomer != nil {
		return keep(v1beta1.ReasonWaitingForDependency, item, "for the new %s, which declares it too, while %s", newcomer,
			f.World.Nowhere(newcomer.Object.GetOptions().Target)), true
	}
	if app := f.awaitedApplication(cluster, cause, item); app != "" {
		return keep(v1beta1.ReasonWaitingForDependency, item, "until Application %s, which declares it too, takes it over", app), true
	}
	for _, duplicate := range f.World.Clusters {
		if duplicate.Name == cluster.Name || duplicate.Status.Store == "" ||
			duplicate.Status.Store != cmp.Or(cluster.Status.Store, item.ConsulID) {
			continue
		}
		there := item
		there.Cluster = duplicate.Name
		if !f.InSpec(duplicate, there) && (!f.governed() || len(f.Desired.Assigned(duplicate, item.Key)) == 0) {
			continue
		}
		if known, found := f.Record.Find(there); found && known.Current {
			return release(""), true
		}
		return keep(v1beta1.ReasonConflict, item, "since ConsulCluster %q leads to the same config entries", duplicate.Name), true
	}
	return Decision{}, false
}

// orphan decides for an entry that was taken back, but is to stay in Consul without its object.
func (f *Facts) orphan(cluster *v1beta1.ConsulCluster, cause Cause, item record.Item) Decision {
	if f.InSpec(cluster, item) {
		// The entry is kept in force until its Application deletes the object.
		return Decision{}
	}
	if cause == Relabelled || cause == Retargeted || f.deleting() {
		return release(f.whyOrphan(item))
	}
	d := f.whenReplaced(cluster, cause, item)
	switch {
	case d.Action != Delete:
		return Decision{Why: d.Why}
	case cause == Renamed:
		return Decision{Action: Unmark}
	}
	return release(f.whyOrphan(item))
}

// whenReplaced deletes an entry that was taken back, once what replaces it is in Consul.
func (f *Facts) whenReplaced(cluster *v1beta1.ConsulCluster, cause Cause, item record.Item) Decision {
	selected, _ := f.World.Resolve(f.Object.GetOptions().Target)
	switch {
	case cause == Pruned && (f.InSpec(cluster, item) || !f.Desired.Due(f.Application, f.World, f.leftover(cluster, item))):
		return f.awaitTurn(cluster, item)
	case f.deleting():
		selected = nil
	case cause == Relabelled:
		if nowhere := f.strayPolicy(cluster, item); nowhere != "" {
			return keep(v1beta1.ReasonClusterUnavailable, item, "for another stage, which declares it too, while %s", nowhere)
		}
		// Nothing replaces the entry, so it can go. But if the target now selects no cluster at all, a label may be mistyped.
		if len(selected) == 0 {
			return Decision{Action: Delete, Doubt: v1beta1.HoldNoClusterLeft}
		}
		return Decision{Action: Delete}
	case cause == Renamed:
		selected = []*v1beta1.ConsulCluster{cluster}
	}
	for _, there := range selected {
		replacement, _ := f.Record.Find(record.Declared(f.Object, there))
		if !replacement.Current && !Outlasts(item.Key.Kind, there) {
			return keep(v1beta1.ReasonWaitingForDependency, item, "until %s is in Consul on cluster %s", replacement.Key, there.Name)
		}
	}
	return Decision{Action: Delete}
}

// awaitTurn keeps an entry that its Application has dropped, until the stage comes that removes it.
func (f *Facts) awaitTurn(cluster *v1beta1.ConsulCluster, item record.Item) Decision {
	if f.deleting() && !rollout.StandsIn(f.Object, f.Application) {
		// The object was deleted by hand, or because its turn has come on another cluster. The Application keeps its record.
		return Decision{Action: MoveToApplication}
	}
	d := keep(v1beta1.ReasonWaitingForDependency, item, "until the rollout is complete")
	if stage := f.Desired.Remover(f.leftover(cluster, item)); stage != nil {
		d = keep(v1beta1.ReasonWaitingForDependency, item, "until stage %s has written its entries", stage.Policy.Name)
	}
	d.Action = DeleteIfBlocking
	return d
}

package removal

import (
	"cmp"
	"maps"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// This file has what other objects have to do with an entry that one takes back.

// Successor returns the object that gets an entry which this one has taken back, or nil. That is one which claims
// the entry from the same namespace, to which this one now contributes, or to which it has moved. Any other has to wait
// until the entry has gone, so that it cannot keep alive what its owner took back.
func (f *Facts) Successor(cluster *v1beta1.ConsulCluster, item record.Item) *Facts {
	if item.Contributed() || f.suspended(item) || f.takenBack(cluster, item) == NotTakenBack {
		return nil
	}
	for _, peer := range f.Peers(item.Key) {
		to := entry.ContributesTo(f.Object)
		trusted := peer.Object.GetNamespace() == f.Object.GetNamespace() || to != nil && peer.Name() == to.Namespace+"/"+to.Name ||
			f.movesTo(peer, cluster, item)
		// An orphan is meant to stay as it is. So only an equal claim, or another object of its Application, gets it without
		// adopting it.
		fits := !f.orphans(item) || rollout.Siblings(f.Object, peer.Object) || DeclareSame(f.Object, peer.Object, cluster)
		if trusted && fits && !peer.deleting() && peer.Object.GetBody() != nil &&
			access.Claims(f.World, peer.Object, peer.Namespace, cluster, item.Key) && peer.takenBack(cluster, item) == NotTakenBack {
			return peer
		}
	}
	return nil
}

// movesTo reports whether a deleted object has come back in another namespace, as when Argo CD prunes first. The new one
// must declare the same entry, and have the right to adopt it. What is tied to the old namespace does not move: a Secret, or
// the contributions that name the old object.
func (f *Facts) movesTo(peer *Facts, cluster *v1beta1.ConsulCluster, item record.Item) bool {
	if !f.deleting() || f.orphans(item) || !sameEntry(f.Object, peer.Object, cluster) {
		return false
	}
	_, hasSecret := entry.SecretOf(entry.NameOf(f.Object), f.Object.GetBody())
	adoption := access.WriterOf(f.World, peer.Object, peer.Namespace, cluster).Adoption(peer.Object)
	return !hasSecret && adoption.Forbidden == "" && !f.servesOthers(cluster, item)
}

// mistargetedSuccessor returns a new object that would be the successor of a deleted one if its target led to a
// cluster, or nil. The target may be mistyped.
func (f *Facts) mistargetedSuccessor(cluster *v1beta1.ConsulCluster, item record.Item) *Facts {
	if !f.deleting() || item.Contributed() || f.orphans(item) {
		return nil
	}
	for _, peer := range f.Peers(item.Key) {
		object := peer.Object
		isNew := object.GetNamespace() == f.Object.GetNamespace() && !peer.deleting() && object.GetStatus().LastSyncedTime == nil
		if !isNew || entry.ContributesTo(object) != nil || placement.KeyOf(object, cluster) != item.Key {
			continue
		}
		mistargeted := f.World.Nowhere(object.GetOptions().Target) != ""
		if mistargeted && f.Namespace.DeletionTimestamp == nil && !rollout.Siblings(f.Object, object) {
			return peer
		}
	}
	return nil
}

// Inherit adds to an item what its predecessors transfer to this object: their names, and all that their record has to clean up.
func (f *Facts) Inherit(cluster *v1beta1.ConsulCluster, item record.Item) record.Item {
	for _, peer := range f.Peers(item.Key) {
		if theirs, found := peer.Record.Find(item); found && peer.TransfersTo(cluster, theirs, f) {
			item.From = slices.Compact(slices.Sorted(slices.Values(slices.Concat(item.From, theirs.From, []string{peer.Name()}))))
			item.Unclaimed = theirs.Unclaimed
			item.ACLRole = cmp.Or(item.ACLRole, theirs.ACLRole)
			item.Meta = theirs.Meta
			item.RuleID = cmp.Or(item.RuleID, theirs.RuleID)
			item.Secrets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(item.Secrets, theirs.Secrets))))
			if len(item.Tokens) == 0 {
				item.Tokens = theirs.Tokens
			}
		}
	}
	return item
}

// TransfersTo reports whether to is the item's Successor.
func (f *Facts) TransfersTo(cluster *v1beta1.ConsulCluster, item record.Item, to *Facts) bool {
	successor := f.Successor(cluster, item)
	return successor != nil && placement.Same(successor.Object, to.Object)
}

// DeclareSame reports whether two objects of one namespace declare the same entry, as while one is being renamed.
func DeclareSame(a, b v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) bool {
	return a.GetNamespace() == b.GetNamespace() && sameEntry(a, b, cluster)
}

func sameEntry(a, b v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) bool {
	return a.GetBody() != nil && b.GetBody() != nil &&
		entry.Declared(a, placement.ScopeOf(a, cluster)).Equal(entry.Declared(b, placement.ScopeOf(b, cluster)))
}

// awaitedApplication names an Application that declares a deleted object's entry, if there is one. A new Application makes
// the objects of a later stage only in its turn, so it may not have a successor yet.
func (f *Facts) awaitedApplication(cluster *v1beta1.ConsulCluster, cause Cause, item record.Item) string {
	if cause != Deleted || f.Applications == nil || item.Contributed() || f.orphans(item) || f.Namespace.DeletionTimestamp != nil {
		return ""
	}
	apps := f.Applications()
	for _, name := range slices.Sorted(maps.Keys(apps)) {
		if name != rollout.ParentOf(f.Object) && len(apps[name].Assigned(cluster, item.Key)) > 0 {
			return name
		}
	}
	return ""
}

// adopted reports whether another object has an item's entry now.
func (f *Facts) adopted(item record.Item) bool {
	return slices.ContainsFunc(f.Peers(item.Key), func(peer *Facts) bool {
		theirs, found := peer.Record.Find(item)
		return found && theirs.Current
	})
}

// contributedAgain reports whether a deleted contribution has a copy in its namespace, so that nothing leaves Consul with it.
func (f *Facts) contributedAgain(cluster *v1beta1.ConsulCluster, item record.Item) bool {
	return f.deleting() && item.Contributed() && slices.ContainsFunc(f.Peers(item.Key), func(peer *Facts) bool {
		return peer.InSpec(cluster, item) && peer.Suspension() == "" &&
			entry.OwnerRefOf(peer.Object) == entry.OwnerRefOf(f.Object) && DeclareSame(f.Object, peer.Object, cluster)
	})
}

// servesOthers reports whether the object's entry holds a contribution of another namespace that is still wanted.
func (f *Facts) servesOthers(cluster *v1beta1.ConsulCluster, item record.Item) bool {
	if entry.SharesWith(f.Object) == nil {
		return false
	}
	return slices.ContainsFunc(f.Peers(item.Key), func(peer *Facts) bool {
		theirs, contributes := peer.Record.Contribution(item.Cluster, item.Key)
		if !contributes || peer.Object.GetNamespace() == f.Object.GetNamespace() {
			return false
		}
		_, consents := access.Consent(f.Object, peer.Namespace)
		return consents && peer.takenBack(cluster, theirs) == NotTakenBack
	})
}

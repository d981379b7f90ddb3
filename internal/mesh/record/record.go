// Package record is what an object remembers of its entries in Consul. It has one form in the status, the reconciler and the engine.
package record

import (
	"cmp"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Item is one entry that an object answers for on one cluster.
type Item struct {
	Cluster string
	Key     entry.Key
	// ConsulID is set once the object is known to have written the entry to that Consul. Until then the object may or may
	// not have written it, and only the entry's mark can tell.
	ConsulID string
	// Current is set while Consul holds the entry for the object's present spec, or an earlier one of that name.
	Current bool
	// From lists the predecessors that transferred the entry to this object, as namespace/name.
	From []string
	// Sources is set where the object only contributes these to the entry.
	Sources []string
	// Unclaimed lists the sources that the entry keeps although no object declares them.
	Unclaimed []string
	// SelectedBy is the placement.Selection that last led to the cluster.
	SelectedBy string
	// The rest is as in the API.
	Linked  metav1.Time
	Created bool
	ACLRole string
	Tokens  []v1beta1.IssuedToken
	RuleID  string
	Secrets []string
	BuiltIn bool
	Meta    map[string]string
}

// IDs returns those under which Consul has the entry, for the kinds that have no name there.
func (i Item) IDs() (ids []string) {
	for _, token := range i.Tokens {
		ids = append(ids, token.Accessor)
	}
	if i.RuleID != "" {
		ids = append(ids, i.RuleID)
	}
	return ids
}

// LastToken returns the newest token in the record, or a zero one.
func (i Item) LastToken() v1beta1.IssuedToken {
	if len(i.Tokens) == 0 {
		return v1beta1.IssuedToken{}
	}
	return i.Tokens[len(i.Tokens)-1]
}

// InOverlap reports whether the item is a token that only lasts for its overlap, since one of another name has replaced it.
func (i Item) InOverlap() bool { return !i.LastToken().Replaced.Time.IsZero() }

// IssuedAsAnonymous reports whether the item is an ordinary token that an earlier release gave the name of the built-in one.
func (i Item) IssuedAsAnonymous() bool {
	return i.Key.Anonymous() && !i.BuiltIn && (i.Current || len(i.Tokens) > 0)
}

// Contributed reports whether the item is some sources, rather than a whole entry.
func (i Item) Contributed() bool { return len(i.Sources) > 0 }

// Written reports whether the entry is known to have been in Consul on the object's account.
func (i Item) Written() bool { return i.ConsulID != "" || len(i.From) > 0 }

func (i Item) same(other Item) bool {
	return i.Cluster == other.Cluster && i.Key == other.Key && i.Contributed() == other.Contributed()
}

func (i Item) equal(other Item) bool { return reflect.DeepEqual(i, other) }

// Declared returns the item that an object's spec calls for on a cluster.
func Declared(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) Item {
	item := Item{Cluster: cluster.Name, Key: placement.KeyOf(object, cluster), SelectedBy: placement.Selection(object.GetOptions().Target)}
	if body := object.GetBody(); body != nil && entry.ContributesTo(object) != nil {
		item.Sources = sharing.PartIDs(entry.New(item.Key.Name, placement.ScopeOf(object, cluster), body))
	}
	return item
}

// Record is all that an object answers for. An item is stored with the object before its entry is first
// written, and stays until the entry has been removed or let go.
type Record []Item

// Of reads the record from a status.
func Of(kind *kinds.Kind, status *v1beta1.EntryStatus) Record {
	var items Record
	add := func(recorded v1beta1.RecordedEntry, current bool) {
		item := Item{
			Cluster: recorded.Cluster, Key: entry.NewKey(kind, recorded.Namespace, recorded.Name), ConsulID: recorded.Store,
			Current: current, From: recorded.From, Sources: recorded.Sources, Linked: recorded.Linked, Created: recorded.Created,
			ACLRole: recorded.ACLRole, Tokens: recorded.Tokens, RuleID: recorded.RuleID, Secrets: recorded.Secrets,
			BuiltIn: recorded.BuiltIn, Meta: recorded.Meta,
		}
		if i := slices.IndexFunc(status.Clusters, func(row v1beta1.ClusterSync) bool { return row.Name == item.Cluster }); i >= 0 {
			item.SelectedBy = status.Clusters[i].SelectedBy
		}
		if !item.Contributed() {
			item.Unclaimed = status.UnclaimedSources[item.Cluster]
		}
		items = append(items, item)
	}
	for _, row := range status.Clusters {
		if row.Owns.Name != "" {
			add(v1beta1.RecordedEntry{Cluster: row.Name, OwnedEntry: row.Owns}, true)
		}
	}
	for _, recorded := range status.Record {
		add(recorded, len(recorded.Sources) > 0 && recorded.Store != "")
	}
	return items
}

// Restored returns a record that came back from a backup. It tells where to look, but no longer what is there.
func (r Record) Restored() Record {
	next := slices.Clone(r)
	for i := range next {
		next[i].Current = false
		next[i].ConsulID = ""
	}
	return next
}

// Recorded returns the item as a status has it.
func (i Item) Recorded() v1beta1.RecordedEntry {
	owned := v1beta1.OwnedEntry{
		Name: i.Key.Name, Namespace: i.Key.Namespace, Store: i.ConsulID, Linked: i.Linked, Created: i.Created, ACLRole: i.ACLRole,
		Tokens: i.Tokens, RuleID: i.RuleID, Secrets: i.Secrets, BuiltIn: i.BuiltIn, Meta: i.Meta,
	}
	return v1beta1.RecordedEntry{Cluster: i.Cluster, OwnedEntry: owned, From: i.From, Sources: i.Sources}
}

// WriteTo puts the record in a status, in place of the one that it has. A cluster that has no row gets one.
func (r Record) WriteTo(status *v1beta1.EntryStatus) {
	status.Record = nil
	status.UnclaimedSources = nil
	status.Clusters = slices.Clone(status.Clusters)
	for i := range status.Clusters {
		status.Clusters[i].Owns = v1beta1.OwnedEntry{}
		status.Clusters[i].SelectedBy = ""
	}
	for _, item := range r {
		i := slices.IndexFunc(status.Clusters, func(row v1beta1.ClusterSync) bool { return row.Name == item.Cluster })
		if i < 0 {
			i = len(status.Clusters)
			status.Clusters = append(status.Clusters, v1beta1.ClusterSync{Name: item.Cluster, Reason: v1beta1.ReasonProgressing})
		}
		if len(item.Unclaimed) > 0 {
			if status.UnclaimedSources == nil {
				status.UnclaimedSources = map[string][]string{}
			}
			status.UnclaimedSources[item.Cluster] = item.Unclaimed
		}
		row := &status.Clusters[i]
		row.SelectedBy = cmp.Or(row.SelectedBy, item.SelectedBy)
		if item.Current && !item.Contributed() {
			row.Owns = item.Recorded().OwnedEntry
		} else {
			status.Record = append(status.Record, item.Recorded())
		}
	}
}

// Find returns the record's item for the same entry as like.
func (r Record) Find(like Item) (Item, bool) {
	for i := range r {
		if r[i].Cluster == like.Cluster && r[i].same(like) {
			return r[i], true
		}
	}
	return like, false
}

// Contribution returns the item for the sources in the entry at key.
func (r Record) Contribution(cluster string, key entry.Key) (Item, bool) {
	return r.Find(Item{Cluster: cluster, Key: key, Sources: []string{""}})
}

// On returns the items on one cluster.
func (r Record) On(cluster string) Record {
	var items Record
	for i := range r {
		if r[i].Cluster == cluster {
			items = append(items, r[i])
		}
	}
	return items
}

// With returns the record with item in place of any for the same entry. A cluster has one current entry.
func (r Record) With(item Item) Record {
	before := r.On(item.Cluster)
	after := slices.Clone(before)
	if !slices.ContainsFunc(before, item.same) {
		after = append(after, item)
	}
	for i, other := range after {
		if other.same(item) {
			after[i] = item
		} else {
			after[i].SelectedBy = item.SelectedBy
			after[i].Current = other.Current && (!item.Current || other.Contributed())
		}
	}
	if slices.EqualFunc(before, after, Item.equal) {
		// That is the usual case, and a copy for each cluster would take time that grows with their square.
		return r
	}
	next := slices.Clone(r)
	for i := range next {
		if next[i].Cluster == item.Cluster {
			next[i] = after[0]
			after = after[1:]
		}
	}
	return append(next, after...)
}

// Without returns the record without the item for that entry.
func (r Record) Without(item Item) Record { return slices.DeleteFunc(slices.Clone(r), item.same) }

// Covers reports whether the record has all that it takes to clean up after each item in other.
func (r Record) Covers(other Record) bool {
	return !slices.ContainsFunc(other, func(item Item) bool {
		known, found := r.Find(item)
		return !found || !known.covers(item)
	})
}

// AsFarAs reports whether the record agrees with other on which of that one's entries are written, and which are current.
func (r Record) AsFarAs(other Record) bool {
	return !slices.ContainsFunc(other, func(item Item) bool {
		known, found := r.Find(item)
		return !found || known.Current != item.Current || known.Written() != item.Written()
	})
}

func (i Item) covers(other Item) bool {
	return (len(other.From) == 0 || slices.Equal(i.From, other.From)) &&
		(other.ACLRole == "" || i.ACLRole != "") &&
		(!other.InOverlap() || i.InOverlap()) &&
		hasAll(i.Secrets, other.Secrets) &&
		(len(other.Tokens) == 0 || i.LastToken().Accessor == other.LastToken().Accessor)
}

func hasAll(have, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(have, name) })
}

// WithKept returns the record with the items that an Application keeps for an earlier object of the same name.
func (r Record) WithKept(kind *kinds.Kind, kept v1beta1.DeletedObject) Record {
	for _, item := range Of(kind, &v1beta1.EntryStatus{Record: kept.Record}) {
		if _, found := r.Find(item); !found {
			r = append(slices.Clone(r), item)
		}
	}
	return r
}

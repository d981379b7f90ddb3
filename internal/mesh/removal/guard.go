package removal

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// The defaults of a ConsulCluster's removalGuard.
const (
	DefaultMaxEntries = 10
	DefaultMaxPercent = 50
)

// namesShown is how many entries a hold names.
const namesShown = 5

// Pending is a removal that a guard counts.
type Pending struct {
	// Object is the namespace/name of the object whose record has the entry.
	Object string
	Key    entry.Key
	Cause  Cause
	// Doubtful is as in a Decision.
	Doubtful bool
}

// Counts reports whether a cluster's guard counts removals of that kind and cause. It never counts the revocation of a
// token.
func Counts(cluster *v1beta1.ConsulCluster, kind *kinds.Kind, cause Cause) bool {
	guard := cluster.Spec.RemovalGuard
	return cause != NotTakenBack && kind != kinds.ACLToken && (cause != Deleted || guard != nil && guard.DeletedObjects)
}

// Exceeds reports whether removing count of total entries is too much for a cluster's guard.
func Exceeds(cluster *v1beta1.ConsulCluster, count, total int) bool {
	guard := ptr.Deref(cluster.Spec.RemovalGuard, v1beta1.RemovalGuard{})
	return count > int(ptr.Deref(guard.MaxEntries, DefaultMaxEntries)) && 100*count > total*int(ptr.Deref(guard.MaxPercent, DefaultMaxPercent))
}

// Tally is what is about to leave one cluster.
type Tally struct {
	// Total counts the entries and contributions that Lictor has there, and Pending lists those that are to go.
	Total   int
	Pending []Pending
	// Unwritten lists the removals of entries that are not known to have been written. They wait with the others,
	// but do not count.
	Unwritten []Pending
	// ShutOut names the objects whose namespace has no rights to what they have there.
	ShutOut []string
}

// Add counts what one object has on a cluster.
func (t *Tally) Add(f *Facts, cluster *v1beta1.ConsulCluster) {
	for _, item := range f.Record.On(cluster.Name) {
		list := &t.Unwritten
		if item.Written() {
			list = &t.Pending
			t.Total++
			if f.shutOut(cluster, item) {
				t.ShutOut = append(t.ShutOut, f.String())
			}
		}
		if d := Decide(f, item); Counts(cluster, item.Key.Kind, d.Cause) {
			*list = append(*list, Pending{f.Name(), item.Key, d.Cause, d.Doubtful})
		}
	}
}

func (f *Facts) shutOut(cluster *v1beta1.ConsulCluster, item record.Item) bool {
	return len(f.denied(cluster, item, true)) > 0 ||
		item.Contributed() && len(access.Permit(f.World, f.Object, f.Namespace, cluster, placement.StoredPaths)) > 0
}

// GuardHold returns the hold that a tally calls for, or nil. earlier is how many entries of deleted objects have gone
// lately, and now is when a new hold begins.
//
// A hold in the cluster's status keeps the figures that it began with, so that it does not end merely because time
// passes or entries are added.
func GuardHold(cluster *v1beta1.ConsulCluster, t Tally, earlier int, now time.Time) *v1beta1.HeldRemoval {
	count := len(t.Pending)
	total := t.Total + earlier
	since := metav1.NewMicroTime(now.Truncate(time.Microsecond))
	before := cluster.Status.HeldRemoval
	if before != nil && !before.Approved {
		earlier = int(before.Earlier)
		total = int(before.Total)
		since = before.Since
	}
	if !slices.ContainsFunc(t.Pending, func(p Pending) bool { return p.Cause == Deleted }) {
		earlier = 0
	}
	pending := slices.SortedFunc(slices.Values(t.Pending), func(a, b Pending) int {
		return cmp.Or(a.Key.Compare(b.Key), cmp.Compare(a.Object, b.Object))
	})
	total = max(total, count+earlier)
	switch {
	case before != nil && before.Approved && before.ID == identify(pending, before.Since):
		return before
	case !Exceeds(cluster, count+earlier, total):
		return nil
	}
	hold := &v1beta1.HeldRemoval{
		ID: identify(pending, since), Count: int32(count), Earlier: int32(earlier), Total: int32(total), Cause: describe(pending), Since: since,
	}
	for _, p := range pending[:min(count, namesShown)] {
		hold.Entries = append(hold.Entries, p.Key.String())
	}
	hold.Approved = cluster.Annotations[v1beta1.ApproveRemovalAnnotation] == hold.ID
	return hold
}

// identify returns the ID of a hold. It includes the time, so that an old approval does not match the same mistake
// again.
func identify(pending []Pending, since metav1.MicroTime) string {
	hash := sha256.New()
	fmt.Fprintln(hash, since.UnixMicro())
	for _, p := range pending {
		fmt.Fprintf(hash, "%q %q\n", p.Object, p.Key)
	}
	// The letter keeps YAML from reading it as a number.
	return fmt.Sprintf("r%x", hash.Sum(nil)[:6])
}

func describe(pending []Pending) string {
	counts := map[Cause]int{}
	for _, p := range pending {
		counts[p.Cause]++
	}
	var parts []string
	for cause, count := range counts {
		part := cause.String()
		if len(counts) > 1 {
			part += fmt.Sprintf(" (%d)", count)
		}
		parts = append(parts, part)
	}
	// The text is stored in a status, so its order must not depend on the numbers of the causes.
	slices.Sort(parts)
	return strings.Join(parts, "; ")
}

// Explain returns the outcome that describes a hold in the status of its cluster.
func Explain(cluster string, hold *v1beta1.HeldRemoval) plan.Outcome {
	return plan.Because(v1beta1.ReasonRemovalHeld,
		"the removal of %d of %d entries is held: %s. Undo that, or carry it out with `lictor approve %s %s`. Among them are %s",
		hold.Count, hold.Total, hold.Cause, cluster, hold.ID, strings.Join(hold.Entries, ", "))
}

// GuardVerdict is what a guard says of one removal.
type GuardVerdict int

// The verdicts.
const (
	// Uncounted is for a removal that the guard has yet to look at.
	Uncounted GuardVerdict = iota
	Held
	Allowed
	Approved
)

// Guarded returns the decision that stands, given the verdict of the cluster's guard.
func (d Decision) Guarded(cluster *v1beta1.ConsulCluster, item record.Item, verdict GuardVerdict) Decision {
	kept := Decision{}
	if !Counts(cluster, item.Key.Kind, d.Cause) {
		verdict = Allowed
	}
	switch {
	case !d.Removes(), verdict == Approved, verdict == Allowed && !d.Doubtful:
		return d
	case verdict == Held:
		kept = keep(v1beta1.ReasonRemovalHeld, item,
			"although %s: ConsulCluster %q holds its removal, and says how to go on", d.Cause, cluster.Name)
	case verdict == Allowed:
		kept = keep(v1beta1.ReasonClusterUnavailable, item, "since the target now selects no cluster")
	}
	kept.Cause = d.Cause
	return kept
}

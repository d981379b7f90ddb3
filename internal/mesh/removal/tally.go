package removal

import (
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
)

// ID identifies a removal on one cluster.
type ID struct {
	Object entry.Ref
	Key    entry.Key
}

// Pending is a removal that a guard looks at.
type Pending struct {
	ID
	Cause Cause
	// Doubt is as in a Decision.
	Doubt v1beta1.HoldReason
	// NewNames are the entries that may have replaced it under another name.
	NewNames []entry.Key
	// Unwritten is set if the entry is not known to have been written. It then waits with the others, but does not count.
	Unwritten bool
	Batch     Batch
}

// JudgedLike reports whether a verdict on one description of a removal is valid for another.
func (p Pending) JudgedLike(other Pending) bool {
	return p.Cause == other.Cause && p.Doubt == other.Doubt && slices.Equal(p.NewNames, other.NewNames)
}

// Batch stands for the removals that may come from one command or one sync. A tool changes objects one at a time, so none
// of them goes until the batch has been quiet for a while. By then all can be counted, and a renamed object has its successor.
type Batch struct {
	Name  string
	Quiet time.Duration
	// PerObject is added to Quiet for each object that the tool may apply before it gets to a successor.
	PerObject time.Duration
}

const (
	// Quiet is how long a batch has to be quiet.
	Quiet = 2 * time.Second
	// Argo CD prunes first, and then applies all that its app has, changed or not.
	argoCDQuiet     = 10 * time.Second
	argoCDPerObject = 100 * time.Millisecond
	// argoCDTracking has the name of Argo CD's app before its first colon.
	argoCDTracking = "argocd.argoproj.io/tracking-id"
)

// deletionBatch returns the batch that an object is in once it is deleted.
func deletionBatch(object metav1.Object) Batch {
	if app, _, tracked := strings.Cut(object.GetAnnotations()[argoCDTracking], ":"); tracked {
		return Batch{"Argo CD " + app, argoCDQuiet, argoCDPerObject}
	}
	return Batch{Name: "namespace " + object.GetNamespace(), Quiet: Quiet}
}

func (f *Facts) batch(cluster *v1beta1.ConsulCluster, cause Cause) Batch {
	switch {
	case cause == ClusterDeleted:
		return deletionBatch(cluster)
	case cause == Deleted && f.Application != nil:
		return deletionBatch(f.Application)
	case cause == Deleted:
		return deletionBatch(f.Object)
	case cause == Renamed, cause == Retargeted:
		return Batch{Name: "edits", Quiet: Quiet}
	}
	// One write has taken them all back.
	return Batch{}
}

// Tally is what is about to leave one cluster.
type Tally struct {
	// Total counts the entries and contributions that Lictor has there, and Pending lists those that are to go.
	Total   int
	Pending []Pending
	// Recorded counts every item that names the cluster.
	Recorded int
	// Tokens names the objects that have a token there.
	Tokens []string
	// ShutOut names the objects whose namespace has no rights to what they have there.
	ShutOut []string
	// sizes counts the objects of each batch that has a PerObject, on whichever cluster they are.
	sizes map[Batch]int
}

// QuietOf returns how long a batch has to be quiet.
func (t *Tally) QuietOf(batch Batch) time.Duration {
	return batch.Quiet + time.Duration(t.sizes[batch])*batch.PerObject
}

// Add counts what one object has on a cluster.
func (t *Tally) Add(f *Facts, cluster *v1beta1.ConsulCluster) {
	if batch := deletionBatch(f.Object); batch.PerObject > 0 {
		if t.sizes == nil {
			t.sizes = map[Batch]int{}
		}
		t.sizes[batch]++
	}
	for _, item := range f.Record.On(cluster.Name) {
		if item.Key.Kind == kinds.ACLToken {
			t.Tokens = append(t.Tokens, f.Name())
		}
		d := Decide(f, item)
		t.Recorded++
		// What is being let go is left out, or the count would depend on how far that has come.
		if item.Written() && d.Action != Release {
			t.Total++
		}
		if item.Written() && f.shutOut(cluster, item) {
			t.ShutOut = append(t.ShutOut, f.String())
		}
		if d.Cause != NotTakenBack {
			t.Pending = append(t.Pending, f.Pending(cluster, item, d))
		}
	}
}

// Pending describes the removal of an item, given a decision that has a cause.
func (f *Facts) Pending(cluster *v1beta1.ConsulCluster, item record.Item, d Decision) Pending {
	return Pending{
		ID:        ID{entry.RefOf(f.Object), item.Key},
		Cause:     d.Cause,
		Doubt:     d.Doubt,
		NewNames:  f.NewNames(cluster, d.Cause, item),
		Unwritten: !item.Written() && d.Doubt == "",
		Batch:     f.batch(cluster, d.Cause),
	}
}

func (f *Facts) shutOut(cluster *v1beta1.ConsulCluster, item record.Item) bool {
	return len(f.denied(cluster, item, true)) > 0 ||
		item.Contributed() && len(access.Permit(f.World, f.Object, f.Namespace, cluster, placement.StoredPaths)) > 0
}

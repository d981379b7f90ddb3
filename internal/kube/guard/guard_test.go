package guard

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/removal"
)

// watch drives one cluster's guard as its reconciler does, on a clock of its own.
type watch struct {
	cluster v1beta1.ConsulCluster
	state   state
	now     time.Time
}

func pending(cause removal.Cause, from, to int) (list []removal.Pending) {
	for i := from; i < to; i++ {
		list = append(list, removal.Pending{Object: fmt.Sprint("team/s", i), Key: entry.NewKey(kinds.ServiceDefaults, "", fmt.Sprint("s", i)), Cause: cause})
	}
	return list
}

// count reviews a tally after a wait, and returns how many removals have each verdict.
func (w *watch) count(wait time.Duration, total int, list []removal.Pending) map[removal.GuardVerdict]int {
	w.now = w.now.Add(wait)
	r := w.state.review(&w.cluster, removal.Tally{Total: total, Pending: slices.Clone(list)}, w.now)
	w.state, w.cluster.Status.HeldRemoval = *r.next, r.Hold
	verdicts := map[removal.GuardVerdict]int{}
	for _, p := range list {
		verdicts[w.state.removals[refOf(p)][p.Key].verdict]++
	}
	return verdicts
}

func (w *watch) approve() {
	w.cluster.Annotations = map[string]string{v1beta1.ApproveRemovalAnnotation: w.cluster.Status.HeldRemoval.ID}
}

func all(verdict removal.GuardVerdict, count int) map[removal.GuardVerdict]int {
	return map[removal.GuardVerdict]int{verdict: count}
}

func TestBothLimitsMustBeExceeded(t *testing.T) {
	for _, c := range []struct {
		count, total int
		want         removal.GuardVerdict
	}{{10, 10, removal.Allowed}, {11, 11, removal.Held}, {11, 22, removal.Allowed}, {11, 21, removal.Held}} {
		NewWithT(t).Expect(new(watch).count(0, c.total, pending(removal.Relabelled, 0, c.count))).To(Equal(all(c.want, c.count)), "%+v", c)
	}
}

func TestSingleEditsWaitForEachOther(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	g.Expect(w.count(0, 20, pending(removal.Renamed, 0, 1))).To(Equal(all(removal.Uncounted, 1)))
	g.Expect(w.count(quiet-1, 20, pending(removal.Renamed, 0, 2))).To(Equal(all(removal.Uncounted, 2)))
	g.Expect(w.count(quiet-1, 20, pending(removal.Renamed, 0, 2))).To(Equal(all(removal.Uncounted, 2)))
	g.Expect(w.count(1, 20, pending(removal.Renamed, 0, 2))).To(Equal(all(removal.Allowed, 2)))
	g.Expect(w.count(0, 20, pending(removal.Renamed, 0, 11))).To(Equal(all(removal.Held, 11)))
	g.Expect(new(watch).count(0, 10, pending(removal.Renamed, 0, 1))).To(Equal(all(removal.Allowed, 1)), "too few to be held")
}

func TestAnApprovalCoversItsSetOnly(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	w.count(0, 30, pending(removal.Pruned, 0, 16))
	w.approve()
	g.Expect(w.count(time.Second, 30, pending(removal.Pruned, 0, 17))).To(Equal(all(removal.Held, 17)))
	w.approve()
	g.Expect(w.count(time.Second, 30, pending(removal.Pruned, 0, 17))).To(Equal(all(removal.Approved, 17)))

	w.state = state{}
	g.Expect(w.count(time.Second, 30, pending(removal.Pruned, 0, 17))).To(Equal(all(removal.Approved, 17)), "after a restart")
	g.Expect(w.count(time.Second, 28, pending(removal.Pruned, 2, 17))).To(Equal(all(removal.Approved, 15)), "while it is carried out")
	g.Expect(w.count(time.Second, 28, pending(removal.Pruned, 2, 30))).To(Equal(map[removal.GuardVerdict]int{removal.Approved: 15, removal.Held: 13}))

	w.count(time.Second, 30, nil)
	g.Expect(w.cluster.Status.HeldRemoval).To(BeNil())
	g.Expect(w.count(time.Second, 30, pending(removal.Pruned, 0, 17))).To(Equal(all(removal.Held, 17)), "the same mistake again")
}

func TestDeletedObjectsCountOverTheWindow(t *testing.T) {
	for pause, want := range map[time.Duration]removal.GuardVerdict{window - 2*quiet: removal.Held, window: removal.Allowed} {
		g, w := NewWithT(t), &watch{}
		w.count(0, 20, pending(removal.Deleted, 0, 10))
		g.Expect(w.count(quiet, 20, pending(removal.Deleted, 0, 10))).To(Equal(all(removal.Allowed, 10)))
		w.count(0, 10, nil)
		w.count(pause+1, 10, pending(removal.Deleted, 10, 11))
		g.Expect(w.count(quiet, 10, pending(removal.Deleted, 10, 11))).To(Equal(all(want, 1)))
		g.Expect(w.count(time.Hour, 100, pending(removal.Deleted, 10, 11))).To(Equal(all(want, 1)), "neither time nor new entries end a hold")
	}
}

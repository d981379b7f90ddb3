package guard

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/removal"
)

const quiet = removal.Quiet

// What a removal has been told.
const waits, held, allowed, approved = "waits", "held", "allowed", "approved"

// watch drives one cluster's guard as its reconciler does, on a clock of its own. Every service runs, unless Consul is down.
type watch struct {
	cluster v1beta1.ConsulCluster
	state   state
	now     time.Time
	down    bool
}

func pendingIn(namespace string, cause removal.Cause, from, to int) (list []removal.Pending) {
	for i := from; i < to; i++ {
		name := fmt.Sprint(namespace, i)
		p := removal.Pending{Cause: cause}
		p.Object = entry.Ref{Kind: kinds.ServiceDefaults, Namespace: namespace, Name: name}
		p.Key = entry.NewKey(kinds.ServiceDefaults, "", name)
		if cause != removal.Pruned {
			p.Batch = removal.Batch{Name: namespace, Quiet: quiet}
		}
		list = append(list, p)
	}
	return list
}

func pending(cause removal.Cause, from, to int) []removal.Pending {
	return pendingIn("team", cause, from, to)
}

// count reviews some removals after a wait, and returns how many have each verdict.
func (w *watch) count(wait time.Duration, lists ...[]removal.Pending) map[string]int {
	w.now = w.now.Add(wait)
	ask := func(services []census.Service) (census.Census, bool) {
		if w.down {
			return nil, false
		}
		return census.Uniform(services, census.Running), true
	}
	r := w.state.review(&w.cluster, removal.Tally{Total: 100, Pending: slices.Concat(lists...)}, ask, w.now)
	w.state = r.next
	w.cluster.Status.HeldRemoval = r.Hold
	verdicts := map[string]int{}
	for _, c := range w.state.removals {
		switch {
		case c.approved:
			verdicts[approved]++
		case c.verdict.Allowed:
			verdicts[allowed]++
		case c.verdict.Held != "":
			verdicts[held]++
		default:
			verdicts[waits]++
		}
	}
	return verdicts
}

func (w *watch) approve() {
	w.cluster.Annotations = map[string]string{v1beta1.ApproveRemovalAnnotation: w.cluster.Status.HeldRemoval.ID}
}

func all(verdict string, count int) map[string]int { return map[string]int{verdict: count} }

func TestSingleEditsWaitForEachOther(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	g.Expect(w.count(0, pending(removal.Retargeted, 0, 1))).To(Equal(all(waits, 1)))
	g.Expect(w.count(quiet-1, pending(removal.Retargeted, 0, 2))).To(Equal(all(waits, 2)))
	g.Expect(w.count(quiet-1, pending(removal.Retargeted, 0, 2))).To(Equal(all(waits, 2)))
	g.Expect(w.count(1, pending(removal.Retargeted, 0, 2))).To(Equal(all(allowed, 2)))
	w.count(0, pending(removal.Retargeted, 0, 11))
	g.Expect(w.count(quiet, pending(removal.Retargeted, 0, 11))).To(Equal(all(held, 11)))
}

func TestDeletionsWaitWhileSuccessorsKeepComing(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	for taken := range 30 {
		g.Expect(w.count(quiet-1, pending(removal.Deleted, taken, 30))).To(Equal(all(waits, 30-taken)))
		g.Expect(w.cluster.Status.HeldRemoval).To(BeNil())
	}
	g.Expect(w.count(quiet, pending(removal.Deleted, 29, 30))).To(Equal(all(allowed, 1)))
}

func TestAnotherNamespacesDeletionsDelayOnlyWhatCountsWithThem(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	w.count(0, pending(removal.Deleted, 0, 1))
	g.Expect(w.count(quiet, pending(removal.Deleted, 0, 1), pendingIn("other", removal.Deleted, 0, 9))).To(Equal(map[string]int{allowed: 1, waits: 9}))

	w = &watch{}
	six := [][]removal.Pending{pending(removal.Deleted, 0, 6), pendingIn("other", removal.Deleted, 0, 6)}
	w.count(0, six[0])
	g.Expect(w.count(quiet, six...)).To(Equal(all(waits, 12)))
	g.Expect(w.count(quiet, six...)).To(Equal(all(held, 12)))
}

func TestNothingThatMayBeHeldGoesWhileConsulCannotBeAsked(t *testing.T) {
	g, w := NewWithT(t), &watch{down: true}
	g.Expect(w.count(0, pending(removal.Pruned, 0, 11))).To(Equal(all(waits, 11)))
	w.down = false
	g.Expect(w.count(0, pending(removal.Pruned, 0, 11))).To(Equal(all(held, 11)))
	w.down = true
	g.Expect(w.count(time.Hour, pending(removal.Pruned, 0, 11))).To(Equal(all(held, 11)))
	g.Expect(w.cluster.Status.HeldRemoval).NotTo(BeNil())
}

func TestAHoldOutlastsARestart(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	w.count(0, pending(removal.Deleted, 0, 30))
	w.count(quiet, pending(removal.Deleted, 0, 30))
	w.count(quiet, pending(removal.Deleted, 0, 2))
	before := w.cluster.Status.HeldRemoval
	w.state = state{}
	g.Expect(w.count(0, pending(removal.Deleted, 0, 2))).To(Equal(all(waits, 2)))
	g.Expect(w.count(quiet, pending(removal.Deleted, 0, 2))).To(Equal(all(held, 2)))
	g.Expect(w.cluster.Status.HeldRemoval).To(Equal(before))
}

func TestAnApprovalCoversItsSetOnly(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	w.count(0, pending(removal.Pruned, 0, 16))
	w.approve()
	g.Expect(w.count(time.Second, pending(removal.Pruned, 0, 17))).To(Equal(all(held, 17)))
	w.approve()
	g.Expect(w.count(time.Second, pending(removal.Pruned, 0, 17))).To(Equal(all(approved, 17)))

	w.state = state{}
	g.Expect(w.count(time.Second, pending(removal.Pruned, 0, 17))).To(Equal(all(approved, 17)), "after a restart")
	g.Expect(w.count(time.Second, pending(removal.Pruned, 2, 17))).To(Equal(all(approved, 15)), "while it is carried out")
	g.Expect(w.count(time.Second, pending(removal.Pruned, 2, 30))).To(Equal(map[string]int{approved: 15, held: 13}))

	w.count(time.Second)
	g.Expect(w.cluster.Status.HeldRemoval).To(BeNil())
	g.Expect(w.count(time.Second, pending(removal.Pruned, 0, 17))).To(Equal(all(held, 17)), "the same mistake again")
}

func TestDeletedObjectsCountOverTheWindow(t *testing.T) {
	window := removal.Window(&v1beta1.ConsulCluster{})
	for pause, want := range map[time.Duration]string{window - 2*quiet: held, window: allowed} {
		g, w := NewWithT(t), &watch{}
		w.count(0, pending(removal.Deleted, 0, 10))
		g.Expect(w.count(quiet, pending(removal.Deleted, 0, 10))).To(Equal(all(allowed, 10)))
		w.count(0)
		w.count(pause+1, pending(removal.Deleted, 10, 11))
		g.Expect(w.count(quiet, pending(removal.Deleted, 10, 11))).To(Equal(all(want, 1)))
		g.Expect(w.count(time.Hour, pending(removal.Deleted, 10, 11))).To(Equal(all(want, 1)), "time ends no hold")
	}
}

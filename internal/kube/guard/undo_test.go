package guard

import (
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/removal"
)

// Neither name of a virtual service has instances, so only the hold tells which came first.
func TestUndoingAHeldRenameNeedsNoApproval(t *testing.T) {
	g, w := NewWithT(t), &watch{}
	ask := func(services []census.Service) (census.Census, bool) {
		return census.Uniform(services, census.Hidden), true
	}
	rename := func(from, to string) removal.Verdict {
		p := pending(removal.Renamed, 0, 1)[0]
		p.Key = entry.NewKey(kinds.ServiceResolver, "", from)
		p.NewNames = []entry.Key{entry.NewKey(kinds.ServiceResolver, "", to)}
		for range 3 {
			r := w.state.review(&w.cluster, removal.Tally{Total: 100, Pending: []removal.Pending{p}}, ask, w.now)
			w.state = r.next
			w.cluster.Status.HeldRemoval = r.Hold
			w.now = w.now.Add(quiet)
		}
		return w.state.removals[p.ID].verdict
	}
	g.Expect(rename("shop", "shpo").Held).To(Equal(v1beta1.HoldUnknownService))
	g.Expect(rename("shpo", "shop").Allowed).To(BeTrue())
	g.Expect(w.cluster.Status.HeldRemoval).To(BeNil())
	g.Expect(rename("shop", "shpo").Held).To(Equal(v1beta1.HoldUnknownService), "the same typo again")
}

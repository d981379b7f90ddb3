package engine

import (
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/test/examples"
)

func TestAPlanGivesEachStepToTheJobThatWantsIt(t *testing.T) {
	owner := func(name string) entry.Owner { return entry.Owner{Installation: "i", Namespace: "shop", Name: name} }
	claim := func(name string, kind *kinds.Kind, body string, predecessors ...entry.Owner) *plan.Claim {
		e := examples.Of(kind, "web", body).Declared()
		return &plan.Claim{Owner: owner(name), Key: e.Key, Entry: e, Predecessors: predecessors}
	}
	// Until the heir has written, both it and the object before it may write the resolver.
	before := claim("before", kinds.ServiceResolver, "subsets: {v1: {}, v2: {}}")
	heir := claim("heir", kinds.ServiceResolver, "subsets: {v1: {}}", before.Owner)
	splitter := claim("splitter", kinds.ServiceSplitter, "splits: [{weight: 100, serviceSubset: v2}]")

	for name, c := range map[string]struct{ asking, writer *plan.Claim }{
		"the heir asks":             {heir, heir},
		"the object before it asks": {before, before},
		"a linked entry asks":       {splitter, heir},
	} {
		t.Run(name, func(t *testing.T) {
			g, claims := NewWithT(t), []*plan.Claim{before, heir, splitter}
			for range 2 {
				slices.Reverse(claims)
				s := &session{cluster: newCluster(&Pool{}, "default", "", nil), mirror: newMirror(false)}
				w := &worker{session: s}
				stored := *before.Entry
				stored.Meta = entry.Mark(nil, before.Owner)
				s.mirror.set(stored.Key, &stored)
				jobs := map[*plan.Claim]*job{}
				for _, claim := range claims {
					jobs[claim] = s.cluster.submit(entry.Ref{Kind: claim.Key.Kind, Name: claim.Owner.Name}, claim)
				}
				d := w.begin(jobs[c.asking]).gather(c.asking.Key, c.asking.Entry)
				g.Expect(d.parts[heir.Key].claim.Owner).To(Equal(c.writer.Owner), "%s was filed first", claims[0].Owner.Name)
				g.Expect(d.wants[heir.Key].Entry.Equal(c.writer.Entry)).To(BeTrue())
			}
		})
	}
}

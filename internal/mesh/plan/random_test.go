package plan_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/test/examples"
)

// Planning again after every step is what a crash between any two would cause. test/sync/pairs_test.go does this on a real Consul.
func TestAnyValidMeshIsReachedFromAnyOther(t *testing.T) {
	for seed := range uint64(200) {
		g, random := NewWithT(t), rand.New(rand.NewPCG(seed, 0))
		state, wants := graph.NewSet(false), map[entry.Key]plan.Want{}
		var intentions [2]map[string][]byte
		for i := range intentions {
			intentions[i] = map[string][]byte{}
			for _, example := range append(examples.Tangle(random, "s"), examples.Intentions(random, "*", false)) {
				e := example.Declared()
				if wants[e.Key] = (plan.Want{Key: e.Key, Entry: e, MayUnlink: true}); i == 0 {
					state.Put(e)
					wants[e.Key] = plan.Want{Key: e.Key}
				}
				if e.Key.Kind == kinds.ServiceIntentions {
					intentions[i][e.Name] = example.JSON()
				}
			}
		}
		now := maps.Clone(intentions[0])
		for taken := 0; ; taken++ {
			made := plan.Make(state, slices.Collect(maps.Values(wants)))
			g.Expect(made.Blocked).To(BeEmpty(), "seed %d", seed)
			g.Expect(taken).To(BeNumerically("<", 200), "seed %d", seed)
			if len(made.Steps) == 0 {
				break
			}
			// A link that is out would be put back by a new plan, so what follows its removal goes with it.
			steps := made.Steps[:1]
			if steps[0].Interrupts {
				steps = made.Steps[:1+random.IntN(len(made.Steps))]
			}
			for _, step := range steps {
				g.Expect(graph.Check(state, step.Key, step.Entry).OK()).To(BeTrue(), "seed %d", seed)
				if state.Delete(step.Key); step.Entry != nil {
					state.Put(step.Entry)
				}
				if step.Key.Kind != kinds.ServiceIntentions {
					continue
				}
				if delete(now, step.Key.Name); step.Entry != nil {
					now[step.Key.Name], _ = step.Entry.Encode(nil)
				}
				for _, caller := range examples.Callers {
					for _, to := range []string{"s0", "s1", "s2"} {
						if examples.Denied(intentions[0], caller, to) && examples.Denied(intentions[1], caller, to) {
							g.Expect(examples.Denied(now, caller, to)).To(BeTrue(), "seed %d: %s may call %s after %s", seed, caller, to, step.Key)
						}
					}
				}
			}
		}
		for key, want := range wants {
			g.Expect(state.Get(key).Equal(want.Entry)).To(BeTrue(), "seed %d: %s", seed, key)
		}
	}
}

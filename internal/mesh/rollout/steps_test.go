package rollout_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// randomWeights returns n weights, in hundredths of a percent, that add up to 100%.
func randomWeights(random *rand.Rand, n int) []int {
	cuts := []int{0, 10_000}
	for range n - 1 {
		cuts = append(cuts, []int{0, 1, 3333, 10_000, random.IntN(10_001)}[random.IntN(5)])
	}
	slices.Sort(cuts)
	weights := make([]int, n)
	for i := range weights {
		weights[i] = cuts[i+1] - cuts[i]
	}
	return weights
}

func TestEveryStepAddsUpAndIsNeverAhead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		n, percent := 1+random.IntN(7), random.IntN(101)
		from, to := randomWeights(random, n), randomWeights(random, n)
		moving := make([]v1beta1.MovingSplit, n)
		for i := range moving {
			moving[i].From = float64(from[i]) / 100
			moving[i].Weight = float64(to[i]) / 100
		}
		total := 0
		for i, split := range rollout.SplitsAt(moving, int32(percent)) {
			weight := entry.Hundredths(split.Weight)
			total += weight
			exact := float64(from[i]) + float64((to[i]-from[i])*percent)/100
			between := weight >= min(from[i], to[i]) && weight <= max(from[i], to[i])
			ahead := to[i] > from[i] && float64(weight) > exact
			if off := float64(weight) - exact; !between || ahead || off > float64(n) || off < -float64(n) {
				t.Fatalf("from %v to %v at %d%%: split %d has %d", from, to, percent, i, weight)
			}
		}
		if total != 10_000 {
			t.Fatalf("from %v to %v at %d%%: the weights add up to %d", from, to, percent, total)
		}
	}
}

func TestTheLastStepFollowsOnce(t *testing.T) {
	g := NewWithT(t)
	for _, steps := range [][]int32{{5, 25}, {5, 25, 100}} {
		policy := &v1beta1.SyncPolicy{TrafficSteps: steps}
		g.Expect(rollout.Steps(policy)).To(Equal([]int32{5, 25, 100}))
		g.Expect(rollout.StepAfter(policy, 10)).To(BeEquivalentTo(25))
		g.Expect(rollout.DescribeStep(policy, 100)).To(Equal("step 3 of 3 (100%)"))
	}
}

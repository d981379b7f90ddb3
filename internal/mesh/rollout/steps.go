package rollout

import (
	"fmt"
	"maps"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// LastStep is the percentage at which splitters have their declared weights.
const LastStep = 100

// Steps returns all of a policy's steps, the last included.
func Steps(policy *v1beta1.SyncPolicy) []int32 {
	return slices.Compact(append(slices.Clone(policy.TrafficSteps), LastStep))
}

// StepAfter returns the policy's first step that goes further than percent.
func StepAfter(policy *v1beta1.SyncPolicy, percent int32) int32 {
	for _, step := range policy.TrafficSteps {
		if step > percent {
			return step
		}
	}
	return LastStep
}

// DescribeStep words one of a policy's steps, such as "step 2 of 4 (25%)".
func DescribeStep(policy *v1beta1.SyncPolicy, percent int32) string {
	steps := Steps(policy)
	i, found := slices.BinarySearch(steps, percent)
	if found {
		i++
	}
	return fmt.Sprintf("step %d of %d (%d%%)", i, len(steps), percent)
}

// takeStep gives the stage's splitters and resolvers what they have at a move's present step.
func (s *Stage) takeStep(move *v1beta1.TrafficMove) {
	s.Traffic = move
	for _, embedded := range s.Entries {
		name := embedded.Object.GetName()
		switch body := embedded.Object.GetBody().(type) {
		case *v1beta1.ServiceSplitterEntry:
			if moving, moves := move.Splitters[name]; moves && move.Percent < LastStep {
				body.Splits = SplitsAt(moving.Splits, move.Percent)
			}
		case *v1beta1.ServiceResolverEntry:
			keep(body, move.Resolvers[name], move.Percent)
		}
	}
}

// keep gives a declared resolver what a step needs of the one before it.
func keep(resolver *v1beta1.ServiceResolverEntry, kept v1beta1.KeptResolver, percent int32) {
	if len(kept.Subsets) > 0 {
		subsets := maps.Clone(kept.Subsets)
		maps.Copy(subsets, resolver.Subsets)
		resolver.Subsets = subsets
	}
	defaults := kept.During
	if percent == 0 {
		defaults = kept.Before
	}
	if defaults == nil || percent == LastStep {
		return
	}
	resolver.DefaultSubset = defaults.DefaultSubset
	resolver.Redirect = defaults.Redirect
	if resolver.Redirect != nil {
		// Consul takes only one of the two.
		resolver.Failover = nil
	}
}

// SplitsAt returns the splits at a percentage of their way. The weights add up to 100 exactly, as Consul demands, and
// rounding never gives a split more traffic than the step allows.
func SplitsAt(moving []v1beta1.MovingSplit, percent int32) []v1beta1.Split {
	// All of this is in hundredths of a percent.
	weights := make([]int, len(moving))
	losses := make([]int, len(moving))
	gained, toLose := 0, 0
	for i, split := range moving {
		from, to := entry.Hundredths(split.From), entry.Hundredths(split.Weight)
		gain := max(to-from, 0) * int(percent) / LastStep
		weights[i] = from + gain
		losses[i] = max(from-to, 0)
		gained += gain
		toLose += losses[i]
	}
	splits := make([]v1beta1.Split, len(moving))
	for i, split := range moving {
		if losses[i] > 0 {
			// Each gives its share of what is still owed, so the last makes up for the rounding.
			loss := gained * losses[i] / toLose
			weights[i] -= loss
			gained -= loss
			toLose -= losses[i]
		}
		splits[i] = split.Split
		splits[i].Weight = float64(weights[i]) / 100
	}
	return splits
}

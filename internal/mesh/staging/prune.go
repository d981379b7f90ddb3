package staging

import (
	"cmp"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

func dependentsFirst(objects []v1beta1.ConfigEntry) []v1beta1.ConfigEntry {
	slices.SortFunc(objects, func(a, b v1beta1.ConfigEntry) int {
		return cmp.Or(kinds.Of(b).Rank-kinds.Of(a).Rank, cmp.Compare(a.GetName(), b.GetName()))
	})
	return objects
}

// pruneTheRest deletes, at the end of a rollout, every object that no policy has.
func (p *pass) pruneTheRest() (plan.Outcome, error) {
	dropped := maps.Clone(p.children)
	maps.DeleteFunc(dropped, func(_ childKey, object v1beta1.ConfigEntry) bool {
		return p.Desired.Object(object) != nil || onlyOverlaps(object)
	})
	if len(dropped) > 0 && !p.Desired.Complete(p.App) {
		// Package removal goes by the stored status, so that has to show a complete rollout first.
		return plan.Because(v1beta1.ReasonProgressing, "pruning what no stage has"), nil
	}
	return p.prune(dropped)
}

// onlyOverlaps reports whether a deleted object only waits for the overlap of its tokens, which need not hold up a rollout.
func onlyOverlaps(object v1beta1.ConfigEntry) bool {
	items := record.Stored(object, object.GetStatus())
	return object.GetDeletionTimestamp() != nil && len(items) > 0 &&
		!slices.ContainsFunc(items, func(item record.Item) bool { return !item.InOverlap() })
}

// prune deletes objects, and says what they still wait for. Package removal decides about their entries.
func (p *pass) prune(doomed map[childKey]v1beta1.ConfigEntry) (plan.Outcome, error) {
	outcome := plan.Synced
	for _, object := range dependentsFirst(slices.Collect(maps.Values(doomed))) {
		state := pruning(object)
		ready := conditions.Ready(object.GetStatus().Observation)
		if object.GetDeletionTimestamp() == nil {
			var err error
			state, err = p.delete(object)
			if err != nil {
				return plan.Outcome{}, err
			}
		} else if ready.ObservedGeneration == object.GetGeneration() && ready.Status == metav1.ConditionFalse {
			state = plan.Because(v1beta1.Reason(ready.Reason), "pruning %s: %s", nameOf(object), ready.Message)
		}
		outcome = worse(outcome, state)
	}
	if names := slices.Sorted(maps.Keys(p.App.Status.DeletedObjects)); len(names) > 0 {
		outcome = worse(outcome, plan.Because(v1beta1.ReasonProgressing,
			"the entries of the deleted %s have yet to be taken over or removed", names[0]))
	}
	return outcome, nil
}

func pruning(object v1beta1.ConfigEntry) plan.Outcome {
	return plan.Because(v1beta1.ReasonProgressing, "pruning %s", nameOf(object))
}

// delete deletes an object, once in a pass.
func (p *pass) delete(object v1beta1.ConfigEntry) (plan.Outcome, error) {
	if state, done := p.deletions[keyOf(object)]; done {
		return state, nil
	}
	refusal, err := p.Objects.Delete(object)
	state := p.unlessRefused(object, refusal, pruning(object))
	p.deletions[keyOf(object)] = state
	return state, err
}

package application

import (
	"cmp"
	"context"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// prune deletes objects, dependents first, and says what holds them. Package removal decides about their entries.
func (p *pass) prune(ctx context.Context, doomed map[childKey]v1beta1.ConfigEntry) (plan.Outcome, error) {
	objects := slices.SortedFunc(maps.Values(doomed), func(a, b v1beta1.ConfigEntry) int {
		return cmp.Or(kinds.Of(b).Rank-kinds.Of(a).Rank, cmp.Compare(a.GetName(), b.GetName()))
	})
	outcome := plan.Synced
	for _, object := range objects {
		state := plan.Because(v1beta1.ReasonProgressing, "pruning %s", nameOf(object))
		ready := status.Ready(object.GetStatus().Observation)
		if object.GetDeletionTimestamp() == nil {
			// A copy, since a delete that a finalizer holds answers with the object. One that has changed may have been orphaned.
			err := p.Client.Delete(ctx, object.DeepCopyObject().(client.Object), client.Preconditions{ResourceVersion: new(object.GetResourceVersion())})
			if state, err = p.refusal(object, client.IgnoreNotFound(err), state); err != nil {
				return plan.Outcome{}, err
			}
		} else if ready.ObservedGeneration == object.GetGeneration() && ready.Status == metav1.ConditionFalse {
			state = plan.Because(v1beta1.Reason(ready.Reason), "pruning %s: %s", nameOf(object), ready.Message)
		}
		outcome = worse(outcome, state)
	}
	if names := slices.Sorted(maps.Keys(p.app.Status.DeletedObjects)); len(names) > 0 {
		outcome = worse(outcome, plan.Because(v1beta1.ReasonProgressing, "the entries of the deleted %s have yet to be taken over or removed", names[0]))
	}
	return outcome, nil
}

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
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/rules"
)

// prune deletes objects, dependents first, and says what holds them.
func (p *pass) prune(ctx context.Context, doomed map[childKey]v1beta1.ConfigEntry) (plan.Outcome, error) {
	objects := slices.SortedFunc(maps.Values(doomed), func(a, b v1beta1.ConfigEntry) int {
		return cmp.Or(kinds.Of(b).Rank-kinds.Of(a).Rank, cmp.Compare(a.GetName(), b.GetName()))
	})
	outcome := plan.Synced
	for _, object := range objects {
		state := plan.Because(v1beta1.ReasonProgressing, "pruning %s", nameOf(object))
		ready := status.Ready(object.GetStatus().Observation)
		if object.GetDeletionTimestamp() == nil {
			// A copy, since a delete that a finalizer holds answers with the object.
			err := p.Client.Delete(ctx, object.DeepCopyObject().(client.Object), client.Preconditions{UID: new(object.GetUID())})
			if state, err = p.refusal(object, client.IgnoreNotFound(err), state); err != nil {
				return plan.Outcome{}, err
			}
		} else if ready.ObservedGeneration == object.GetGeneration() && ready.Status == metav1.ConditionFalse {
			state = plan.Because(v1beta1.Reason(ready.Reason), "pruning %s: %s", nameOf(object), ready.Message)
		}
		outcome = worse(outcome, state)
	}
	return outcome, nil
}

// clearTheWay prunes a policy's dropped entries early if one of its writes is blocked by a dependent. A dropped
// router would otherwise keep its service from becoming tcp, and so the rollout from ever reaching its pruning.
// The entries of policies that are gone altogether count as the policy's own.
func (p *pass) clearTheWay(ctx context.Context, stage rollout.Stage, stages []rollout.Stage) error {
	blocked := slices.ContainsFunc(stage.Entries, func(embedded rules.Embedded) bool {
		have := p.children[keyOf(embedded.Object)]
		return p.current(embedded.Object) && have.GetStatus().ObservedGeneration == have.GetGeneration() &&
			slices.ContainsFunc(have.GetStatus().Clusters, func(row v1beta1.ClusterSync) bool { return row.Reason == v1beta1.ReasonBlockedByDependent })
	})
	if !blocked {
		return nil
	}
	clusters, _ := p.world.Resolve(stage.Target)
	doomed := maps.Clone(p.dropped)
	maps.DeleteFunc(doomed, func(_ childKey, object v1beta1.ConfigEntry) bool {
		policy := object.GetLabels()[rollout.PolicyLabel]
		anothers := policy != stage.Policy.Name && slices.ContainsFunc(stages, func(s rollout.Stage) bool { return s.Policy.Name == policy })
		return anothers || !slices.ContainsFunc(clusters, func(cluster *v1beta1.ConsulCluster) bool {
			return placement.Selects(object.GetOptions().Target, cluster)
		})
	})
	_, err := p.prune(ctx, doomed)
	return err
}

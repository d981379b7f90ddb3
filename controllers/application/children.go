package application

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

func nameOf(object v1beta1.ConfigEntry) string { return object.KindName() + " " + entry.NameOf(object) }

// current reports whether an object already has this revision.
func (p *pass) current(want v1beta1.ConfigEntry) bool {
	have := p.children[keyOf(want)]
	return have != nil && have.GetBody() != nil && have.GetDeletionTimestamp() == nil && metav1.IsControlledBy(have, p.app) &&
		equality.Semantic.DeepEqual(have.GetOptions(), want.GetOptions()) &&
		entry.Destination(have) == entry.Destination(want) &&
		entry.Declared(have, entry.Scope{}).Equal(entry.Declared(want, entry.Scope{}))
}

// delivered reports whether a policy has had its turn with this revision.
func (p *pass) delivered(stage rollout.Stage) bool {
	for _, embedded := range stage.Entries {
		if !p.current(embedded.Object) {
			return false
		}
	}
	return true
}

// deliver creates or updates one object, and says how it stands on the clusters that its policy selects.
func (p *pass) deliver(ctx context.Context, want v1beta1.ConfigEntry, clusters []*v1beta1.ConsulCluster) (plan.Outcome, error) {
	underWay := plan.Because(v1beta1.ReasonProgressing, "%s is being written", nameOf(want))
	have := p.children[keyOf(want)]
	if !p.current(want) {
		return p.refusal(want, p.write(ctx, have, want), underWay)
	}
	if have.GetStatus().ObservedGeneration != have.GetGeneration() {
		return underWay, nil
	}
	outcome := plan.Synced
	rows := have.GetStatus().Clusters
	for _, cluster := range clusters {
		i := slices.IndexFunc(rows, func(row v1beta1.ClusterSync) bool { return row.Name == cluster.Name })
		if i < 0 {
			outcome = worse(outcome, underWay)
		} else if !rows[i].Ready {
			outcome = worse(outcome, plan.Because(rows[i].Reason, "%s on cluster %s: %s", nameOf(want), cluster.Name, rows[i].Message))
		}
	}
	return outcome, nil
}

func (p *pass) write(ctx context.Context, have, want v1beta1.ConfigEntry) error {
	if have == nil {
		// Deleting an Application with --cascade=orphan leaves its objects, for a new one to take back.
		left := kinds.Of(want).New()
		if err := p.Client.Get(ctx, client.ObjectKeyFromObject(want), left); err == nil {
			have = left
		}
	}
	switch {
	case have == nil:
		object := want.DeepCopyObject().(v1beta1.ConfigEntry)
		object.SetFinalizers([]string{v1beta1.Finalizer})
		return p.Client.Create(ctx, object)
	case have.GetDeletionTimestamp() != nil:
		// It is made again once it has gone.
		return nil
	}
	object := have.DeepCopyObject().(v1beta1.ConfigEntry)
	object.SetBody(want.GetBody().DeepCopyBody())
	want.GetOptions().DeepCopyInto(object.GetOptions())
	object.SetOwnerReferences(slices.Clone(want.GetOwnerReferences()))
	return p.Client.Update(ctx, object)
}

// refusal turns admission's refusal of an object into an outcome.
func (p *pass) refusal(want v1beta1.ConfigEntry, err error, otherwise plan.Outcome) (plan.Outcome, error) {
	switch {
	case err == nil, apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		// The cache is behind, and will send an event.
		return otherwise, nil
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsForbidden(err), apierrors.IsMethodNotSupported(err), apierrors.IsNotFound(err):
		p.again = min(cmp.Or(p.again, refusedRetry), refusedRetry)
		reason := v1beta1.ReasonRejected
		if apierrors.HasStatusCause(err, metav1.CauseTypeFieldValueDuplicate) {
			reason = v1beta1.ReasonConflict
		}
		return plan.Because(reason, "%s: %v", nameOf(want), err), nil
	}
	return plan.Outcome{}, err
}

package application

import (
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
		len(have.GetUnknown()) == 0 && equality.Semantic.DeepEqual(have.GetOptions(), want.GetOptions()) &&
		entry.Destination(have) == entry.Destination(want) &&
		entry.Declared(have, entry.Scope{}).Equal(entry.Declared(want, entry.Scope{}))
}

// delivered reports whether a policy has had its turn with this revision.
func (p *pass) delivered(stage *rollout.Stage) bool {
	for _, embedded := range stage.Entries {
		if !p.current(embedded.Object) {
			return false
		}
	}
	return true
}

// deliver creates or updates one object, and notes how it stands on the clusters that its policy selects.
func (p *pass) deliver(ctx context.Context, t *turn, want v1beta1.ConfigEntry) error {
	underWay := plan.Because(v1beta1.ReasonProgressing, "%s is being written", nameOf(want))
	have := p.children[keyOf(want)]
	if !p.current(want) {
		outcome, err := p.refusal(want, p.write(ctx, have, want), underWay)
		t.noteEverywhere(outcome)
		return err
	}
	for _, cluster := range t.clusters {
		switch row, found := rowOn(have, cluster); {
		case !found:
			t.note(cluster, plan.Because(v1beta1.ReasonProgressing, "%s is being written on cluster %s", nameOf(want), cluster.Name))
		case !row.Ready:
			t.note(cluster, plan.Because(row.Reason, "%s on cluster %s: %s", nameOf(want), cluster.Name, row.Message))
		}
	}
	return nil
}

// rowOn returns what an object's status says of a cluster, if that is about its present spec.
func rowOn(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) (v1beta1.ClusterSync, bool) {
	status := object.GetStatus()
	i := slices.IndexFunc(status.Clusters, func(row v1beta1.ClusterSync) bool { return row.Name == cluster.Name })
	if i < 0 || status.ObservedGeneration != object.GetGeneration() {
		return v1beta1.ClusterSync{}, false
	}
	return status.Clusters[i], true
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
		p.comeBackIn(refusedRetry)
		reason := v1beta1.ReasonRejected
		if apierrors.HasStatusCause(err, metav1.CauseTypeFieldValueDuplicate) {
			reason = v1beta1.ReasonConflict
		}
		return plan.Because(reason, "%s: %v", nameOf(want), err), nil
	}
	return plan.Outcome{}, err
}

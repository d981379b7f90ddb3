package staging

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

func nameOf(object v1beta1.ConfigEntry) string { return object.KindName() + " " + entry.NameOf(object) }

// current reports whether an object already has this revision.
func (p *pass) current(want v1beta1.ConfigEntry) bool {
	have := p.children[keyOf(want)]
	return have != nil && have.GetDeletionTimestamp() == nil && metav1.IsControlledBy(have, p.App) &&
		len(have.GetUnknown()) == 0 && entry.SameSpec(have, want)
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
func (p *pass) deliver(t *turn, want v1beta1.ConfigEntry) error {
	have := p.children[keyOf(want)]
	if !p.current(want) {
		refusal, err := p.Objects.Write(have, want)
		t.noteEverywhere(p.unlessRefused(want, refusal, plan.Because(v1beta1.ReasonProgressing, "%s is being written", nameOf(want))))
		return err
	}
	for _, cluster := range t.clusters {
		row, found := rowOn(have, cluster)
		switch {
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

// unlessRefused returns underWay, or the refusal if admission refused the change. A refused change is tried again
// later.
func (p *pass) unlessRefused(object v1beta1.ConfigEntry, refusal, underWay plan.Outcome) plan.Outcome {
	if refusal.Reason == "" {
		return underWay
	}
	p.comeBackIn(refusedRetry)
	return plan.Because(refusal.Reason, "%s: %s", nameOf(object), refusal.Message)
}

package entries

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/rules"
)

// reportLingering updates the status of an object that only others' finalizers still keep. Otherwise the status would
// go on saying that Consul has the entry.
func (r *Reconciler) reportLingering(ctx context.Context, object v1beta1.ConfigEntry) error {
	foreign := rules.ForeignFinalizers(object)
	if len(foreign) == 0 {
		return nil
	}
	next := object.GetStatus().DeepCopy()
	next.Observation = conditions.ObserveEntry(next.Observation, object.GetGeneration(), v1beta1.ReasonTerminating,
		"Lictor has let this object go. It stays until metadata.finalizers is rid of "+strings.Join(foreign, ", "))
	for i := range next.Clusters {
		row := &next.Clusters[i]
		row.Ready = false
		row.Reason = v1beta1.ReasonTerminating
		row.Message = ""
	}
	if equality.Semantic.DeepEqual(next, object.GetStatus()) {
		return nil
	}
	_, err := status.Write(ctx, r.Client, object.KindName(), object, next)
	return err
}

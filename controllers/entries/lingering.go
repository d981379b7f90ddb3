package entries

import (
	"context"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/rules"
)

// reportLingering updates the status of an object that only others' finalizers still keep. Otherwise the status would
// go on saying that Consul has the entry.
func (r *Reconciler) reportLingering(ctx context.Context, object v1beta1.ConfigEntry) error {
	foreign := rules.ForeignFinalizers(object)
	if len(foreign) == 0 {
		return nil
	}
	return r.reportEverywhere(ctx, object, v1beta1.ReasonTerminating,
		"Lictor has let this object go. It stays until metadata.finalizers is rid of "+strings.Join(foreign, ", "))
}

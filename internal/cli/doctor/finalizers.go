package doctor

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/rules"
)

// foreignFinalizers reports an object that hangs on a finalizer which is not Lictor's, or is sure to.
func (s *stuckObjects) foreignFinalizers(kind string, object client.Object) {
	const edit = "take it out of the manifest, and out of metadata.finalizers with `kubectl edit`"
	foreign, deleted := rules.ForeignFinalizers(object), object.GetDeletionTimestamp()
	switch {
	case deleted != nil && s.overdue(deleted.Time) && len(foreign) > 0:
		s.add(report.Finding{
			Severity: report.Error,
			Message:  fmt.Sprintf("deleted, but held by a finalizer that is not Lictor's: %s", strings.Join(foreign, ", ")),
			Fix:      "unless some controller has yet to act on it, " + edit,
		}, kind, object)
	case slices.Contains(foreign, v1beta1.ConsulK8sFinalizer):
		s.add(report.Finding{
			Severity: report.Warning,
			Message:  "deletion will hang on consul-k8s's finalizer " + v1beta1.ConsulK8sFinalizer + ", which nothing removes",
			Fix:      edit,
		}, kind, object)
	}
}

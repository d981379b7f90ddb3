package doctor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/entry"
)

// formerInstallation is the finding for an entry that another installation wrote for an object of the same name.
func (e *exam) formerInstallation(id string) report.Finding {
	setting := names.Variable("owner-id") + "=" + id
	how := "set " + setting + " in the operator's environment, or change its --owner-id or the chart's ownerID if it has one"
	for _, d := range e.deployments {
		if installation.TakesOwnerIDFromSettings(&d) {
			how = fmt.Sprintf("set %[1]s in the ConfigMap %[2]s, and restart the operator. If there is no such ConfigMap yet: "+
				"kubectl -n %[3]s create configmap %[2]s --from-literal=%[1]s && kubectl -n %[3]s delete pods -l %[4]s",
				setting, names.Settings, d.Namespace, labels.Set(names.Labels()))
		}
	}
	return report.Finding{
		Severity: report.Error,
		Message:  fmt.Sprintf("NotOwned: installation %s wrote these entries for objects of the same names, as it would have before this cluster was rebuilt", id),
		Fix:      "if that installation is gone for good, " + how,
	}
}

// formerInstallationIn returns the owner id that a status says this installation may be replacing, or nothing.
func formerInstallationIn(status *v1beta1.EntryStatus) string {
	for _, row := range status.Clusters {
		// The id goes into a command for the user to paste, so only a well-formed one will do.
		if entry.ValidInstallation(row.FormerInstallation) {
			return row.FormerInstallation
		}
	}
	return ""
}

// unclaimedSources is the finding for restored intentions that still wait for contributors.
func unclaimedSources(byCluster map[string][]string) report.Finding {
	sources := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(byCluster))...))))
	return report.Finding{
		Severity: report.Warning,
		Message:  "Consul keeps sources that no object declares: " + several(sources),
		Fix: fmt.Sprintf("restore the objects that contributed them, or remove them with the annotation %s: %q",
			v1beta1.DropSourcesAnnotation, strings.Join(sources, ",")),
	}
}

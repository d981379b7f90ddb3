package rollouts

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
)

// whatNext says what the tool that applies an Application will make of an edit, going by the marks that each leaves.
func whatNext(app *v1beta1.Application, specChanged bool) string {
	argo := app.Annotations["argocd.argoproj.io/tracking-id"] != "" || app.Labels["argocd.argoproj.io/instance"] != "" ||
		slices.ContainsFunc(app.ManagedFields, func(m metav1.ManagedFieldsEntry) bool { return m.Manager == "argocd-controller" })
	kustomization, release := app.Labels["kustomize.toolkit.fluxcd.io/name"], app.Labels["helm.toolkit.fluxcd.io/name"]
	switch {
	case !specChanged:
		return "Only an annotation changed, which GitOps tools such as Flux and Argo CD leave alone."
	case kustomization != "":
		return "Flux applies this Application, and puts the spec in Git back at its next reconcile. Commit the same change, and until then run: " +
			"flux suspend kustomization " + kustomization + " -n " + app.Labels["kustomize.toolkit.fluxcd.io/namespace"]
	case release != "":
		return "Flux's HelmRelease " + release + " applies this Application, and puts the spec in Git back at its next upgrade, " +
			"or sooner with drift detection. Commit the same change."
	case argo:
		return "Argo CD applies this Application, and shows it as OutOfSync. It puts the spec in Git back at its next sync, " +
			"or at once with selfHeal. Commit the same change."
	case app.Annotations["meta.helm.sh/release-name"] != "":
		return "Helm's release " + app.Annotations["meta.helm.sh/release-name"] + " has this Application, and its next upgrade " +
			"puts the chart's spec back or reports a conflict. Make the same change there."
	}
	return "The next apply of its manifest, by hand or by a GitOps tool, puts that spec back. Make the same change there."
}

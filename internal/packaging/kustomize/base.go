// Package kustomize generates the kustomize base.
package kustomize

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/standalone"
)

// Dir is the base's place in the repository. All of it is generated.
const Dir = "config/base"

// Files returns the base, given the folder of the CRDs.
func Files(crdDir string, o packaging.Options) (packaging.Files, error) {
	crds, err := standalone.CRDs(crdDir)
	if err != nil {
		return nil, err
	}
	validating, mutating := standalone.Configurations(o.FailurePolicy)
	view, edit := packaging.UserRoles()
	objects := map[string][]runtime.Object{
		"namespace.yaml": {&corev1.Namespace{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
			ObjectMeta: metav1.ObjectMeta{
				Name:   names.SuggestedNamespace,
				Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
			},
		}},
		"rbac.yaml": {
			placed(standalone.ServiceAccount()), packaging.LoginAccount(),
			packaging.ClusterRole(append(packaging.ClusterRules(), standalone.CertClusterRules()...)), standalone.ClusterRoleBinding(),
			packaging.Role(append(packaging.NamespaceRules(), standalone.CertNamespaceRules()...)), packaging.RoleBinding(),
			view, edit, packaging.AdminRole(),
		},
		"operator.yaml": {standalone.CertSecret(), placed(standalone.Service()), standalone.Deployment(o), packaging.DisruptionBudget()},
		"webhooks.yaml": {validating, mutating},
	}
	for _, crd := range crds {
		objects["crds.yaml"] = append(objects["crds.yaml"], crd)
	}

	files := packaging.Files{}
	index := fmt.Appendf(nil, "%sapiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nnamespace: %s\nresources:\n",
		standalone.Header, names.SuggestedNamespace)
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		for _, object := range objects[name] {
			inFirstWave(object.(metav1.Object))
		}
		if files[name], err = standalone.Manifest(objects[name]...); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		index = fmt.Appendf(index, "- %s\n", name)
	}
	files["kustomization.yaml"] = index
	return files, nil
}

// placed names the namespace of an object that others refer to. Only then does an overlay move those references with it.
func placed[T metav1.Object](object T) T {
	object.SetNamespace(names.SuggestedNamespace)
	return object
}

func inFirstWave(object metav1.Object) {
	annotations := map[string]string{standalone.SyncWave: standalone.FirstWave}
	maps.Copy(annotations, object.GetAnnotations())
	object.SetAnnotations(annotations)
}

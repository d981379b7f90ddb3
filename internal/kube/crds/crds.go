// Package crds sets the conversion of Lictor's CustomResourceDefinitions, and guards their objects while it is off.
package crds

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Converted names the CRDs that have more than one version.
func Converted() []string {
	var names []string
	for _, resource := range kinds.Resources() {
		if len(resource.Versions) > 1 {
			names = append(names, resource.CRDName())
		}
	}
	return names
}

// SetConversion replaces the conversion settings of a CRD that has not changed since it was read.
func SetConversion(
	ctx context.Context, crds apiextensions.CustomResourceDefinitionInterface, definition *apiextensionsv1.CustomResourceDefinition, conversion *apiextensionsv1.CustomResourceConversion,
) (*apiextensionsv1.CustomResourceDefinition, error) {
	patched, err := crds.Patch(ctx, definition.Name, types.JSONPatchType, status.Replace(definition, "/spec/conversion", conversion),
		metav1.PatchOptions{FieldManager: names.Operator})
	if err == nil {
		log.FromContext(ctx).Info("Set conversion", "crd", definition.Name, "strategy", conversion.Strategy)
	}
	return patched, err
}

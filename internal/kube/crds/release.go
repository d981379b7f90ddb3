package crds

import (
	"context"
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/status"
)

// Release turns conversion off, as OLM does after an uninstall, so that no CRD names a Service that is gone.
// It first registers the guard, which is missing if the operator never ran or was of a release that had none.
func Release(ctx context.Context, config *rest.Config) error {
	c, err := client.New(config, client.Options{})
	if err != nil {
		return err
	}
	if err := retry.RetryOnConflict(retry.DefaultBackoff, func() error { return Guard(ctx, c) }); err != nil {
		return err
	}
	extensions, err := apiextensions.NewForConfig(config)
	if err != nil {
		return err
	}
	for _, name := range Converted() {
		err := retry.RetryOnConflict(retry.DefaultBackoff, func() error { return release(ctx, extensions.CustomResourceDefinitions(), name) })
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("CRD %s: %w", name, err)
		}
	}
	return nil
}

func release(ctx context.Context, crds apiextensions.CustomResourceDefinitionInterface, name string) error {
	definition, err := crds.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	definition, err = SetConversion(ctx, crds, definition, &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter})
	if err != nil {
		return err
	}
	// Were we left as the manager of the strategy, the server-side apply of a reinstall would conflict with us.
	others := slices.DeleteFunc(definition.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == names.Operator })
	_, err = crds.Patch(ctx, name, types.JSONPatchType, status.Replace(definition, "/metadata/managedFields", others), metav1.PatchOptions{FieldManager: names.Operator})
	return err
}

package uninstall

import (
	"context"
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/kube/crds"
)

// conversionSteps does what OLM does on its way out. A CRD that names a dead webhook stalls garbage collection.
func conversionSteps(ctx context.Context, c Cluster) ([]Step, error) {
	definitions, _, err := installation.CRDs(ctx, c)
	if !slices.ContainsFunc(definitions, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return installation.Conversion(crd) != nil }) {
		return nil, err
	}
	return []Step{{DisableConversion, "Lictor's CRDs", func(ctx context.Context) error { return crds.Release(ctx, c.Config) }}}, nil
}

func finalizerSteps(ctx context.Context, c Cluster) (steps []Step, err error) {
	crds, _, err := installation.CRDs(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, crd := range crds {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(schema.GroupVersionKind{Group: crd.Spec.Group, Version: installation.StorageVersion(crd), Kind: crd.Spec.Names.ListKind})
		if err := c.List(ctx, list); client.IgnoreNotFound(err) != nil {
			return steps, fmt.Errorf("listing %s: %w", crd.Name, err)
		}
		for _, object := range list.Items {
			if slices.Contains(object.GetFinalizers(), v1beta1.Finalizer) {
				steps = append(steps, Step{Release, describe(object.GetKind(), object.GetNamespace(), object.GetName()), func(ctx context.Context) error {
					return release(ctx, c, crd, &object)
				}})
			}
		}
	}
	return steps, nil
}

func release(ctx context.Context, c client.Client, crd *apiextensionsv1.CustomResourceDefinition, object *unstructured.Unstructured) error {
	patch := client.MergeFromWithOptions(object.DeepCopy(), client.MergeFromWithOptimisticLock{})
	_, hasEntry, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "entry")
	if !hasEntry && object.GroupVersionKind().GroupVersion() == v1beta1.GroupVersion &&
		slices.Contains(crd.Status.StoredVersions, v1alpha1.GroupVersion.Version) {
		if err := convertStored(ctx, c, object); err != nil {
			return err
		}
	}
	object.SetFinalizers(slices.DeleteFunc(object.GetFinalizers(), func(name string) bool { return name == v1beta1.Finalizer }))
	return c.Patch(ctx, object, patch)
}

// convertStored gives back the spec of an object that is still stored as v1alpha1. With no webhook to convert it, it
// reads as v1beta1 without its entry, and any write would store it so.
func convertStored(ctx context.Context, c client.Client, object *unstructured.Unstructured) error {
	stored := &unstructured.Unstructured{}
	stored.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(object.GetKind()))
	if err := c.Get(ctx, client.ObjectKeyFromObject(object), stored); err != nil {
		return err
	}
	if spec, _, _ := unstructured.NestedMap(stored.Object, "spec"); len(spec) == 0 {
		return nil // nothing to save, and an empty entry must not be made up
	}
	old, err := stored.MarshalJSON()
	if err != nil {
		return err
	}
	converted, err := conversion.Convert(old, v1beta1.GroupVersion.String())
	if err != nil {
		return err
	}
	if err := stored.UnmarshalJSON(converted); err != nil {
		return err
	}
	object.Object["spec"] = stored.Object["spec"]
	object.SetAnnotations(stored.GetAnnotations())
	return nil
}

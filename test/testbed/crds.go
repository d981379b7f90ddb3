package testbed

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// InstallCRDs creates those of Lictor's CRDs that are missing, with conversion pointed at the operator,
// and waits until they are served.
func (k *Kubernetes) InstallCRDs() error {
	crds, err := ReadCRDs(filepath.Join(Root(), "config", "crd"))
	if err != nil {
		return err
	}
	for _, crd := range crds {
		if len(crd.Spec.Versions) > 1 {
			crd.Spec.Conversion = k.Endpoint().Conversion()
		}
	}
	return k.CreateCRDs(crds)
}

// CreateCRDs creates the CRDs that are missing, as they are, and waits until they are served.
func (k *Kubernetes) CreateCRDs(crds []*apiextensionsv1.CustomResourceDefinition) error {
	for _, crd := range crds {
		if err := k.Client.Create(context.Background(), crd.DeepCopy()); client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("creating CRD %s: %w", crd.Name, err)
		}
	}
	// The first list of each kind takes a second.
	var served errgroup.Group
	for _, crd := range crds {
		list := &unstructured.UnstructuredList{}
		for _, version := range crd.Spec.Versions {
			if version.Storage {
				list.SetGroupVersionKind(schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind + "List"})
			}
		}
		served.Go(func() error {
			if err := poll(func(ctx context.Context) error { return k.Client.List(ctx, list) }); err != nil {
				return fmt.Errorf("waiting for CRD %s: %w", crd.Name, err)
			}
			return nil
		})
	}
	return served.Wait()
}

// ReadCRDs reads a folder that holds one CRD to a file. Other files are passed over.
func ReadCRDs(folder string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".yaml" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		crd := &apiextensionsv1.CustomResourceDefinition{}
		if err := yaml.Unmarshal(text, crd); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		if crd.Kind == "CustomResourceDefinition" {
			crds = append(crds, crd)
		}
	}
	return crds, nil
}

// Package schema applies the schemas of Lictor's CRDs to a manifest, as the API server and admission do,
// but with line numbers and without a cluster.
package schema

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/config"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Schema is the part of OpenAPI that the CRDs use. A test fails when they come to use more.
type Schema struct {
	Type                 string             `json:"type"`
	Format               string             `json:"format"`
	Properties           map[string]*Schema `json:"properties"`
	AdditionalProperties *Schema            `json:"additionalProperties"`
	Items                *Schema            `json:"items"`
	Required             []string           `json:"required"`
	Nullable             bool               `json:"nullable"`
	Enum                 []string           `json:"enum"`
	Minimum              *float64           `json:"minimum"`
	Maximum              *float64           `json:"maximum"`
	MinItems             int                `json:"minItems"`
	MaxItems             int                `json:"maxItems"`
	KeepsUnknown         bool               `json:"x-kubernetes-preserve-unknown-fields"`
	ListKeys             []string           `json:"x-kubernetes-list-map-keys"`

	// ignored marks what the server owns, which an applied manifest may hold to no effect.
	ignored bool
}

var loaders = sync.OnceValue(func() map[string]func() (map[string]*Schema, error) {
	byKind := map[string]func() (map[string]*Schema, error){}
	for _, resource := range kinds.Resources() {
		byKind[resource.Name] = sync.OnceValues(func() (map[string]*Schema, error) { return load(resource) })
	}
	return byKind
})

// For returns the schema of a kind in a version, or nil if Lictor has no such thing.
func For(kind, version string) (*Schema, error) {
	loader := loaders()[kind]
	if loader == nil {
		return nil, nil
	}
	versions, err := loader()
	return versions[version], err
}

func readCRD(resource kinds.Resource) ([]byte, error) {
	return config.CRDs.ReadFile("crd/" + v1beta1.GroupVersion.Group + "_" + resource.Plural + ".yaml")
}

func load(resource kinds.Resource) (map[string]*Schema, error) {
	var crd struct {
		Spec struct {
			Versions []struct {
				Name   string
				Schema struct{ OpenAPIV3Schema *Schema }
			}
		}
	}
	text, err := readCRD(resource)
	if err == nil {
		err = yaml.Unmarshal(text, &crd)
	}
	if err != nil {
		return nil, fmt.Errorf("the built-in CRD of %s: %w", resource.Name, err)
	}
	versions := map[string]*Schema{}
	for _, version := range crd.Spec.Versions {
		root := version.Schema.OpenAPIV3Schema
		root.Properties["metadata"] = metadata()
		root.Properties["status"] = &Schema{ignored: true}
		versions[version.Name] = root
	}
	return versions, nil
}

// metadata is the schema that a CRD leaves to the server.
func metadata() *Schema {
	s := &Schema{Type: "object", Properties: map[string]*Schema{}}
	for f := range reflect.TypeFor[metav1.ObjectMeta]().Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		s.Properties[name] = &Schema{ignored: true}
	}
	text := &Schema{Type: "string"}
	for _, name := range []string{"name", "generateName", "namespace"} {
		s.Properties[name] = text
	}
	for _, name := range []string{"labels", "annotations"} {
		s.Properties[name] = &Schema{Type: "object", AdditionalProperties: text}
	}
	s.Properties["finalizers"] = &Schema{Type: "array", Items: text}
	return s
}

package schema

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// A keyword that Check does not know would let a manifest pass here and fail on the server.
func TestEveryKeywordOfEverySpecIsApplied(t *testing.T) {
	known := []string{"description", "default", "x-kubernetes-list-type", "x-kubernetes-map-type"}
	for f := range reflect.TypeFor[Schema]().Fields() {
		known = append(known, f.Tag.Get("json"))
	}
	var visit func(path string, s apiextensionsv1.JSONSchemaProps)
	visit = func(path string, s apiextensionsv1.JSONSchemaProps) {
		for f, value := range reflect.ValueOf(s).Fields() {
			if keyword, _, _ := strings.Cut(f.Tag.Get("json"), ","); !value.IsZero() && !slices.Contains(known, keyword) {
				t.Errorf("%s uses %s", path, keyword)
			}
		}
		if !slices.Contains([]string{"", "int32", "int64", "byte"}, s.Format) || s.XListType != nil && *s.XListType == "set" {
			t.Errorf("%s uses format %q or is a set", path, s.Format)
		}
		for name, property := range s.Properties {
			visit(path+"."+name, property)
		}
		if s.Items != nil {
			visit(path+"[]", *s.Items.Schema)
		}
		if s.AdditionalProperties != nil {
			visit(path+"[]", *s.AdditionalProperties.Schema)
		}
	}
	for _, resource := range kinds.Resources() {
		text, err := readCRD(resource)
		if err != nil {
			t.Fatal(err)
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			t.Fatal(err)
		}
		for _, version := range crd.Spec.Versions {
			visit(resource.Name+".spec", version.Schema.OpenAPIV3Schema.Properties["spec"])
			if s, err := For(resource.Name, version.Name); s == nil {
				t.Errorf("no schema for %s %s: %v", resource.Name, version.Name, err)
			}
		}
	}
}

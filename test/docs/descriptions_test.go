package docs

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/config"
	"lictor.dev/lictor/internal/mesh/kinds"
)

type fieldSchema = apiextensionsv1.JSONSchemaProps

// The descriptions come from the comments in apis/. After editing those, run make crds.
func TestDescriptions(t *testing.T) {
	for _, resource := range kinds.Resources() {
		data, err := fs.ReadFile(config.CRDs, "crd/"+v1beta1.GroupVersion.Group+"_"+resource.Plural+".yaml")
		if err != nil {
			t.Fatal(err)
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(data, &crd); err != nil {
			t.Fatal(err)
		}
		for _, version := range crd.Spec.Versions {
			root := *version.Schema.OpenAPIV3Schema
			maps.DeleteFunc(root.Properties, func(name string, _ fieldSchema) bool { return name != "spec" && name != "status" })
			for _, fault := range badDescriptions(resource.Name, resource.Name, root) {
				t.Errorf("%s: %s", version.Name, fault)
			}
		}
	}
}

func TestBadDescriptionsAreFound(t *testing.T) {
	var kind fieldSchema
	err := yaml.UnmarshalStrict([]byte(`
description: Kind is for this test.
properties:
  a: {}
  b: {description: The port to use.}
  c: {description: c is the port}
  d: {description: d is the ConsulCluster's.}
  e: {description: e is the port. Required.}
  f: {description: f is either Halt or not., enum: [Halt, Rollback]}
  g: {description: g is the number of ports., default: 3}
  h:
    description: h lists the ports to use.
    items: {properties: {port: {description: port is it.}}}
  i: {description: i is Halt or Rollback. The default is Halt., enum: [Halt, Rollback], default: Halt}
`), &kind)
	if err != nil {
		t.Fatal(err)
	}
	expectFaults(t, badDescriptions("Kind", "Kind", kind), []string{
		"Kind.a: the description must start with",
		"Kind.b: the description must start with",
		"Kind.c: the description must end with",
		"Kind.d: the description has a fragment",
		"Kind.e: the description has a fragment",
		"Kind.f: the description must name the allowed value Rollback",
		"Kind.g: the description must say: The default is 3.",
		"Kind.h.port: the description has a fragment",
	})
}

// badDescriptions checks a field and those below it, except within Kubernetes' own types.
func badDescriptions(path, name string, field fieldSchema) (faults []string) {
	if err := checkDescription(name, field); err != nil {
		faults = append(faults, fmt.Sprintf("%s: the description %v", path, err))
	}
	for field.Items != nil || field.AdditionalProperties != nil {
		if field.Items != nil {
			field = *field.Items.Schema
		} else {
			field = *field.AdditionalProperties.Schema
		}
	}
	if _, isSelector := field.Properties["matchExpressions"]; isSelector || name == "conditions" || name == "matchConditions" {
		return faults
	}
	for _, child := range slices.Sorted(maps.Keys(field.Properties)) {
		faults = append(faults, badDescriptions(path+"."+child, child, field.Properties[child])...)
	}
	return faults
}

// checkDescription checks the form of the sentences, since it cannot check their grammar. The reference has no columns
// for allowed values and defaults, so the description must give those of the schema.
func checkDescription(name string, field fieldSchema) error {
	description := strings.Join(strings.Fields(field.Description), " ")
	if !strings.HasPrefix(description, name+" ") {
		return fmt.Errorf("must start with %q, as the subject of a sentence", name)
	}
	if !strings.HasSuffix(description, ".") {
		return fmt.Errorf("must end with a full stop: %q", description)
	}
	sentences := strings.Split(strings.TrimSuffix(description, "."), ". ")
	first := sentences[0]
	isShort := func(sentence string) bool { return len(strings.Fields(sentence)) < 3 }
	if len(strings.Fields(first)) < 4 || strings.HasSuffix(first, "'s") || slices.ContainsFunc(sentences, isShort) {
		return fmt.Errorf("has a fragment in place of a sentence: %q", description)
	}
	for _, allowed := range field.Enum {
		if value := strings.Trim(string(allowed.Raw), `"`); !strings.Contains(description, value) {
			return fmt.Errorf("must name the allowed value %s", value)
		}
	}
	if field.Default != nil && field.Type != "object" {
		if sentence := "The default is " + strings.Trim(string(field.Default.Raw), `"`) + "."; !strings.Contains(description, sentence) {
			return fmt.Errorf("must say: %s", sentence)
		}
	}
	return nil
}

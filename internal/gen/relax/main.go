// Command relax loosens the generated CRDs in two ways that no marker can say, since the Go types are shared with
// other uses. They keep unknown fields, so that admission can refuse those, and they require no more than
// consul-k8s's do. Run it from the repository's root, after controller-gen.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// object is untyped because the typed form of a CRD would come back with fields that controller-gen leaves out.
type object = map[string]any

func main() {
	for _, resource := range kinds.Resources() {
		path := filepath.Join("config", "crd", v1beta1.GroupVersion.Group+"_"+resource.Plural+".yaml")
		if err := relax(resource, path); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}

func relax(resource kinds.Resource, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var crd object
	if err := yaml.Unmarshal(data, &crd); err != nil {
		return err
	}
	versions, _, err := unstructured.NestedFieldNoCopy(crd, "spec", "versions")
	if err != nil {
		return err
	}
	for _, version := range versions.([]any) {
		version, body := version.(object), []string{"spec", "properties", "entry"}
		root := version["schema"].(object)["openAPIV3Schema"].(object)
		root[preserveUnknown] = true
		keepUnknown(root["properties"].(object)["spec"].(object))
		if version["name"] == v1alpha1.GroupVersion.Version {
			// kubectl checks the items of a List itself, status and all, and consul-k8s's conditions have no reason.
			if err := require(version, []string{"type", "status"}, "status", "properties", "conditions", "items"); err != nil {
				return err
			}
			body = body[:1]
		}
		if resource.Name == kinds.TerminatingGateway.Name {
			if err := require(version, nil, append(body, "properties", "services", "items", "properties", "secretRef")...); err != nil {
				return err
			}
		}
	}
	if data, err = yaml.Marshal(crd); err != nil {
		return err
	}
	return os.WriteFile(path, append([]byte("---\n"), data...), 0o644)
}

const preserveUnknown = "x-kubernetes-preserve-unknown-fields"

// keepUnknown marks every object that has named fields. The API server does not pass the mark down to them.
func keepUnknown(schema object) {
	if properties, named := schema["properties"].(object); named {
		schema[preserveUnknown] = true
		for _, property := range properties {
			keepUnknown(property.(object))
		}
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if element, present := schema[keyword].(object); present {
			keepUnknown(element)
		}
	}
}

// require sets the required fields of the schema at a path.
func require(version object, fields []string, path ...string) error {
	found, _, _ := unstructured.NestedFieldNoCopy(version, append([]string{"schema", "openAPIV3Schema", "properties"}, path...)...)
	schema, isObject := found.(object)
	if !isObject {
		return fmt.Errorf("%s has no schema at %v", version["name"], path)
	}
	if schema["required"] = fields; fields == nil {
		delete(schema, "required")
	}
	return nil
}

// Package crdschema checks an object against the schema of its CRD, with the libraries that the API server uses.
package crdschema

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/config"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// version is one schema, in the forms that the two libraries take.
type version struct {
	structural *schema.Structural
	openAPI    *spec.Schema
}

// loaders reads each resource's schemas when they are first needed.
var loaders = sync.OnceValue(func() map[string]func() (map[string]version, error) {
	byPlural := map[string]func() (map[string]version, error){}
	for _, resource := range kinds.Resources() {
		byPlural[resource.Plural] = sync.OnceValues(func() (map[string]version, error) { return load(resource.Plural) })
	}
	return byPlural
})

func load(plural string) (map[string]version, error) {
	text, err := config.CRDs.ReadFile("crd/" + v1beta1.GroupVersion.Group + "_" + plural + ".yaml")
	if err != nil {
		return nil, err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return nil, err
	}
	versions := map[string]version{}
	for _, served := range crd.Spec.Versions {
		root := served.Schema.OpenAPIV3Schema
		// The API server discards the status of a write to the object itself.
		delete(root.Properties, "status")
		var internal apiextensions.JSONSchemaProps
		if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(root, &internal, nil); err != nil {
			return nil, err
		}
		structural, err := schema.NewStructural(&internal)
		if err != nil {
			return nil, err
		}
		versions[served.Name] = version{structural, structural.ToKubeOpenAPI()}
	}
	return versions, nil
}

// Check faults what the schema of a resource's version, such as "v1beta1", does not allow in an object's JSON.
func Check(plural, versionName string, data []byte) (field.ErrorList, error) {
	loader := loaders()[plural]
	if loader == nil {
		return nil, fmt.Errorf("%q is no resource of Lictor's", plural)
	}
	versions, err := loader()
	if err != nil {
		return nil, fmt.Errorf("reading the CRD of %s: %w", plural, err)
	}
	served, found := versions[versionName]
	if !found {
		return nil, fmt.Errorf("%s have no version %q", plural, versionName)
	}
	var object unstructured.Unstructured
	if err := object.UnmarshalJSON(data); err != nil {
		return nil, err
	}
	var errs field.ErrorList
	for _, problem := range validate.NewSchemaValidator(served.openAPI, nil, "", strfmt.Default).Validate(object.Object).Errors {
		errs = append(errs, fieldError(problem))
	}
	return append(errs, listtype.ValidateListSetsAndMaps(nil, served.structural, object.Object)...), nil
}

func fieldError(problem error) *field.Error {
	invalid, named := errors.AsType[*openapierrors.Validation](problem)
	if !named {
		return field.Invalid(field.NewPath("spec"), field.OmitValueType{}, problem.Error())
	}
	at := field.NewPath(strings.TrimPrefix(invalid.Name, "."))
	if invalid.Code() == openapierrors.RequiredFailCode {
		return field.Required(at, "")
	}
	return field.Invalid(at, field.OmitValueType{}, strings.TrimPrefix(problem.Error(), invalid.Name+" in body "))
}

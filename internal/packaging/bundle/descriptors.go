package bundle

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/mesh/kinds"
)

const consoleWidget = "urn:alm:descriptor:com.tectonic.ui:"

// ownedCRDs describes every version of every CRD to consoles, from the schemas' own text.
func ownedCRDs(crds []*apiextensionsv1.CustomResourceDefinition) []olm.CRDDescription {
	descriptions := map[string]string{}
	for _, resource := range kinds.Resources() {
		descriptions[resource.Name] = resource.Description
	}
	var owned []olm.CRDDescription
	for _, crd := range crds {
		// Consoles offer the first entry of a kind, which should be the newest version.
		for _, version := range slices.Backward(crd.Spec.Versions) {
			kind, schema := crd.Spec.Names.Kind, version.Schema.OpenAPIV3Schema
			description := olm.CRDDescription{
				Name: crd.Name, Version: version.Name, Kind: kind, DisplayName: title(kind), Description: descriptions[kind],
				SpecDescriptors: descriptors(schema.Properties["spec"]),
			}
			for _, descriptor := range descriptors(schema.Properties["status"]) {
				description.StatusDescriptors = append(description.StatusDescriptors, olm.StatusDescriptor(descriptor))
			}
			owned = append(owned, description)
		}
	}
	return owned
}

func descriptors(parent apiextensionsv1.JSONSchemaProps) []olm.SpecDescriptor {
	var found []olm.SpecDescriptor
	for _, name := range slices.Sorted(maps.Keys(parent.Properties)) {
		field := parent.Properties[name]
		found = append(found, olm.SpecDescriptor{
			Path:         name,
			DisplayName:  title(name),
			Description:  strings.Join(strings.Fields(field.Description), " "),
			XDescriptors: widgets(name, field),
		})
	}
	return found
}

func widgets(name string, field apiextensionsv1.JSONSchemaProps) []string {
	switch {
	case name == "conditions":
		return []string{"urn:alm:descriptor:io.kubernetes.conditions"}
	case field.Type == "boolean":
		return []string{consoleWidget + "booleanSwitch"}
	}
	var choices []string
	for _, value := range field.Enum {
		var choice string
		if json.Unmarshal(value.Raw, &choice) == nil && choice != "" {
			choices = append(choices, consoleWidget+"select:"+choice)
		}
	}
	return choices
}

var (
	wordStart  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	acronymEnd = regexp.MustCompile(`([A-Z]{2,})([A-Z][a-z]{2})`)
	// acronym matches those that a JSON name begins with, and so spells in lower case.
	acronym = regexp.MustCompile(`^(acl|http|json|jwt|kv|tls)\b|^.`)
)

// title turns a name such as tokenSecretRef or JWTProvider into words.
func title(name string) string {
	name = acronymEnd.ReplaceAllString(wordStart.ReplaceAllString(name, "$1 $2"), "$1 $2")
	return acronym.ReplaceAllStringFunc(name, strings.ToUpper)
}

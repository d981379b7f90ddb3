package release

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/packaging/bundle"
)

// Compatible returns every reason why upgrading from one bundle to the next could lose data or break requests.
func Compatible(previous, next *bundle.Bundle) error {
	problems, err := webhookProblems(previous, next)
	if err != nil {
		return err
	}
	for _, old := range previous.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs {
		kept := slices.ContainsFunc(next.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs,
			func(d olm.StrategyDeploymentSpec) bool { return d.Name == old.Name })
		if !kept {
			problems = append(problems, fmt.Errorf("the Deployment %s is gone or renamed, but installed CRDs convert through its Service", old.Name))
		}
	}
	for _, old := range previous.CRDs {
		i := slices.IndexFunc(next.CRDs, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return crd.Name == old.Name })
		if i < 0 {
			problems = append(problems, fmt.Errorf("%s: the CRD is gone", old.Name))
			continue
		}
		problems = append(problems, crdProblems(old, next.CRDs[i])...)
	}
	if len(problems) > 0 {
		return fmt.Errorf("%s cannot replace %s:\n%w", next.Version(), previous.Version(), errors.Join(problems...))
	}
	return nil
}

// webhookProblems: during an upgrade, the old release's registrations reach the new release's pods.
func webhookProblems(previous, next *bundle.Bundle) ([]error, error) {
	old, err := previous.Contract()
	if err != nil {
		return nil, err
	}
	served, err := next.Contract()
	if err != nil {
		return nil, err
	}
	paths, reviews := map[string]bool{}, map[string]bool{}
	register := func(path string, versions []string) {
		paths[path] = true
		for _, version := range versions {
			reviews[version] = true
		}
	}
	for _, path := range old.RuntimePaths {
		register(path, old.ReviewVersions)
	}
	for _, definition := range previous.CSV.Spec.WebhookDefinitions {
		register(*definition.WebhookPath, definition.AdmissionReviewVersions)
	}

	var problems []error
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if !slices.Contains(served.Paths, path) {
			problems = append(problems, fmt.Errorf("the webhook path %s is no longer answered, but %s registers it", path, previous.Version()))
		}
	}
	for _, version := range slices.Sorted(maps.Keys(reviews)) {
		if !slices.Contains(served.ReviewVersions, version) {
			problems = append(problems, fmt.Errorf("the review version %s is no longer answered, but %s registers it", version, previous.Version()))
		}
	}
	return problems, nil
}

func crdProblems(previous, next *apiextensionsv1.CustomResourceDefinition) []error {
	var problems []error
	for _, old := range previous.Spec.Versions {
		where := previous.Name + " " + old.Name
		i := slices.IndexFunc(next.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == old.Name })
		switch {
		case i < 0 && old.Storage:
			problems = append(problems, fmt.Errorf("%s: the version is gone, but objects are stored in it; first release another stored version", where))
		case (i < 0 || !next.Spec.Versions[i].Served) && old.Served && !old.Deprecated:
			problems = append(problems, fmt.Errorf("%s: the version is no longer served; first release it as deprecated", where))
		case i >= 0 && (old.Served || old.Storage):
			for _, change := range schemaChanges("", old.Schema.OpenAPIV3Schema, next.Spec.Versions[i].Schema.OpenAPIV3Schema) {
				problems = append(problems, fmt.Errorf("%s: %s", where, change))
			}
		}
	}
	return problems
}

// schemaChanges lists the changes that would prune or invalidate an existing object.
func schemaChanges(path string, old, next *apiextensionsv1.JSONSchemaProps) []string {
	if next == nil {
		return []string{path + " is gone"}
	}
	if old.Type != next.Type {
		return []string{fmt.Sprintf("%s changes from %q to %q", path, old.Type, next.Type)}
	}
	var changes []string
	if keepsUnknown(old) && !keepsUnknown(next) {
		changes = append(changes, path+" no longer keeps unknown fields")
	}
	for _, name := range next.Required {
		if !slices.Contains(old.Required, name) && next.Properties[name].Default == nil {
			changes = append(changes, path+"."+name+" becomes required")
		}
	}
	changes = append(changes, enumChanges(path, old.Enum, next.Enum)...)
	kept := children(next)
	was := children(old)
	for _, step := range slices.Sorted(maps.Keys(was)) {
		changes = append(changes, schemaChanges(path+step, was[step], kept[step])...)
	}
	return changes
}

func keepsUnknown(schema *apiextensionsv1.JSONSchemaProps) bool {
	return schema.XPreserveUnknownFields != nil && *schema.XPreserveUnknownFields
}

func enumChanges(path string, old, next []apiextensionsv1.JSON) []string {
	if len(next) == 0 {
		return nil
	}
	if len(old) == 0 {
		return []string{path + " becomes limited to a list of values"}
	}
	var changes []string
	for _, value := range old {
		if !slices.ContainsFunc(next, func(v apiextensionsv1.JSON) bool { return slices.Equal(v.Raw, value.Raw) }) {
			changes = append(changes, fmt.Sprintf("%s no longer allows %s", path, value.Raw))
		}
	}
	return changes
}

// children returns a schema's fields, list items and map values, by the step that leads to each.
func children(schema *apiextensionsv1.JSONSchemaProps) map[string]*apiextensionsv1.JSONSchemaProps {
	found := map[string]*apiextensionsv1.JSONSchemaProps{}
	for name, field := range schema.Properties {
		found["."+name] = &field
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		found["[*]"] = schema.Items.Schema
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		found[".*"] = schema.AdditionalProperties.Schema
	}
	return found
}

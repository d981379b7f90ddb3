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
	return errors.Join(problems...)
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
	if previous.Spec.Scope != next.Spec.Scope {
		problems = append(problems, fmt.Errorf("%s: the scope changes", previous.Name))
	}
	for _, short := range previous.Spec.Names.ShortNames {
		if !slices.Contains(next.Spec.Names.ShortNames, short) {
			problems = append(problems, fmt.Errorf("%s: the short name %s is gone", previous.Name, short))
		}
	}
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

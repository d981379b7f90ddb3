package release

import (
	"fmt"
	"maps"
	"slices"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/packaging/bundle"
)

// A Break is a change that something which worked with the last release may not survive.
type Break struct {
	// Name is the text by which the changelog names it, and Detail continues that sentence.
	Name, Detail string
	// Fatal is set if it would strand stored data or an upgrade in flight. The changelog cannot excuse that.
	Fatal bool
	// FailsPreflight is set if OLM v1 refuses an upgrade that makes this change to a CRD.
	FailsPreflight bool
}

func (b Break) String() string { return b.Name + b.Detail }

func fatal(format string, args ...any) Break {
	return Break{Name: fmt.Sprintf(format, args...), Fatal: true}
}

// BundleBreaks returns every reason why upgrading from one bundle to the next could lose data or break requests.
func BundleBreaks(previous, next *bundle.Bundle) ([]Break, error) {
	breaks, err := webhookBreaks(previous, next)
	if err != nil {
		return nil, err
	}
	for _, old := range previous.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs {
		kept := slices.ContainsFunc(next.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs,
			func(d olm.StrategyDeploymentSpec) bool { return d.Name == old.Name })
		if !kept {
			breaks = append(breaks, fatal("the Deployment %s is gone or renamed, but installed CRDs convert through its Service", old.Name))
		}
	}
	for _, old := range previous.CRDs {
		i := slices.IndexFunc(next.CRDs, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return crd.Name == old.Name })
		if i < 0 {
			breaks = append(breaks, fatal("%s: the CRD is gone", old.Name))
			continue
		}
		breaks = append(breaks, crdBreaks(old, next.CRDs[i])...)
	}
	return breaks, nil
}

// webhookBreaks: during an upgrade, the old release's registrations reach the new release's pods.
func webhookBreaks(previous, next *bundle.Bundle) ([]Break, error) {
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

	var breaks []Break
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if !slices.Contains(served.Paths, path) {
			breaks = append(breaks, fatal("the webhook path %s is no longer answered, but %s registers it", path, previous.Version()))
		}
	}
	for _, version := range slices.Sorted(maps.Keys(reviews)) {
		if !slices.Contains(served.ReviewVersions, version) {
			breaks = append(breaks, fatal("the review version %s is no longer answered, but %s registers it", version, previous.Version()))
		}
	}
	return breaks, nil
}

func crdBreaks(previous, next *apiextensionsv1.CustomResourceDefinition) []Break {
	var breaks []Break
	if previous.Spec.Scope != next.Spec.Scope {
		breaks = append(breaks, fatal("%s: the scope changes", previous.Name))
	}
	for _, short := range previous.Spec.Names.ShortNames {
		if !slices.Contains(next.Spec.Names.ShortNames, short) {
			breaks = append(breaks, Break{Name: fmt.Sprintf("%s: the short name %s is gone", previous.Name, short)})
		}
	}
	for _, old := range previous.Spec.Versions {
		where := previous.Name + " " + old.Name
		i := slices.IndexFunc(next.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == old.Name })
		switch {
		case i < 0 && old.Storage:
			breaks = append(breaks, fatal("%s: the version is gone, but objects are stored in it; first release another stored version", where))
		case (i < 0 || !next.Spec.Versions[i].Served) && old.Served && !old.Deprecated:
			breaks = append(breaks, Break{Name: where + ": the version is no longer served", Detail: ", and was not deprecated first"})
		case i >= 0 && (old.Served || old.Storage):
			for _, change := range schemaChanges("", old.Schema.OpenAPIV3Schema, next.Spec.Versions[i].Schema.OpenAPIV3Schema) {
				change.Name = where + ": " + change.Name
				change.FailsPreflight = true
				breaks = append(breaks, change)
			}
		}
	}
	return breaks
}

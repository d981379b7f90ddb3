package e2e

import (
	"slices"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/packaging/bundle"
)

// The releases of the upgrade walk. All run the current code.
const (
	storesAlpha     = "0.1.0-e2e.1"
	storesBeta      = "0.1.0-e2e.2"
	deprecatesAlpha = "0.1.0-e2e.3"
	dropsAlpha      = "0.1.0-e2e.4"
)

// extraHook is a webhook definition that the first release lacks.
const extraHook = "extra.validate.lictor.dev"

func walkReleases() []*bundle.Bundle {
	first := cluster.Bundle(storesAlpha, "")
	eachVersion(first, func(version *apiextensionsv1.CustomResourceDefinitionVersion) {
		version.Storage = version.Name == "v1alpha1"
	})

	second := cluster.Bundle(storesBeta, storesAlpha)
	definitions := second.CSV.Spec.WebhookDefinitions
	extra := definitions[slices.IndexFunc(definitions, func(d olm.WebhookDescription) bool { return *d.WebhookPath == "/validate-entry" })]
	extra.GenerateName = extraHook
	second.CSV.Spec.WebhookDefinitions = append(second.CSV.Spec.WebhookDefinitions, extra)
	// Its pods are slow to start, so the old ones serve the new CRDs for a while.
	second.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec.Containers[0].ReadinessProbe.InitialDelaySeconds = 20

	third := cluster.Bundle(deprecatesAlpha, storesBeta)
	eachVersion(third, func(version *apiextensionsv1.CustomResourceDefinitionVersion) {
		version.Deprecated = version.Name == "v1alpha1"
	})

	fourth := cluster.Bundle(dropsAlpha, deprecatesAlpha)
	for _, crd := range fourth.CRDs {
		crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == "v1alpha1" })
	}
	owned := &fourth.CSV.Spec.CustomResourceDefinitions.Owned
	*owned = slices.DeleteFunc(*owned, func(d olm.CRDDescription) bool { return d.Version == "v1alpha1" })

	return []*bundle.Bundle{first, second, third, fourth}
}

// eachVersion edits the versions of the CRDs that have more than one.
func eachVersion(b *bundle.Bundle, edit func(*apiextensionsv1.CustomResourceDefinitionVersion)) {
	for _, crd := range b.CRDs {
		if len(crd.Spec.Versions) > 1 {
			for i := range crd.Spec.Versions {
				edit(&crd.Spec.Versions[i])
			}
		}
	}
}

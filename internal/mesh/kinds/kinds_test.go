package kinds_test

import (
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/testbed"
)

func TestTheRegistryAgreesWithTheCRDs(t *testing.T) {
	g := NewWithT(t)
	crds, err := testbed.ReadCRDs(filepath.Join(testbed.Root(), "config", "crd"))
	g.Expect(err).NotTo(HaveOccurred())
	var generated, registered []kinds.Resource
	for _, crd := range crds {
		resource := kinds.Resource{Name: crd.Spec.Names.Kind, Plural: crd.Spec.Names.Plural, Namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped}
		for _, version := range crd.Spec.Versions {
			resource.Versions = append(resource.Versions, version.Name)
		}
		generated = append(generated, resource)
	}
	for _, resource := range kinds.Resources() {
		resource.Description = ""
		registered = append(registered, resource)
	}
	g.Expect(registered).To(ConsistOf(generated))
}

package bundle

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// resolve follows a descriptor's path, as a console does. It returns nil if the schema has no such field.
func resolve(schema *apiextensionsv1.JSONSchemaProps, path string) *apiextensionsv1.JSONSchemaProps {
	for step := range strings.SplitSeq(path, ".") {
		name, indexed := strings.CutSuffix(step, "[0]")
		next, found := schema.Properties[name]
		if !found || indexed && next.Items == nil {
			return nil
		}
		schema = &next
		if indexed {
			schema = next.Items.Schema
		}
	}
	return schema
}

// formsOf returns the spec descriptors by kind and version, such as "Mesh v1beta1".
func formsOf(b *Bundle) map[string][]olm.SpecDescriptor {
	forms := map[string][]olm.SpecDescriptor{}
	for _, owned := range b.CSV.Spec.CustomResourceDefinitions.Owned {
		forms[owned.Kind+" "+owned.Version] = owned.SpecDescriptors
	}
	return forms
}

func TestEveryDescriptorNamesAFieldOfItsSchema(t *testing.T) {
	g := NewWithT(t)
	b, _ := build(g, nil)
	for _, owned := range b.CSV.Spec.CustomResourceDefinitions.Owned {
		crd := b.CRDs[slices.IndexFunc(b.CRDs, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return crd.Name == owned.Name })]
		validation, err := apihelpers.GetSchemaForVersion(crd, owned.Version)
		g.Expect(err).NotTo(HaveOccurred())
		for _, descriptor := range owned.SpecDescriptors {
			what := owned.Kind + " " + owned.Version + " spec." + descriptor.Path
			field := resolve(validation.OpenAPIV3Schema, "spec."+descriptor.Path)
			g.Expect(field).NotTo(BeNil(), what)
			g.Expect(descriptor.Description).NotTo(BeEmpty(), what)
			for _, widget := range descriptor.XDescriptors {
				if widget == secretPicker || strings.Contains(widget, ":select:") {
					g.Expect(field.Type).To(Equal("string"), what)
				}
			}
		}
		for _, descriptor := range owned.StatusDescriptors {
			g.Expect(resolve(validation.OpenAPIV3Schema, "status."+descriptor.Path)).NotTo(BeNil(), descriptor.Path)
		}
	}
}

func TestEveryKindHasEverydayFieldsAndNoListedFieldIsMistyped(t *testing.T) {
	g := NewWithT(t)
	b, _ := build(g, nil)
	for _, resource := range kinds.Resources() {
		var paths []string
		for _, descriptor := range formsOf(b)[resource.Name+" v1beta1"] {
			paths = append(paths, strings.ReplaceAll(descriptor.Path, firstItem, ""))
		}
		g.Expect(everyday[resource.Name]).NotTo(BeEmpty(), resource.Name)
		g.Expect(paths).To(ContainElements(slices.Concat(everyday[resource.Name], hidden[resource.Name])), resource.Name)
	}
}

func TestTheFormsHaveTheRightWidgets(t *testing.T) {
	b, _ := build(NewWithT(t), nil)
	forms := formsOf(b)
	for field, want := range map[string]string{
		"ServiceDefaults v1beta1 entry":                                    "",
		"ServiceDefaults v1beta1 entry.protocol":                           "select:tcp select:http select:http2 select:grpc",
		"ServiceDefaults v1alpha1 protocol":                                "select:tcp select:http select:http2 select:grpc",
		"ServiceDefaults v1beta1 entry.envoyExtensions":                    "advanced",
		"ServiceDefaults v1alpha1 envoyExtensions":                         "advanced",
		"ServiceDefaults v1beta1 entry.mutualTLSMode":                      "select:strict select:permissive advanced",
		"ServiceDefaults v1beta1 deletionPolicy":                           "select:Delete select:Orphan advanced",
		"ServiceIntentions v1beta1 entry.sources[0].action":                "select:allow select:deny",
		"ServiceIntentions v1beta1 entry.sources[0].permissions":           "advanced",
		"ServiceIntentions v1beta1 entry.sources[0].permissions[0].action": "select:allow select:deny",
		"ServiceIntentions v1beta1 name":                                   "hidden",
		"IngressGateway v1beta1 entry.listeners[0].protocol":               "select:tcp select:http select:http2 select:grpc",
		"ProxyDefaults v1beta1 entry.accessLogs.type":                      "select:stdout select:stderr select:file",
		"Application v1beta1 onFailure":                                    "select:Halt select:Rollback advanced",
		"ConsulCluster v1beta1 tokenSecretRef.name":                        secretPicker,
		"ConsulCluster v1beta1 acl.tokenSecretRef.name":                    secretPicker,
		"ACLAuthMethod v1beta1 entry.secretRef.name":                       secretPicker,
		"PeeringDialer v1alpha1 peer.secret.name":                          secretPicker,
		"PeeringAcceptor v1beta1 entry.peer.secret.name":                   "",
		"ACLToken v1beta1 entry.secret.name":                               "",
	} {
		t.Run(field, func(t *testing.T) {
			g := NewWithT(t)
			words := strings.Fields(field)
			var descriptor olm.SpecDescriptor
			g.Expect(forms[words[0]+" "+words[1]]).To(ContainElement(HaveField("Path", words[2]), &descriptor))
			g.Expect(strings.ReplaceAll(strings.Join(descriptor.XDescriptors, " "), consoleWidget, "")).To(Equal(want))
		})
	}
	NewWithT(t).Expect(forms["ServiceDefaults v1beta1"][1].Path).To(Equal("entry.protocol"), "the everyday fields come first")
}

func TestNoFormOffersAChoiceThatAdmissionDoesNotSupport(t *testing.T) {
	g := NewWithT(t)
	b, _ := build(g, nil)
	for _, resource := range kinds.Resources() {
		for _, descriptor := range formsOf(b)[resource.Name+" v1beta1"] {
			for _, widget := range descriptor.XDescriptors {
				if choice, isChoice := strings.CutPrefix(widget, consoleWidget+"select:"); isChoice {
					errs := formField{kind: resource.Name, betaPath: descriptor.Path}.errorsWith(choice)
					g.Expect(errs).To(BeEmpty(), "%s %s: %s", resource.Name, descriptor.Path, choice)
				}
			}
		}
	}
}

package bundle

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/webhooks"
)

const root = "../../.."

func build(g Gomega, edit func(*Options)) (*Bundle, packaging.Files) {
	options := DefaultOptions("1.2.3")
	if edit != nil {
		edit(&options)
	}
	b, err := New(root, options)
	g.Expect(err).NotTo(HaveOccurred())
	files, err := b.Files()
	g.Expect(err).NotTo(HaveOccurred())
	return b, files
}

func TestEveryWebhookAndConvertedCRDIsDefined(t *testing.T) {
	g := NewWithT(t)
	b, _ := build(g, nil)
	definitions := b.CSV.Spec.WebhookDefinitions
	g.Expect(definitions).To(HaveLen(len(webhooks.Hooks()) + 1))
	for _, hook := range webhooks.Hooks() {
		g.Expect(definitions).To(ContainElement(And(
			HaveField("GenerateName", hook.Name), HaveField("WebhookPath", HaveValue(Equal(hook.Path))), HaveField("Rules", hook.Rules()))))
	}

	conversion := definitions[len(definitions)-1]
	g.Expect(conversion.Type).To(Equal(olm.ConversionWebhook))
	g.Expect(conversion.ConversionCRDs).To(HaveLen(len(kinds.WithV1alpha1())))
	for _, crd := range b.CRDs {
		if len(crd.Spec.Versions) == 1 {
			g.Expect(conversion.ConversionCRDs).NotTo(ContainElement(crd.Name))
			continue
		}
		g.Expect(conversion.ConversionCRDs).To(ContainElement(crd.Name))
		// With any other strategy, an upgrade silently empties objects.
		g.Expect(crd.Spec.Conversion).To(HaveField("Strategy", apiextensionsv1.WebhookConverter), crd.Name)
		g.Expect(crd.Spec.Conversion.Webhook.ClientConfig.CABundle).To(BeEmpty(), "the operator restores only what has no CA")
	}
}

func TestNothingDependsOnCertManagerOrANamespace(t *testing.T) {
	g := NewWithT(t)
	_, files := build(g, nil)
	for name, data := range files {
		text := strings.Replace(string(data), "suggested-namespace: "+names.SuggestedNamespace, "", 1)
		g.Expect(strings.Contains(text, "cert-manager")).To(BeFalse(), name)
		g.Expect(strings.Contains(text, names.SuggestedNamespace)).To(BeFalse(), name)
		if strings.HasPrefix(name, manifestsDir) {
			var object metav1.PartialObjectMetadata
			g.Expect(yaml.Unmarshal(data, &object)).To(Succeed())
			g.Expect(object.Namespace).To(BeEmpty(), name)
			// Both versions of OLM install these kinds. OLM makes the Service and the operator's ServiceAccount itself.
			if object.Kind != "ServiceAccount" || object.Name == names.Operator {
				g.Expect(object.Kind).To(BeElementOf("ClusterServiceVersion", "CustomResourceDefinition", "ClusterRole", "Role", "RoleBinding", "PodDisruptionBudget"))
			}
		}
	}
}

func TestClusterWideRightsHaveNoSecretsAndNoWildcards(t *testing.T) {
	g := NewWithT(t)
	b, _ := build(g, nil)
	strategy := b.CSV.Spec.InstallStrategy.StrategySpec
	g.Expect(strategy.Permissions).To(BeEmpty(), "OLM would make them cluster-wide")
	for _, rule := range strategy.ClusterPermissions[0].Rules {
		g.Expect(slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs)).NotTo(ContainElement(BeElementOf("*", "secrets", "escalate", "bind", "impersonate")))
		writes := slices.ContainsFunc(rule.Verbs, func(verb string) bool { return verb != "get" && verb != "list" && verb != "watch" })
		if group := rule.APIGroups[0]; writes && (group == admissionv1.GroupName || group == apiextensionsv1.GroupName) {
			g.Expect(rule.ResourceNames).NotTo(BeEmpty(), "%v", rule)
		}
	}
}

func TestOLMV1CanInstallIt(t *testing.T) {
	g := NewWithT(t)
	b, files := build(g, nil)
	spec := b.CSV.Spec
	for _, mode := range spec.InstallModes {
		g.Expect(mode.Supported).To(Equal(mode.Type == olm.InstallModeTypeAllNamespaces), string(mode.Type))
	}
	g.Expect(spec.APIServiceDefinitions).To(BeZero())
	g.Expect(spec.CustomResourceDefinitions.Required).To(BeEmpty())
	g.Expect(b.CSV.Annotations).NotTo(HaveKey("olm.properties"))
	for name := range files {
		g.Expect(name).To(Or(HavePrefix(manifestsDir), HavePrefix(scorecardDir), Equal("metadata/annotations.yaml")), "dependencies and properties are declared in metadata/")
	}

	var names, converted []string
	for _, definition := range spec.WebhookDefinitions {
		g.Expect(names).NotTo(ContainElement(definition.GenerateName))
		names = append(names, definition.GenerateName)
		g.Expect(validation.IsDNS1123Subdomain(definition.GenerateName)).To(BeEmpty())
		g.Expect(validation.IsValidLabelValue(definition.GenerateName)).To(BeEmpty())
		g.Expect(definition.DeploymentName).To(Equal(spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Name))
		for _, rule := range definition.Rules {
			g.Expect(rule.APIGroups).To(ConsistOf("lictor.dev"))
		}
		for _, crd := range definition.ConversionCRDs {
			g.Expect(converted).NotTo(ContainElement(crd))
			g.Expect(spec.CustomResourceDefinitions.Owned).To(ContainElement(HaveField("Name", crd)))
			converted = append(converted, crd)
		}
	}
}

func TestOpenShiftFindsWhatItAsksFor(t *testing.T) {
	g := NewWithT(t)
	const feature = "features.operators.openshift.io/"
	b, files := build(g, nil)
	for _, lacking := range []string{"disconnected", "fips-compliant", "tls-profiles", "token-auth-aws", "token-auth-azure", "token-auth-gcp"} {
		g.Expect(b.CSV.Annotations).To(HaveKeyWithValue(feature+lacking, "false"))
	}
	g.Expect(b.CSV.Annotations).To(And(HaveKeyWithValue(feature+"proxy-aware", "true"), HaveKeyWithValue("console.openshift.io/disable-operand-delete", "true"),
		HaveKeyWithValue("operator.openshift.io/uninstall-message", ContainSubstring("lictor uninstall"))))
	g.Expect(string(files["metadata/annotations.yaml"])).To(ContainSubstring("com.redhat.openshift.versions: v4.17"))
	g.Expect(b.CSV.Spec.MinKubeVersion).To(Equal("1.30.0"), "which is OpenShift 4.17's")

	pinned, _ := build(g, func(o *Options) { o.Image = "example.com/lictor@sha256:" + strings.Repeat("a", 64) })
	g.Expect(pinned.CSV.Annotations).To(HaveKeyWithValue(feature+"disconnected", "true"))
}

func TestSize(t *testing.T) {
	g := NewWithT(t)
	b, files := build(g, nil)
	t.Logf("the bundle takes %d of %d bytes", Size(files), SizeLimit)
	g.Expect(Size(files)).To(BeNumerically("<", SizeLimit*85/100), "the validators warn from 85%")

	noise := make([]byte, SizeLimit)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range noise {
		noise[i] = byte('0' + random.IntN(75))
	}
	b.CSV.Spec.Description = string(noise)
	g.Expect(b.Files()).Error().To(MatchError(ContainSubstring("OLM can unpack 1048576")))
}

func TestEveryServedVersionIsDescribedAndHasAnExample(t *testing.T) {
	g := NewWithT(t)
	b, _ := build(g, nil)
	var examples []metav1.TypeMeta
	g.Expect(json.Unmarshal([]byte(b.CSV.Annotations["alm-examples"]), &examples)).To(Succeed())
	for _, crd := range b.CRDs {
		for _, version := range crd.Spec.Versions {
			g.Expect(examples).To(ContainElement(metav1.TypeMeta{APIVersion: "lictor.dev/" + version.Name, Kind: crd.Spec.Names.Kind}))
			g.Expect(b.CSV.Spec.CustomResourceDefinitions.Owned).To(ContainElement(And(
				HaveField("Name", crd.Name), HaveField("Version", version.Name), HaveField("Description", Not(BeEmpty())),
				HaveField("SpecDescriptors", Not(BeEmpty())), HaveField("StatusDescriptors", ContainElement(HaveField("Path", "conditions"))),
			)))
		}
	}
}

func TestOptionsMoveEverythingThatDependsOnThem(t *testing.T) {
	g := NewWithT(t)
	b, files := build(g, func(o *Options) { o.WebhookPort, o.CertDir, o.FailurePolicy = 10443, "/certs", admissionv1.Ignore })
	pod := b.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec
	container := pod.Containers[0]
	g.Expect(container.Args).To(ContainElements("--webhook-port=10443", "--webhook-cert-dir=/certs", HavePrefix("--webhook-policy-defaults=")))
	g.Expect(container.Ports).To(ContainElement(HaveField("ContainerPort", int32(10443))))
	g.Expect(container.VolumeMounts).To(ConsistOf(corev1.VolumeMount{Name: pod.Volumes[0].Name, MountPath: "/certs", ReadOnly: true}))
	g.Expect(pod.Volumes[0].Secret.SecretName).To(Equal("lictor-operator-service-cert"))
	for _, definition := range b.CSV.Spec.WebhookDefinitions {
		g.Expect(definition.TargetPort.IntValue()).To(Equal(10443))
		g.Expect(definition.FailurePolicy).To(Or(BeNil(), HaveValue(Equal(admissionv1.Ignore))))
	}
	for name, data := range files {
		g.Expect(strings.Contains(string(data), "9443") || strings.Contains(string(data), webhooks.CertDir)).To(BeFalse(), name)
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, edit := range map[string]func(*Options){
		`version "v1.0.0"`:        func(o *Options) { o.Version = "v1.0.0" },
		`version "1.0.0+build"`:   func(o *Options) { o.Version = "1.0.0+build" },
		`version "1.0.0-RC"`:      func(o *Options) { o.Version = "1.0.0-RC" },
		`replaces "1.2.3"`:        func(o *Options) { o.Replaces = "1.2.3" },
		`image "lictor:1"`:        func(o *Options) { o.Image = "lictor:1" },
		`webhook port 443`:        func(o *Options) { o.WebhookPort = 443 },
		`webhook port 8443`:       func(o *Options) { o.WebhookPort = packaging.MetricsPort },
		`folder "certs"`:          func(o *Options) { o.CertDir = "certs" },
		`failure policy "ignore"`: func(o *Options) { o.FailurePolicy = "ignore" },
		`email "nobody"`:          func(o *Options) { o.Listing.Email = "nobody" },
		`source link "lictor"`:    func(o *Options) { o.Listing.Repository = "lictor" },
	} {
		options := DefaultOptions("1.2.3")
		edit(&options)
		NewWithT(t).Expect(New(root, options)).Error().To(MatchError(ContainSubstring(want)))
	}
}

func TestTitle(t *testing.T) {
	for name, want := range map[string]string{
		"tokenSecretRef": "Token Secret Ref", "JWTProvider": "JWT Provider", "mutualTLSMode": "Mutual TLS Mode", "tls": "TLS", "txn": "Txn",
	} {
		NewWithT(t).Expect(title(name)).To(Equal(want))
	}
}

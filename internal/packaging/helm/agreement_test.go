package helm_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/kustomize"
	"lictor.dev/lictor/internal/packaging/standalone"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

// overlay builds the base for some options, moved to a namespace.
func overlay(t *testing.T, o packaging.Options, namespace string) manifests {
	g, dir := NewWithT(t), t.TempDir()
	base, err := kustomize.Files(crdDir, o)
	g.Expect(err).NotTo(HaveOccurred())
	files := base.Under("base")
	files["overlay/kustomization.yaml"] = []byte("resources: [../base]\nnamespace: " + namespace)
	g.Expect(files.Write(dir)).To(Succeed())
	text, err := run("kustomize", "build", filepath.Join(dir, "overlay"))
	return parse(g, text, err)
}

func TestTheThreePackagingsAgree(t *testing.T) {
	moved := defaults
	moved.WebhookPort, moved.CertDir, moved.FailurePolicy = 10250, "/etc/lictor/tls", admissionv1.Ignore
	chart := writeChart(t, false)
	for name, o := range map[string]packaging.Options{"defaults": defaults, "port, folder and policy changed": moved} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			options := bundle.DefaultOptions(o.Version)
			options.Options = o
			b, err := bundle.New(testbed.Root(), options)
			g.Expect(err).NotTo(HaveOccurred())
			fromBase := overlay(t, o, names.SuggestedNamespace)
			fromChart := rendered(g, chart, fmt.Sprint("webhook.port=", o.WebhookPort), fmt.Sprintf("webhook.certDir=%q", o.CertDir),
				fmt.Sprintf("webhookConfiguration.failurePolicy.lictor=%q", o.FailurePolicy))

			for _, all := range []manifests{fromBase, fromChart} {
				agreesWithBundle(g, all, b)
				pod := get[appsv1.Deployment](g, all, deploymentKey).Spec.Template.Spec
				target := get[corev1.Service](g, all, "Service/"+packaging.ServiceName).Spec.Ports[0].TargetPort
				g.Expect(pod.Containers[0].Ports).To(ContainElement(And(HaveField("Name", target.StrVal), HaveField("ContainerPort", o.WebhookPort))))
				runsAsTold(g, pod, o)
				g.Expect(pod.Containers[0].VolumeMounts).To(ConsistOf(HaveField("MountPath", o.CertDir)))
			}
			pod := b.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec
			runsAsTold(g, pod, o)
			g.Expect(b.CSV.Spec.WebhookDefinitions).To(HaveEach(HaveField("TargetPort.IntVal", o.WebhookPort)))
			if o.CertDir != webhooks.CertDir {
				g.Expect(pod.Containers[0].VolumeMounts).To(ConsistOf(HaveField("MountPath", o.CertDir)))
			}
			g.Expect(common(g, fromChart)).To(BeComparableTo(common(g, fromBase)))
		})
	}
}

func runsAsTold(g Gomega, pod corev1.PodSpec, o packaging.Options) {
	operator := pod.Containers[0]
	g.Expect(flag(operator.Args, "--webhook-port")).To(Equal(fmt.Sprint(o.WebhookPort)))
	g.Expect(flag(operator.Args, "--webhook-cert-dir")).To(Equal(o.CertDir))
	g.Expect(operator.Ports).To(ContainElement(HaveField("ContainerPort", o.WebhookPort)))
	spec, err := policy.Parse(flag(operator.Args, defaultsFlag))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(policy.InEffect(policy.Render(webhooks.Endpoint{}, "lictor", spec))["meshes"].FailurePolicy).To(HaveValue(Equal(o.FailurePolicy)))
	for _, volume := range pod.Volumes {
		g.Expect(volume.Secret.SecretName).To(Equal(flag(operator.Args, "--webhook-cert-secret")))
	}
}

func agreesWithBundle(g Gomega, all manifests, b *bundle.Bundle) {
	// A mutating configuration has the same fields, as far as we use them.
	registered := map[olm.WebhookAdmissionType][]admissionv1.ValidatingWebhook{
		olm.ValidatingAdmissionWebhook: get[admissionv1.ValidatingWebhookConfiguration](g, all, validatingKey).Webhooks,
		olm.MutatingAdmissionWebhook:   get[admissionv1.ValidatingWebhookConfiguration](g, all, mutatingKey).Webhooks,
	}
	defined := map[olm.WebhookAdmissionType][]admissionv1.ValidatingWebhook{}
	for _, definition := range b.CSV.Spec.WebhookDefinitions {
		if definition.Type != olm.ConversionWebhook {
			defined[definition.Type] = append(defined[definition.Type], definition.GetValidatingWebhook(names.SuggestedNamespace, nil, nil))
		}
	}
	g.Expect(registered).To(BeComparableTo(defined))

	for _, want := range b.CRDs {
		spec := want.Spec.DeepCopy()
		if spec.Conversion != nil {
			spec.Conversion.Webhook.ClientConfig.Service.Namespace = names.SuggestedNamespace
		}
		g.Expect(get[apiextensionsv1.CustomResourceDefinition](g, all, "CustomResourceDefinition/"+want.Name).Spec).To(BeComparableTo(*spec))
	}

	strategy := b.CSV.Spec.InstallStrategy.StrategySpec
	g.Expect(get[rbacv1.ClusterRole](g, all, "ClusterRole/"+names.Operator).Rules).To(
		Equal(slices.Concat(strategy.ClusterPermissions[0].Rules, standalone.CertClusterRules())))
	withoutCertificate := func(spec *appsv1.DeploymentSpec) *appsv1.DeploymentSpec {
		operator := &spec.Template.Spec.Containers[0]
		spec.Template.Spec.Volumes, operator.VolumeMounts, operator.Args, operator.ImagePullPolicy = nil, nil, nil, ""
		return spec
	}
	g.Expect(withoutCertificate(&get[appsv1.Deployment](g, all, deploymentKey).Spec)).To(
		BeComparableTo(withoutCertificate(strategy.DeploymentSpecs[0].Spec.DeepCopy())))
}

// common drops what only one of the chart and the base has: Helm's labels and hooks, the Namespace,
// and the arguments that spell out defaults.
func common(g Gomega, all manifests) manifests {
	all = maps.Clone(all)
	maps.DeleteFunc(all, func(_ string, object *unstructured.Unstructured) bool {
		return object.GetKind() == "Namespace" || object.GetAnnotations()["helm.sh/hook"] != ""
	})
	for _, object := range all {
		unstructured.RemoveNestedField(object.Object, "metadata", "labels")
		unstructured.RemoveNestedField(object.Object, "metadata", "annotations", "helm.sh/resource-policy")
	}
	// kustomize spells out that the subject is in the binding's namespace.
	delete(all, "RoleBinding/"+names.Operator)

	deployment := get[appsv1.Deployment](g, all, deploymentKey)
	operator := &deployment.Spec.Template.Spec.Containers[0]
	operator.ImagePullPolicy = ""
	operator.Args = slices.DeleteFunc(slices.Sorted(slices.Values(operator.Args)), func(arg string) bool {
		return arg == "--certificate-validity=8760h" || strings.HasPrefix(arg, defaultsFlag)
	})
	text, err := packaging.YAML(deployment)
	all[deploymentKey] = parse(g, string(text), err)[deploymentKey]
	return all
}

func TestNothingIsTiedToOneNamespace(t *testing.T) {
	g := NewWithT(t)
	text, err := run("helm", "template", "any", writeChart(t, false), "--namespace", "elsewhere", "--kube-version", packaging.MinKubeVersion)
	for _, all := range []manifests{parse(g, text, err), overlay(t, defaults, "elsewhere")} {
		for key, object := range all {
			text, err := object.MarshalJSON()
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(strings.Contains(string(text), `"`+names.SuggestedNamespace+`"`)).To(BeFalse(), key)
		}
	}
}

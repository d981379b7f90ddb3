package webhooks_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging/helm"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

// There are no nodes here, so the operator runs beside the cluster with its pod's arguments and account.
// The e2e suite covers the pods, the Service and the uninstall Job.
var _ = Describe("The Helm chart", Ordered, func() {
	var (
		b        *bed
		operator *testbed.Operator
	)
	run := func(program string, args ...string) {
		GinkgoHelper()
		out, err := exec.CommandContext(ctx, program, append(args, "--kubeconfig", b.Kubeconfig)...).CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), string(out))
	}
	runHelm := func(args ...string) {
		GinkgoHelper()
		run(Must(testbed.Tool("helm")), append(args, "--namespace", testbed.Namespace)...)
	}
	chart := filepath.Join(testbed.Root(), helm.Dir)
	rollOut := func() {
		GinkgoHelper()
		if operator != nil {
			operator.Stop()
		}
		var deployment appsv1.Deployment
		Expect(b.Client.Get(ctx, client.ObjectKey{Namespace: testbed.Namespace, Name: names.Operator}, &deployment)).To(Succeed())
		pod := deployment.Spec.Template.Spec
		operator = b.start(testbed.OperatorOptions{
			User: Must(b.NewUser(fmt.Sprintf("system:serviceaccount:%s:%s", testbed.Namespace, pod.ServiceAccountName))),
			Flags: slices.DeleteFunc(pod.Containers[0].Args, func(arg string) bool {
				return strings.Contains(arg, "-bind-address=") || strings.HasPrefix(arg, "--webhook-port=")
			}),
		})
	}

	BeforeAll(func() { b = startBed(testbed.KubernetesOptions{NoCRDs: true}) })
	JustAfterEach(func() { b.showLogs() })

	It("installs with a certificate for its Service, and its values on the live configuration", func() {
		// Ignore for WebhookPolicies too, as nothing answers behind the Service.
		runHelm("install", "lictor", chart, "--set", "webhookConfiguration.failurePolicy.pods=Fail,webhookConfiguration.failurePolicy.webhookpolicies=Ignore",
			"--set", "webhookConfiguration.timeoutSeconds=1")
		rollOut()
		Eventually(b.publishesItsCA).Should(Succeed())
		Eventually(b.admissionPolicies).Should(HaveLen(everyPolicy))
		Eventually(b.conversionGuard).Should(HaveLen(len(webhooks.ConversionGuard())))
		Expect(servedAt(b.WebhookPort)()).To(HaveField("DNSNames", ConsistOf("lictor-operator-service.lictor-system.svc")))
		Expect(b.inEffect()).To(And(HaveKeyWithValue("pods", failsWith(admissionv1.Fail)), HaveKeyWithValue("deployments", failsWith(admissionv1.Ignore))))
	})

	It("keeps every caBundle through an upgrade with the operator down, and takes each resource's new policy", func() {
		operator.Stop()
		want := map[string]admissionv1.FailurePolicyType{}
		args := []string{"upgrade", "lictor", chart, "--set", "webhookConfiguration.timeoutSeconds=1,webhookConfiguration.protection.resources.pods/eviction.enabled=true"}
		for _, resource := range webhooks.ProtectedResources() {
			want[resource.Resource] = map[bool]admissionv1.FailurePolicyType{true: admissionv1.Fail, false: admissionv1.Ignore}[resource.BuiltIn()]
			args = append(args, "--set", fmt.Sprintf("webhookConfiguration.failurePolicy.%s=%s", resource.Resource, want[resource.Resource]))
		}
		runHelm(args...)
		b.publishesItsCA(Default)

		rollOut()
		for resource, policy := range want {
			Eventually(b.inEffect).Should(HaveKeyWithValue(resource, failsWith(policy)))
		}
		Expect(Must(b.configuration(webhooks.ValidatingConfiguration)).Webhooks).To(HaveEach(failsWith(admissionv1.Ignore)))
	})

	It("yields to a WebhookPolicy", func() {
		b.setPolicy(`{resources: {pods: {failurePolicy: Ignore}}}`)
		Expect(b.inEffect()).To(And(HaveKeyWithValue("pods", failsWith(admissionv1.Ignore)), HaveKeyWithValue("deployments", failsWith(admissionv1.Fail))))
	})

	It("keeps the CRDs at an uninstall, and takes them back at a reinstall", func() {
		runHelm("uninstall", "lictor", "--no-hooks")
		operator.Stop()
		// The Job must register the guard itself where no operator has, and with only its own rights.
		Must(b.Kubectl("delete", "validatingadmissionpolicies,validatingadmissionpolicybindings", "--selector=app.kubernetes.io/part-of=lictor"))
		job := Must(exec.CommandContext(ctx, Must(testbed.Tool("helm")), "template", "lictor", chart, "--namespace", testbed.Namespace, "--show-only=templates/release-crds.yaml").Output())
		Must(b.Apply(string(job)))
		account := Must(b.NewUser("system:serviceaccount:" + testbed.Namespace + ":lictor-release-crds"))
		Eventually(func() (string, error) {
			out, err := exec.CommandContext(ctx, Must(testbed.Build("lictor-operator")), "release-crds", "--kubeconfig", account.Kubeconfig).CombinedOutput()
			return string(out), err
		}).Should(ContainSubstring("Set conversion"))
		Must(b.KubectlWithInput(string(job), "delete", "-f", "-"))
		Eventually(b.tryCreate(object("lictor.dev/v1alpha1", "Mesh", "default", "mesh", "", "{}"))).Should(refusedUnconverted)
		Expect(b.conversions()).To(HaveEach(HaveField("Strategy", apiextensionsv1.NoneConverter)))
		Must(b.policyStatus())
		_, err := b.certSecret()
		Expect(err).To(refusal("not found"))

		runHelm("install", "lictor", chart)
		rollOut()
		Eventually(b.publishesItsCA).Should(Succeed())
	})
})

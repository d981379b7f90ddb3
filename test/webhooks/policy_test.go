package webhooks_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

func (b *bed) policyStatus() (v1beta1.WebhookPolicyStatus, error) {
	var declared v1beta1.WebhookPolicy
	err := b.Client.Get(ctx, client.ObjectKey{Name: v1beta1.DefaultName}, &declared)
	if declared.Status.ObservedGeneration != declared.Generation {
		return v1beta1.WebhookPolicyStatus{}, err
	}
	return declared.Status, err
}

func hasReason(reason v1beta1.Reason) types.GomegaMatcher {
	return HaveField("Conditions", HaveEach(HaveField("Reason", string(reason))))
}

func (b *bed) applyPolicy(spec string) error {
	return b.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(webhookPolicy(spec)), client.FieldOwner("test"))
}

// setPolicy returns once the operator has registered the spec. The API server acts on it a moment later.
func (b *bed) setPolicy(spec string) {
	GinkgoHelper()
	Eventually(b.applyPolicy).WithArguments(spec).Should(Succeed())
	Eventually(b.policyStatus).Should(hasReason(v1beta1.ReasonApplied))
}

// inEffect reads the settings from the live configuration.
func (b *bed) inEffect() (map[string]v1beta1.WebhookSettings, error) {
	configuration, err := b.protection()
	return policy.InEffect(configuration.Webhooks), err
}

func failsWith(policy admissionv1.FailurePolicyType) types.GomegaMatcher {
	return HaveField("FailurePolicy", HaveValue(Equal(policy)))
}

func (in *installation) policySpecs() {
	const unreachable = "failed calling webhook"
	var guarded, plain, own *unstructured.Unstructured
	BeforeAll(func() {
		guarded, plain = pod("policy", "guarded", webhooks.ProtectAlways), pod("policy", "plain", "")
		own = pod(testbed.Namespace, "own", webhooks.ProtectAlways)
		in.create(namespace("policy", ""), guarded, plain, own)
	})
	AfterEach(func() {
		Expect(in.operator.Start()).To(Succeed())
		in.resetPolicy()
		Eventually(in.inEffect).Should(Equal(policy.InEffect(policy.Render(in.Endpoint(), testbed.Namespace))))
		Eventually(in.tryDelete(guarded)).Should(refusal("is protected"))
	})

	It("sets each field on the live configuration, and shows it in its status", func() {
		in.setPolicy(`{defaults: {timeoutSeconds: 5}, resources: {statefulsets: {enabled: false}, pods: {failurePolicy: Fail, timeoutSeconds: 9,
			admissionReviewVersions: [v1beta1], namespaceSelector: {matchLabels: {a: b}}, objectSelector: {matchLabels: {c: d}},
			matchConditions: [{name: always, expression: "true"}]}}}`)
		Expect(Must(in.protection()).Webhooks).To(And(
			ContainElement(And(HaveField("Name", "pods.protect.lictor.dev"), failsWith(admissionv1.Fail),
				HaveField("TimeoutSeconds", HaveValue(BeEquivalentTo(9))), HaveField("AdmissionReviewVersions", ConsistOf("v1beta1")),
				HaveField("NamespaceSelector.MatchLabels", HaveKey("a")), HaveField("ObjectSelector.MatchLabels", HaveKey("c")),
				HaveField("MatchConditions", HaveLen(1)))),
			ContainElement(And(HaveField("Name", "deployments.protect.lictor.dev"), failsWith(admissionv1.Ignore),
				HaveField("TimeoutSeconds", HaveValue(BeEquivalentTo(5))))),
			Not(ContainElement(HaveField("Name", HavePrefix("statefulsets."))))))
		want := Must(in.inEffect())
		for resource, settings := range want {
			if *settings.Enabled {
				settings.Enforcement = v1beta1.EnforceByAdmissionPolicy
				want[resource] = settings
			}
		}
		Expect(Must(in.policyStatus()).Resources).To(BeComparableTo(want))
	})

	DescribeTable("takes an object out of protection", func(settings string) {
		in.setPolicy(`{resources: {pods: ` + settings + `}}`)
		Eventually(in.tryDelete(guarded)).Should(Succeed())
	},
		Entry("by enabled", `{enabled: false}`),
		Entry("by namespaceSelector", `{namespaceSelector: {matchLabels: {a: b}}}`),
		Entry("by objectSelector", `{objectSelector: {matchLabels: {a: b}}}`),
		Entry("by matchConditions", `{matchConditions: [{name: others, expression: "request.userInfo.username != 'admin'"}]}`),
	)

	It("guards evictions only when asked, and only in the namespaces chosen", func() {
		elsewhere := pod("default", "elsewhere", webhooks.ProtectAlways)
		in.create(elsewhere)
		Expect(in.tryEvict(guarded)()).To(Succeed())
		in.setPolicy(`{resources: {pods/eviction: {enabled: true, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: policy}}}}}`)
		Eventually(in.tryEvict(guarded)).Should(refusal(`Pod "guarded" is protected from eviction`, "kubectl label pods guarded lictor.dev/delete-protection- -n policy"))
		Expect(in.tryEvict(plain)()).To(Succeed())
		Expect(in.tryEvict(elsewhere)()).To(Succeed())
		Expect(in.tryEvict(pod("policy", "absent", ""))()).To(refusal(`pods "absent" not found`))

		By("being unable to read the pod, which leaves the decision to Ignore")
		in.withoutRights(func() {
			Eventually(in.tryEvict(guarded)).Should(Succeed())
			Expect(in.tryEvict(plain)()).To(Succeed())
		})
	})

	It("lets a value that was mistyped while the hook was off protect, and be corrected", func() {
		typo := pod("policy", "typo", "yes")
		in.setPolicy(`{defaults: {enabled: false}}`)
		Eventually(func() error { return in.Client.Create(ctx, typo) }).Should(Succeed())
		in.setPolicy(`{}`)
		Eventually(in.tryDelete(typo)).Should(refusal("an unknown value that acts as Always"))
		Expect(in.patch(typo, `{"metadata":{"annotations":{"still":"editable"}}}`)).To(Succeed())
		Expect(in.label(typo, "")).To(Succeed())
	})

	It("blocks only the deletion of what is labelled by default, while the operator is down", func() {
		in.operator.Kill()
		Expect(in.tryCreate(pod("policy", "new", webhooks.ProtectAlways))()).To(Succeed())
		Expect(in.tryCreate(pod("policy", "new", "typo"))()).To(Succeed())
		Expect(in.tryDelete(plain)()).To(Succeed())
		Expect(in.tryDelete(own)()).To(Succeed())
		Expect(in.tryEvict(guarded)()).To(Succeed())
		Eventually(in.tryDelete(guarded)).Should(refusal("is protected"))
		Expect(in.label(guarded, "")).To(Succeed())
		Expect(in.tryDelete(guarded)()).To(Succeed())
		Expect(in.label(guarded, webhooks.ProtectAlways)).To(Succeed())
	})

	It("blocks only what it guards with Fail everywhere and the operator down", func() {
		empty := namespace("policy-empty", webhooks.ProtectCascading)
		in.create(empty)
		Expect(in.Apply(`{"apiVersion":"lictor.dev/v1beta1","kind":"WebhookPolicy","metadata":{"name":"default"},
			"spec":{"defaults":{"failurePolicy":"Fail"},"resources":{"pods/eviction":{"enabled":true}}}}`)).To(ContainSubstring("Warning: pods/eviction has failurePolicy Fail"))
		Eventually(in.tryEvict(guarded)).Should(refusal("is protected"))
		in.operator.Kill()

		Expect(in.tryDelete(guarded)()).To(refusal("is protected"))
		Expect(in.tryDelete(empty)()).To(refusal(unreachable))
		Expect(in.tryEvict(plain)()).To(refusal(unreachable))
		Expect(in.tryCreate(pod("policy", "new", "typo"))()).To(refusal(unreachable))
		Expect(in.tryCreate(pod("policy", "new", webhooks.ProtectAlways))()).To(Succeed())
		Expect(in.tryCreate(pod(testbed.Namespace, "new", "typo"))()).To(Succeed())
		Expect(in.tryDelete(plain)()).To(Succeed())
		Expect(in.tryDelete(own)()).To(Succeed())
		Expect(in.tryEvict(own)()).To(Succeed())
		Expect(in.label(guarded, "")).To(Succeed())
		Expect(in.tryDelete(guarded)()).To(Succeed())
		Expect(in.label(guarded, webhooks.ProtectAlways)).To(Succeed())
	})

	It("can be emptied level by level with server-side apply", func() {
		for _, spec := range []string{
			`{defaults: {objectSelector: {matchLabels: {a: b}}}, resources: {pods: {namespaceSelector: {matchLabels: {a: b}}}}}`,
			`{defaults: {objectSelector: {}}, resources: {pods: {namespaceSelector: {}}}}`,
			`{defaults: {}, resources: {}}`, `{defaults: {enabled: true}}`, `{}`,
		} {
			Expect(in.applyPolicy(spec)).To(Succeed(), spec)
			Eventually(in.policyStatus).Should(hasReason(v1beta1.ReasonApplied))
		}
	})

	It("is applied as the manual shows it", func() {
		_, example, _ := strings.Cut(string(Must(os.ReadFile(filepath.Join(testbed.Root(), "docs", "reference", "webhooks.md")))), "```yaml\n")
		example, _, _ = strings.Cut(example, "```")
		Must(in.Apply(example))
		Eventually(in.policyStatus).Should(And(hasReason(v1beta1.ReasonApplied),
			HaveField("Resources", HaveKeyWithValue("namespaces", failsWith(admissionv1.Fail)))))
	})

	It("is refused with the path of its mistake", func() {
		Expect(in.applyPolicy(`{resources: {pod: {}}}`)).To(refusal(`spec.resources[pod]: Unsupported value: "pod"`))
		Expect(in.applyPolicy(`{defaults: {failurePolicy: Maybe}}`)).To(refusal("spec.defaults.failurePolicy"))
		Expect(in.applyPolicy(`{defaults: {matchConditions: [{name: a, expression: "true"}]},
			resources: {pods: {matchConditions: [{name: a, expression: "true"}, {name: b, expression: "nobody == 1"}]}}}`)).To(
			refusal("spec.resources[pods].matchConditions[1].expression", "undeclared reference to 'nobody'"))
		second := webhookPolicy("{}")
		second.SetName("second")
		Expect(in.tryCreate(second)()).To(refusal("metadata.name must be default"))
		Expect(Must(in.protection()).Webhooks).NotTo(ContainElement(HaveField("Name", HavePrefix("trial"))))
	})

	It("leaves the earlier settings in effect if it is invalid and admission let it in", func() {
		in.setPolicy(`{resources: {pods: {failurePolicy: Fail}, deployments: {enforcement: Webhook}, replicasets: {enabled: false}}}`)
		policies := in.admissionPolicies()
		Expect(policies).To(HaveLen(everyPolicy - 4))
		anchor := Must(in.configuration(webhooks.ValidatingConfiguration))
		last := len(anchor.Webhooks) - 1
		Expect(in.patch(anchor, `[{"op":"add","path":"/webhooks/%d/objectSelector","value":{"matchLabels":{"off":"off"}}}]`, last)).To(Succeed())
		DeferCleanup(func() error {
			return in.patch(anchor, `[{"op":"add","path":"/webhooks/%d/objectSelector","value":{}}]`, last)
		})

		for spec, path := range map[string]string{
			`{resources: {pod: {}}}`: "spec.resources[pod]",
			`{defaults: {matchConditions: [{name: a, expression: "1 +"}]}}`: "spec.defaults.matchConditions[0].expression",
		} {
			Eventually(in.applyPolicy).WithArguments(spec).Should(Succeed())
			Eventually(in.policyStatus).Should(And(hasReason(v1beta1.ReasonInvalid),
				HaveField("Conditions", HaveEach(HaveField("Message", ContainSubstring(path)))),
				HaveField("Resources", HaveKeyWithValue("pods", failsWith(admissionv1.Fail)))))
			Expect(in.admissionPolicies()).To(Equal(policies))
		}
	})

	It("undoes an edit or a deletion of the configuration, and otherwise writes nothing", func() {
		want := Must(in.protection())
		Expect(in.patch(want.DeepCopy(), `[{"op":"remove","path":"/webhooks/0"},
			{"op":"add","path":"/webhooks/0/matchConditions","value":[{"name":"off","expression":"false"}]}]`)).To(Succeed())
		Eventually(in.protection).Should(HaveField("Webhooks", want.Webhooks))
		Expect(in.Client.Delete(ctx, want)).To(Succeed())
		Eventually(in.protection).Should(HaveField("Webhooks", want.Webhooks))

		in.setPolicy(`{defaults: {matchConditions: [], namespaceSelector: {}}}`)
		version, writes := Must(in.protection()).ResourceVersion, strings.Count(in.operator.Logs(), "the protection webhooks")
		in.operator.Stop()
		Expect(in.operator.Start()).To(Succeed())
		in.setPolicy(`{}`)
		Expect(Must(in.protection()).ResourceVersion).To(Equal(version))
		Expect(strings.Count(in.operator.Logs(), "the protection webhooks")).To(Equal(writes))
	})
}

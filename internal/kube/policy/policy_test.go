package policy_test

import (
	"testing"

	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/webhooks"
)

func parse(g Gomega, texts ...string) []v1beta1.WebhookPolicySpec {
	var specs []v1beta1.WebhookPolicySpec
	for _, text := range texts {
		spec, err := policy.Parse(text)
		g.Expect(err).NotTo(HaveOccurred())
		specs = append(specs, *spec.DeepCopy())
	}
	return specs
}

func inEffect(g Gomega, texts ...string) map[string]v1beta1.WebhookSettings {
	return policy.InEffect(policy.Render(webhooks.Endpoint{}, "lictor", parse(g, texts...)...))
}

func TestLaterAndNarrowerSettingsWinFieldByField(t *testing.T) {
	g := NewWithT(t)
	got := inEffect(g,
		`{defaults: {timeoutSeconds: 5, matchConditions: [{name: a, expression: "true"}]}, resources: {pods: {failurePolicy: Fail, timeoutSeconds: 6}}}`,
		`{defaults: {timeoutSeconds: 7}, resources: {deployments: {timeoutSeconds: 8, matchConditions: []}, fleets: {enabled: false}}}`)

	g.Expect(got["pods"].FailurePolicy).To(HaveValue(Equal(admissionv1.Fail)))
	g.Expect(got["pods"].TimeoutSeconds).To(HaveValue(BeEquivalentTo(7)))
	g.Expect(got["pods"].MatchConditions).To(HaveLen(1))
	g.Expect(got["deployments"].FailurePolicy).To(HaveValue(Equal(admissionv1.Ignore)))
	g.Expect(got["deployments"].TimeoutSeconds).To(HaveValue(BeEquivalentTo(8)))
	g.Expect(got["deployments"].MatchConditions).To(BeEmpty())
	g.Expect(got["meshes"].FailurePolicy).To(HaveValue(Equal(admissionv1.Fail)))
	g.Expect(got["fleets"]).To(Equal(v1beta1.WebhookSettings{Enabled: new(false)}))
}

func TestOnlyItsOwnKeyEnablesEviction(t *testing.T) {
	g := NewWithT(t)
	const on = `resources: {pods/eviction: {enabled: true}}`
	g.Expect(inEffect(g, `{defaults: {enabled: true}, resources: {pods: {enabled: true}}}`)[webhooks.Eviction].Enabled).To(HaveValue(BeFalse()))
	g.Expect(inEffect(g, on)[webhooks.Eviction].Enabled).To(HaveValue(BeTrue()))
	g.Expect(inEffect(g, on, `defaults: {enabled: false}`)[webhooks.Eviction].Enabled).To(HaveValue(BeFalse()))

	g.Expect(policy.Warnings(parse(g, on)...)).To(BeEmpty())
	g.Expect(policy.Warnings(parse(g, on, `defaults: {failurePolicy: Fail}`)...)).To(ConsistOf(ContainSubstring("drains")))
}

func TestMistakesAreNamedByPath(t *testing.T) {
	for text, want := range map[string]string{
		`default: {}`:                                                            `unknown field "default"`,
		`resources: {pod: {}}`:                                                   `resources[pod]: Unsupported value`,
		`defaults: {failurePolicy: ignore}`:                                      `defaults.failurePolicy: Unsupported value`,
		`defaults: {timeoutSeconds: 0}`:                                          `defaults.timeoutSeconds: Invalid value`,
		`defaults: {timeoutSeconds: 31}`:                                         `defaults.timeoutSeconds: Invalid value`,
		`defaults: {admissionReviewVersions: []}`:                                `defaults.admissionReviewVersions: Required`,
		`defaults: {admissionReviewVersions: [v1, v2]}`:                          `defaults.admissionReviewVersions[1]: Unsupported value`,
		`defaults: {admissionReviewVersions: [v1, v1]}`:                          `defaults.admissionReviewVersions[1]: Duplicate`,
		`resources: {pods/eviction: {objectSelector: {}}}`:                       `resources[pods/eviction].objectSelector: Forbidden`,
		`defaults: {objectSelector: {matchLabels: {"a b": c}}}`:                  `defaults.objectSelector.matchLabels: Invalid value`,
		`resources: {pods: {namespaceSelector: {matchExpressions: [{key: a}]}}}`: `resources[pods].namespaceSelector.matchExpressions[0].operator`,
		`defaults: {matchConditions: [{name: "a b", expression: x}]}`:            `defaults.matchConditions[0].name: Invalid value`,
		`defaults: {matchConditions: [{name: a, expression: x}, {name: a}]}`:     `defaults.matchConditions[1].name: Duplicate`,
		`defaults: {matchConditions: [{name: a, expression: " "}]}`:              `defaults.matchConditions[0].expression: Required`,
	} {
		_, err := policy.Parse(text)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(want)), text)
	}
}

// Package policy turns WebhookPolicy specs into the deletion protection webhooks, for other modules to use.
package policy

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/webhooks"
)

// MaxTimeoutSeconds is the longest timeout that the API server accepts.
const MaxTimeoutSeconds = policy.MaxTimeoutSeconds

// A Section is one set of settings in a spec.
type Section policy.Section

// Args returns the operator's arguments that give the protection of Lictor's own kinds a failure policy.
func Args(chosen admissionv1.FailurePolicyType) []string { return policy.Args(chosen) }

// Parse reads and validates a spec given as JSON or YAML.
func Parse(text string) (v1beta1.WebhookPolicySpec, error) { return policy.Parse(text) }

// Validate checks all of a policy but its CEL expressions.
func Validate(p *v1beta1.WebhookPolicy) field.ErrorList { return policy.Validate(p) }

// ValidateLabel checks the value of the protection label, if an object's labels have it.
func ValidateLabel(labels map[string]string) field.ErrorList { return policy.ValidateLabel(labels) }

// Warnings names the valid settings under which the operator's absence reaches unlabelled objects.
func Warnings(specs ...v1beta1.WebhookPolicySpec) []string { return policy.Warnings(specs...) }

// Sections returns a spec's defaults, then its resources in order.
func Sections(spec v1beta1.WebhookPolicySpec, path *field.Path) []Section {
	var sections []Section
	for _, section := range policy.Sections(spec, path) {
		sections = append(sections, Section(section))
	}
	return sections
}

// Render returns the webhooks for an operator in the given namespace. Each spec overrides the ones before it.
func Render(endpoint webhooks.Endpoint, namespace string, specs ...v1beta1.WebhookPolicySpec) []admissionv1.ValidatingWebhook {
	return policy.Render(endpoint, namespace, specs...)
}

// InEffect returns the settings that rendered webhooks have, by resource.
func InEffect(hooks []admissionv1.ValidatingWebhook) map[string]v1beta1.WebhookSettings {
	return policy.InEffect(hooks)
}

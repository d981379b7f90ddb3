package policy

import (
	"encoding/json"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/webhooks"
)

// Args returns the operator's arguments, if any are needed, that give
// the protection of Lictor's own kinds the failure policy chosen for their other hooks.
func Args(chosen admissionv1.FailurePolicyType) []string {
	spec := v1beta1.WebhookPolicySpec{Resources: map[string]v1beta1.WebhookSettings{}}
	for _, resource := range webhooks.ProtectedResources() {
		if !resource.BuiltIn() && resource.DefaultFailurePolicy() != chosen {
			spec.Resources[resource.Resource] = v1beta1.WebhookSettings{FailurePolicy: &chosen}
		}
	}
	if len(spec.Resources) == 0 {
		return nil
	}
	text, _ := json.Marshal(spec) // API types always encode.
	return []string{"--webhook-policy-defaults=" + string(text)}
}

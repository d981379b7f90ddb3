package webhooks

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The configurations that register Hooks where there is no OLM to generate them.
const (
	ValidatingConfiguration = "lictor-validation"
	MutatingConfiguration   = "lictor-mutation"
)

// Configurations registers Hooks at an endpoint, with the given policy for Lictor's own kinds.
func Configurations(endpoint Endpoint, policy admissionv1.FailurePolicyType) (
	*admissionv1.ValidatingWebhookConfiguration, *admissionv1.MutatingWebhookConfiguration,
) {
	apiVersion := admissionv1.SchemeGroupVersion.String()
	validating := &admissionv1.ValidatingWebhookConfiguration{
		TypeMeta:   metav1.TypeMeta{APIVersion: apiVersion, Kind: "ValidatingWebhookConfiguration"},
		ObjectMeta: metav1.ObjectMeta{Name: ValidatingConfiguration},
	}
	mutating := &admissionv1.MutatingWebhookConfiguration{
		TypeMeta:   metav1.TypeMeta{APIVersion: apiVersion, Kind: "MutatingWebhookConfiguration"},
		ObjectMeta: metav1.ObjectMeta{Name: MutatingConfiguration},
	}
	for _, hook := range Hooks() {
		common := admissionv1.ValidatingWebhook{
			Name:                    hook.Name,
			ClientConfig:            endpoint.ClientConfig(hook.Path),
			Rules:                   hook.Rules(),
			FailurePolicy:           new(hook.FailurePolicy(policy)),
			MatchPolicy:             new(admissionv1.Equivalent),
			SideEffects:             new(hook.SideEffects()),
			TimeoutSeconds:          new(int32(TimeoutSeconds)),
			AdmissionReviewVersions: ReviewVersions(),
		}
		if !hook.Mutating {
			validating.Webhooks = append(validating.Webhooks, common)
			continue
		}
		mutating.Webhooks = append(mutating.Webhooks, admissionv1.MutatingWebhook{
			Name:                    common.Name,
			ClientConfig:            common.ClientConfig,
			Rules:                   common.Rules,
			FailurePolicy:           common.FailurePolicy,
			MatchPolicy:             common.MatchPolicy,
			SideEffects:             common.SideEffects,
			TimeoutSeconds:          common.TimeoutSeconds,
			AdmissionReviewVersions: common.AdmissionReviewVersions,
		})
	}
	return validating, mutating
}

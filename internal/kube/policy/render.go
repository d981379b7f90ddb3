// Package policy builds the webhooks and admission policies that the operator registers. Those of deletion protection
// follow WebhookPolicy specs. It does no I/O.
package policy

import (
	"cmp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/webhooks"
)

// Render returns the webhooks for an operator in the given namespace. Each spec overrides the ones before it.
// Every field that the API server would default is set, so the result compares equal to what it stores.
func Render(endpoint webhooks.Endpoint, namespace string, specs ...v1beta1.WebhookPolicySpec) []admissionv1.ValidatingWebhook {
	var hooks []admissionv1.ValidatingWebhook
	for _, resource := range webhooks.ProtectedResources() {
		settings := resolve(resource, specs)
		if !*settings.Enabled {
			continue
		}
		guard := admissionv1.ValidatingWebhook{
			Name:                    guardName(resource),
			ClientConfig:            endpoint.ClientConfig(webhooks.DeletePath),
			Rules:                   resource.Rules(admissionv1.Delete),
			FailurePolicy:           settings.FailurePolicy,
			MatchPolicy:             new(admissionv1.Equivalent),
			SideEffects:             new(admissionv1.SideEffectClassNone),
			TimeoutSeconds:          settings.TimeoutSeconds,
			AdmissionReviewVersions: settings.AdmissionReviewVersions,
			NamespaceSelector:       namespacesOf(resource, settings, namespace),
			ObjectSelector:          narrow(settings.ObjectSelector, labelled()),
			MatchConditions:         settings.MatchConditions,
		}
		if resource.Resource == webhooks.Eviction {
			guard.ClientConfig = endpoint.ClientConfig(webhooks.EvictPath)
			guard.Rules = resource.Rules(admissionv1.Create)
			// A selector would see the Eviction's labels, not the pod's.
			guard.ObjectSelector = &metav1.LabelSelector{}
			hooks = append(hooks, guard)
			continue
		}

		// The selector lets right values through unasked. So even with Fail and the operator down,
		// a labelled object can be created and updated, and its label removed.
		spelling := guard
		spelling.Name = resource.Resource + ".label.lictor.dev"
		spelling.ClientConfig = endpoint.ClientConfig(webhooks.LabelPath)
		spelling.Rules = resource.Rules(admissionv1.Create, admissionv1.Update)
		spelling.ObjectSelector = narrow(settings.ObjectSelector, labelled(), metav1.LabelSelectorRequirement{
			Key: webhooks.ProtectionLabel, Operator: metav1.LabelSelectorOpNotIn, Values: webhooks.ProtectionValues(),
		})
		hooks = append(hooks, guard, spelling)
	}
	return hooks
}

// InEffect reads every resource's settings back from registered webhooks.
func InEffect(hooks []admissionv1.ValidatingWebhook) map[string]v1beta1.WebhookSettings {
	all := map[string]v1beta1.WebhookSettings{}
	for _, resource := range webhooks.ProtectedResources() {
		at := slices.IndexFunc(hooks, func(hook admissionv1.ValidatingWebhook) bool { return hook.Name == guardName(resource) })
		if at < 0 {
			all[resource.Resource] = v1beta1.WebhookSettings{Enabled: new(false)}
			continue
		}
		hook := hooks[at]
		all[resource.Resource] = v1beta1.WebhookSettings{
			Enabled:                 new(true),
			FailurePolicy:           hook.FailurePolicy,
			TimeoutSeconds:          hook.TimeoutSeconds,
			AdmissionReviewVersions: hook.AdmissionReviewVersions,
			NamespaceSelector:       hook.NamespaceSelector,
			ObjectSelector:          hook.ObjectSelector,
			MatchConditions:         hook.MatchConditions,
		}
	}
	return all
}

func guardName(resource webhooks.Protected) string {
	return strings.ReplaceAll(resource.Resource, "/", "-") + ".protect.lictor.dev"
}

func resolve(resource webhooks.Protected, specs []v1beta1.WebhookPolicySpec) v1beta1.WebhookSettings {
	eviction := resource.Resource == webhooks.Eviction
	settings := v1beta1.WebhookSettings{
		Enabled:                 new(!eviction),
		Enforcement:             v1beta1.EnforceByAdmissionPolicy,
		FailurePolicy:           new(resource.DefaultFailurePolicy()),
		TimeoutSeconds:          new(int32(webhooks.ProtectionTimeoutSeconds)),
		AdmissionReviewVersions: webhooks.ReviewVersions(),
	}
	for _, spec := range specs {
		defaults := spec.Defaults
		if eviction && defaults.Enabled != nil && *defaults.Enabled {
			// This hook sees unlabelled pods too, so it must be asked for by name.
			defaults.Enabled = nil
		}
		override(&settings, defaults)
		override(&settings, spec.Resources[resource.Resource])
	}
	return settings
}

func override(settings *v1beta1.WebhookSettings, with v1beta1.WebhookSettings) {
	settings.Enabled = cmp.Or(with.Enabled, settings.Enabled)
	settings.Enforcement = cmp.Or(with.Enforcement, settings.Enforcement)
	settings.FailurePolicy = cmp.Or(with.FailurePolicy, settings.FailurePolicy)
	settings.TimeoutSeconds = cmp.Or(with.TimeoutSeconds, settings.TimeoutSeconds)
	settings.NamespaceSelector = cmp.Or(with.NamespaceSelector, settings.NamespaceSelector)
	settings.ObjectSelector = cmp.Or(with.ObjectSelector, settings.ObjectSelector)
	if with.AdmissionReviewVersions != nil {
		settings.AdmissionReviewVersions = with.AdmissionReviewVersions
	}
	if with.MatchConditions != nil {
		settings.MatchConditions = with.MatchConditions
	}
}

func namespacesOf(resource webhooks.Protected, settings v1beta1.WebhookSettings, operatorNamespace string) *metav1.LabelSelector {
	if resource.BuiltIn() {
		return narrow(settings.NamespaceSelector, outside(operatorNamespace))
	}
	return narrow(settings.NamespaceSelector)
}

// narrow adds requirements to a selector. A policy can therefore only ever shrink what a hook intercepts.
func narrow(selector *metav1.LabelSelector, by ...metav1.LabelSelectorRequirement) *metav1.LabelSelector {
	narrowed := cmp.Or(selector, &metav1.LabelSelector{}).DeepCopy()
	narrowed.MatchExpressions = append(narrowed.MatchExpressions, by...)
	return narrowed
}

func labelled() metav1.LabelSelectorRequirement {
	return metav1.LabelSelectorRequirement{Key: webhooks.ProtectionLabel, Operator: metav1.LabelSelectorOpExists}
}

// outside leaves out the namespaces that the cluster and the operator need in order to recover.
func outside(namespace string) metav1.LabelSelectorRequirement {
	exempt := []string{metav1.NamespaceSystem, corev1.NamespaceNodeLease}
	if !slices.Contains(exempt, namespace) {
		exempt = append(exempt, namespace)
	}
	return metav1.LabelSelectorRequirement{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: exempt}
}

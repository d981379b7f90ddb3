package policy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/webhooks"
)

// AdmissionPolicies returns, by name, the spec of each ValidatingAdmissionPolicy that the specs ask for. One selects
// what the resource's webhook does. As in Render, nothing is left for the API server to default.
func AdmissionPolicies(namespace string, specs ...v1beta1.WebhookPolicySpec) map[string]admissionv1.ValidatingAdmissionPolicySpec {
	policies := map[string]admissionv1.ValidatingAdmissionPolicySpec{}
	for _, resource := range webhooks.ProtectedResources() {
		settings := resolve(resource, specs)
		if !*settings.Enabled || settings.Enforcement != v1beta1.EnforceByAdmissionPolicy || resource.AdmissionPolicy() == "" {
			continue
		}
		policies[resource.AdmissionPolicy()] = admissionv1.ValidatingAdmissionPolicySpec{
			FailurePolicy: new(admissionv1.Fail),
			MatchConstraints: &admissionv1.MatchResources{
				ResourceRules:     []admissionv1.NamedRuleWithOperations{{RuleWithOperations: resource.Rules(admissionv1.Delete)[0]}},
				MatchPolicy:       new(admissionv1.Equivalent),
				NamespaceSelector: namespacesOf(resource, settings, namespace),
				ObjectSelector:    narrow(settings.ObjectSelector, labelled()),
			},
			MatchConditions: settings.MatchConditions,
			Variables:       variables(resource),
			Validations:     validations(resource),
		}
	}
	return policies
}

// Binding returns the spec of the binding that puts a policy in force.
func Binding(policy string) admissionv1.ValidatingAdmissionPolicyBindingSpec {
	return admissionv1.ValidatingAdmissionPolicyBindingSpec{PolicyName: policy, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny}}
}

func variables(resource webhooks.Protected) []admissionv1.Variable {
	exempt := "has(oldObject.metadata.deletionTimestamp)"
	if resource.Resource == "pods" {
		exempt += fmt.Sprintf(" || has(oldObject.metadata.annotations) && %q in oldObject.metadata.annotations", corev1.MirrorPodAnnotationKey)
	}
	return []admissionv1.Variable{
		{Name: "exempt", Expression: exempt},
		{Name: "value", Expression: fmt.Sprintf("oldObject.metadata.labels[%q]", webhooks.ProtectionLabel)},
	}
}

// validations repeat, in CEL, what package protection decides without a look at other objects.
func validations(resource webhooks.Protected) []admissionv1.Validation {
	rule := func(allowed, why, remedy string) admissionv1.Validation {
		return admissionv1.Validation{
			Expression:        "variables.exempt || " + allowed,
			MessageExpression: refusal(resource, why, remedy),
			Reason:            new(metav1.StatusReasonForbidden),
		}
	}
	cascading := fmt.Sprintf("variables.value == %q", webhooks.ProtectCascading)
	ifUnknown := fmt.Sprintf("(variables.value == %[1]q ? '' : ', an unknown value that acts as %[1]s')", webhooks.ProtectAlways)
	rules := []admissionv1.Validation{rule(cascading, ifUnknown, "remove the label")}
	unknowable := fmt.Sprintf("', which acts as %s here because there is no telling what depends on it'", webhooks.ProtectAlways)
	unless := func(free string) string { return fmt.Sprintf("!(%s) || %s", cascading, free) }
	switch {
	case resource.Group == "apps":
		rules = append(rules, rule(unless("oldObject.spec.replicas == 0"),
			"' while it has replicas (spec.replicas is ' + string(oldObject.spec.replicas) + ')'", "remove those, or the label"))
	case resource.Resource == "customresourcedefinitions":
		rules = append(rules, rule(unless(fmt.Sprintf("oldObject.spec.group == %q", v1beta1.GroupVersion.Group)), unknowable, "remove the label"))
	case resource.Resource == "namespaces", isEntry(resource):
		// Only the webhook can tell what depends on these.
	default:
		rules = append(rules, rule(unless("false"), unknowable, "remove the label"))
	}
	return rules
}

func isEntry(resource webhooks.Protected) bool {
	return slices.ContainsFunc(kinds.All(), func(kind *kinds.Kind) bool { return kind.Plural == resource.Resource })
}

// refusal is the webhook's message, as an expression. why is one too.
func refusal(resource webhooks.Protected, why, remedy string) string {
	const name = "oldObject.metadata.name"
	parts := []string{
		"request.kind.kind", `' "'`, name, strconv.Quote(`" is protected from deletion by the label ` + webhooks.ProtectionLabel + "="), "variables.value", why,
		strconv.Quote(fmt.Sprintf(". To lift this, %s: kubectl label %s ", remedy, schema.GroupResource{Group: resource.Group, Resource: resource.Resource})),
		name, strconv.Quote(" " + webhooks.ProtectionLabel + "-"),
	}
	if resource.Scope == admissionv1.NamespacedScope {
		parts = append(parts, "' -n '", "request.namespace")
	}
	return strings.Join(parts, " + ")
}

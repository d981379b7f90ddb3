package webhooks

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// The label that asks for deletion protection, and its values.
const (
	ProtectionLabel  = "lictor.dev/delete-protection"
	ProtectAlways    = "Always"
	ProtectCascading = "Cascading"
)

// ProtectionValues lists what ProtectionLabel may be set to.
func ProtectionValues() []string { return []string{ProtectAlways, ProtectCascading} }

// The routes of deletion protection.
const (
	DeletePath = "/protect-delete"
	EvictPath  = "/protect-eviction"
	LabelPath  = "/protect-label"
)

const (
	// ProtectionConfiguration is the ValidatingWebhookConfiguration that the operator writes itself.
	ProtectionConfiguration = "lictor-protection"
	// ProtectionTimeoutSeconds is the default timeout of its hooks.
	ProtectionTimeoutSeconds = 3
	// Eviction is the key of the hook on pod evictions.
	Eviction = "pods/eviction"
)

// Protected is a resource that deletion protection covers.
type Protected struct {
	// Resource is the plural, which is also the key in a WebhookPolicy and in Helm values.
	Resource string
	Group    string
	Version  string
	Scope    admissionv1.ScopeType
}

// ProtectedResources returns every resource that deletion protection covers.
func ProtectedResources() []Protected {
	all := []Protected{
		{"namespaces", "", "v1", admissionv1.ClusterScope},
		{"customresourcedefinitions", "apiextensions.k8s.io", "v1", admissionv1.ClusterScope},
		{"deployments", "apps", "v1", admissionv1.NamespacedScope},
		{"replicasets", "apps", "v1", admissionv1.NamespacedScope},
		{"statefulsets", "apps", "v1", admissionv1.NamespacedScope},
		{"pods", "", "v1", admissionv1.NamespacedScope},
		{Eviction, "", "v1", admissionv1.NamespacedScope},
	}
	for _, resource := range kinds.Resources() {
		scope := admissionv1.ClusterScope
		if resource.Namespaced {
			scope = admissionv1.NamespacedScope
		}
		all = append(all, Protected{resource.Plural, v1beta1.GroupVersion.Group, v1beta1.GroupVersion.Version, scope})
	}
	return all
}

// BuiltIn reports whether the resource belongs to Kubernetes rather than to Lictor.
func (p Protected) BuiltIn() bool { return p.Group != v1beta1.GroupVersion.Group }

// DefaultFailurePolicy is Ignore wherever an outage could reach beyond Lictor.
func (p Protected) DefaultFailurePolicy() admissionv1.FailurePolicyType {
	if p.BuiltIn() {
		return admissionv1.Ignore
	}
	return admissionv1.Fail
}

// AdmissionPolicy names the resource's ValidatingAdmissionPolicy and its binding. Evictions have none, since a
// policy cannot see the evicted pod.
func (p Protected) AdmissionPolicy() string {
	if p.Resource == Eviction {
		return ""
	}
	return ProtectionConfiguration + "-" + p.Resource
}

// Rules returns the rules that intercept the given operations on the resource.
func (p Protected) Rules(operations ...admissionv1.OperationType) []admissionv1.RuleWithOperations {
	return []admissionv1.RuleWithOperations{{
		Operations: operations,
		Rule: admissionv1.Rule{
			APIGroups:   []string{p.Group},
			APIVersions: []string{p.Version},
			Resources:   []string{p.Resource},
			Scope:       &p.Scope,
		},
	}}
}

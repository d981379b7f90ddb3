package standalone

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/webhooks"
)

// CertClusterRules are what publishing its own CA adds to the operator's cluster-wide rights.
func CertClusterRules() []rbacv1.PolicyRule {
	const group = "admissionregistration.k8s.io"
	return []rbacv1.PolicyRule{
		packaging.Named(packaging.Rule(group, []string{"validatingwebhookconfigurations"}, "update"), webhooks.ValidatingConfiguration),
		packaging.Named(packaging.Rule(group, []string{"mutatingwebhookconfigurations"}, "list", "watch", "update"), webhooks.MutatingConfiguration),
	}
}

// CertNamespaceRules are what issuing its own certificate adds to its rights in its namespace.
func CertNamespaceRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{packaging.Named(packaging.Rule("", []string{"secrets"}, "create", "patch", "update"), CertSecretName)}
}

// ServiceAccount returns the operator's account.
func ServiceAccount() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{TypeMeta: coreType("ServiceAccount"), ObjectMeta: named(names.Operator)}
}

// ClusterRoleBinding gives that account, in the suggested namespace, the operator's ClusterRole.
func ClusterRoleBinding() *rbacv1.ClusterRoleBinding {
	local := packaging.RoleBinding()
	binding := &rbacv1.ClusterRoleBinding{TypeMeta: local.TypeMeta, ObjectMeta: local.ObjectMeta, RoleRef: local.RoleRef, Subjects: local.Subjects}
	binding.Kind, binding.RoleRef.Kind = "ClusterRoleBinding", "ClusterRole"
	binding.Subjects[0].Namespace = names.SuggestedNamespace
	return binding
}

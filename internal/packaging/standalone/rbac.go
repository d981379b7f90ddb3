package standalone

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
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

// UserRoles let a namespace's viewers read Lictor's namespaced kinds and its editors write them, as OLM does.
func UserRoles() (view, edit *rbacv1.ClusterRole) {
	var resources []string
	for _, resource := range kinds.Resources() {
		if resource.Namespaced {
			resources = append(resources, resource.Plural)
		}
	}
	role := func(name string, verbs ...string) *rbacv1.ClusterRole {
		role := packaging.ClusterRole([]rbacv1.PolicyRule{packaging.Rule(v1beta1.GroupVersion.Group, resources, verbs...)})
		role.Name = names.Product + "-" + name
		role.Labels["rbac.authorization.k8s.io/aggregate-to-"+name] = "true"
		return role
	}
	return role("view", "get", "list", "watch"), role("edit", "create", "update", "patch", "delete", "deletecollection")
}

package packaging

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/webhooks"
)

const admission, extensions = "admissionregistration.k8s.io", "apiextensions.k8s.io"

var policies = []string{"validatingadmissionpolicies", "validatingadmissionpolicybindings"}

// ClusterRules returns what the operator may do across the cluster, under every packaging. It includes no Secrets.
func ClusterRules() []rbacv1.PolicyRule {
	group := v1beta1.GroupVersion.Group
	var entries, all, statuses, crds, converted []string
	for _, kind := range kinds.All() {
		entries = append(entries, kind.Plural)
	}
	for _, resource := range kinds.Resources() {
		all = append(all, resource.Plural)
		statuses = append(statuses, resource.Plural+"/status")
		crds = append(crds, resource.CRDName())
		if len(resource.Versions) > 1 {
			converted = append(converted, resource.CRDName())
		}
	}
	rules := []rbacv1.PolicyRule{
		Rule(group, all, "get", "list", "watch"),
		Rule(group, statuses, "patch"),
		// Applications create and remove entries.
		Rule(group, entries, "create", "patch", "update", "delete"),
		Rule(group, []string{kinds.ConsulCluster.Plural + "/" + kinds.ACLRight}, "create", "delete"),
		adminRule(),
		// That is for their finalizers.
		Rule(group, []string{"applications", kinds.ConsulCluster.Plural}, "patch"),
		Rule(group, []string{"applications/finalizers"}, "update"),
		Rule("", []string{"namespaces"}, "get", "list", "watch"),
		Rule("", []string{"events"}, "create", "patch"),
		// Deletion protection looks for what still depends on a namespace, and at the pod of an eviction.
		Rule("", []string{"pods"}, "get", "list"),
		Rule("", []string{"persistentvolumeclaims"}, "list"),
		// The names of OLM's configurations are random, so reading cannot be narrowed.
		Rule(admission, []string{"validatingwebhookconfigurations"}, "get", "list", "watch"),
		// Where owner references are policed, as on OpenShift, changing an object's takes the right to delete it.
		Named(Rule(admission, []string{"validatingwebhookconfigurations"}, "create", "patch", "update", "delete"), webhooks.ProtectionConfiguration),
		Rule(admission, policies, "get", "list", "watch"),
		Named(Rule(admission, policies, "create", "patch", "update", "delete"), webhooks.AdmissionPolicies()...),
		// Restoring conversion settings, and trimming stored versions.
		Named(Rule(extensions, []string{"customresourcedefinitions"}, "get", "list", "watch"), crds...),
		Named(Rule(extensions, []string{"customresourcedefinitions", "customresourcedefinitions/status"}, "patch"), converted...),
		Rule("authentication.k8s.io", []string{"tokenreviews"}, "create"),
		Rule("authorization.k8s.io", []string{"subjectaccessreviews"}, "create"),
	}
	return append(rules, ConversionGuardRules()...)
}

// ConversionGuardRules returns what it takes to register the policy that guards objects while conversion is off.
func ConversionGuardRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		Named(Rule(admission, policies, "get", "create", "patch", "update", "delete"), webhooks.ConversionGuard()...),
		// The API server lets a policy take CRDs as parameters only if its author may get every CRD.
		Rule(extensions, []string{"customresourcedefinitions"}, "get"),
	}
}

// NamespaceRules returns what the operator may do in its own namespace, under every packaging.
func NamespaceRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		// It writes those of ACLTokens and PeeringAcceptors.
		Rule("", []string{"secrets"}, "get", "list", "watch", "create", "update", "delete"),
		Named(Rule("", []string{"serviceaccounts/token"}, "create"), v1beta1.DefaultLoginAccount),
		// The right to create cannot be narrowed to a name.
		Rule("", []string{"configmaps"}, "create"),
		Named(Rule("", []string{"configmaps"}, "get", "update"), names.Removals),
		Rule("coordination.k8s.io", []string{"leases"}, "get", "create", "update"),
	}
}

// Rule returns a rule on resources of one API group.
func Rule(group string, resources []string, verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: resources, Verbs: verbs}
}

// Named narrows a rule to the objects with these names.
func Named(rule rbacv1.PolicyRule, objects ...string) rbacv1.PolicyRule {
	rule.ResourceNames = objects
	return rule
}

// ClusterRole returns the operator's ClusterRole.
func ClusterRole(rules []rbacv1.PolicyRule) *rbacv1.ClusterRole {
	return &rbacv1.ClusterRole{TypeMeta: rbacType("ClusterRole"), ObjectMeta: operatorMeta(), Rules: rules}
}

// Role returns the operator's Role, with no namespace.
func Role(rules []rbacv1.PolicyRule) *rbacv1.Role {
	return &rbacv1.Role{TypeMeta: rbacType("Role"), ObjectMeta: operatorMeta(), Rules: rules}
}

// RoleBinding binds that Role. Its subject has no namespace, and so is in the binding's own, wherever that is installed.
func RoleBinding() *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		TypeMeta:   rbacType("RoleBinding"),
		ObjectMeta: operatorMeta(),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: names.Operator},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: names.Operator}},
	}
}

// LoginAccount returns the ServiceAccount that the operator logs in to Consul as. Nothing gives it a right.
func LoginAccount() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{
		TypeMeta:                     metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceAccount"},
		ObjectMeta:                   metav1.ObjectMeta{Name: v1beta1.DefaultLoginAccount, Labels: names.Labels()},
		AutomountServiceAccountToken: new(false),
	}
}

// UserRoles let viewers read Lictor's kinds, and editors write the namespaced ones but for the ACL kinds. A RoleBinding
// gives no right to a kind without namespaces, so only those who view the whole cluster can read a ConsulCluster.
func UserRoles() (view, edit *rbacv1.ClusterRole) {
	var readable, writable []string
	for _, resource := range kinds.Resources() {
		readable = append(readable, resource.Plural)
		if kind := kinds.ByName(resource.Name); resource.Namespaced && (kind == nil || kind.API != kinds.ACLAPI) {
			writable = append(writable, resource.Plural)
		}
	}
	role := func(name string, resources []string, verbs ...string) *rbacv1.ClusterRole {
		role := ClusterRole([]rbacv1.PolicyRule{Rule(v1beta1.GroupVersion.Group, resources, verbs...)})
		role.Name = names.Product + "-" + name
		role.Labels["rbac.authorization.k8s.io/aggregate-to-"+name] = "true"
		return role
	}
	return role("view", readable, "get", "list", "watch"), role("edit", writable, "create", "update", "patch", "delete", "deletecollection")
}

// AdminRole gives the admin right. No built-in role aggregates it, so only a cluster's administrators have that at first.
func AdminRole() *rbacv1.ClusterRole {
	role := ClusterRole([]rbacv1.PolicyRule{adminRule()})
	role.Name = v1beta1.AdminRole
	return role
}

func adminRule() rbacv1.PolicyRule {
	return Rule(v1beta1.GroupVersion.Group, []string{kinds.ConsulCluster.Plural + "/" + kinds.AdminRight}, "create")
}

func rbacType(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
}

func operatorMeta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: names.Operator, Labels: names.Labels()}
}

package policy

import (
	"fmt"
	"strconv"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// ACLDeletion returns the policy that demands the right to ACLs of whoever deletes an object that has some: one of an
// ACL kind, a gateway with aclRole, or an Application with either.
//
// The namespace controller and the garbage collector may delete anything, so they have that right.
func ACLDeletion() admissionv1.ValidatingAdmissionPolicySpec {
	resources := []string{kinds.Application.Plural, kinds.TerminatingGateway.Plural}
	var quoted []string
	for _, kind := range kinds.All() {
		if kind.API == kinds.ACLAPI {
			resources = append(resources, kind.Plural)
			quoted = append(quoted, strconv.Quote(kind.Name))
		}
	}
	aclKinds := "[" + strings.Join(quoted, ", ") + "]"
	inEntries := ".?entries.orValue([]).exists(entry, entry.?kind.orValue('') in " + aclKinds + " || entry.?aclRole.orValue('') != '')"
	hasACLs := strings.Join([]string{
		"request.kind.kind in " + aclKinds,
		"oldObject.?spec.?aclRole.orValue('') != ''",
		"oldObject.?spec" + inEntries,
		"oldObject.?spec.?syncPolicies.orValue([]).exists(stage, stage" + inEntries + ")",
	}, " || ")
	mayDelete := fmt.Sprintf("authorizer.group(%q).resource(%q).subresource(%q).namespace(request.namespace).check('delete').allowed()",
		v1beta1.GroupVersion.Group, kinds.ConsulCluster.Plural, kinds.ACLRight)
	message := fmt.Sprintf(`'user "' + request.userInfo.username + "\" may not delete Consul's ACLs from namespace \"" + request.namespace + '", which takes delete on %s/%s'`,
		kinds.ConsulCluster.Plural, kinds.ACLRight)

	return admissionv1.ValidatingAdmissionPolicySpec{
		FailurePolicy:    new(admissionv1.Fail),
		MatchConstraints: matchOwnKinds(admissionv1.Equivalent, v1beta1.GroupVersion.Version, resources, admissionv1.Delete),
		Variables:        []admissionv1.Variable{{Name: "hasACLs", Expression: hasACLs}},
		Validations: []admissionv1.Validation{{
			// The right is checked first, so that no object, however large or malformed, holds up someone who has it.
			Expression:        mayDelete + " || !variables.hasACLs",
			MessageExpression: message,
			Reason:            new(metav1.StatusReasonForbidden),
		}},
	}
}

// matchOwnKinds selects requests on some of Lictor's namespaced resources. It leaves nothing for the API server to default.
func matchOwnKinds(match admissionv1.MatchPolicyType, version string, resources []string, operations ...admissionv1.OperationType) *admissionv1.MatchResources {
	rule := admissionv1.Rule{
		APIGroups:   []string{v1beta1.GroupVersion.Group},
		APIVersions: []string{version},
		Resources:   resources,
		Scope:       new(admissionv1.NamespacedScope),
	}
	return &admissionv1.MatchResources{
		ResourceRules:     []admissionv1.NamedRuleWithOperations{{RuleWithOperations: admissionv1.RuleWithOperations{Operations: operations, Rule: rule}}},
		MatchPolicy:       &match,
		NamespaceSelector: &metav1.LabelSelector{},
		ObjectSelector:    &metav1.LabelSelector{},
	}
}

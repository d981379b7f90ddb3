package doctor

import (
	"context"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/webhooks"
)

const registeredByLeader = "the leading operator registers it, from release 0.3.0 on; if one runs, read its log and see that it has the rights in config/rbac/roles.yaml"

// enforcement finds the admission policies that are missing, without which a rule holds only while the operator runs.
func (e *exam) enforcement(ctx context.Context) error {
	bound, err := e.bindingsInForce(ctx)
	if err != nil {
		return err
	}
	var unguarded []string
	for _, kind := range kinds.WithV1alpha1() {
		if !slices.Contains(e.missingCRDs, kind.CRDName()) && !bound.Has(webhooks.ConversionBinding(kind)) {
			unguarded = append(unguarded, kind.Plural)
		}
	}
	if len(unguarded) > 0 {
		e.report(report.Warning, "the admission policy "+webhooks.ConversionPolicy+" is not in force for "+several(unguarded)+
			", so a write in v1alpha1 damages an object while conversion is off", registeredByLeader)
	}

	at := slices.IndexFunc(e.configurations, func(c installation.Configuration) bool { return c.Name == webhooks.ProtectionConfiguration })
	if at < 0 {
		// These policies come and go with that configuration.
		return nil
	}
	e.unenforcedProtection(e.configurations[at], bound)
	if bound.Has(webhooks.ACLDeletionPolicy) {
		return nil
	}
	return e.unenforcedACLRight(ctx)
}

// bindingsInForce names the bindings that deny, and whose policy exists.
func (e *exam) bindingsInForce(ctx context.Context) (sets.Set[string], error) {
	var policies admissionv1.ValidatingAdmissionPolicyList
	var bindings admissionv1.ValidatingAdmissionPolicyBindingList
	for _, list := range []client.ObjectList{&policies, &bindings} {
		if err := e.client.List(ctx, list); err != nil {
			return nil, err
		}
	}
	bound := sets.New[string]()
	for _, binding := range bindings.Items {
		exists := slices.ContainsFunc(policies.Items, func(p admissionv1.ValidatingAdmissionPolicy) bool { return p.Name == binding.Spec.PolicyName })
		if exists && slices.Contains(binding.Spec.ValidationActions, admissionv1.Deny) {
			bound.Insert(binding.Name)
		}
	}
	return bound, nil
}

func (e *exam) unenforcedProtection(configuration installation.Configuration, bound sets.Set[string]) {
	settings := policy.InEffect(configuration.Webhooks)
	var open []string
	for _, resource := range webhooks.ProtectedResources() {
		hook := settings[resource.Resource]
		failsOpen := *hook.Enabled && *hook.FailurePolicy == admissionv1.Ignore
		if failsOpen && resource.AdmissionPolicy() != "" && !bound.Has(resource.AdmissionPolicy()) {
			open = append(open, resource.Resource)
		}
	}
	if len(open) > 0 {
		e.report(report.Warning, "no admission policy protects labelled "+several(open)+", so they can be deleted while the operator is down",
			"unless that is meant, take enforcement: Webhook out of the WebhookPolicy or Helm's values. Otherwise "+registeredByLeader)
	}
}

// unenforcedACLRight also names the gateways whose deletion nothing checks without the policy.
func (e *exam) unenforcedACLRight(ctx context.Context) error {
	e.report(report.Warning, "the admission policy "+webhooks.ACLDeletionPolicy+" is not in force, so an editor can delete ACL objects while the operator is down",
		registeredByLeader)
	var gateways v1beta1.TerminatingGatewayList
	if err := e.client.List(ctx, &gateways); err != nil {
		return err
	}
	var withRole []string
	for _, gateway := range gateways.Entries() {
		if entry.TouchesACLs(gateway) {
			withRole = append(withRole, client.ObjectKeyFromObject(gateway).String())
		}
	}
	if len(withRole) > 0 {
		e.report(report.Warning, "once that policy is in force, deleting a TerminatingGateway with aclRole takes the right to ACLs: "+several(withRole),
			"give whoever deletes them delete on consulclusters/acl in their namespace")
	}
	return nil
}

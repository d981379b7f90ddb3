package doctor

import (
	"context"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
)

// patientTimeout is the longest wait, in seconds, that leaves a client's own deadline room when a webhook hangs.
const patientTimeout = 15

// policy judges the webhooks on Kubernetes' own kinds as they are registered, whoever set them so.
func (e *exam) policy(ctx context.Context) error {
	for _, configuration := range e.configurations {
		for _, hook := range configuration.Webhooks {
			for _, rule := range hook.Rules {
				if !slices.Equal(rule.APIGroups, []string{v1beta1.GroupVersion.Group}) && len(rule.Resources) > 0 {
					e.judgeHook(configuration.Name, hook, rule)
				}
			}
		}
	}

	policy := &v1beta1.WebhookPolicy{}
	if err := e.client.Get(ctx, client.ObjectKey{Name: v1beta1.DefaultName}, policy); err != nil && !meta.IsNoMatchError(err) {
		return client.IgnoreNotFound(err)
	}
	if ready := meta.FindStatusCondition(policy.Status.Conditions, v1beta1.ConditionReady); ready != nil && ready.Status != metav1.ConditionTrue {
		e.report(report.Error, fmt.Sprintf("the WebhookPolicy is not in effect (%s): %s", ready.Reason, ready.Message), "kubectl edit webhookpolicy "+policy.Name)
	}
	return nil
}

func (e *exam) judgeHook(configuration string, hook admissionv1.ValidatingWebhook, rule admissionv1.RuleWithOperations) {
	resource := rule.Resources[0]
	if timeout := ptr.Deref(hook.TimeoutSeconds, 0); timeout > patientTimeout {
		e.report(report.Warning, fmt.Sprintf("unsafe policy: if the operator hangs, requests on %s wait %d s", resource, timeout),
			fmt.Sprintf("lower timeoutSeconds for %s in the WebhookPolicy", resource))
	}
	if ptr.Deref(hook.FailurePolicy, admissionv1.Fail) != admissionv1.Fail {
		return
	}
	reach := "labelled " + resource
	if matches(hook.ObjectSelector, nil) {
		reach = "all " + resource
	}
	vital := []string{metav1.NamespaceSystem}
	for _, d := range e.deployments {
		vital = append(vital, d.Namespace)
	}
	vital = slices.DeleteFunc(vital, func(name string) bool {
		return !matches(hook.NamespaceSelector, labels.Set{corev1.LabelMetadataName: name})
	})
	if len(vital) > 0 && ptr.Deref(rule.Scope, admissionv1.AllScopes) != admissionv1.ClusterScope {
		e.report(report.Error, fmt.Sprintf("unsafe policy: webhook %s has failurePolicy Fail and reaches %s in %s, so an outage could keep itself going", hook.Name, reach, several(vital)),
			fmt.Sprintf("kubectl delete validatingwebhookconfiguration %s; the operator writes a safe one", configuration))
		return
	}
	e.report(report.Warning, fmt.Sprintf("unsafe policy: with failurePolicy Fail, changes to %s are refused while the operator is down", reach),
		fmt.Sprintf("unless that is meant, set failurePolicy: Ignore for %s in the WebhookPolicy", resource))
}

// matches treats an absent selector as a webhook does: it selects everything.
func matches(selector *metav1.LabelSelector, set labels.Set) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return selector == nil || err == nil && parsed.Matches(set)
}

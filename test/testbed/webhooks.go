package testbed

import (
	"context"
	"errors"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/webhooks"
)

// WebhookURL is where the API server reaches a path of the operator's webhook server.
func (k *Kubernetes) WebhookURL(path string) string {
	return "https://" + hostPort(k.WebhookPort) + path
}

// Endpoint is the operator's webhook server as it is registered.
func (k *Kubernetes) Endpoint() webhooks.Endpoint {
	return webhooks.Endpoint{URL: k.WebhookURL(""), CABundle: k.Authority.PEM}
}

// RegisterAdmission creates the configurations of the table's webhooks, where they are missing.
// The API server takes a moment to act on them.
func (k *Kubernetes) RegisterAdmission() error {
	validating, mutating := webhooks.Configurations(k.Endpoint(), admissionv1.Fail)
	return errors.Join(
		client.IgnoreAlreadyExists(k.Client.Create(context.Background(), validating)),
		client.IgnoreAlreadyExists(k.Client.Create(context.Background(), mutating)))
}

// AwaitAdmissionPolicies returns once an operator has registered the admission policies that it has by default.
func (k *Kubernetes) AwaitAdmissionPolicies() error {
	bindings := webhooks.AdmissionPolicies()
	for _, kind := range kinds.WithV1alpha1() {
		bindings = append(bindings, webhooks.ConversionBinding(kind))
	}
	for _, name := range bindings {
		err := poll(func(ctx context.Context) error {
			return k.Client.Get(ctx, client.ObjectKey{Name: name}, &admissionv1.ValidatingAdmissionPolicyBinding{})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// UnregisterAdmission deletes the table's configurations, and the one for deletion protection, which they own.
// The API server takes a moment to act on that.
func (k *Kubernetes) UnregisterAdmission() error {
	validating, mutating := webhooks.Configurations(k.Endpoint(), admissionv1.Fail)
	protection := &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: webhooks.ProtectionConfiguration}}
	for _, configuration := range []client.Object{validating, mutating, protection} {
		if err := k.Client.Delete(context.Background(), configuration); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

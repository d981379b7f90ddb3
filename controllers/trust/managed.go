package trust

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/certs"
	"lictor.dev/lictor/webhooks"
)

func (k *keeper) watchMutating(ctx context.Context) {
	if k.mutating == nil {
		k.mutating = startWatch[admissionv1.MutatingWebhookConfiguration](ctx, source{
			client: k.kube.AdmissionregistrationV1().RESTClient(), resource: "mutatingwebhookconfigurations", name: webhooks.MutatingConfiguration,
		}, k.changed)
	}
}

// manage takes the certificate a step on, or else publishes its CA and serves it.
func (k *keeper) manage(ctx context.Context, anchor webhooks.Anchor, secret *corev1.Secret) error {
	if !k.secret.synced() {
		return nil
	}
	secrets := k.kube.CoreV1().Secrets(k.Namespace)
	if secret == nil {
		// RBAC can limit creation to one name only for an apply. Replicas then race to fill it, below.
		_, err := secrets.Apply(ctx, corev1apply.Secret(k.Secret, k.Namespace), metav1.ApplyOptions{FieldManager: fieldManager})
		return wrap("Secret "+k.Secret, err)
	}

	renewal := certs.Renewal{Host: anchor.Endpoint.Host(), Validity: k.Validity, Now: time.Now()}
	if k.trusted != nil && bytes.Equal(k.trusted, secret.Data[certs.CAKey]) {
		renewal.TrustedFor = time.Since(k.trustedSince)
	}
	data, why, err := renewal.Step(secret.Data)
	if err != nil {
		return fmt.Errorf("issuing a certificate: %w", err)
	}
	if data != nil {
		next := secret.DeepCopy()
		next.Data = data
		if _, err = secrets.Update(ctx, next, metav1.UpdateOptions{FieldManager: fieldManager}); err == nil {
			log.FromContext(ctx).Info("Updated the certificate Secret", "to", why)
		}
		// Unless the write was refused, the watch brings the new data. Else the old must still be served.
		if err = wrap("Secret "+k.Secret, err); err == nil {
			return nil
		}
	}

	// Publishing comes first, so that a new pod is not ready before the API server can trust it.
	if ca := secret.Data[certs.CAKey]; len(certs.ParseBundle(ca)) > 0 {
		inOrder, failed := k.publish(ctx, anchor, ca)
		if !inOrder {
			k.trusted = nil
		} else if !bytes.Equal(k.trusted, ca) {
			k.trusted, k.trustedSince = ca, time.Now()
		}
		err = errors.Join(err, failed)
	}
	return errors.Join(err, k.serve(secret))
}

// publish puts the CA into every caBundle, and reports whether all had it already.
func (k *keeper) publish(ctx context.Context, anchor webhooks.Anchor, ca []byte) (inOrder bool, err error) {
	inOrder = k.mutating.synced()
	var errs []error
	registrations := k.kube.AdmissionregistrationV1()
	update := metav1.UpdateOptions{FieldManager: fieldManager}

	for _, configuration := range k.validating.all() {
		if configuration.Name != anchor.Name && configuration.Name != webhooks.ProtectionConfiguration {
			continue
		}
		next := configuration.DeepCopy()
		var clients []*admissionv1.WebhookClientConfig
		for i := range next.Webhooks {
			clients = append(clients, &next.Webhooks[i].ClientConfig)
		}
		// The policy controller keeps retired CAs in its configuration for a while.
		if setCA(clients, ca, configuration.Name == webhooks.ProtectionConfiguration) {
			_, err := registrations.ValidatingWebhookConfigurations().Update(ctx, next, update)
			inOrder, errs = false, append(errs, wrap("ValidatingWebhookConfiguration "+next.Name, err))
		}
	}
	if configuration := k.mutating.one(); configuration != nil {
		next := configuration.DeepCopy()
		var clients []*admissionv1.WebhookClientConfig
		for i := range next.Webhooks {
			clients = append(clients, &next.Webhooks[i].ClientConfig)
		}
		if setCA(clients, ca, false) {
			_, err := registrations.MutatingWebhookConfigurations().Update(ctx, next, update)
			inOrder, errs = false, append(errs, wrap("MutatingWebhookConfiguration "+next.Name, err))
		}
	}

	endpoint := anchor.Endpoint
	endpoint.CABundle = ca
	crdsInOrder, err := k.pointCRDs(ctx, anchor, endpoint, func(*apiextensionsv1.WebhookClientConfig) bool { return true })
	return inOrder && crdsInOrder, errors.Join(append(errs, err)...)
}

// setCA sets caBundles to ca, and reports whether any changed. With keepOthers it only adds what is missing.
func setCA(clients []*admissionv1.WebhookClientConfig, ca []byte, keepOthers bool) (changed bool) {
	for _, client := range slices.DeleteFunc(clients, func(c *admissionv1.WebhookClientConfig) bool { return bytes.Equal(c.CABundle, ca) }) {
		if !keepOthers {
			client.CABundle, changed = ca, true
		} else if !certs.ParseBundle(client.CABundle).Covers(certs.ParseBundle(ca)) {
			client.CABundle, changed = certs.ParseBundle(ca, client.CABundle).PEM(), true
		}
	}
	return changed
}

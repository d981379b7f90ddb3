package webhookcerts

import (
	"bytes"
	"context"
	"errors"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/webhooks"
)

// publish puts the CA into every caBundle, and reports whether all had it already.
func (k *keeper) publish(ctx context.Context, anchor webhooks.Anchor, ca []byte) (inOrder bool, err error) {
	inOrder = k.mutating.synced()
	var errs []error
	for _, name := range []string{anchor.Name, webhooks.ProtectionConfiguration} {
		had, err := k.publishValidating(ctx, name, ca)
		inOrder, errs = inOrder && had, append(errs, err)
	}
	if configuration := k.mutating.one(); configuration != nil {
		next := configuration.DeepCopy()
		var clients []*admissionv1.WebhookClientConfig
		for i := range next.Webhooks {
			clients = append(clients, &next.Webhooks[i].ClientConfig)
		}
		if setCA(clients, ca, false) {
			_, err := k.kube.AdmissionregistrationV1().MutatingWebhookConfigurations().Update(ctx, next, metav1.UpdateOptions{FieldManager: names.Operator})
			inOrder, errs = false, append(errs, wrap("MutatingWebhookConfiguration "+next.Name, err))
		}
	}

	endpoint := anchor.Endpoint
	endpoint.CABundle = ca
	crdsInOrder, err := k.pointCRDs(ctx, anchor, endpoint, func(*apiextensionsv1.WebhookClientConfig) bool { return true })
	return inOrder && crdsInOrder, errors.Join(append(errs, err)...)
}

// publishValidating puts the CA into one configuration, if it exists, and reports whether it was there already.
func (k *keeper) publishValidating(ctx context.Context, name string, ca []byte) (had bool, err error) {
	all := k.validating.all()
	at := slices.IndexFunc(all, func(c admissionv1.ValidatingWebhookConfiguration) bool { return c.Name == name })
	if at < 0 {
		return true, nil
	}
	next := all[at].DeepCopy()
	var clients []*admissionv1.WebhookClientConfig
	for i := range next.Webhooks {
		clients = append(clients, &next.Webhooks[i].ClientConfig)
	}
	// The policy controller keeps retired CAs in its configuration for a while.
	if !setCA(clients, ca, name == webhooks.ProtectionConfiguration) {
		return true, nil
	}
	_, err = k.kube.AdmissionregistrationV1().ValidatingWebhookConfigurations().Update(ctx, next, metav1.UpdateOptions{FieldManager: names.Operator})
	return false, wrap("ValidatingWebhookConfiguration "+name, err)
}

// setCA sets caBundles to ca, and reports whether any changed. With keepOthers it only adds what is missing.
func setCA(clients []*admissionv1.WebhookClientConfig, ca []byte, keepOthers bool) (changed bool) {
	for _, client := range clients {
		switch {
		case bytes.Equal(client.CABundle, ca):
		case !keepOthers:
			client.CABundle, changed = ca, true
		case !certs.ParseBundle(client.CABundle).Covers(certs.ParseBundle(ca)):
			client.CABundle, changed = certs.ParseBundle(ca, client.CABundle).PEM(), true
		}
	}
	return changed
}

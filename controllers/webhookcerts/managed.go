package webhookcerts

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/internal/kube/names"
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
		_, err := secrets.Apply(ctx, corev1apply.Secret(k.Secret, k.Namespace), metav1.ApplyOptions{FieldManager: names.Operator})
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
		if _, err = secrets.Update(ctx, next, metav1.UpdateOptions{FieldManager: names.Operator}); err == nil {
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

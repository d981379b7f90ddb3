package webhookcerts

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/webhooks"
)

// olmCAKey holds, despite its name, the CA's certificate in OLM's Secret.
const olmCAKey = "olmCAKey"

func (k *keeper) watchService(ctx context.Context, name string) {
	if k.service == nil && k.Secret != "" && name != "" {
		k.service = startWatch[corev1.Service](ctx,
			source{client: k.kube.CoreV1().RESTClient(), resource: "services", namespace: k.Namespace, name: name}, k.changed)
	}
}

// trustEarly adds a rotated CA to the protection webhooks before its certificate is served.
// OLM takes seconds to reach the anchor, and under Ignore nothing would be protected meanwhile.
func (k *keeper) trustEarly(ctx context.Context, secret *corev1.Secret) error {
	if secret == nil || len(secret.Data[olmCAKey]) == 0 {
		return nil
	}
	_, err := k.publishValidating(ctx, webhooks.ProtectionConfiguration, secret.Data[olmCAKey])
	return err
}

// passSecretOn makes the ClusterServiceVersion that owns the Service an owner of the certificate Secret too.
//
// In an upgrade OLM reuses the Secret but leaves the old release as its only owner. The Secret would be
// collected with that release, and OLM would then replace the CA, with no overlap, and restart every pod.
func (k *keeper) passSecretOn(ctx context.Context, secret *corev1.Secret) error {
	if secret == nil || k.service == nil {
		return nil
	}
	service := k.service.one()
	if service == nil {
		return nil
	}
	owners := slices.Clone(secret.OwnerReferences)
	for _, owner := range service.OwnerReferences {
		known := slices.ContainsFunc(owners, func(o metav1.OwnerReference) bool { return o.UID == owner.UID })
		if owner.Kind == "ClusterServiceVersion" && !known {
			owners = append(owners, owner)
		}
	}
	if len(owners) == len(secret.OwnerReferences) {
		return nil
	}
	_, err := k.kube.CoreV1().Secrets(k.Namespace).Patch(ctx, secret.Name, types.JSONPatchType,
		status.Replace(secret, "/metadata/ownerReferences", owners), metav1.PatchOptions{FieldManager: names.Operator})
	if err == nil {
		log.FromContext(ctx).Info("Passed the certificate on to the new release", "owner", owners[len(owners)-1].Name)
	}
	return wrap("Secret "+secret.Name, err)
}

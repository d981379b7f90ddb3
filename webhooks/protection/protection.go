// Package protection refuses to delete or evict objects that carry the protection label.
package protection

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/webhooks"
)

// Guard judges deletions and evictions.
type Guard struct {
	// Reader reads from the API server. Protected deletions are rare, so caching every pod would cost more.
	Reader client.Reader
	// Dependents names the entries that depend on an entry.
	Dependents func(context.Context, v1beta1.ConfigEntry) ([]string, error)
}

// Handlers returns the guard's handlers by path.
func (g Guard) Handlers() map[string]admission.Handler {
	return map[string]admission.Handler{
		webhooks.DeletePath: admission.HandlerFunc(g.delete),
		webhooks.EvictPath:  admission.HandlerFunc(g.evict),
		webhooks.LabelPath:  admission.HandlerFunc(checkLabel),
	}
}

func (g Guard) delete(ctx context.Context, request admission.Request) admission.Response {
	if request.Operation != admissionv1.Delete {
		return admission.Allowed("")
	}
	// The request has no name when a collection is deleted; each object in it does.
	var object metav1.PartialObjectMetadata
	if err := json.Unmarshal(request.OldObject.Raw, &object); err != nil {
		return admission.Errored(http.StatusBadRequest, fmt.Errorf("request.oldObject: %w", err))
	}
	return g.judge(ctx, "deletion", target{request.Kind, request.Resource, object.ObjectMeta, request.OldObject.Raw})
}

func (g Guard) evict(ctx context.Context, request admission.Request) admission.Response {
	kind := metav1.GroupVersionKind{Version: "v1", Kind: "Pod"}
	var pod metav1.PartialObjectMetadata
	pod.SetGroupVersionKind(schema.GroupVersionKind(kind))
	err := g.Reader.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: request.Name}, &pod)
	if apierrors.IsNotFound(err) {
		return admission.Allowed("")
	}
	if err != nil {
		// Most pods have no label, so a refusal here would stop drains even under Ignore.
		return admission.Errored(http.StatusServiceUnavailable, fmt.Errorf("cannot read the pod's labels: %w", err))
	}
	return g.judge(ctx, "eviction", target{kind: kind, resource: request.Resource, meta: pod.ObjectMeta})
}

// A target is an object about to be removed.
type target struct {
	kind     metav1.GroupVersionKind
	resource metav1.GroupVersionResource
	meta     metav1.ObjectMeta
	json     []byte
}

func (g Guard) judge(ctx context.Context, action string, t target) admission.Response {
	value, labelled := t.meta.Labels[webhooks.ProtectionLabel]
	_, mirror := t.meta.Annotations[corev1.MirrorPodAnnotationKey]
	// A terminating object is past saving, and its kubelet must be able to finish.
	// A mirror pod is only the kubelet's report of a static pod.
	if !labelled || t.meta.DeletionTimestamp != nil || mirror && t.kind.Kind == "Pod" {
		return admission.Allowed("")
	}

	why, remedy := "", "remove the label"
	switch value {
	case webhooks.ProtectAlways:
	case webhooks.ProtectCascading:
		holders, err := g.holders(ctx, t)
		switch {
		case len(holders) > 0:
			why, remedy = " while it has "+strings.Join(holders, " and "), "remove those, or the label"
		case err != nil:
			why = fmt.Sprintf(", which acts as %s here because %v", webhooks.ProtectAlways, err)
		default:
			return admission.Allowed("")
		}
	default:
		why = ", an unknown value that acts as " + webhooks.ProtectAlways
	}
	return admission.Denied(fmt.Sprintf("%s %q is protected from %s by the label %s=%s%s. To lift this, %s: %s",
		t.kind.Kind, t.meta.Name, action, webhooks.ProtectionLabel, value, why, remedy, t.unlabelCommand()))
}

func (t target) unlabelCommand() string {
	resource := schema.GroupResource{Group: t.resource.Group, Resource: t.resource.Resource}
	command := fmt.Sprintf("kubectl label %s %s %s-", resource, t.meta.Name, webhooks.ProtectionLabel)
	if t.meta.Namespace != "" {
		command += " -n " + t.meta.Namespace
	}
	return command
}

// checkLabel refuses a mistyped value of the label.
func checkLabel(_ context.Context, request admission.Request) admission.Response {
	var object, old metav1.PartialObjectMetadata
	if err := json.Unmarshal(request.Object.Raw, &object); err != nil {
		return admission.Errored(http.StatusBadRequest, fmt.Errorf("request.object: %w", err))
	}
	errs := policy.ValidateLabel(object.Labels)
	if len(errs) == 0 {
		return admission.Allowed("")
	}
	if request.Operation == admissionv1.Update {
		if err := json.Unmarshal(request.OldObject.Raw, &old); err != nil {
			return admission.Errored(http.StatusBadRequest, fmt.Errorf("request.oldObject: %w", err))
		}
		// A value that got in while the hook was off must not stop controllers or hold finalizers.
		if was, had := old.Labels[webhooks.ProtectionLabel]; had && was == object.Labels[webhooks.ProtectionLabel] {
			return admission.Allowed("").WithWarnings(errs[0].Error())
		}
	}
	kind := schema.GroupKind{Group: request.Kind.Group, Kind: request.Kind.Kind}
	status := apierrors.NewInvalid(kind, object.Name, errs).ErrStatus
	return admission.Response{AdmissionResponse: admissionv1.AdmissionResponse{Result: &status}}
}

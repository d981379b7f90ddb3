package admission

import (
	"context"
	"net/http"
	"strings"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
)

// Both mutations may fail open: the reconciler adds a missing finalizer, and a missing label means the default.

// addFinalizer saves the reconciler a round trip for each new entry.
func addFinalizer(_ context.Context, request admission.Request) admission.Response {
	return patchMetadata(request, func(object *metav1.PartialObjectMetadata) []jsonpatch.Operation {
		if request.Operation != admissionv1.Create || status.HasFinalizer(object) {
			return nil
		}
		return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/finalizers", append(object.Finalizers, v1beta1.Finalizer))}
	})
}

func labelFleet(_ context.Context, request admission.Request) admission.Response {
	return patchMetadata(request, func(object *metav1.PartialObjectMetadata) []jsonpatch.Operation {
		switch {
		case object.Labels[v1beta1.FleetLabel] != "":
			return nil
		case len(object.Labels) == 0:
			return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/labels", map[string]string{v1beta1.FleetLabel: v1beta1.DefaultName})}
		}
		pointer := "/metadata/labels/" + strings.ReplaceAll(v1beta1.FleetLabel, "/", "~1")
		return []jsonpatch.Operation{jsonpatch.NewOperation("add", pointer, v1beta1.DefaultName)}
	})
}

func patchMetadata(request admission.Request, patch func(*metav1.PartialObjectMetadata) []jsonpatch.Operation) admission.Response {
	var object metav1.PartialObjectMetadata
	if err := decode(request.Object.Raw, &object); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	return admission.Patched("", patch(&object)...)
}

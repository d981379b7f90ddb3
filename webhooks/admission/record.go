package admission

import (
	"context"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
)

// recordFirst gives a new entry the annotation that spares it a status write, and lets no edit change that.
func (h *handlers) recordFirst(ctx context.Context, request admission.Request, object *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error) {
	return setKey("annotations", &object.Annotations, v1beta1.FirstRecordAnnotation, h.firstRecord(ctx, request)), nil
}

func (h *handlers) firstRecord(ctx context.Context, request admission.Request) string {
	if request.Operation != admissionv1.Create {
		return annotation(request.OldObject, v1beta1.FirstRecordAnnotation)
	}
	kind := kinds.ByName(request.Kind.Kind)
	if kind == nil || !h.synced.Load() {
		return ""
	}
	object, err := conversion.Read(kind, request.Kind.Version, request.Object.Raw)
	if err != nil {
		return ""
	}
	world, err := lookup.Load(ctx, h.cached)
	if err != nil {
		return ""
	}
	object.SetNamespace(request.Namespace)
	return record.First(object, world.World, time.Now())
}

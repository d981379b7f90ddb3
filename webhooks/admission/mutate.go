package admission

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
)

// A mutation may fail open: the reconciler adds a missing finalizer, a missing label means the default, a missing
// author is reported as unknown, a missing first record costs a status write, and validation names a field that is left over.
type mutation func(context.Context, admission.Request, *metav1.PartialObjectMetadata) []jsonpatch.Operation

func mutating(mutations ...mutation) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		var object metav1.PartialObjectMetadata
		if err := decode(request.Object.Raw, &object); err != nil {
			return admission.Errored(http.StatusBadRequest, err)
		}
		var patch []jsonpatch.Operation
		for _, mutate := range mutations {
			patch = append(patch, mutate(ctx, request, &object)...)
		}
		return admission.Patched("", patch...)
	}
}

// addFinalizer saves the reconciler a round trip for each new entry.
func addFinalizer(_ context.Context, request admission.Request, object *metav1.PartialObjectMetadata) []jsonpatch.Operation {
	if request.Operation != admissionv1.Create || status.HasFinalizer(object) {
		return nil
	}
	return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/finalizers", append(object.Finalizers, v1beta1.Finalizer))}
}

func labelFleet(_ context.Context, _ admission.Request, object *metav1.PartialObjectMetadata) []jsonpatch.Operation {
	return setKey("labels", &object.Labels, v1beta1.FleetLabel, cmp.Or(object.Labels[v1beta1.FleetLabel], v1beta1.DefaultName))
}

// setKey gives a label or an annotation a value, or with none removes it. The next mutation sees that in present.
func setKey(field string, present *map[string]string, key, value string) []jsonpatch.Operation {
	pointer := "/metadata/" + field + "/" + strings.ReplaceAll(key, "/", "~1")
	switch {
	case (*present)[key] == value:
		return nil
	case value == "":
		delete(*present, key)
		return []jsonpatch.Operation{jsonpatch.NewOperation("remove", pointer, nil)}
	case len(*present) == 0:
		*present = map[string]string{key: value}
		return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/"+field, maps.Clone(*present))}
	}
	(*present)[key] = value
	return []jsonpatch.Operation{jsonpatch.NewOperation("add", pointer, value)}
}

// annotationPath returns an annotation's path for gjson.
func annotationPath(key string) string { return "metadata.annotations." + gjson.Escape(key) }

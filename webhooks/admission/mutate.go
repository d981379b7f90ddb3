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
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
)

// An object is sound without the mutations: the reconciler adds a missing finalizer, a missing label means the default,
// a missing author is unknown, a missing first record costs a status write, and validation names a field that is left over.
type mutation func(context.Context, admission.Request, *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error)

func mutating(mutations ...mutation) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		var object metav1.PartialObjectMetadata
		if err := decode(request.Object.Raw, &object); err != nil {
			return admission.Errored(http.StatusBadRequest, err)
		}
		var patch []jsonpatch.Operation
		for _, mutate := range mutations {
			operations, err := mutate(ctx, request, &object)
			if err != nil {
				return admission.Errored(http.StatusServiceUnavailable, err)
			}
			patch = append(patch, operations...)
		}
		errs, err := checkShape(request, &object)
		if err != nil {
			return admission.Errored(http.StatusServiceUnavailable, err)
		}
		if len(errs) > 0 {
			return refusal(request, errs)
		}
		return admission.Patched("", patch...)
	}
}

// addFinalizer saves the reconciler a round trip for each new entry and ConsulCluster.
func addFinalizer(_ context.Context, request admission.Request, object *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error) {
	if request.Operation != admissionv1.Create || status.HasFinalizer(object) {
		return nil, nil
	}
	return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/finalizers", append(object.Finalizers, v1beta1.Finalizer))}, nil
}

func labelFleet(_ context.Context, _ admission.Request, object *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error) {
	return setKey("labels", &object.Labels, v1beta1.FleetLabel, cmp.Or(object.Labels[v1beta1.FleetLabel], v1beta1.DefaultName)), nil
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

// annotation returns one of an object's, without decoding the rest.
func annotation(object runtime.RawExtension, key string) string {
	return gjson.GetBytes(object.Raw, "metadata.annotations."+gjson.Escape(key)).Str
}

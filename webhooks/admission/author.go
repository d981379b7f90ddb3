package admission

import (
	"context"

	"github.com/tidwall/gjson"
	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/author"
)

var stampPath = annotationPath(v1beta1.ChangedByAnnotation)

// stamps returns the author's annotation as it was, and as it is for an edit by the requesting user.
func stamps(request admission.Request) (before, edited string) {
	old := gjson.GetManyBytes(request.OldObject.Raw, stampPath, "metadata.generation")
	return old[0].Str, author.Stamp(request.UserInfo.Username, old[1].Int()+1)
}

// stampAuthor changes the annotation only with the spec, so that an apply of the same manifest is no difference.
// The API server sends both specs with their keys in order.
func stampAuthor(_ context.Context, request admission.Request, object *metav1.PartialObjectMetadata) []jsonpatch.Operation {
	stamp, edited := stamps(request)
	if request.Operation == admissionv1.Create || gjson.GetBytes(request.Object.Raw, "spec").Raw != gjson.GetBytes(request.OldObject.Raw, "spec").Raw {
		stamp = edited
	}
	return setKey("annotations", &object.Annotations, v1beta1.ChangedByAnnotation, stamp)
}

// checkAuthor refuses a forged name, which gets this far only if the mutation was skipped or undone.
func checkAuthor(_ context.Context, request admission.Request, v *verdict) error {
	before, edited := stamps(request)
	if stamp := gjson.GetBytes(request.Object.Raw, stampPath).Str; stamp != "" && stamp != before && stamp != edited {
		v.fault(field.Forbidden(field.NewPath("metadata", "annotations").Key(v1beta1.ChangedByAnnotation), "Lictor sets it: leave it out"))
	}
	return nil
}

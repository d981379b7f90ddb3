package admission

import (
	"context"
	"slices"

	"github.com/tidwall/gjson"
	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// annotationChanged reports whether a request gives an annotation another value than it had.
func annotationChanged(request admission.Request, key string) bool {
	return annotation(request.Object, key) != annotation(request.OldObject, key)
}

// specChanged can compare the texts, since the API server sends both specs with their keys in order.
func specChanged(request admission.Request) bool {
	return request.Operation == admissionv1.Create ||
		gjson.GetBytes(request.Object.Raw, "spec").Raw != gjson.GetBytes(request.OldObject.Raw, "spec").Raw
}

// nextGeneration is the one that the object will have once it is stored.
func nextGeneration(request admission.Request) int64 {
	generation := gjson.GetBytes(request.OldObject.Raw, "metadata.generation").Int()
	if specChanged(request) {
		generation++
	}
	return generation
}

// stampAuthor changes the annotation only with the spec, so that an apply of the same manifest is no difference.
func stampAuthor(_ context.Context, request admission.Request, object *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error) {
	stamp := annotation(request.OldObject, v1beta1.ChangedByAnnotation)
	if specChanged(request) {
		stamp = author.Stamp(request.UserInfo.Username, nextGeneration(request))
	}
	return setKey("annotations", &object.Annotations, v1beta1.ChangedByAnnotation, stamp), nil
}

// needsJudging reports whether a request asks for anything that depends on who makes it. Changing the annotation by
// hand is the way for an admin to answer for an object as it stands.
func needsJudging(request admission.Request) bool {
	return specChanged(request) || gainsOwner(request) ||
		annotationChanged(request, v1beta1.MigrateAnnotation) || annotationChanged(request, v1beta1.AdminRightAnnotation)
}

// gainsOwner reports whether a request adds an owner reference. With one, a user can have the garbage collector delete the object.
func gainsOwner(request admission.Request) bool {
	const owners = "metadata.ownerReferences.#.uid"
	before := gjson.GetBytes(request.OldObject.Raw, owners).Array()
	return slices.ContainsFunc(gjson.GetBytes(request.Object.Raw, owners).Array(), func(owner gjson.Result) bool {
		return !slices.ContainsFunc(before, func(known gjson.Result) bool { return known.Str == owner.Str })
	})
}

// stampAdminRight notes whether the user has the admin right.
func (h *handlers) stampAdminRight(ctx context.Context, request admission.Request, object *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error) {
	if !needsJudging(request) {
		return nil, nil
	}
	granted, err := h.askAdminRight(ctx, request)
	if err != nil {
		return nil, err
	}
	noted := author.Right{Granted: granted, Generation: nextGeneration(request)}
	if parent := rollout.ParentOf(object); granted && parent != "" {
		// The operator has the right, and must not lend it to the Application's user.
		noted.Application = true
		noted.Granted, err = h.notDenied(ctx, client.ObjectKey{Namespace: request.Namespace, Name: parent})
	}
	return setKey("annotations", &object.Annotations, v1beta1.AdminRightAnnotation, noted.String()), err
}

// notDenied reports whether an Application exists, and was not last changed by a user without the admin right.
func (h *handlers) notDenied(ctx context.Context, key client.ObjectKey) (bool, error) {
	app := &v1beta1.Application{}
	// Another replica's cache may have seen it first.
	if !h.synced.Load() || h.cached.Get(ctx, key, app, client.UnsafeDisableDeepCopy) != nil {
		if err := h.live.Get(ctx, key, app); err != nil {
			return false, client.IgnoreNotFound(err)
		}
	}
	return author.RightOf(app, nil) != placement.AdminDenied, nil
}

// checkStamps refuses a forged name or right, which gets this far only if the mutation was skipped or undone.
func (h *handlers) checkStamps(ctx context.Context, request admission.Request, v *verdict) error {
	forged := func(key string) {
		v.fault(field.Forbidden(field.NewPath("metadata", "annotations").Key(key), "Lictor sets it: leave it as it is"))
	}
	user := annotation(request.Object, v1beta1.ChangedByAnnotation)
	if user != "" && annotationChanged(request, v1beta1.ChangedByAnnotation) && user != author.Stamp(request.UserInfo.Username, nextGeneration(request)) {
		forged(v1beta1.ChangedByAnnotation)
	}
	denial := author.Right{Generation: nextGeneration(request)}
	if !annotationChanged(request, v1beta1.AdminRightAnnotation) || annotation(request.Object, v1beta1.AdminRightAnnotation) == denial.String() {
		return nil
	}
	granted, err := h.hasAdminRight(ctx, request)
	if err == nil && !granted {
		forged(v1beta1.AdminRightAnnotation)
	}
	return err
}

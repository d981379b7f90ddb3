package admission

import (
	"context"
	"fmt"
	"strings"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/suspension"
)

// This file has what users do to an object in an incident.

// steers reports whether a request overrules the spec by an annotation. That takes the rights that an edit does, or anyone
// could keep a token from being revoked. But it leaves the object with the admin right of its last editor.
func steers(request admission.Request) bool {
	promotesAll := strings.HasPrefix(annotation(request.Object, v1beta1.PromoteAnnotation), rollout.EveryPolicy)
	return annotationChanged(request, v1beta1.SuspendedAnnotation) || annotationChanged(request, v1beta1.AbortAnnotation) ||
		promotesAll && annotationChanged(request, v1beta1.PromoteAnnotation)
}

// stampSuspension puts the user's name in a new suspension. It also keeps one through a request that replaces the whole
// object with its manifest, which shows in that Lictor's note of the author is gone too.
func stampSuspension(_ context.Context, request admission.Request, object *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error) {
	if !annotationChanged(request, v1beta1.SuspendedAnnotation) {
		return nil, nil
	}
	value := object.Annotations[v1beta1.SuspendedAnnotation]
	replaces := object.Annotations[v1beta1.ChangedByAnnotation] == "" && annotationChanged(request, v1beta1.ChangedByAnnotation)
	if value == "" && replaces {
		value = annotation(request.OldObject, v1beta1.SuspendedAnnotation)
	} else if note, err := suspension.Parse(value); err == nil {
		note.User = request.UserInfo.Username
		note.Since = metav1.NewTime(time.Now())
		value = note.Encode()
	}
	return setKey("annotations", &object.Annotations, v1beta1.SuspendedAnnotation, value), nil
}

// checkSuspension refuses a new suspension that cannot be read, or that is in someone else's name.
func checkSuspension(_ context.Context, request admission.Request, v *verdict) error {
	value := annotation(request.Object, v1beta1.SuspendedAnnotation)
	if value == "" || !annotationChanged(request, v1beta1.SuspendedAnnotation) {
		return nil
	}
	at := field.NewPath("metadata", "annotations").Key(v1beta1.SuspendedAnnotation)
	switch note, err := suspension.Parse(value); {
	case err != nil:
		v.fault(field.Invalid(at, field.OmitValueType{}, err.Error()))
	case note.User != "" && note.User != request.UserInfo.Username:
		v.fault(field.Forbidden(at, "Lictor sets the user: leave it out"))
	}
	return nil
}

// refuseUndoneEdit refuses a spec that the object's Application would write over. The operator's own edits pass, since they
// are what the Application calls for. old is nil for a new object.
func (h *handlers) refuseUndoneEdit(ctx context.Context, v *verdict, old, object v1beta1.ConfigEntry) error {
	if old == nil || rollout.ParentOf(old) == "" || old.GetDeletionTimestamp() != nil || entry.SameSpec(old, object) {
		return nil
	}
	key := client.ObjectKey{Namespace: object.GetNamespace(), Name: rollout.ParentOf(old)}
	readers := []client.Reader{h.live}
	if h.synced.Load() {
		// The cache may be behind the leader's, so only the API server's answer can refuse.
		readers = []client.Reader{h.cached, h.live}
	}
	for _, reader := range readers {
		app := &v1beta1.Application{}
		if err := reader.Get(ctx, key, app, client.UnsafeDisableDeepCopy); err != nil {
			return client.IgnoreNotFound(err)
		}
		desired := lookup.Desired(app)
		// An Application that is invalid, or is being deleted, writes nothing.
		if len(desired.Errors) > 0 || app.DeletionTimestamp != nil {
			return nil
		}
		if wanted := desired.Object(object); wanted == nil || entry.SameSpec(wanted, object) {
			return nil
		}
	}
	v.fault(field.Forbidden(field.NewPath("spec"), fmt.Sprintf(
		"Application %s has made this object, and would undo the edit. Edit that Application. "+
			"To stop Lictor from writing this entry, run `lictor suspend %s/%s -n %s`",
		key.Name, kinds.Of(object).ConsulKind, entry.NameOf(old), key.Namespace)))
	return nil
}

package admission

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rollout"
)

const (
	// deletionShowsIn is how long a deletion that was admitted may take to reach the cache. If it does not, something else
	// has refused it.
	deletionShowsIn = 2 * time.Second
	deletionPoll    = 20 * time.Millisecond
	// noteTimeout bounds all of noting one deletion.
	noteTimeout = 30 * time.Second
)

// notingDeleter adds to a handler of deletions that the object's status gets the user's name. Only admission meets the
// user, and the leader may be another replica. The status is written afterwards, so that it neither delays the deletion
// nor makes it conflict.
func (h *handlers) notingDeleter(admit admission.HandlerFunc) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		response := admit(ctx, request)
		object := &metav1.PartialObjectMetadata{}
		if !response.Allowed || ptr.Deref(request.DryRun, false) || !h.synced.Load() || decode(request.OldObject.Raw, object) != nil {
			return response
		}
		// The removal of an Application's entry is put down to the Application.
		if object.DeletionTimestamp == nil && status.HasFinalizer(object) && rollout.ParentOf(object) == "" {
			user := new(request.UserInfo.Username)
			h.deleters.Store(object.UID, user)
			go h.noteDeleter(context.WithoutCancel(ctx), request.Kind.Kind, &object.ObjectMeta, user)
		}
		return response
	}
}

func (h *handlers) noteDeleter(ctx context.Context, kindName string, object *metav1.ObjectMeta, user *string) {
	ctx, cancel := context.WithTimeout(ctx, noteTimeout)
	defer cancel()
	var current client.Object = &v1beta1.Application{}
	if kind := kinds.ByName(kindName); kind != nil {
		current = kind.New()
	}
	notDeleted := wait.PollUntilContextTimeout(ctx, deletionPoll, deletionShowsIn, false, func(ctx context.Context) (bool, error) {
		err := h.cached.Get(ctx, client.ObjectKey{Namespace: object.Namespace, Name: object.Name}, current, client.UnsafeDisableDeepCopy)
		return err == nil && current.GetUID() == object.UID && current.GetDeletionTimestamp() != nil, err
	})
	// If a later request has replaced this one, this one was refused after all.
	isLast := h.deleters.CompareAndDelete(object.UID, user)
	if notDeleted != nil || !isLast {
		return
	}
	if err := status.SetDeletedBy(ctx, h.cached, kindName, object, *user); err != nil {
		log.FromContext(ctx).Error(err, "Cannot note who deleted an object", "kind", kindName, "user", *user)
	}
}

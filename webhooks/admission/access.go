package admission

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// may reports whether the requesting user may do what attributes describe.
func (h *handlers) may(ctx context.Context, request admission.Request, attributes authorizationv1.ResourceAttributes) (bool, error) {
	user := request.UserInfo
	extra := map[string]authorizationv1.ExtraValue{}
	for key, values := range user.Extra {
		extra[key] = authorizationv1.ExtraValue(values)
	}
	asked := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: extra, ResourceAttributes: &attributes,
	}}
	err := h.cached.Create(ctx, asked)
	return asked.Status.Allowed, err
}

// authorize faults a field unless the user may.
func (h *handlers) authorize(ctx context.Context, request admission.Request, v *verdict, at *field.Path, attributes authorizationv1.ResourceAttributes, what string) error {
	allowed, err := h.may(ctx, request, attributes)
	if err != nil {
		return fmt.Errorf("asking whether the user may %s: %w", what, err)
	}
	if !allowed {
		v.fault(field.Forbidden(at, fmt.Sprintf("user %q may not %s", request.UserInfo.Username, what)))
	}
	return nil
}

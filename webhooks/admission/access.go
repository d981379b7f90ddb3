package admission

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// authorize faults a field unless the requesting user may do what attributes describe.
func (h *handlers) authorize(ctx context.Context, request admission.Request, v *verdict, at *field.Path, attributes authorizationv1.ResourceAttributes, what string) error {
	user := request.UserInfo
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		ResourceAttributes: &attributes, User: user.Username, UID: user.UID, Groups: user.Groups,
		Extra: map[string]authorizationv1.ExtraValue{},
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := h.cached.Create(ctx, review); err != nil {
		return fmt.Errorf("asking whether the user may %s: %w", what, err)
	}
	if !review.Status.Allowed {
		v.fault(field.Forbidden(at, fmt.Sprintf("user %q may not %s", user.Username, what)))
	}
	return nil
}

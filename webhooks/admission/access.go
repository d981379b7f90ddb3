package admission

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/internal/kube/review"
)

// authorize faults a field unless the requesting user may do what attributes describe.
func (h *handlers) authorize(ctx context.Context, request admission.Request, v *verdict, at *field.Path, attributes authorizationv1.ResourceAttributes, what string) error {
	user := request.UserInfo
	asked := review.Of(user)
	asked.Spec.ResourceAttributes = &attributes
	if err := h.cached.Create(ctx, asked); err != nil {
		return fmt.Errorf("asking whether the user may %s: %w", what, err)
	}
	if !asked.Status.Allowed {
		v.fault(field.Forbidden(at, fmt.Sprintf("user %q may not %s", user.Username, what)))
	}
	return nil
}

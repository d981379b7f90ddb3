package admission

import (
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/internal/mesh/rules"
)

// verdict is what a validator found.
type verdict struct {
	errors   field.ErrorList
	warnings []string
	// said holds both, since each cluster of a fleet may find the same.
	said sets.Set[string]
}

func newVerdict() *verdict { return &verdict{said: sets.New[string]()} }

// warningsShown is about as many as the API server passes on.
const warningsShown = 20

// isNew reports whether something has yet to be said, and notes it.
func (v *verdict) isNew(text string) bool {
	defer v.said.Insert(text)
	return !v.said.Has(text)
}

func (v *verdict) take(findings rules.Findings) {
	v.fault(findings.Errors...)
	for _, warning := range findings.Warnings {
		v.warn("%s", warning)
	}
}

func (v *verdict) fault(errs ...*field.Error) {
	for _, err := range errs {
		if v.isNew(identify(err)) {
			v.errors = append(v.errors, err)
		}
	}
}

func (v *verdict) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); len(v.warnings) < warningsShown && v.isNew(warning) {
		v.warnings = append(v.warnings, warning)
	}
}

func identify(err *field.Error) string { return err.Field + string(err.Type) + err.Detail }

// newErrors returns the errors that an object did not have before.
func newErrors(errs, before field.ErrorList) field.ErrorList {
	known := sets.New[string]()
	for _, err := range before {
		known.Insert(identify(err))
	}
	return slices.DeleteFunc(errs, func(err *field.Error) bool { return known.Has(identify(err)) })
}

func refusal(request admission.Request, errs field.ErrorList) admission.Response {
	kind := schema.GroupKind{Group: request.Kind.Group, Kind: request.Kind.Kind}
	invalid := apierrors.NewInvalid(kind, request.Name, rules.Brief(errs))
	return admission.Response{AdmissionResponse: admissionv1.AdmissionResponse{Result: &invalid.ErrStatus}}
}

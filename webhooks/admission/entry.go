package admission

import (
	"cmp"
	"context"
	"fmt"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

func readEntry(kind *kinds.Kind, version string, raw []byte) (v1beta1.ConfigEntry, error) {
	object, err := conversion.Read(kind, version, raw)
	if err != nil {
		return nil, malformed{err}
	}
	return object, nil
}

// CheckEntry applies every rule that needs no cluster to the JSON of a new config entry object, in the API
// version given, such as "v1alpha1". It returns the object in its v1beta1 form.
func CheckEntry(kind *kinds.Kind, version string, raw []byte) (v1beta1.ConfigEntry, rules.Findings, error) {
	object, err := conversion.Read(kind, version, raw)
	if err != nil {
		return nil, rules.Findings{}, err
	}
	return object, conversion.Check(object, version), nil
}

func (h *handlers) validateEntry(ctx context.Context, request admission.Request, v *verdict) error {
	kind, version := kinds.ByName(request.Kind.Kind), request.Kind.Version
	if kind == nil {
		return malformed{fmt.Errorf("%q is not a kind of config entry", request.Kind.Kind)}
	}
	object, err := readEntry(kind, version, request.Object.Raw)
	if err != nil {
		return err
	}
	object.SetNamespace(request.Namespace)
	var old v1beta1.ConfigEntry
	var finalizers []string
	if request.Operation == admissionv1.Update {
		if old, err = readEntry(kind, version, request.OldObject.Raw); err != nil {
			return err
		}
		finalizers = old.GetFinalizers()
	}
	v.take(rules.Findings{Warnings: rules.Finalizers(object, finalizers)})
	unchanged := old != nil && equality.Semantic.DeepEqual(fieldsOf(old), fieldsOf(object)) && equality.Semantic.DeepEqual(old.GetBody(), object.GetBody())
	paths := rules.PathsIn(version)
	// Any edit of such a gateway may widen its role's rights.
	if !unchanged && (entry.TouchesACLs(object) || old != nil && entry.TouchesACLs(old)) {
		if err := h.authorizeACLs(ctx, request, v, aclPath(object, paths)); err != nil {
			return err
		}
	}
	if old != nil {
		before, after := fieldsOf(old), fieldsOf(object)
		if version == v1alpha1.GroupVersion.Version && !equality.Semantic.DeepEqual(before, after) {
			v.fault(field.Forbidden(rules.AnnotationPath,
				"cannot be added, changed or dropped through v1alpha1, as that could retarget the entry: use v1beta1"))
			return nil
		}
		// However an object came to be invalid, it can still be suspended, orphaned and finalized.
		after.Suspend, after.DeletionPolicy = before.Suspend, before.DeletionPolicy
		if after.Annotation == nil {
			before.Annotation = nil
		}
		if equality.Semantic.DeepEqual(before, after) && equality.Semantic.DeepEqual(old.GetBody(), object.GetBody()) {
			return nil
		}
	}
	findings := conversion.CheckSpec(object, version)
	v.take(findings)
	if object.GetBody() == nil || findings.TooLarge {
		return nil
	}
	c := candidate{object: object, old: old, paths: paths}
	return cmp.Or(h.authorizeDialer(ctx, request, v, c), h.place(ctx, v, c))
}

// v1beta1Fields is all of a spec but its entry.
type v1beta1Fields struct {
	v1beta1.EntryOptions
	ShareWith    *v1beta1.ShareWith
	ContributeTo *v1beta1.ObjectRef
	ACLRole      string
	Misplaced    []string
	// Annotation is the annotation where conversion did not take it in.
	Annotation *string
}

func fieldsOf(object v1beta1.ConfigEntry) v1beta1Fields {
	fields := v1beta1Fields{
		EntryOptions: *object.GetOptions(), ShareWith: entry.SharesWith(object), ContributeTo: entry.ContributesTo(object),
		ACLRole: entry.ACLRoleOf(object),
	}
	// Without an entry they are only remains. See dropRemains.
	if object.GetBody() != nil {
		fields.Misplaced = v1beta1.MisplacedIn(object)
	}
	if value, ok := object.GetAnnotations()[v1beta1.FieldsAnnotation]; ok {
		fields.Annotation = &value
	}
	return fields
}

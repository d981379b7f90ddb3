package admission

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	if old != nil && sameBody(old, object) && sameOptions(old, object) && !needsJudging(request) && !steers(request) {
		return nil
	}
	if err := h.refuseUndoneEdit(ctx, v, old, object); err != nil || len(v.errors) > 0 {
		return err
	}
	c := candidate{object: object, old: old, paths: rules.PathsIn(version)}
	// Any edit of such a gateway may widen its role's rights.
	if entry.TouchesACLs(object) || old != nil && entry.TouchesACLs(old) {
		if err := h.authorizeACLs(ctx, request, v, aclPath(object, c.paths)); err != nil {
			return err
		}
	}
	if old != nil && version == v1alpha1.GroupVersion.Version && !sameOptions(old, object) {
		v.fault(field.Forbidden(rules.AnnotationPath,
			"cannot be added, changed or dropped through v1alpha1, as that could retarget the entry: use v1beta1"))
		return nil
	}
	right, err := h.judgeUser(ctx, request, v, c)
	if err != nil {
		return err
	}
	if old != nil && onlyRestrains(old, object) {
		// However an object came to be invalid, it can still be suspended, orphaned and made to share less.
		before := conversion.CheckSpec(old, version).Errors
		v.fault(newErrors(conversion.CheckSpec(object, version).Errors, before)...)
		return nil
	}
	findings := conversion.CheckSpec(object, version)
	v.take(findings)
	if object.GetBody() == nil || findings.TooLarge {
		return nil
	}
	if err := h.authorizeSecret(ctx, request, v, c); err != nil {
		return err
	}
	return h.place(ctx, v, right, c)
}

// onlyRestrains reports whether an edit changes nothing but suspend, deletionPolicy and shareWith, or the annotations
// that are about adoption and rights.
func onlyRestrains(old, object v1beta1.ConfigEntry) bool {
	before, after := optionsOf(old), optionsOf(object)
	after.Suspend, after.DeletionPolicy, after.ShareWith = before.Suspend, before.DeletionPolicy, before.ShareWith
	if after.Annotation == nil {
		before.Annotation = nil
	}
	return sameBody(old, object) && equality.Semantic.DeepEqual(before, after)
}

func sameBody(a, b v1beta1.ConfigEntry) bool {
	return equality.Semantic.DeepEqual(a.GetBody(), b.GetBody()) && slices.Equal(unknownIn(a, true), unknownIn(b, true))
}

func sameOptions(a, b v1beta1.ConfigEntry) bool {
	return equality.Semantic.DeepEqual(optionsOf(a), optionsOf(b))
}

// unknownIn returns the unknown fields that v1alpha1 has as they are, or else those that it carries in its annotation.
func unknownIn(object v1beta1.ConfigEntry, body bool) []string {
	return slices.DeleteFunc(slices.Clone(object.GetUnknown()), func(path string) bool {
		carried := strings.HasPrefix(path, "spec.") && !strings.HasPrefix(path, "spec.entry.")
		return carried == body
	})
}

// options is all of a spec but its entry.
type options struct {
	v1beta1.EntryOptions
	ShareWith    *v1beta1.ShareWith
	ContributeTo *v1beta1.ObjectRef
	ACLRole      string
	Unknown      []string
	// Annotation is the annotation where conversion did not take it in.
	Annotation *string
}

func optionsOf(object v1beta1.ConfigEntry) options {
	all := options{
		EntryOptions: *object.GetOptions(), ShareWith: entry.SharesWith(object), ContributeTo: entry.ContributesTo(object),
		ACLRole: entry.ACLRoleOf(object),
	}
	// Without an entry they are only remains. See dropRemains.
	if object.GetBody() != nil {
		all.Unknown = unknownIn(object, false)
	}
	if value, ok := object.GetAnnotations()[v1beta1.FieldsAnnotation]; ok {
		all.Annotation = &value
	}
	return all
}

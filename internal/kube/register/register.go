// Package register writes the admission policies and webhook configurations that Lictor registers itself.
package register

import (
	"context"
	"fmt"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/kube/names"
)

// FieldManager is the manager of all that this package writes.
const FieldManager = client.FieldOwner(names.Operator)

// Mark sets an object's labels and owners.
type Mark func(*metav1.ObjectMeta)

// Policy creates a ValidatingAdmissionPolicy, or makes the one of that name equal to spec.
func Policy(ctx context.Context, c client.Client, name string, spec admissionv1.ValidatingAdmissionPolicySpec, mark Mark) error {
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: metav1.ObjectMeta{Name: name}}
	return put(ctx, c, "ValidatingAdmissionPolicy", policy, func() {
		policy.Spec = spec
		mark(&policy.ObjectMeta)
	})
}

// Binding does the same for a ValidatingAdmissionPolicyBinding.
func Binding(ctx context.Context, c client.Client, name string, spec admissionv1.ValidatingAdmissionPolicyBindingSpec, mark Mark) error {
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: metav1.ObjectMeta{Name: name}}
	return put(ctx, c, "ValidatingAdmissionPolicyBinding", binding, func() {
		binding.Spec = spec
		mark(&binding.ObjectMeta)
	})
}

// put reads an object, changes it, and writes it if it was missing or now differs.
func put(ctx context.Context, c client.Client, kind string, object client.Object, change func()) error {
	err := c.Get(ctx, client.ObjectKeyFromObject(object), object)
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading %s %s: %w", kind, object.GetName(), err)
	}
	before := object.DeepCopyObject()
	change()
	switch {
	case apierrors.IsNotFound(err):
		err = Create(ctx, c, kind, object)
	case equality.Semantic.DeepEqual(before, object):
		return nil
	default:
		// An update, unlike an apply, also removes what others have added.
		err = c.Update(ctx, object, FieldManager)
	}
	if err != nil {
		return fmt.Errorf("writing %s %s: %w", kind, object.GetName(), err)
	}
	log.FromContext(ctx).Info("Wrote part of an admission policy", "kind", kind, "name", object.GetName())
	return nil
}

// Create uses an apply, which is the only way to create an object where RBAC limits creation to some names.
func Create(ctx context.Context, writer client.Writer, kind string, object client.Object) error {
	object.GetObjectKind().SetGroupVersionKind(admissionv1.SchemeGroupVersion.WithKind(kind))
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return err
	}
	delete(fields, "status")
	return writer.Apply(ctx, client.ApplyConfigurationFromUnstructured(&unstructured.Unstructured{Object: fields}), FieldManager, client.ForceOwnership)
}

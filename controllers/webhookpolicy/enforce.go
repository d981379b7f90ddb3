package webhookpolicy

import (
	"context"
	"errors"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/webhooks"
)

// enforce keeps the wanted admission policies, with their bindings, and no others. With keepLive, those that exist
// stay as they are, but for their owners.
func (c *Controller) enforce(ctx context.Context, r *registration, wanted map[string]admissionv1.ValidatingAdmissionPolicySpec, keepLive bool) error {
	var errs []error
	for _, name := range webhooks.AdmissionPolicies() {
		meta := metav1.ObjectMeta{Name: name}
		live, binding := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: meta}, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: meta}
		for _, object := range []client.Object{live, binding} {
			if err := c.Client.Get(ctx, client.ObjectKeyFromObject(object), object); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
		spec, enforced := wanted[name]
		if keepLive && live.UID != "" {
			spec, enforced = live.Spec, true
		}
		if !enforced {
			errs = append(errs, c.remove(ctx, binding), c.remove(ctx, live))
			continue
		}
		next, nextBinding := live.DeepCopy(), binding.DeepCopy()
		next.Spec, nextBinding.Spec = spec, policy.Binding(name)
		r.mark(&next.ObjectMeta)
		r.mark(&nextBinding.ObjectMeta)
		err := errors.Join(c.put(ctx, "ValidatingAdmissionPolicy", live, next), c.put(ctx, "ValidatingAdmissionPolicyBinding", binding, nextBinding))
		if errs = append(errs, err); err == nil {
			r.enforced.Insert(name)
		}
	}
	return errors.Join(errs...)
}

func (c *Controller) put(ctx context.Context, kind string, live, next client.Object) (err error) {
	switch {
	case live.GetUID() == "":
		err = apply(ctx, c.Client, kind, next)
	case equality.Semantic.DeepEqual(live, next):
		return nil
	default:
		err = c.Client.Update(ctx, next, fieldManager)
	}
	if err == nil {
		log.FromContext(ctx).Info("Wrote part of deletion protection", "kind", kind, "name", next.GetName())
	}
	return err
}

func (c *Controller) remove(ctx context.Context, live client.Object) error {
	if live.GetUID() == "" {
		return nil
	}
	return client.IgnoreNotFound(c.Client.Delete(ctx, live))
}

package webhookpolicy

import (
	"context"
	"errors"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/kube/register"
	"lictor.dev/lictor/webhooks"
)

// enforce keeps the admission policies that go with the registered webhooks, with their bindings, and no others.
func (c *Controller) enforce(ctx context.Context, r *registration) error {
	wanted, err := c.wantedPolicies(ctx, r)
	if err != nil {
		return err
	}
	// No setting turns this one off, since it checks a right.
	wanted[webhooks.ACLDeletionPolicy] = policy.ACLDeletion()

	var errs []error
	for _, name := range webhooks.AdmissionPolicies() {
		spec, enforced := wanted[name]
		if enforced {
			errs = append(errs, c.put(ctx, r, name, spec))
		} else {
			errs = append(errs,
				c.remove(ctx, name, &admissionv1.ValidatingAdmissionPolicyBinding{}),
				c.remove(ctx, name, &admissionv1.ValidatingAdmissionPolicy{}))
		}
	}
	return errors.Join(errs...)
}

// wantedPolicies returns the policies of the registered settings. Where the earlier webhooks were kept, so are the
// earlier policies.
func (c *Controller) wantedPolicies(ctx context.Context, r *registration) (map[string]admissionv1.ValidatingAdmissionPolicySpec, error) {
	if !r.keptEarlier {
		return policy.AdmissionPolicies(c.Namespace, r.specs...), nil
	}
	var live admissionv1.ValidatingAdmissionPolicyList
	if err := c.Client.List(ctx, &live); err != nil {
		return nil, err
	}
	wanted := map[string]admissionv1.ValidatingAdmissionPolicySpec{}
	for _, item := range live.Items {
		wanted[item.Name] = item.Spec
	}
	return wanted, nil
}

func (c *Controller) put(ctx context.Context, r *registration, name string, spec admissionv1.ValidatingAdmissionPolicySpec) error {
	if err := register.Policy(ctx, c.Client, name, spec, r.mark); err != nil {
		return err
	}
	if err := register.Binding(ctx, c.Client, name, policy.Binding(name), r.mark); err != nil {
		return err
	}
	r.enforced.Insert(name)
	return nil
}

// remove looks in the cache first, so that an object which is already gone costs no request.
func (c *Controller) remove(ctx context.Context, name string, object client.Object) error {
	if err := c.Client.Get(ctx, client.ObjectKey{Name: name}, object); err != nil {
		return client.IgnoreNotFound(err)
	}
	return client.IgnoreNotFound(c.Client.Delete(ctx, object))
}

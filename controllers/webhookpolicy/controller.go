// Package webhookpolicy registers the webhooks and admission policies of deletion protection as the WebhookPolicy says,
// and the admission policy that checks the right to delete ACL objects.
//
// The operator writes this configuration itself because OLM resets its own as soon as the pods go down.
// It takes the address and CA from the anchors and names them as owners, so that it goes when they go.
package webhookpolicy

import (
	"context"
	"errors"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/webhooks"
)

// Controller keeps the protection webhooks equal to the policy.
type Controller struct {
	Client client.Client
	// Reader reads from the API server, not from a cache.
	Reader    client.Reader
	Namespace string
	// Defaults is the installation's spec, which the policy overrides.
	Defaults v1beta1.WebhookPolicySpec
}

// Setup adds the controller to a manager.
func (c *Controller) Setup(mgr ctrl.Manager) error {
	only := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: v1beta1.DefaultName}}}
	})
	return ctrl.NewControllerManagedBy(mgr).
		Named("webhookpolicy").
		Watches(&v1beta1.WebhookPolicy{}, only).
		Watches(&admissionv1.ValidatingWebhookConfiguration{}, only).
		Watches(&admissionv1.ValidatingAdmissionPolicy{}, only).
		Watches(&admissionv1.ValidatingAdmissionPolicyBinding{}, only).
		Complete(c)
}

// Reconcile writes the configuration, then reports it in the policy's status if there is a policy.
func (c *Controller) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var declared v1beta1.WebhookPolicy
	if err := c.Client.Get(ctx, request.NamespacedName, &declared); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	r, err := c.survey(ctx, c.Client)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(r.anchors) == 0 {
		return ctrl.Result{}, c.report(ctx, &declared, r, v1beta1.ReasonNotRegistered,
			"No webhook configuration holds "+webhooks.AnchorHook+" for this operator, so there is no address to register.")
	}

	reason, message := v1beta1.ReasonApplied, "The webhooks are registered as status.resources shows."
	refused, err := c.register(ctx, r, &declared)
	if refused != nil {
		reason, message = v1beta1.ReasonInvalid, "The earlier settings stay in effect: "+refused.Error()
	}
	err = errors.Join(err, c.enforce(ctx, r))
	if apierrors.IsConflict(err) {
		return ctrl.Result{}, nil // The watch brings the newer configuration.
	}
	if err != nil {
		reason, message = v1beta1.ReasonWriteFailed, err.Error()
	}
	if err := errors.Join(err, c.report(ctx, &declared, r, reason, message)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: max(time.Until(r.overlapEnd()), 0)}, nil
}

// register writes the declared settings. If those are refused it returns why, and still
// keeps the settings in effect at the anchors' address and CA, under the anchors' ownership.
func (c *Controller) register(ctx context.Context, r *registration, declared *v1beta1.WebhookPolicy) (refused, err error) {
	if declared.Name != "" {
		refused = policy.Validate(declared).ToAggregate()
	}
	write := func(specs ...v1beta1.WebhookPolicySpec) error {
		r.specs = specs
		return r.write(ctx, c.Client, policy.Render(r.anchors[0].Endpoint, c.Namespace, specs...))
	}
	if refused == nil {
		err = write(c.Defaults, declared.Spec)
		if !apierrors.IsInvalid(err) {
			return nil, err
		}
		refused = err
		if errs, err := c.checkExpressions(ctx, declared.Spec); err == nil && len(errs) > 0 {
			refused = errs.ToAggregate()
		}
	}
	log.FromContext(ctx).Error(refused, "The webhook settings are invalid; the earlier ones stay in effect")
	if r.live != nil {
		r.keptEarlier = true
		return refused, r.write(ctx, c.Client, slices.Clone(r.live.Webhooks))
	}
	err = write(c.Defaults)
	if apierrors.IsInvalid(err) {
		err = write()
	}
	return refused, err
}

func (c *Controller) report(ctx context.Context, declared *v1beta1.WebhookPolicy, r *registration, reason v1beta1.Reason, message string) error {
	if declared.Name == "" {
		return nil
	}
	var hooks []admissionv1.ValidatingWebhook
	if r.live != nil {
		hooks = r.live.Webhooks
	}
	next := v1beta1.WebhookPolicyStatus{
		Observation: conditions.Observe(declared.Status.Observation, declared.Generation, reason, message),
		Resources:   policy.InEffect(hooks),
	}
	for _, resource := range webhooks.ProtectedResources() {
		if settings := next.Resources[resource.Resource]; r.enforced.Has(resource.AdmissionPolicy()) {
			settings.Enforcement = v1beta1.EnforceByAdmissionPolicy
			next.Resources[resource.Resource] = settings
		}
	}
	if equality.Semantic.DeepEqual(declared.Status, next) {
		return nil
	}
	_, err := status.Write(ctx, c.Client, kinds.WebhookPolicy.Name, declared, next)
	if errors.Is(err, status.ErrStale) {
		return nil // The watch brings the newer policy.
	}
	return err
}

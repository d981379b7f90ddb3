package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers"
	"lictor.dev/lictor/controllers/conversionguard"
	"lictor.dev/lictor/controllers/webhookpolicy"
	"lictor.dev/lictor/webhooks"
	"lictor.dev/lictor/webhooks/admission"
	"lictor.dev/lictor/webhooks/protection"
)

// manage sets up the controllers and admission handlers, and runs the controllers until ctx ends.
func (op *operator) manage(ctx, serving context.Context) error {
	if err := op.awaitCluster(ctx); err != nil {
		return err
	}
	mgr, err := newManager(serving, op.config, op.options)
	if err != nil {
		return err
	}
	if op.webhooks != nil {
		if err := op.setUpWebhooks(ctx, mgr); err != nil {
			return err
		}
	}
	if err := controllers.SetupSync(ctx, mgr, controllers.SyncOptions{Namespace: op.namespace, OwnerID: op.ownerID}); err != nil {
		return err
	}
	if err := controllers.SetupUpgrade(mgr); err != nil {
		return err
	}
	if err := conversionguard.Setup(mgr); err != nil {
		return err
	}
	return start(ctx, mgr)
}

func (op *operator) setUpWebhooks(ctx context.Context, mgr ctrl.Manager) error {
	policies := &webhookpolicy.Controller{Client: mgr.GetClient(), Reader: mgr.GetAPIReader(), Namespace: op.namespace, Defaults: op.defaults}
	if err := policies.Setup(mgr); err != nil {
		return err
	}
	guard := protection.Guard{
		Reader: mgr.GetAPIReader(),
		Dependents: func(ctx context.Context, object v1beta1.ConfigEntry) ([]string, error) {
			return admission.Dependents(ctx, mgr.GetClient(), object)
		},
	}
	uncached := guard.Handlers()
	uncached[webhooks.PolicyPath] = policies
	if err := op.webhooks.Install(uncached); err != nil {
		return err
	}

	cached, err := admission.Handlers(ctx, mgr, op.namespace)
	if err != nil {
		return err
	}
	return op.webhooks.Install(cached)
}

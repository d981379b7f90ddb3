package main

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers/webhookpolicy"
	"lictor.dev/lictor/webhooks"
	"lictor.dev/lictor/webhooks/protection"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// cacheGrace is how long after the start requests wait for the caches. After that each handler fends for itself.
const cacheGrace = 5 * time.Second

var errNotBuilt = errors.New("not built yet")

func convert([]byte, string) ([]byte, error) { return nil, errNotBuilt }

func cacheOptions(*options) cache.Options { return cache.Options{} }

// manage sets up the controllers and admission handlers, and runs the controllers until ctx ends.
func (op *operator) manage(ctx, serving context.Context) error {
	if err := awaitCRDs(ctx, op.config); err != nil {
		return err
	}
	mgr, err := newManager(serving, op.config, op.options)
	if err != nil {
		return err
	}
	if op.webhooks != nil {
		if err := op.setUpWebhooks(mgr); err != nil {
			return err
		}
	}
	return mgr.Start(ctx)
}

func (op *operator) setUpWebhooks(mgr ctrl.Manager) error {
	policies := &webhookpolicy.Controller{Client: mgr.GetClient(), Reader: mgr.GetAPIReader(), Namespace: op.namespace, Defaults: op.defaults}
	if err := policies.Setup(mgr); err != nil {
		return err
	}
	guard := protection.Guard{
		Reader: mgr.GetAPIReader(),
		Dependents: func(context.Context, v1beta1.ConfigEntry) ([]string, error) {
			return nil, errNotBuilt
		},
	}
	uncached := guard.Handlers()
	uncached[webhooks.PolicyPath] = policies
	if err := op.webhooks.Install(uncached); err != nil {
		return err
	}

	cached := map[string]admission.Handler{}
	// A cache that has not started refuses to be read, where one that has makes its reader wait.
	grace := time.Now().Add(cacheGrace)
	for path, handler := range cached {
		cached[path] = admission.HandlerFunc(func(ctx context.Context, request admission.Request) admission.Response {
			awaitCache(ctx, mgr.GetCache(), grace)
			return handler.Handle(ctx, request)
		})
	}
	return op.webhooks.Install(cached)
}

func awaitCache(ctx context.Context, informers cache.Informers, until time.Time) {
	if time.Now().Before(until) {
		ctx, cancel := context.WithDeadline(ctx, until)
		defer cancel()
		informers.WaitForCacheSync(ctx)
	}
}

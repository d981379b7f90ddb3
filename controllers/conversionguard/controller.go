// Package conversionguard keeps the admission policy that refuses writes in v1alpha1 while conversion is off.
//
// The operator registers it while all is well, since it may not be running when someone turns conversion off.
package conversionguard

import (
	"context"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"lictor.dev/lictor/internal/kube/crds"
	"lictor.dev/lictor/webhooks"
)

// Setup makes the leader register the policy when it starts, and again whenever a part of it changes.
func Setup(mgr ctrl.Manager) error {
	// The manager's client would cache CRDs, which the operator may not list.
	direct, err := client.New(mgr.GetConfig(), client.Options{Scheme: mgr.GetScheme(), HTTPClient: mgr.GetHTTPClient(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return err
	}
	request := ctrl.Request{NamespacedName: client.ObjectKey{Name: webhooks.ConversionPolicy}}
	atStart := source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
		queue.Add(request)
		return nil
	})
	atChange := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []ctrl.Request {
		if !slices.Contains(webhooks.ConversionGuard(), object.GetName()) {
			return nil
		}
		return []ctrl.Request{request}
	})
	return ctrl.NewControllerManagedBy(mgr).
		Named("conversionguard").
		WatchesRawSource(atStart).
		Watches(&admissionv1.ValidatingAdmissionPolicy{}, atChange).
		Watches(&admissionv1.ValidatingAdmissionPolicyBinding{}, atChange).
		Complete(reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
			return ctrl.Result{}, crds.Guard(ctx, direct)
		}))
}

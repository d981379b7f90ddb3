package webhookcerts

import (
	"context"
	"errors"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/internal/kube/crds"
	"lictor.dev/lictor/webhooks"
)

type crd = apiextensionsv1.CustomResourceDefinition

func (k *keeper) watchCRDs(ctx context.Context) {
	if k.crds != nil {
		return
	}
	dropSchemas := func(object any) (any, error) {
		if definition, ok := object.(*crd); ok {
			definition.Spec.Versions, definition.ManagedFields, definition.Annotations = nil, nil, nil
		}
		return object, nil
	}
	for _, name := range crds.Converted() {
		k.crds = append(k.crds, startWatch[crd](ctx,
			source{client: k.crdClient.RESTClient(), resource: "customresourcedefinitions", name: name, transform: dropSchemas}, k.changed))
	}
}

// restoreConversion gives back the settings that OLM wipes when it replaces a CRD in an upgrade,
// long before OLM would. It leaves alone all that OLM writes on purpose: a CA, or None after an uninstall.
func (k *keeper) restoreConversion(ctx context.Context, anchor webhooks.Anchor) error {
	_, err := k.pointCRDs(ctx, anchor, anchor.Endpoint, func(config *apiextensionsv1.WebhookClientConfig) bool {
		return config != nil && len(config.CABundle) == 0
	})
	return err
}

// pointCRDs points conversion at the endpoint on each CRD that needs it, and reports whether none did.
func (k *keeper) pointCRDs(
	ctx context.Context, anchor webhooks.Anchor, endpoint webhooks.Endpoint, needs func(*apiextensionsv1.WebhookClientConfig) bool,
) (inOrder bool, err error) {
	inOrder = true
	// Just after an uninstall the watch may still show the anchor, and None must then stay None.
	installed := sync.OnceValue(func() error {
		_, err := k.kube.AdmissionregistrationV1().ValidatingWebhookConfigurations().Get(ctx, anchor.Name, metav1.GetOptions{})
		return err
	})
	errs := make([]error, len(k.crds))
	var patches sync.WaitGroup
	for i, watch := range k.crds {
		inOrder = inOrder && watch.synced()
		definition := watch.one()
		if definition == nil {
			continue
		}
		var config *apiextensionsv1.WebhookClientConfig
		want := endpoint.Conversion()
		if have := definition.Spec.Conversion; have != nil && have.Webhook != nil {
			config = have.Webhook.ClientConfig
			want.Webhook.ConversionReviewVersions = have.Webhook.ConversionReviewVersions
		}
		if equality.Semantic.DeepEqual(config, want.Webhook.ClientConfig) || !needs(config) {
			continue
		}
		inOrder = false
		patches.Go(func() {
			var err error
			if config == nil {
				err = installed()
			}
			if err == nil {
				_, err = crds.SetConversion(ctx, k.crdClient.CustomResourceDefinitions(), definition, want)
			}
			errs[i] = wrap("CRD "+definition.Name, err)
		})
	}
	patches.Wait()
	return inOrder, errors.Join(errs...)
}

// Package webhookcerts keeps the API server able to reach and trust the webhook server.
//
// It runs on every replica and outside the controller manager: while conversion is broken the manager's
// caches may not fill, and a lease can take seconds to pass on. Replicas derive the same values from the
// same objects, and every write names the resourceVersion that it read, so they never undo each other.
package webhookcerts

import (
	"context"
	"errors"
	"fmt"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/webhooks"
)

const (
	// tick paces what no watch announces: retries, and the passing of time.
	tick = time.Second
	// passTimeout keeps one hung request from stopping all repairs.
	passTimeout = 30 * time.Second
)

// Options say where the certificate comes from.
type Options struct {
	Namespace string
	// Secret holds the certificate; it is optional unless Manage is set.
	Secret string
	// Manage makes the operator issue the certificate and publish its CA.
	Manage   bool
	Validity time.Duration
	Holder   *certs.Holder
}

type keeper struct {
	Options
	kube       kubernetes.Interface
	crdClient  apiextensions.ApiextensionsV1Interface
	wake       chan struct{}
	validating *watch[admissionv1.ValidatingWebhookConfiguration]

	// These start when first needed, since each packaging grants only the ones that it needs.
	secret   *watch[corev1.Secret]
	service  *watch[corev1.Service]
	mutating *watch[admissionv1.MutatingWebhookConfiguration]
	crds     []*watch[apiextensionsv1.CustomResourceDefinition]

	servedVersion string
	// trusted is the CA bundle that every registration has held since trustedSince.
	trusted      []byte
	trustedSince time.Time
}

// Run keeps the certificate, the caBundles and the CRDs' conversion settings in order until ctx ends.
func Run(ctx context.Context, config *rest.Config, options Options) error {
	logger := log.FromContext(ctx).WithName("trust")
	ctx = log.IntoContext(ctx, logger)
	config = rest.CopyConfig(config)
	config.ContentType = "application/vnd.kubernetes.protobuf"
	kube, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	crdClient, err := apiextensions.NewForConfig(config)
	if err != nil {
		return err
	}
	k := &keeper{Options: options, kube: kube, crdClient: crdClient, wake: make(chan struct{}, 1)}
	k.validating = startWatch[admissionv1.ValidatingWebhookConfiguration](ctx,
		source{client: kube.AdmissionregistrationV1().RESTClient(), resource: "validatingwebhookconfigurations"}, k.changed)
	if k.Secret != "" {
		k.secret = startWatch[corev1.Secret](ctx,
			source{client: kube.CoreV1().RESTClient(), resource: "secrets", namespace: k.Namespace, name: k.Secret}, k.changed)
	}

	var reported string
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-k.wake:
		case <-time.After(tick):
		}
		if err := k.pass(ctx); err == nil {
			reported = ""
		} else if err.Error() != reported && ctx.Err() == nil {
			reported = err.Error()
			logger.Error(err, "Cannot keep the webhooks' certificate and registrations in order; trying again")
		}
	}
}

func (k *keeper) changed() {
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

// pass repairs whatever is out of order. Where the user supplies the certificate, it writes nothing.
func (k *keeper) pass(watching context.Context) error {
	ctx, cancel := context.WithTimeout(watching, passTimeout)
	defer cancel()
	var secret *corev1.Secret
	if k.secret != nil {
		secret = k.secret.one()
	}
	anchors := webhooks.Anchors(k.validating.all(), k.Namespace)
	switch {
	case len(anchors) > 0 && anchors[0].FromOLM():
		k.watchCRDs(watching)
		k.watchService(watching, anchors[0].Endpoint.Service)
		return errors.Join(k.trustEarly(ctx, secret), k.serve(secret), k.restoreConversion(ctx, anchors[0]), k.passSecretOn(ctx, secret))
	case len(anchors) > 0 && k.Manage:
		k.watchCRDs(watching)
		k.watchMutating(watching)
		return k.manage(ctx, anchors[0], secret)
	default:
		return k.serve(secret)
	}
}

// serve hands the Secret's certificate to the server. A deleted or empty Secret leaves the last one in use.
func (k *keeper) serve(secret *corev1.Secret) error {
	if secret == nil || len(secret.Data) == 0 || secret.ResourceVersion == k.servedVersion {
		return nil
	}
	if err := k.Holder.LoadSecret(secret.Data); err != nil {
		return wrap("certificate in Secret "+secret.Name, err)
	}
	k.servedVersion = secret.ResourceVersion
	return nil
}

// wrap names the object of a failed step. A lost race is no failure: a watch is about to deliver the winner.
func wrap(object string, err error) error {
	if err == nil || apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return nil
	}
	return fmt.Errorf("%s: %w", object, err)
}

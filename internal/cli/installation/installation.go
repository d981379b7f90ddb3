// Package installation finds the parts of Lictor in a cluster, however it was installed.
package installation

import (
	"context"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// CRDs returns those of Lictor's CRDs that exist, and the names of the rest.
func CRDs(ctx context.Context, c client.Reader) (found []*apiextensionsv1.CustomResourceDefinition, missing []string, err error) {
	for _, resource := range kinds.Resources() {
		crd := &apiextensionsv1.CustomResourceDefinition{}
		switch err := c.Get(ctx, client.ObjectKey{Name: resource.CRDName()}, crd); {
		case apierrors.IsNotFound(err):
			missing = append(missing, resource.CRDName())
		case err != nil:
			return nil, nil, fmt.Errorf("reading CRD %s: %w", resource.CRDName(), err)
		default:
			found = append(found, crd)
		}
	}
	return found, missing, nil
}

// StorageVersion returns the version in which a CRD's objects are written.
func StorageVersion(crd *apiextensionsv1.CustomResourceDefinition) string {
	for _, version := range crd.Spec.Versions {
		if version.Storage {
			return version.Name
		}
	}
	return ""
}

// Conversion returns the address of a CRD's conversion webhook, or nil if it has none.
func Conversion(crd *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.WebhookClientConfig {
	if c := crd.Spec.Conversion; c != nil && c.Strategy == apiextensionsv1.WebhookConverter && c.Webhook != nil {
		return c.Webhook.ClientConfig
	}
	return nil
}

// Configuration is a webhook configuration of either sort whose webhooks are all Lictor's.
type Configuration struct {
	Kind string
	metav1.ObjectMeta
	// Webhooks holds the fields that both sorts have.
	Webhooks []admissionv1.ValidatingWebhook
}

func (c Configuration) String() string { return c.Kind + " " + c.Name }

// Configurations finds Lictor's webhook configurations by their webhooks' names, since OLM's own names are random.
func Configurations(ctx context.Context, c client.Reader) ([]Configuration, error) {
	var validating admissionv1.ValidatingWebhookConfigurationList
	var mutating admissionv1.MutatingWebhookConfigurationList
	for _, list := range []client.ObjectList{&validating, &mutating} {
		if err := c.List(ctx, list); err != nil {
			return nil, fmt.Errorf("listing webhook configurations: %w", err)
		}
	}
	var all []Configuration
	for _, item := range validating.Items {
		all = append(all, Configuration{"ValidatingWebhookConfiguration", item.ObjectMeta, item.Webhooks})
	}
	for _, item := range mutating.Items {
		configuration := Configuration{Kind: "MutatingWebhookConfiguration", ObjectMeta: item.ObjectMeta}
		for _, hook := range item.Webhooks {
			configuration.Webhooks = append(configuration.Webhooks, admissionv1.ValidatingWebhook{
				Name: hook.Name, ClientConfig: hook.ClientConfig, Rules: hook.Rules, FailurePolicy: hook.FailurePolicy,
				TimeoutSeconds: hook.TimeoutSeconds, NamespaceSelector: hook.NamespaceSelector, ObjectSelector: hook.ObjectSelector,
			})
		}
		all = append(all, configuration)
	}
	return slices.DeleteFunc(all, func(c Configuration) bool {
		if len(c.Webhooks) == 0 {
			return !strings.HasPrefix(c.Name, "lictor-")
		}
		return slices.ContainsFunc(c.Webhooks, func(hook admissionv1.ValidatingWebhook) bool {
			return !strings.HasSuffix(hook.Name, "."+v1beta1.GroupVersion.Group)
		})
	}), nil
}

// Flag returns the value that a pod's arguments, or else its variables, give one of the operator's flags, or "".
func Flag(pod corev1.PodSpec, name string) (value string) {
	for _, container := range pod.Containers {
		for _, variable := range container.Env {
			if variable.Name == names.Variable(name) {
				value = variable.Value
			}
		}
		args := slices.Concat(container.Command, container.Args)
		for i, arg := range args {
			if after, found := strings.CutPrefix(arg, "--"+name+"="); found {
				value = after
			} else if arg == "--"+name && i+1 < len(args) {
				value = args[i+1]
			}
		}
	}
	return value
}

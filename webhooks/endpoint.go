package webhooks

import (
	"net/url"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// An Endpoint is how the API server reaches the webhook server: by URL if that is set, else by Service.
type Endpoint struct {
	Namespace, Service string
	// Port is the Service's port; zero means ServicePort.
	Port int32
	// URL is the server's address without a route, such as https://127.0.0.1:9443.
	URL      string
	CABundle []byte
}

// ClientConfig returns the address of one route.
func (e Endpoint) ClientConfig(path string) admissionv1.WebhookClientConfig {
	if e.URL != "" {
		return admissionv1.WebhookClientConfig{URL: new(e.URL + path), CABundle: e.CABundle}
	}
	if e.Port == 0 {
		e.Port = ServicePort
	}
	return admissionv1.WebhookClientConfig{
		Service:  &admissionv1.ServiceReference{Namespace: e.Namespace, Name: e.Service, Path: &path, Port: &e.Port},
		CABundle: e.CABundle,
	}
}

// Conversion returns the conversion settings of a CRD that has several versions.
func (e Endpoint) Conversion() *apiextensionsv1.CustomResourceConversion {
	config := e.ClientConfig(ConvertPath)
	return &apiextensionsv1.CustomResourceConversion{
		Strategy: apiextensionsv1.WebhookConverter,
		Webhook: &apiextensionsv1.WebhookConversion{
			ConversionReviewVersions: ReviewVersions(),
			ClientConfig: &apiextensionsv1.WebhookClientConfig{
				URL:      config.URL,
				Service:  (*apiextensionsv1.ServiceReference)(config.Service),
				CABundle: config.CABundle,
			},
		},
	}
}

// Host returns the name that the API server expects in the server's certificate.
func (e Endpoint) Host() string {
	if address, err := url.Parse(e.URL); err == nil && e.URL != "" {
		return address.Hostname()
	}
	return e.Service + "." + e.Namespace + ".svc"
}

// An Anchor is an installed configuration that holds AnchorHook. Whatever installed Lictor made it
// and will remove it, so it tells the operator how it is reached and for how long it is wanted.
type Anchor struct {
	*admissionv1.ValidatingWebhookConfiguration
	Endpoint Endpoint
}

// FromOLM reports whether OLM generated the anchor from a ClusterServiceVersion.
func (a Anchor) FromOLM() bool { return a.Labels["olm.owner"] != "" }

// Anchors finds the anchors of the operator in the given namespace, newest first.
// There are two while OLM replaces one release by the next.
func Anchors(configurations []admissionv1.ValidatingWebhookConfiguration, namespace string) []Anchor {
	var anchors []Anchor
	for i := range configurations {
		configuration := &configurations[i]
		at := slices.IndexFunc(configuration.Webhooks, func(hook admissionv1.ValidatingWebhook) bool {
			return hook.Name == AnchorHook
		})
		if at < 0 || configuration.DeletionTimestamp != nil {
			continue
		}
		config := configuration.Webhooks[at].ClientConfig
		endpoint := Endpoint{CABundle: config.CABundle}
		switch {
		case config.URL != nil:
			endpoint.URL = strings.TrimSuffix(*config.URL, PolicyPath)
		case config.Service != nil && config.Service.Namespace == namespace:
			endpoint.Namespace, endpoint.Service = namespace, config.Service.Name
			if config.Service.Port != nil {
				endpoint.Port = *config.Service.Port
			}
		default:
			continue
		}
		anchors = append(anchors, Anchor{configuration, endpoint})
	}
	slices.SortFunc(anchors, func(a, b Anchor) int {
		if order := b.CreationTimestamp.Compare(a.CreationTimestamp.Time); order != 0 {
			return order
		}
		return strings.Compare(a.Name, b.Name)
	})
	return anchors
}

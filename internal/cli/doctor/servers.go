package doctor

import (
	"cmp"
	"context"
	"crypto/x509"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strconv"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/webhooks"
)

// server is an address and a CA that some registrations share. A sound installation has one.
type server struct {
	webhooks.Endpoint
	users []string

	// What the checks have found of it so far.
	service *corev1.Service
	chain   []*x509.Certificate
	source  string // of the chain
}

func findServers(crds []*apiextensionsv1.CustomResourceDefinition, configurations []installation.Configuration) (servers []*server) {
	add := func(user string, config admissionv1.WebhookClientConfig) {
		endpoint := webhooks.Endpoint{CABundle: config.CABundle}
		if service := config.Service; service != nil {
			endpoint.Namespace, endpoint.Service, endpoint.Port = service.Namespace, service.Name, ptr.Deref(service.Port, webhooks.ServicePort)
		} else if address, err := url.Parse(ptr.Deref(config.URL, "")); err == nil {
			endpoint.URL = "https://" + address.Host
		}
		i := slices.IndexFunc(servers, func(s *server) bool { return reflect.DeepEqual(s.Endpoint, endpoint) })
		if i < 0 {
			i, servers = len(servers), append(servers, &server{Endpoint: endpoint})
		}
		if !slices.Contains(servers[i].users, user) {
			servers[i].users = append(servers[i].users, user)
		}
	}
	for _, crd := range crds {
		if c := installation.Conversion(crd); c != nil {
			add("conversion of "+crd.Name, admissionv1.WebhookClientConfig{URL: c.URL, Service: (*admissionv1.ServiceReference)(c.Service), CABundle: c.CABundle})
		}
	}
	for _, configuration := range configurations {
		for _, hook := range configuration.Webhooks {
			add(configuration.String(), hook.ClientConfig)
		}
	}
	return servers
}

func (s *server) serviceName() string { return "Service " + s.Namespace + "/" + s.Service }

// deployment returns the operator behind a Service, or nil.
func (e *exam) deployment(s *server) *appsv1.Deployment {
	for i, d := range e.deployments {
		if d.Namespace == s.Namespace {
			return &e.deployments[i]
		}
	}
	return nil
}

func (e *exam) services(ctx context.Context) error {
	for _, s := range e.servers {
		if s.URL != "" {
			continue
		}
		service := &corev1.Service{}
		switch err := e.client.Get(ctx, client.ObjectKey{Namespace: s.Namespace, Name: s.Service}, service); {
		case apierrors.IsNotFound(err):
			e.report(report.Error, fmt.Sprintf("%s does not exist, but is named by %s", s.serviceName(), several(s.users)), e.mendMissingService(s))
		case err != nil:
			return err
		default:
			s.service = service
		}
	}
	e.servicesOnly()
	return nil
}

func (e *exam) mendMissingService(s *server) string {
	if len(e.deployments) == 0 {
		return reinstall + ". If it was removed on purpose, `lictor uninstall` clears what is left"
	}
	if d := e.deployments[0]; d.Namespace != s.Namespace {
		return fmt.Sprintf("the operator is in namespace %s: set clientConfig.service.namespace to that, or %s", d.Namespace, reinstall)
	}
	return "set clientConfig.service.name to the operator's Service, or " + reinstall
}

// servicesOnly marks a check as skipped if it had no Service to look at and found nothing else.
func (e *exam) servicesOnly() {
	if len(e.results[len(e.results)-1].Findings) == 0 && !slices.ContainsFunc(e.servers, func(s *server) bool { return s.service != nil }) {
		e.skip("no webhook is behind a Service that exists")
	}
}

// ports follows a request from the registration through the Service to the port that the operator listens on.
func (e *exam) ports(context.Context) error {
	for _, s := range e.servers {
		if s.service == nil || s.service.Spec.Type == corev1.ServiceTypeExternalName {
			continue
		}
		at := slices.IndexFunc(s.service.Spec.Ports, func(p corev1.ServicePort) bool { return p.Port == s.Port })
		if at < 0 {
			e.report(report.Error, fmt.Sprintf("%s has no port %d, which is named by %s", s.serviceName(), s.Port, several(s.users)),
				fmt.Sprintf("give the Service port %d, or set clientConfig.service.port to the one that it has", s.Port))
			continue
		}
		d := e.deployment(s)
		if d == nil {
			continue
		}
		pod, target := d.Spec.Template.Spec, s.service.Spec.Ports[at].TargetPort
		listens := cmp.Or(installation.Flag(pod, "webhook-port"), strconv.Itoa(webhooks.Port))
		if reached := resolvePort(pod, target); reached != listens {
			e.report(report.Error, fmt.Sprintf("%s sends to port %s, but the operator listens on %s (--webhook-port)", s.serviceName(), reached, listens),
				"make the Service's targetPort, the container port and --webhook-port agree; Helm's webhook.port and lictor-package's --webhook-port set all three")
		}
	}
	e.servicesOnly()
	return nil
}

func resolvePort(pod corev1.PodSpec, target intstr.IntOrString) string {
	if target.Type == intstr.Int {
		return target.String()
	}
	for _, container := range pod.Containers {
		for _, port := range container.Ports {
			if port.Name == target.StrVal {
				return strconv.Itoa(int(port.ContainerPort))
			}
		}
	}
	return strconv.Quote(target.StrVal) + ", which no container names"
}

func (e *exam) endpoints(ctx context.Context) error {
	for _, s := range e.servers {
		if s.service == nil || s.service.Spec.Type == corev1.ServiceTypeExternalName {
			continue
		}
		var list discoveryv1.EndpointSliceList
		if err := e.client.List(ctx, &list, client.InNamespace(s.Namespace), client.MatchingLabels{discoveryv1.LabelServiceName: s.Service}); err != nil {
			return err
		}
		if slices.ContainsFunc(list.Items, hasReadyEndpoint) {
			continue
		}
		cause, fix := s.serviceName()+" has no ready endpoints", "bring up a ready operator pod in namespace "+s.Namespace
		selector := labels.SelectorFromSet(s.service.Spec.Selector)
		if d := e.deployment(s); d != nil && !selector.Matches(labels.Set(d.Spec.Template.Labels)) {
			cause += fmt.Sprintf(": its selector %s does not match the operator's pods", selector)
			fix = "set the Service's selector to " + labels.Set(d.Spec.Selector.MatchLabels).String()
		}
		e.report(report.Error, cause, fix)
	}
	e.servicesOnly()
	return nil
}

func hasReadyEndpoint(slice discoveryv1.EndpointSlice) bool {
	return slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool { return ptr.Deref(e.Conditions.Ready, true) })
}

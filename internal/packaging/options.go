// Package packaging describes an installation of Lictor once: its Deployment, RBAC and CRDs.
// The OLM bundle, the Helm chart and the kustomize base are all built from it.
package packaging

import (
	"errors"
	"fmt"
	"path"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/webhooks"
)

const (
	// ServiceName is what OLM names the webhook Service, and so what the other packagings do.
	ServiceName = names.Operator + "-service"
	// ExampleRegistry stands in for a registry until Lictor is published.
	ExampleRegistry = "registry.example.com/lictor"
	// MinKubeVersion is the first release in which webhook matchConditions are stable.
	MinKubeVersion = "1.30.0"
	// MetricsPort and HealthPort are the operator's other two listeners.
	MetricsPort = 8443
	HealthPort  = 8081
)

// Options are the choices that every packaging offers.
type Options struct {
	// Version is a semantic version with no leading v.
	Version string
	// Image is the operator's image, by tag or by digest.
	Image       string
	WebhookPort int32
	CertDir     string
	// FailurePolicy is that of the hooks on Lictor's own kinds.
	FailurePolicy admissionv1.FailurePolicyType
}

// DefaultOptions returns the options that a version ships with.
func DefaultOptions(version string) Options {
	return Options{
		Version:       version,
		Image:         Registry(ExampleRegistry).Operator(version),
		WebhookPort:   webhooks.Port,
		CertDir:       webhooks.CertDir,
		FailurePolicy: admissionv1.Fail,
	}
}

// Validate reports every option that would give a broken installation.
func (o Options) Validate() error {
	var errs []error
	if _, err := ParseVersion(o.Version); err != nil {
		errs = append(errs, err)
	}
	if err := checkImage(o.Image); err != nil {
		errs = append(errs, err)
	}
	switch port := o.WebhookPort; {
	case port < 1024 || port > 65535:
		errs = append(errs, fmt.Errorf("webhook port %d: must be from 1024 to 65535, as the operator does not run as root", port))
	case port == MetricsPort || port == HealthPort:
		errs = append(errs, fmt.Errorf("webhook port %d: metrics use %d and probes use %d", port, MetricsPort, HealthPort))
	}
	if !path.IsAbs(o.CertDir) || o.CertDir != path.Clean(o.CertDir) || o.CertDir == "/" {
		errs = append(errs, fmt.Errorf("webhook certificate folder %q: must be a clean absolute path below /", o.CertDir))
	}
	if o.FailurePolicy != admissionv1.Fail && o.FailurePolicy != admissionv1.Ignore {
		errs = append(errs, fmt.Errorf("failure policy %q: must be Fail or Ignore", o.FailurePolicy))
	}
	return errors.Join(errs...)
}

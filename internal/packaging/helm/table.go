package helm

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/standalone"
	"lictor.dev/lictor/webhooks"
)

// table is what the templates need to know that no object holds.
type table struct {
	// Protected has the operator's own default for each protected resource.
	Protected          map[string]protected `json:"protected"`
	ReviewVersions     []string             `json:"reviewVersions"`
	CertClusterRules   []rbacv1.PolicyRule  `json:"certClusterRules"`
	CertNamespaceRules []rbacv1.PolicyRule  `json:"certNamespaceRules"`
	// ReleaseRules are the rights of the Job that turns conversion off after an uninstall.
	ReleaseRules []rbacv1.PolicyRule `json:"releaseRules"`
}

type protected struct {
	BuiltIn       bool                          `json:"builtIn"`
	FailurePolicy admissionv1.FailurePolicyType `json:"failurePolicy"`
}

func newTable() table {
	var converted []string
	for _, resource := range kinds.Resources() {
		if len(resource.Versions) > 1 {
			converted = append(converted, resource.CRDName())
		}
	}
	t := table{
		Protected:          map[string]protected{},
		ReviewVersions:     webhooks.ReviewVersions(),
		CertClusterRules:   standalone.CertClusterRules(),
		CertNamespaceRules: standalone.CertNamespaceRules(),
		ReleaseRules: append(packaging.ConversionGuardRules(),
			packaging.Named(packaging.Rule("apiextensions.k8s.io", []string{"customresourcedefinitions"}, "patch"), converted...),
		),
	}
	for _, resource := range webhooks.ProtectedResources() {
		t.Protected[resource.Resource] = protected{resource.BuiltIn(), resource.DefaultFailurePolicy()}
	}
	return t
}

// Package webhooks is the table of every webhook, as plain data. The server's
// routes, the OLM bundle, the Helm chart and the kustomize base all derive from it.
package webhooks

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	// Port is where the server listens unless told otherwise.
	Port = 9443
	// ServicePort is the port of the Service in front of the server.
	ServicePort = 443
	// CertDir holds tls.crt and tls.key unless told otherwise. OLM mounts them here.
	CertDir = "/tmp/k8s-webhook-server/serving-certs"
	// ConvertPath answers ConversionReviews for every CRD with more than one version.
	ConvertPath = "/convert"
	// TimeoutSeconds is the timeout of the hooks in Hooks.
	TimeoutSeconds = 10

	// AnchorHook marks the configurations that the operator's own one follows and is owned by.
	// Releases find each other's configurations by it, so it must never change.
	AnchorHook = "webhookpolicies.validate.lictor.dev"
)

// The routes that admit Lictor's own kinds. Those that do not mutate, validate.
const (
	MutateEntryPath       = "/mutate-entry"
	MutateClusterPath     = "/mutate-consulcluster"
	MutateApplicationPath = "/mutate-application"
	MutateOtherPath       = "/mutate-other"
	DeletionPath          = "/validate-deletion"
	EntryPath             = "/validate-entry"
	ClusterPath           = "/validate-consulcluster"
	FleetPath             = "/validate-fleet"
	ApplicationPath       = "/validate-application"
	ACLDeletionPath       = "/validate-acl-deletion"
	PolicyPath            = "/validate-webhookpolicy"
)

// ReviewVersions lists the AdmissionReview and ConversionReview versions served, preferred first.
func ReviewVersions() []string { return []string{"v1", "v1beta1"} }

// A Hook is an admission webhook on Lictor's own kinds, registered by the packaging.
// Each matches with policy Equivalent.
type Hook struct {
	// Name is the webhook's name, and its generateName in a ClusterServiceVersion.
	Name     string
	Path     string
	Mutating bool
	// FailOpen hooks use Ignore whatever policy is chosen.
	FailOpen bool
	// Writes is set on a hook that writes to Kubernetes, unless the request is a dry run.
	Writes     bool
	Operations []admissionv1.OperationType
	Versions   []string
	Resources  []string
	Scope      admissionv1.ScopeType
}

// Hooks returns the webhooks that the packaging registers.
func Hooks() []Hook {
	var entries, acls []string
	for _, kind := range kinds.All() {
		entries = append(entries, kind.Plural)
		if kind.API == kinds.ACLAPI {
			acls = append(acls, kind.Plural)
		}
	}
	var (
		write  = []admissionv1.OperationType{admissionv1.Create, admissionv1.Update}
		stored = []string{v1beta1.GroupVersion.Version}
		// Naming both versions shows a handler the one that the user wrote.
		both = []string{"v1alpha1", v1beta1.GroupVersion.Version}
	)
	// The mutating hooks also refuse what the API server would refuse with 422, on which kubectl apply --force deletes the
	// object. So they fail as the validating ones do, which cover the same requests.
	return []Hook{
		{
			Name: "entries.mutate.lictor.dev", Path: MutateEntryPath, Mutating: true,
			Operations: write, Versions: both, Resources: entries, Scope: admissionv1.NamespacedScope,
		},
		{
			Name: "consulclusters.mutate.lictor.dev", Path: MutateClusterPath, Mutating: true,
			Operations: write, Versions: stored, Resources: []string{"consulclusters"}, Scope: admissionv1.ClusterScope,
		},
		{
			Name: "applications.mutate.lictor.dev", Path: MutateApplicationPath, Mutating: true,
			Operations: write, Versions: stored, Resources: []string{"applications"}, Scope: admissionv1.NamespacedScope,
		},
		{
			// It fails open, since the pods of 0.2.0 do not answer it during an upgrade.
			Name: "others.mutate.lictor.dev", Path: MutateOtherPath, Mutating: true, FailOpen: true,
			Operations: write, Versions: stored, Resources: []string{"fleets", "webhookpolicies"}, Scope: admissionv1.ClusterScope,
		},
		{
			Name: "entries.validate.lictor.dev", Path: EntryPath,
			Operations: write, Versions: both, Resources: entries, Scope: admissionv1.NamespacedScope,
		},
		{
			Name: "consulclusters.validate.lictor.dev", Path: ClusterPath,
			Operations: write, Versions: stored, Resources: []string{"consulclusters"}, Scope: admissionv1.ClusterScope,
		},
		{
			Name: "fleets.validate.lictor.dev", Path: FleetPath,
			Operations: write, Versions: stored, Resources: []string{"fleets"}, Scope: admissionv1.ClusterScope,
		},
		{
			Name: "applications.validate.lictor.dev", Path: ApplicationPath,
			Operations: write, Versions: stored, Resources: []string{"applications"}, Scope: admissionv1.NamespacedScope,
		},
		{
			// It fails open, so that nothing holds up a revocation or the deletion of a namespace.
			Name: "acls.validate.lictor.dev", Path: ACLDeletionPath, FailOpen: true,
			Operations: []admissionv1.OperationType{admissionv1.Delete}, Versions: stored, Resources: append(acls, "applications"), Scope: admissionv1.NamespacedScope,
		},
		{
			// It fails open for the same reason.
			Name: "deletions.validate.lictor.dev", Path: DeletionPath, FailOpen: true, Writes: true,
			Operations: []admissionv1.OperationType{admissionv1.Delete}, Versions: stored, Resources: append(slices.Clone(entries), "applications"), Scope: admissionv1.NamespacedScope,
		},
		{
			Name: AnchorHook, Path: PolicyPath,
			Operations: write, Versions: stored, Resources: []string{"webhookpolicies"}, Scope: admissionv1.ClusterScope,
		},
	}
}

// Rules returns the requests that the hook intercepts.
func (h Hook) Rules() []admissionv1.RuleWithOperations {
	return []admissionv1.RuleWithOperations{{
		Operations: h.Operations,
		Rule: admissionv1.Rule{
			APIGroups:   []string{v1beta1.GroupVersion.Group},
			APIVersions: h.Versions,
			Resources:   h.Resources,
			Scope:       &h.Scope,
		},
	}}
}

// FailurePolicy returns the hook's policy, given the one chosen for Lictor's own kinds.
func (h Hook) FailurePolicy(chosen admissionv1.FailurePolicyType) admissionv1.FailurePolicyType {
	if h.FailOpen {
		return admissionv1.Ignore
	}
	return chosen
}

// SideEffects returns the hook's class of side effects.
func (h Hook) SideEffects() admissionv1.SideEffectClass {
	if h.Writes {
		return admissionv1.SideEffectClassNoneOnDryRun
	}
	return admissionv1.SideEffectClassNone
}

// AdmissionPaths lists every route that answers AdmissionReviews.
func AdmissionPaths() []string {
	paths := []string{DeletePath, EvictPath, LabelPath}
	for _, hook := range Hooks() {
		paths = append(paths, hook.Path)
	}
	return paths
}

// Paths lists every route of the server.
func Paths() []string { return append(AdmissionPaths(), ConvertPath) }

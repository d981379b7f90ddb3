package access

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

// GoesByUser reports whether the cluster's admins are the users with the admin right, rather than its adminNamespaces.
func (w Writer) GoesByUser() bool { return w.Cluster.Spec.AdminNamespaces == nil }

func (w Writer) inAdminNamespace() bool {
	return placement.SelectsNamespace(w.Cluster.Spec.AdminNamespaces, w.Namespace)
}

// isAdmin lets an unknown user pass. Otherwise an upgrade would stop every mesh-wide entry from being synced, and an
// installation without admission could have none.
func (w Writer) isAdmin() bool {
	if w.GoesByUser() {
		return w.AdminRight != placement.AdminDenied
	}
	return w.inAdminNamespace()
}

// theRight words what a user lacks.
var theRight = fmt.Sprintf("create on %s/%s, which a ClusterRoleBinding to the ClusterRole %s gives",
	kinds.ConsulCluster.Plural, kinds.AdminRight, v1beta1.AdminRole)

func (w Writer) adminOnly(at *field.Path, what string) *field.Error {
	if w.GoesByUser() {
		return field.Forbidden(at, fmt.Sprintf("%s is for an admin of ConsulCluster %q: whoever changes this object needs %s",
			what, w.Cluster.Name, theRight))
	}
	return field.Forbidden(at, fmt.Sprintf("%s is for the adminNamespaces of ConsulCluster %q, and namespace %q is not among them",
		what, w.Cluster.Name, w.Namespace.Name))
}

// MayReach faults an object that reaches beyond one service of its own Consul namespace, unless the writer is an admin.
func (w Writer) MayReach(object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	return w.mayReach(placement.KeyOf(object, w.Cluster), entry.ContributesTo(object) != nil, object, paths)
}

func (w Writer) mayReach(key entry.Key, contributed bool, object v1beta1.ConfigEntry, paths rules.Paths) (errs field.ErrorList) {
	if w.isAdmin() {
		return nil
	}
	kind := key.Kind
	if kind.Admin && !contributed {
		errs = append(errs, w.adminOnly(namespacePath, "kind "+kind.Name))
	}
	if kind == kinds.ServiceIntentions && key.Name == entry.Wildcard {
		errs = append(errs, w.adminOnly(paths.Name(object), `destination "*"`))
	}
	own := entry.NewKey(kind, placement.MappedNamespace(object, w.Cluster), "")
	if !contributed && !kind.Global && key.Namespace != own.Namespace {
		errs = append(errs, w.adminOnly(paths.Namespace(kind), "a destination in another Consul namespace"))
	}
	return errs
}

// MayConfigureEnvoy faults raw Envoy configuration and extensions, unless the writer is an admin. They run beside the
// sidecar's private key.
func (w Writer) MayConfigureEnvoy(object v1beta1.ConfigEntry, paths rules.Paths) (errs field.ErrorList) {
	if w.isAdmin() {
		return nil
	}
	for _, at := range envoyFields(object.GetBody(), paths.Entry) {
		errs = append(errs, w.adminOnly(at, "raw Envoy configuration or an Envoy extension"))
	}
	return errs
}

// envoyFields looks only at a service's defaults. The other kinds that have such fields are an admin's altogether.
func envoyFields(body v1beta1.Body, at *field.Path) (found []*field.Path) {
	defaults, ok := body.(*v1beta1.ServiceDefaultsEntry)
	if !ok {
		return nil
	}
	if len(defaults.EnvoyExtensions) > 0 {
		found = append(found, at.Child("envoyExtensions"))
	}
	inUpstream := func(at *field.Path, upstream v1beta1.Upstream) {
		if upstream.EnvoyListenerJSON != "" {
			found = append(found, at.Child("envoyListenerJSON"))
		}
		if upstream.EnvoyClusterJSON != "" {
			found = append(found, at.Child("envoyClusterJSON"))
		}
	}
	inUpstream(at.Child("upstreamConfig", "defaults"), defaults.UpstreamConfig.Defaults)
	for i, override := range defaults.UpstreamConfig.Overrides {
		inUpstream(at.Child("upstreamConfig", "overrides").Index(i), override)
	}
	return found
}

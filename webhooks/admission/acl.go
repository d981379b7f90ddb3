package admission

import (
	"context"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// authorizeACLs faults a field unless the user has the right to ACLs. The right to the kind is not enough, since OLM
// gives that to every editor of a namespace.
func (h *handlers) authorizeACLs(ctx context.Context, request admission.Request, v *verdict, at *field.Path) error {
	verb, what := "create", "change"
	if request.Operation == admissionv1.Delete {
		// The controllers that empty a namespace or collect garbage may delete anything, and so pass.
		verb, what = "delete", "delete"
	}
	right := authorizationv1.ResourceAttributes{
		Verb: verb, Group: v1beta1.GroupVersion.Group, Resource: kinds.ConsulCluster.Plural, Subresource: kinds.ACLRight, Namespace: request.Namespace,
	}
	return h.authorize(ctx, request, v, at, right,
		fmt.Sprintf("%s Consul's ACLs from namespace %q, which takes %s on %s/%s", what, request.Namespace, verb, right.Resource, right.Subresource))
}

// authorizeSecret faults an object that has the operator send Consul a Secret which the user could not read.
func (h *handlers) authorizeSecret(ctx context.Context, request admission.Request, v *verdict, c candidate) error {
	kind := kinds.Of(c.object)
	secret, _ := entry.SecretOf(entry.NameOf(c.object), c.object.GetBody())
	if !kind.ReadsSecret || secret.Name == "" {
		return nil
	}
	at := c.paths.Entry.Child("secretRef", "name")
	if kind == kinds.PeeringDialer {
		at = c.paths.Entry.Child("peer", "secret", "name")
	}
	get := authorizationv1.ResourceAttributes{Verb: "get", Resource: "secrets", Namespace: request.Namespace, Name: secret.Name}
	return h.authorize(ctx, request, v, at, get, fmt.Sprintf("get Secret %s/%s", get.Namespace, get.Name))
}

// aclPathIn returns the field by which an Application touches ACLs, or nil. It goes by what is written, so that one counts
// however invalid it is.
func aclPathIn(app *v1beta1.Application) *field.Path {
	hasACLs := func(written v1beta1.EmbeddedEntry) bool {
		kind := kinds.ByName(written.Kind)
		return written.ACLRole != "" || kind != nil && kind.API == kinds.ACLAPI
	}
	inPolicy := func(policy v1beta1.SyncPolicy) bool { return slices.ContainsFunc(policy.Entries, hasACLs) }
	switch {
	case app == nil:
	case slices.ContainsFunc(app.Spec.Entries, hasACLs):
		return field.NewPath("spec", "entries")
	case slices.ContainsFunc(app.Spec.SyncPolicies, inPolicy):
		return field.NewPath("spec", "syncPolicies")
	}
	return nil
}

// admitACLDeletion guards the ACL kinds, and the Applications that have some.
func (h *handlers) admitACLDeletion(ctx context.Context, request admission.Request) admission.Response {
	if request.Operation != admissionv1.Delete {
		return admission.Allowed("")
	}
	if request.Kind.Kind == kinds.Application.Name {
		app := &v1beta1.Application{}
		if decode(request.OldObject.Raw, app) != nil || aclPathIn(app) == nil {
			return admission.Allowed("")
		}
	}
	v := newVerdict()
	if err := h.authorizeACLs(ctx, request, v, field.NewPath("kind")); err != nil {
		return admission.Denied(err.Error())
	}
	if len(v.errors) > 0 {
		return admission.Denied(v.errors[0].Detail)
	}
	return admission.Allowed("")
}

// aclPath returns the field by which an object touches ACLs.
func aclPath(object v1beta1.ConfigEntry, paths rules.Paths) *field.Path {
	if kinds.Of(object) == kinds.TerminatingGateway {
		return paths.Options.Child("aclRole")
	}
	return field.NewPath("kind")
}

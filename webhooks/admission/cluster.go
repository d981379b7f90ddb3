package admission

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

func (h *handlers) validateCluster(ctx context.Context, request admission.Request, v *verdict) error {
	cluster, old, err := decodePair[v1beta1.ConsulCluster](request)
	if err != nil {
		return err
	}
	moved := old == nil || old.Fleet() != cluster.Fleet()
	unchanged := !moved && equality.Semantic.DeepEqual(old.Spec, cluster.Spec) && slices.Equal(old.Unknown, cluster.Unknown)
	if !unchanged || !maps.Equal(old.Labels, cluster.Labels) {
		defer h.foresee(ctx, v, func(w *placement.World) *placement.World { return w.WithCluster(cluster) })
	}
	if old != nil {
		checkApproval(v, cluster, old)
		warnOfMove(v, cluster, old)
	}
	if unchanged {
		return nil
	}
	v.take(rules.Cluster(cluster))

	// Whoever chooses where a Secret is sent could as well read it.
	if old == nil || !equality.Semantic.DeepEqual(connectionOf(old), connectionOf(cluster)) {
		for _, use := range rules.SecretsOf(&cluster.Spec) {
			get := authorizationv1.ResourceAttributes{Verb: "get", Resource: "secrets", Namespace: h.namespace, Name: use.Name}
			if err := h.authorize(ctx, request, v, use.Path, get, fmt.Sprintf("get Secret %s/%s", h.namespace, use.Name)); err != nil {
				return err
			}
		}
		if err := h.authorizeLogin(ctx, request, v, cluster.Spec.Login); err != nil {
			return err
		}
		if err := h.checkLoginIsOwn(ctx, v, cluster); err != nil {
			return err
		}
	}
	if !moved {
		return nil
	}
	if old != nil {
		if err := h.authorizeFleet(ctx, request, v, "leave", old.Fleet()); err != nil {
			return err
		}
	}
	return h.authorizeFleet(ctx, request, v, "join", cluster.Fleet())
}

// authorizeLogin does the same for the service account whose token is sent.
func (h *handlers) authorizeLogin(ctx context.Context, request admission.Request, v *verdict, login *v1beta1.Login) error {
	if login == nil {
		return nil
	}
	use := authorizationv1.ResourceAttributes{
		Verb: "create", Resource: "serviceaccounts", Subresource: "token", Namespace: h.namespace,
		Name: cmp.Or(login.ServiceAccountName, v1beta1.DefaultLoginAccount),
	}
	return h.authorize(ctx, request, v, field.NewPath("spec", "login"), use, fmt.Sprintf("create tokens of ServiceAccount %s/%s", use.Namespace, use.Name))
}

// connectionOf returns the fields that decide which credentials go where, and who has the use of the one for ACLs.
func connectionOf(cluster *v1beta1.ConsulCluster) v1beta1.ConsulClusterSpec {
	spec := cluster.Spec
	return v1beta1.ConsulClusterSpec{
		Address: spec.Address, Datacenter: spec.Datacenter, TokenSecretRef: spec.TokenSecretRef,
		AllowTokenOverHTTP: spec.AllowTokenOverHTTP, TLS: spec.TLS, Prometheus: spec.Prometheus, Login: spec.Login, ACL: spec.ACL,
	}
}

func (h *handlers) authorizeFleet(ctx context.Context, request admission.Request, v *verdict, move, fleet string) error {
	join := authorizationv1.ResourceAttributes{
		Verb: "create", Group: v1beta1.GroupVersion.Group, Resource: kinds.Fleet.Plural, Subresource: "join", Name: fleet,
	}
	return h.authorize(ctx, request, v, rules.FleetLabelPath, join, fmt.Sprintf("%s fleet %q, which takes create on fleets/join", move, fleet))
}

func (h *handlers) validateFleet(ctx context.Context, request admission.Request, v *verdict) error {
	fleet, old, err := decodePair[v1beta1.Fleet](request)
	if err == nil && (old == nil || !equality.Semantic.DeepEqual(old.Spec, fleet.Spec) || !slices.Equal(old.Unknown, fleet.Unknown)) {
		v.take(rules.Fleet(fleet))
		h.foresee(ctx, v, func(w *placement.World) *placement.World { return w.WithFleet(fleet) })
	}
	return err
}

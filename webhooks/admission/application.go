package admission

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

func (h *handlers) validateApplication(ctx context.Context, request admission.Request, v *verdict) error {
	app, old, err := decodePair[v1beta1.Application](request)
	if err != nil {
		return err
	}
	if old != nil {
		// However an Application came to be invalid, it can still be suspended.
		old.Spec.Suspend = app.Spec.Suspend
	}
	unchanged := old != nil && equality.Semantic.DeepEqual(old.Spec, app.Spec) && slices.Equal(old.Unknown, app.Unknown)
	if unchanged && !needsJudging(request) && !steers(request) {
		return nil
	}
	app.Namespace = request.Namespace
	entries, findings := rules.Application(app)
	candidates := candidatesOf(entries, old)
	right, err := h.judgeUser(ctx, request, v, candidates...)
	if err != nil {
		return err
	}
	// The operator creates the objects, so it must not lend the user its rights.
	if aclsAt := cmp.Or(aclPathIn(app), aclPathIn(old)); aclsAt != nil {
		if err := h.authorizeACLs(ctx, request, v, aclsAt); err != nil {
			return err
		}
	}
	if unchanged {
		return nil
	}
	v.take(findings)

	var asked []*kinds.Kind
	for i, embedded := range entries {
		if err := h.authorizeSecret(ctx, request, v, candidates[i]); err != nil {
			return err
		}
		kind := kinds.Of(embedded.Object)
		if slices.Contains(asked, kind) {
			continue
		}
		asked = append(asked, kind)
		create := authorizationv1.ResourceAttributes{
			Verb: "create", Group: v1beta1.GroupVersion.Group, Resource: kind.Plural, Namespace: app.Namespace,
		}
		what := fmt.Sprintf("create %s in namespace %q", kind.Plural, app.Namespace)
		if err := h.authorize(ctx, request, v, embedded.Path.Child("kind"), create, what); err != nil {
			return err
		}
	}

	world, err := h.permit(ctx, v, right, candidates...)
	if err != nil {
		return err
	}
	if _, missing := world.Resolve(&v1beta1.Target{Fleet: rules.FleetOf(app)}); missing != "" {
		v.warn("%s: the rollout will wait for it", missing)
		return nil
	}
	for _, policy := range app.Spec.SyncPolicies {
		target := rules.PolicyTarget(app, &policy)
		clusters, _ := world.Resolve(target)
		i := slices.IndexFunc(clusters, func(cluster *v1beta1.ConsulCluster) bool { return cluster.Spec.Prometheus == nil })
		if i >= 0 && slices.ContainsFunc(policy.HealthChecks, func(check v1beta1.HealthCheck) bool { return check.Prometheus != nil }) {
			v.warn("stage %s: ConsulCluster %q has no spec.prometheus, so its Prometheus checks will have no data", policy.Name, clusters[i].Name)
		}
		if nowhere := world.Nowhere(target); nowhere != "" {
			v.warn("stage %s: %s: the rollout will halt there, and its entries stay where they are", policy.Name, nowhere)
		}
	}
	return nil
}

// candidatesOf pairs an Application's entries with those of the same kind, name and adopt policy in its old version,
// which may be nil.
func candidatesOf(entries []rules.Embedded, old *v1beta1.Application) []candidate {
	id := func(object v1beta1.ConfigEntry) [3]string {
		return [3]string{object.KindName(), entry.NameOf(object), string(object.GetOptions().Adopt)}
	}
	before := map[[3]string]v1beta1.ConfigEntry{}
	if old != nil {
		oldEntries, _ := rules.Application(old)
		for _, embedded := range oldEntries {
			before[id(embedded.Object)] = embedded.Object
		}
	}
	candidates := make([]candidate, len(entries))
	for i, embedded := range entries {
		object := embedded.Object
		candidates[i] = candidate{object: object, old: before[id(object)], paths: embedded.Paths()}
	}
	return candidates
}

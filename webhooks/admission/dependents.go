package admission

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Dependents names the objects whose entries would break, on any cluster, if this one's were deleted. The
// reader must be the manager's cache.
func Dependents(ctx context.Context, cached client.Reader, object v1beta1.ConfigEntry) ([]string, error) {
	world, err := lookup.Load(ctx, cached)
	if err != nil {
		return nil, err
	}
	dependents, err := index.Contributors(ctx, cached, object)
	if err != nil {
		return nil, err
	}
	clusters, missing := world.Resolve(object.GetOptions().Target)
	if missing != "" {
		return nil, errors.New(missing)
	}
	for _, cluster := range clusters {
		view := world.Declared(ctx, cluster)
		for _, e := range graph.Dependents(view, placement.KeyOf(object, cluster)) {
			dependents = append(dependents, view.ObjectOf(e))
		}
		if view.Err != nil {
			return nil, view.Err
		}
	}
	var names []string
	for _, dependent := range dependents {
		if dependent.GetDeletionTimestamp() == nil {
			names = append(names, fmt.Sprintf("%s %s/%s", dependent.KindName(), dependent.GetNamespace(), dependent.GetName()))
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

package admission

import (
	"context"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/login"
)

// checkLoginIsOwn faults a login that another Consul has, since the operator would then stop logging in to both.
// It asks the API server, because the other ConsulCluster may be from the same kubectl apply.
func (h *handlers) checkLoginIsOwn(ctx context.Context, v *verdict, cluster *v1beta1.ConsulCluster) error {
	if cluster.Spec.Login == nil {
		return nil
	}
	var list v1beta1.ConsulClusterList
	if err := h.live.List(ctx, &list); err != nil {
		return err
	}
	v.fault(login.Check(cluster, login.Clusters(&list))...)
	return nil
}

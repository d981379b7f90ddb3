package testbed

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
)

// DropClusters deletes every ConsulCluster at once, without waiting for its tokens and removals.
func (k *Kubernetes) DropClusters(ctx context.Context) error {
	var clusters v1beta1.ConsulClusterList
	if err := k.Client.DeleteAllOf(ctx, &v1beta1.ConsulCluster{}); err != nil {
		return err
	}
	if err := k.Client.List(ctx, &clusters); err != nil {
		return err
	}
	for i := range clusters.Items {
		err := k.Client.Patch(ctx, &clusters.Items[i], client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`)))
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

package doctor

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/util/version"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
)

// versions notes the servers that are newer than any that Lictor was tested with. Most are, so that is no finding.
func (e *exam) versions(ctx context.Context) error {
	var list v1beta1.ConsulClusterList
	if err := e.client.List(ctx, &list); err != nil {
		return err
	}
	result := &e.results[len(e.results)-1]
	for _, cluster := range list.Items {
		running, err := version.ParseGeneric(cluster.Status.Version)
		if err == nil && running.GreaterThan(version.MustParseGeneric(consul.NewestTested)) {
			result.Notes = append(result.Notes, fmt.Sprintf("ConsulCluster %s runs Consul %s, which is newer than any that this release was tested with (%s). "+
				"To test it, run `make conformance CONSUL=<binary>` in Lictor's source", cluster.Name, cluster.Status.Version, consul.NewestTested))
		}
	}
	return nil
}

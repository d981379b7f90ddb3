package doctor

import (
	"context"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/login"
)

// logins finds the ConsulClusters that the operator does not log in to, because one token would open them all.
func (e *exam) logins(ctx context.Context) error {
	var list v1beta1.ConsulClusterList
	if err := e.client.List(ctx, &list); err != nil {
		return err
	}
	clusters := login.Clusters(&list)
	for _, cluster := range clusters {
		others := login.SharedWith(cluster, clusters)
		if len(others) == 0 {
			continue
		}
		// Sorting makes the findings of one group equal, so that it is reported once.
		group := slices.Sorted(slices.Values(append(others, cluster.Name)))
		e.report(report.Error, "ConsulClusters "+several(group)+" share a login's ServiceAccount and audience, so each Consul could log in to the others. "+
			"From release 0.3.0 on, the operator logs in to none of them", login.Remedy)
	}
	return nil
}

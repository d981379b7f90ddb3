package entry

import (
	"encoding/json"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
)

// Deployment is the part of a terminating gateway's deployment by which consul-k8s 2.0 places the entry.
type Deployment struct {
	GatewayName, ConsulNamespace string
}

// DeploymentOf returns what an object's deployment says. It is zero for other kinds.
func DeploymentOf(object v1beta1.ConfigEntry) (deployment Deployment) {
	if gateway, ok := object.GetBody().(*v1beta1.TerminatingGatewayEntry); ok && gateway.Deployment != nil {
		// A struct would match keys in any case. Validation reports values of other types.
		var fields map[string]json.RawMessage
		_ = json.Unmarshal(gateway.Deployment.Raw, &fields)
		_ = json.Unmarshal(fields["gatewayName"], &deployment.GatewayName)
		_ = json.Unmarshal(fields["consulNamespace"], &deployment.ConsulNamespace)
	}
	return deployment
}

// GatewayName returns the name that an object's deployment gives its entry, if it gives one.
//
// Release 0.1.0 ignored the deployment, and an upgrade must not take a gateway's entry away. So an entry that is
// already under the object's own name stays there.
func GatewayName(object v1beta1.ConfigEntry) string {
	name := DeploymentOf(object).GatewayName
	if name != "" && !strings.EqualFold(name, object.GetName()) &&
		HasRecorded(object, func(_ string, e v1beta1.OwnedEntry) bool { return e.Name == object.GetName() }) {
		return ""
	}
	return name
}

// HasRecorded reports whether an object's status answers for an entry that matches, on any cluster.
func HasRecorded(object v1beta1.ConfigEntry, match func(cluster string, e v1beta1.OwnedEntry) bool) bool {
	status := object.GetStatus()
	return slices.ContainsFunc(status.Clusters, func(row v1beta1.ClusterSync) bool { return row.Owns.Name != "" && match(row.Name, row.Owns) }) ||
		slices.ContainsFunc(status.Record, func(item v1beta1.RecordedEntry) bool { return match(item.Cluster, item.OwnedEntry) })
}

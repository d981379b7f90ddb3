package census

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Take returns the presence of some services in a Consul that holds these entries. catalog says which have instances.
//
// A virtual service or an external destination never has any, yet takes calls while the services behind it run. It then
// counts as Hidden, and not as Running: the entry of a mistyped name leads to the same instances, and so proves nothing.
func Take(entries graph.View, services []Service, catalog func([]Service) Census) Census {
	gateways := gatewaysByService(entries)
	behind := map[Service][]Service{}
	for queue := slices.Clone(services); len(queue) > 0; queue = queue[1:] {
		if _, seen := behind[queue[0]]; !seen {
			behind[queue[0]] = servedBy(entries, gateways, queue[0])
			queue = append(queue, behind[queue[0]]...)
		}
	}
	found := catalog(sets.KeySet(behind).UnsortedList())

	for changed := true; changed; {
		changed = false
		for service, others := range behind {
			if found[service] == Absent && slices.ContainsFunc(others, func(other Service) bool { return found[other] != Absent }) {
				found[service] = Hidden
				changed = true
			}
		}
	}
	return found
}

// servedBy returns the services that a service's entries send its calls to, and the gateways by which they leave the mesh.
func servedBy(entries graph.View, gateways map[Service][]Service, service Service) (others []Service) {
	for _, key := range graph.Chain(entry.NewKey(kinds.ServiceDefaults, service.Namespace, service.Name)) {
		stored := entries.Get(key)
		if stored == nil {
			continue
		}
		for _, ref := range graph.Refs(stored) {
			if other, single := ServiceOf(ref); single {
				others = append(others, other)
			}
		}
		if defaults, ok := stored.Body.(*v1beta1.ServiceDefaultsEntry); ok && defaults.Destination != nil {
			others = slices.Concat(others, gateways[service], gateways[Service{service.Namespace, entry.Wildcard}])
		}
	}
	return others
}

// gatewaysByService returns the terminating gateways that list each service or wildcard.
func gatewaysByService(entries graph.View) map[Service][]Service {
	gateways := map[Service][]Service{}
	for _, stored := range entries.All(kinds.TerminatingGateway) {
		gateway, _ := ServiceOf(stored.Key)
		for _, listed := range stored.Body.(*v1beta1.TerminatingGatewayEntry).Services {
			service, _ := ServiceOf(entry.NewKey(kinds.ServiceDefaults, cmp.Or(listed.Namespace, stored.Key.Namespace), listed.Name))
			gateways[service] = append(gateways[service], gateway)
		}
	}
	return gateways
}

package importer

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// AddUpstreams imports, for each service that a declared call reaches, intentions that name its callers.
// The mesh must have been read whole.
func (i *Import) AddUpstreams(mesh *running.Mesh, stored Stored) error {
	entries := mesh.Entries()
	needed := i.neededSources(mesh)
	for _, destination := range slices.SortedFunc(maps.Keys(needed), traffic.Service.Compare) {
		i.addAllowed(entries, stored, destination, slices.SortedFunc(maps.Keys(needed[destination]), traffic.Service.Compare))
	}
	for _, gap := range mesh.Unread() {
		i.note(report.Error, report.Finding{File: liveSource}, "some calls are missing. %s", gap)
	}
	for _, gap := range mesh.Silent(entries) {
		i.note(report.Warning, report.Finding{File: liveSource}, "%s", gap)
	}
	return mesh.Err()
}

// neededSources returns, for each service that a call arrives at or fails over to, the callers that its intentions have yet to name.
func (i *Import) neededSources(mesh *running.Mesh) map[traffic.Service]sets.Set[traffic.Service] {
	// Which proxy a service has can rarely be told. So each is taken to be Envoy, and each call to be made past the routes too.
	model := traffic.New(mesh.Entries(), mesh.Policy)
	needed := map[traffic.Service]sets.Set[traffic.Service]{}
	for _, call := range mesh.Calls(mesh.Entries()) {
		ways := call.Answer(model).Ways
		if !call.Gateway && mesh.InMesh(call.Destination) {
			ways = append(ways, model.Dial(traffic.Caller{Service: call.Source}, call.Destination, traffic.Request{}).Ways...)
		}
		for _, way := range ways {
			for _, arrival := range way.Arrivals {
				for _, end := range append([]traffic.Arrival{arrival}, arrival.Spares...) {
					if end.Beyond() {
						continue
					}
					if needed[end.End()] == nil {
						needed[end.End()] = sets.New[traffic.Service]()
					}
					if i.needsSource(call.Source, end) {
						needed[end.End()].Insert(call.Source)
					}
				}
			}
		}
	}
	return needed
}

// needsSource reports whether a caller is to be allowed by name. A proxy can declare any upstream, so that overrules no
// intention which was written for the caller or for the destination.
func (i *Import) needsSource(caller traffic.Service, arrival traffic.Arrival) bool {
	rule := arrival.Rules[0]
	if arrival.Passed != nil {
		rule = *arrival.Passed
	}
	place := report.Finding{File: liveSource, Object: caller.String() + " → " + arrival.End().String()}
	switch {
	case rule.MeshWide() && arrival.Verdict == traffic.Denied:
		i.note(report.Warning, place, "is denied today by %s, so applying this opens it", rule)
	case rule.MeshWide():
	case len(rule.Source.Permissions) > 0:
		if arrival.Passed != nil {
			i.note(report.Warning, place, "is left to %s. A request that matches none of that is denied once Consul's default policy is deny", rule)
		}
		return false
	case rule.Verdict == traffic.Denied:
		i.note(report.Warning, place, "stays denied by %s", rule)
		return false
	case rule.Entry.Name != entry.Wildcard && rule.Source.Name != entry.Wildcard:
		return false
	default:
		i.note(report.Warning, place, "is also allowed by %s, which outranks a default deny; remove that afterwards", rule)
	}
	return true
}

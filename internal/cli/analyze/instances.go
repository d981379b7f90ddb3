package analyze

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// flow is the requests for one service, from its declared callers or from anyone.
type flow struct {
	service traffic.Service
	answer  traffic.Answer
	// callers are all in one datacenter. Without any, from has every datacenter, and an instance in one of them will do.
	callers []traffic.Service
	from    []string
}

// flows returns those of the declared calls, and one for each other service that an entry steers or a gateway lists.
func (a *analysis) flows() (flows []*flow) {
	type id struct {
		service    traffic.Service
		datacenter string
		direct     bool
	}
	known := map[id]*flow{}
	called := sets.New[traffic.Service]()
	for _, call := range a.calls {
		answer := call.Answer(a.traffic)
		key := id{call.Destination, call.Datacenter, answer.Direct}
		if known[key] == nil {
			known[key] = &flow{service: call.Destination, answer: answer, from: []string{call.Datacenter}}
			flows = append(flows, known[key])
		}
		known[key].callers = append(known[key].callers, call.Source)
		if !answer.Direct {
			called.Insert(call.Destination)
		}
	}
	for _, service := range a.traffic.NamedDestinations() {
		if !called.Has(service) && service.Name != entry.Wildcard && a.isSteered(service) {
			flows = append(flows, &flow{service: service, answer: a.fromAnyone(service), from: a.Mesh.Survey.Datacenters})
		}
	}
	return flows
}

func (a *analysis) fromAnyone(service traffic.Service) traffic.Answer {
	return a.traffic.Call(traffic.Caller{Service: traffic.Other}, service, traffic.Request{})
}

func (a *analysis) isSteered(service traffic.Service) bool {
	isGateway := func(e *entry.Entry) bool { return e.Key.Kind == kinds.IngressGateway }
	return traffic.IsSteered(a.Entries, service) ||
		slices.ContainsFunc(a.Entries.Referrers(service.Key(kinds.ServiceDefaults)), isGateway)
}

// checkInstances finds the traffic that ends where no instance takes it.
func (a *analysis) checkInstances() {
	flows := a.flows()
	var needs []census.Selection
	for _, f := range flows {
		needs = append(needs, running.Needs(a.Entries, f.answer, f.from...)...)
	}
	a.Mesh.Load(needs)

	failingOver, outside := sets.New[string](), sets.New[string]()
	type end struct {
		at     place
		target graph.Target
	}
	reported := sets.New[end]()
	for _, f := range flows {
		for _, way := range f.answer.Ways {
			for _, arrival := range way.Arrivals {
				shortage := a.Mesh.Shortage(a.Entries, arrival, f.from...)
				switch at := a.steering(way, arrival); {
				case shortage == nil && len(f.callers) > 0 && a.isOutside(arrival, f.from[0]):
					outside.Insert(arrival.End().String())
				case shortage == nil, a.Coming.Has(fold(arrival.End())), reported.Has(end{at, arrival.Target}):
				case len(f.callers) == 0 && !a.names.hasService(arrival.End()):
					// The name is reported as unknown, which says more.
				case shortage.Spare != "":
					failingOver.Insert(arrival.Where() + " to " + shortage.Spare)
				default:
					reported.Insert(end{at, arrival.Target})
					a.add(at, a.unserved(f, way, arrival, shortage), append(f.callers, f.service, arrival.End())...)
				}
			}
		}
	}
	a.note("These have no passing instance, and fail over", failingOver)
	a.note("These are called, and have instances but no sidecar or terminating gateway by which a proxy could reach them", outside)
}

// isOutside reports whether the service at an arrival has instances, of which none is in the mesh.
func (a *analysis) isOutside(arrival traffic.Arrival, from string) bool {
	group, _ := a.Mesh.Survey.Group(census.Selection{Place: census.PlaceOf(arrival.Namespace, arrival.Service, cmp.Or(arrival.Datacenter, from))})
	return !arrival.Beyond() && !group.Hidden && len(group.Own) > 0 && len(group.Mesh) == 0 && !a.names.isLinked(arrival.End())
}

func (a *analysis) unserved(f *flow, way traffic.Way, arrival traffic.Arrival, shortage *running.Shortage) report.Finding {
	finding := report.Finding{Severity: report.Error, Code: report.NoPassingInstance}
	finding.Message = fmt.Sprintf("%s for %s go to %s, which %s", running.Requests(f.answer, way, arrival), f.service, arrival.Where(), shortage.Why)
	if len(f.callers) > 0 {
		finding.Message += ". Its callers are " + entry.Summarize(f.callers)
		if len(a.Mesh.Survey.Datacenters) > 1 {
			finding.Message += ", for " + f.from[0]
		}
	}
	// A virtual service's router often has no use for the requests that match no route.
	onlyLeftOver := way.Router != nil && way.Index < 0 && !shortage.Registered && arrival.End() == f.service
	if onlyLeftOver || len(f.callers) == 0 && !shortage.Registered {
		finding.Severity = report.Warning
	}
	switch {
	case !shortage.Empty:
		finding.Fix = "see why its checks fail, or send that traffic elsewhere"
	case shortage.Registered:
		finding.Fix = "start an instance that the filter selects, correct the filter, or send that traffic elsewhere; where there are sidecars, the filter applies to them"
	default:
		finding.Fix = a.names.suggestion(arrival.End()) + "start an instance, or send that traffic elsewhere"
	}
	return finding
}

// steering returns the last place that sends requests to an arrival. Its entry is nil if the callers dial it by its name.
func (a *analysis) steering(way traffic.Way, arrival traffic.Arrival) place {
	if len(arrival.Via) > 0 {
		if body, isSplitter := arrival.Via[0].Body.(*v1beta1.ServiceSplitterEntry); isSplitter {
			return place{entry: arrival.Via[0], field: splitTo(arrival.Via[0], body, arrival)}
		}
	}
	switch {
	case way.Index >= 0:
		return place{entry: way.Router, field: fmt.Sprintf("routes[%d]", way.Index)}
	case len(arrival.Via) > 0:
		return place{entry: arrival.Via[0]}
	}
	return place{entry: way.Router}
}

// splitTo returns the field of the split that names an arrival's end, or of all splits if it is reached through further entries.
func splitTo(splitter *entry.Entry, body *v1beta1.ServiceSplitterEntry, arrival traffic.Arrival) string {
	for i, split := range body.Splits {
		if traffic.Within(splitter, split.Namespace, cmp.Or(split.Service, splitter.Name)) == arrival.End() && split.ServiceSubset == arrival.Subset {
			return fmt.Sprintf("splits[%d]", i)
		}
	}
	return "splits"
}

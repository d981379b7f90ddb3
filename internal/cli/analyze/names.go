package analyze

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/sharing"
	"lictor.dev/lictor/internal/mesh/spelling"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// maxComparisons bounds the search for nearest names, each of which is compared with every service.
const maxComparisons = 1_000_000

// names are those that some service has.
type names struct {
	// exact has the registered services as they are spelled, and folded has them with the virtual ones in lower case.
	exact  sets.Set[traffic.Service]
	folded sets.Set[census.Service]
	// linked holds the services of terminating gateways.
	linked sets.Set[census.Service]

	// byPlain has each service by its name without dashes, as package spelling compares them. plain is its keys in order.
	byPlain     map[string]traffic.Service
	plain       []string
	nearest     map[traffic.Service]string
	comparisons int
}

func fold(service traffic.Service) census.Service {
	return census.PlaceOf(service.Namespace, service.Name, "").Service
}

var dashes = strings.NewReplacer("-", "", "_", "")

func (a *analysis) knownNames() *names {
	n := &names{
		exact:   sets.New(a.Mesh.Services()...),
		folded:  sets.New(a.Coming.UnsortedList()...),
		linked:  sets.New[census.Service](),
		byPlain: map[string]traffic.Service{},
		nearest: map[traffic.Service]string{},
	}
	for service := range a.Coming {
		n.exact.Insert(traffic.Service(service))
	}
	candidates := a.traffic.NamedDestinations()
	for _, defaults := range a.Entries.All(kinds.ServiceDefaults) {
		candidates = append(candidates, traffic.ServiceOf(defaults))
	}
	virtual := slices.DeleteFunc(candidates, func(service traffic.Service) bool { return n.exact.Has(service) || !a.isVirtual(service) })
	for _, service := range append(virtual, a.Mesh.Services()...) {
		n.folded.Insert(fold(service))
		n.byPlain[dashes.Replace(service.String())] = service
	}
	n.plain = slices.Sorted(maps.Keys(n.byPlain))
	for _, gateway := range a.Entries.All(kinds.TerminatingGateway) {
		for _, part := range sharing.PartsOf(gateway) {
			n.linked.Insert(fold(traffic.Within(gateway, part.Namespace(), part.Name)))
		}
	}
	return n
}

// isVirtual reports whether a service needs no instance here, because its entries send its requests elsewhere.
func (a *analysis) isVirtual(service traffic.Service) bool {
	if running.IsExternal(a.Entries, service) {
		return true
	}
	for _, way := range a.fromAnyone(service).Ways {
		for _, arrival := range way.Arrivals {
			staysHere := !arrival.Beyond() && arrival.Datacenter == "" && fold(arrival.End()) == fold(service)
			if staysHere && !slices.ContainsFunc(arrival.Spares, traffic.Arrival.Beyond) {
				return false
			}
		}
	}
	return true
}

func (n *names) hasService(service traffic.Service) bool { return n.folded.Has(fold(service)) }

func (n *names) isLinked(service traffic.Service) bool {
	return n.linked.Has(fold(service)) || n.linked.Has(census.Service{Namespace: service.Namespace, Name: entry.Wildcard})
}

// suggestion asks whether the nearest service was meant. It is empty if none is near, and else ends in a space.
func (n *names) suggestion(service traffic.Service) string {
	text, known := n.nearest[service]
	if !known && n.comparisons < maxComparisons {
		n.comparisons += len(n.plain)
		if nearest, found := n.byPlain[spelling.Nearest(service.String(), n.plain)]; found && nearest != service {
			text = "did you mean " + nearest.String() + "? If not, "
		}
		n.nearest[service] = text
	}
	return text
}

// checkNames finds the names in entries that no service has.
func (a *analysis) checkNames() {
	// A name that a proxy dials has traffic, and so has been looked at with its instances.
	dialed := sets.New[census.Service]()
	for _, call := range a.calls {
		if !call.Gateway {
			dialed.Insert(fold(call.Destination))
		}
	}
	var unknown []mention
	for _, kind := range running.Kinds {
		for _, e := range a.Entries.All(kind) {
			for _, m := range mentionsIn(e) {
				// An intention goes by the name in the caller's certificate, letter for letter.
				known := a.names.exact.Has(m.service) || !m.caller && (a.names.hasService(m.service) || dialed.Has(fold(m.service)))
				if !known && m.service.Name != entry.Wildcard && (m.service.Namespace == "" || a.Entries.Namespaced()) {
					unknown = append(unknown, m)
				}
			}
		}
	}
	for _, m := range a.provenAbsent(unknown) {
		a.add(m.place, report.Finding{
			Severity: report.Warning,
			Code:     report.UnknownService,
			Message:  fmt.Sprintf("no service is named %s", m.service),
			Fix:      a.names.suggestion(m.service) + "register the service, or drop the name",
		})
	}
}

// provenAbsent leaves out the services that the catalog may have hidden.
func (a *analysis) provenAbsent(unknown []mention) []mention {
	if len(a.Mesh.Survey.Unanswered) > 0 {
		return nil
	}
	if !a.Mesh.Survey.Filtered {
		return unknown
	}
	services := sets.New[census.Service]()
	for _, m := range unknown {
		services.Insert(fold(m.service))
	}
	found := a.Mesh.Census(services.UnsortedList())
	return slices.DeleteFunc(unknown, func(m mention) bool { return found[fold(m.service)] != census.Absent })
}

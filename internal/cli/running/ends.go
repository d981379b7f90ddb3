package running

import (
	"cmp"
	"fmt"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// IsExternal reports whether a service's defaults give it an address that is not in the catalog.
func IsExternal(entries graph.View, service traffic.Service) bool {
	defaults := entries.Get(service.Key(kinds.ServiceDefaults))
	return defaults != nil && defaults.Body.(*v1beta1.ServiceDefaultsEntry).Destination != nil
}

// selectionsOf returns the instances at which an arrival ends, for a caller in each of some datacenters. It returns
// none where the catalog cannot tell, as for a peer's service.
func selectionsOf(entries graph.View, arrival traffic.Arrival, from []string) (selections []census.Selection) {
	if arrival.Beyond() || IsExternal(entries, arrival.End()) {
		return nil
	}
	for _, datacenter := range from {
		place := census.PlaceOf(arrival.Namespace, arrival.Service, cmp.Or(arrival.Datacenter, datacenter))
		selections = append(selections, census.Selection{Place: place, Filter: arrival.Filter})
	}
	return slices.Compact(selections)
}

// Needs returns what has to be loaded for the Shortage of each arrival in an answer.
func Needs(entries graph.View, answer traffic.Answer, from ...string) (selections []census.Selection) {
	for _, way := range answer.Ways {
		for _, arrival := range way.Arrivals {
			for _, end := range append([]traffic.Arrival{arrival}, arrival.Spares...) {
				selections = append(selections, selectionsOf(entries, end, from)...)
			}
		}
	}
	return selections
}

// Shortage is an arrival at which no instance takes requests.
type Shortage struct {
	// Why follows "which", as in "which has no instance".
	Why string
	// Registered is set if the service has any instance, and Empty if the subset has none.
	Registered, Empty bool
	// Spare is the failover target that takes the requests, or may. It is empty if they fail.
	Spare string
}

// Shortage returns that of an arrival, or nil if an instance in any of the datacenters takes requests, or may.
func (m *Mesh) Shortage(entries graph.View, arrival traffic.Arrival, from ...string) *Shortage {
	selections := selectionsOf(entries, arrival, from)
	if len(selections) == 0 {
		return nil
	}
	var sum census.Tally
	whole := 0
	for _, selection := range selections {
		tally := m.Survey.Tally(selection, arrival.OnlyPassing)
		if !tally.Dead() {
			return nil
		}
		sum.Total += tally.Total
		sum.Refusal = cmp.Or(sum.Refusal, tally.Refusal)
		whole += m.Survey.Tally(selection.Whole(), false).Total
	}
	shortage := &Shortage{Why: m.lack(selections[0], sum, whole), Registered: whole > 0, Empty: sum.Total == 0}
	for _, spare := range arrival.Spares {
		if m.Shortage(entries, spare, from...) == nil {
			shortage.Spare = spare.Where()
			break
		}
	}
	return shortage
}

func (m *Mesh) lack(selection census.Selection, tally census.Tally, whole int) string {
	switch {
	case !slices.Contains(m.Survey.Datacenters, selection.Datacenter):
		return "has no instance, since this Consul knows no datacenter " + selection.Datacenter
	case tally.Refusal != "":
		return "has no instance, since its filter cannot be applied: " + tally.Refusal
	case tally.Total > 0:
		return fmt.Sprintf("has no passing instance among its %d", tally.Total)
	case whole > 0:
		return fmt.Sprintf("has no instance: the filter %s selects none of the service's %d", selection.Filter, whole)
	}
	return "has no instance"
}

// Requests words which requests of a call take a way to an arrival, such as "10% of the requests that match /v2*".
func Requests(answer traffic.Answer, way traffic.Way, arrival traffic.Arrival) string {
	text := "the requests"
	if arrival.Percent() != 100 {
		text = fmt.Sprintf("%v%% of the requests", arrival.Percent())
	}
	switch {
	case way.Index >= 0 && len(answer.Ways) > 1:
		return text + " that match " + traffic.MatchWords(way.Match.HTTP)
	case len(answer.Ways) > 1:
		return text + " that match no route"
	}
	return text
}

// Denier words the rule that denies an arrival.
func Denier(arrival traffic.Arrival) string {
	if arrival.Unenforced {
		return "the proxy of " + arrival.End().String() + ", which cannot apply " + arrival.Rules[0].String()
	}
	return arrival.Rules[0].String()
}

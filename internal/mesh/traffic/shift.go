package traffic

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Endpoint is those instances of a service that some traffic ends at. Without a subset it is all of them.
type Endpoint struct {
	Service
	Subset, Filter string
}

func (e Endpoint) String() string { return e.Service.String() + after(" subset ", e.Subset) }

// within reports whether the endpoint is in a service's subset or, without a subset, in that service.
func (e Endpoint) Within(service Service, subset string) bool {
	return e.Namespace == service.Namespace && strings.EqualFold(e.Name, service.Name) && (subset == "" || e.Subset == subset)
}

// Shift is how the shares of some services' requests differ between two meshes.
type Shift []laneShift

// laneShift is about the requests of one route, or those that match none.
type laneShift struct {
	// by has what each endpoint gains, in percent of these requests.
	by map[Endpoint]float64
	// added is set on a route that only the second mesh has.
	added bool
}

// noise is less than the least weight that Consul keeps, through two splitters.
const noise = 1e-7

// ShiftOf compares where the requests to some services end. Where one mesh lacks a route, its requests are taken to go
// the way of those that match none.
func ShiftOf(before, after *Mesh, services []Service) (shift Shift) {
	for _, service := range services {
		old, next := before.legsByRoute(service), after.legsByRoute(service)
		routes := maps.Clone(old)
		maps.Copy(routes, next)
		for route := range routes {
			from, existed := old[route]
			if !existed {
				from = old[""]
			}
			to, stays := next[route]
			if !stays {
				to = next[""]
			}
			lane := laneShift{by: map[Endpoint]float64{}, added: !existed}
			lane.add(from, -1)
			lane.add(to, 1)
			shift = append(shift, lane)
		}
	}
	return shift
}

// legsByRoute returns where each of a service's routes leads, by its routeID.
func (m *Mesh) legsByRoute(s Service) map[string][]Leg {
	legs := map[string][]Leg{}
	routes := m.routesOf(s)
	// Of two routes with one match, the first takes all.
	for i, route := range slices.Backward(routes) {
		legs[routeID(routes, i)] = m.legsOf(s, route)
	}
	return legs
}

// add counts the legs that end in this Consul.
func (l laneShift) add(legs []Leg, sign float64) {
	for _, leg := range legs {
		if leg.Partition+leg.Datacenter+leg.Peer == "" {
			l.by[Endpoint{leg.End(), leg.Subset, leg.Filter}] += sign * leg.Share
		}
	}
}

// of returns whether a service's subset, or all of it, gains and loses any of the lane's requests. A subset whose filter
// changes does both, since it has other instances.
func (l laneShift) of(service Service, subset string) (gains, loses bool) {
	byFilter := map[string]float64{}
	for endpoint, share := range l.by {
		if !endpoint.Within(service, subset) {
			continue
		}
		if subset == "" {
			endpoint.Filter = ""
		}
		byFilter[endpoint.Filter] += share
	}
	for _, share := range byFilter {
		gains = gains || share > noise
		loses = loses || share < -noise
	}
	return gains, loses
}

// Feeds reports whether a service's subset, or all of it, gets more of any requests.
func (s Shift) Feeds(service Service, subset string) bool {
	return slices.ContainsFunc(s, func(lane laneShift) bool {
		gains, _ := lane.of(service, subset)
		return gains
	})
}

// Drains reports whether a service's subset, or all of it, gets less of some requests and more of none. A new route does
// not count as less, since it may match hardly any.
func (s Shift) Drains(service Service, subset string) bool {
	return !s.Feeds(service, subset) && slices.ContainsFunc(s, func(lane laneShift) bool {
		_, loses := lane.of(service, subset)
		return loses && !lane.added
	})
}

// Spills reports whether more of some requests go to a service as a whole, and so to each of its subsets that works.
func (s Shift) Spills(service Service) bool {
	return slices.ContainsFunc(s, func(lane laneShift) bool {
		for endpoint, share := range lane.by {
			if endpoint.Within(service, "") && endpoint.Subset == "" && share > noise {
				return true
			}
		}
		return false
	})
}

// Transfer is some requests going to other endpoints.
type Transfer struct{ From, To []Endpoint }

// Transfers returns one for each route whose requests move.
func (s Shift) Transfers() (transfers []Transfer) {
	for _, lane := range s {
		var transfer Transfer
		for _, endpoint := range slices.SortedFunc(maps.Keys(lane.by), func(a, b Endpoint) int { return cmp.Compare(a.String(), b.String()) }) {
			switch share := lane.by[endpoint]; {
			case share > noise:
				transfer.To = append(transfer.To, endpoint)
			case share < -noise:
				transfer.From = append(transfer.From, endpoint)
			}
		}
		if len(transfer.To) > 0 {
			transfers = append(transfers, transfer)
		}
	}
	return transfers
}

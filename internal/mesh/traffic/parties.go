package traffic

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Other stands for each service that no entry names.
var Other = Service{Name: entry.Wildcard}

// NamedCallers returns the callers that intentions name, wherever a destination's requests arrive, in order.
func (m *Mesh) NamedCallers(destination Service) []Caller {
	callers := sets.New[Caller]()
	for _, end := range append(m.reached(destination), destination) {
		if end.Name == "" {
			continue
		}
		for _, to := range m.widening(end) {
			e := m.view.Get(to.Key(kinds.ServiceIntentions))
			for i := range sourcesOf(e) {
				callers.Insert(callerOf(e, &sourcesOf(e)[i]))
			}
		}
	}
	for _, gateway := range m.view.All(kinds.IngressGateway) {
		if _, listed := m.listed(gateway, destination); listed {
			callers.Insert(Caller{Service: ServiceOf(gateway)})
		}
	}
	callers.Delete(Caller{Service: Other})
	return slices.SortedFunc(maps.Keys(callers), func(a, b Caller) int { return cmp.Compare(a.String(), b.String()) })
}

// NamedDestinations returns the services whose calls some entry decides or steers, or that a gateway lists, in order.
func (m *Mesh) NamedDestinations() []Service {
	services := sets.New[Service]()
	for _, kind := range []*kinds.Kind{kinds.ServiceIntentions, kinds.ServiceRouter, kinds.ServiceSplitter, kinds.ServiceResolver} {
		for _, e := range m.view.All(kind) {
			services.Insert(ServiceOf(e))
		}
	}
	for _, gateway := range m.view.All(kinds.IngressGateway) {
		services.Insert(Listed(gateway)...)
	}
	services.Delete(Other)
	return slices.SortedFunc(maps.Keys(services), Service.Compare)
}

// IsSteered reports whether a service has a router, a splitter or a resolver.
func IsSteered(view graph.View, s Service) bool {
	has := func(kind *kinds.Kind) bool { return view.Get(s.Key(kind)) != nil }
	return has(kinds.ServiceRouter) || has(kinds.ServiceSplitter) || has(kinds.ServiceResolver)
}

// Listed returns the services on an ingress gateway's listeners, wildcards included.
func Listed(gateway *entry.Entry) (services []Service) {
	for _, listener := range gateway.Body.(*v1beta1.IngressGatewayEntry).Listeners {
		for _, s := range listener.Services {
			services = append(services, Within(gateway, s.Namespace, s.Name))
		}
	}
	return services
}

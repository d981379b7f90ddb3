package running

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Call is one that a registered sidecar declares as an upstream, or a registered ingress gateway by a listener.
type Call struct {
	Source, Destination traffic.Service
	// Datacenter is where the destination is looked for.
	Datacenter string
	// Query is set for a prepared query, and Gateway for a listener.
	Query, Gateway bool
}

// Calls returns those that ReadAll has found, in order. entries has the gateways' listeners.
func (m *Mesh) Calls(entries graph.View) []Call {
	calls := sets.New[Call]()
	gateways := sets.New[Call]()
	registered := m.spellings()
	for _, instance := range m.Survey.Instances {
		source := serviceOf(instance)
		if instance.Role == census.IngressGateway {
			gateways.Insert(Call{Source: source, Datacenter: instance.Datacenter, Gateway: true})
		}
		for _, upstream := range instance.Upstreams {
			upstream.Datacenter = cmp.Or(upstream.Datacenter, instance.Datacenter)
			if destination, known := m.destinationOf(upstream); known {
				destination = registered(destination)
				calls.Insert(Call{Source: source, Destination: destination, Datacenter: upstream.Datacenter, Query: upstream.Query})
			}
		}
	}
	for call := range gateways {
		for _, call.Destination = range listedBy(entries, call.Source) {
			if call.Destination.Name != entry.Wildcard {
				calls.Insert(call)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(calls), func(a, b Call) int {
		return cmp.Or(a.Source.Compare(b.Source), a.Destination.Compare(b.Destination), cmp.Compare(a.Datacenter, b.Datacenter))
	})
}

// spellings returns a function that spells a service as it is registered. A proxy finds an upstream in any case of
// letters, but an intention counts only for the destination's own name.
func (m *Mesh) spellings() func(traffic.Service) traffic.Service {
	exact := sets.New[traffic.Service]()
	folded := map[census.Place]traffic.Service{}
	for _, service := range m.Services() {
		exact.Insert(service)
		folded[census.PlaceOf(service.Namespace, service.Name, "")] = service
	}
	return func(service traffic.Service) traffic.Service {
		if exact.Has(service) {
			return service
		}
		return cmp.Or(folded[census.PlaceOf(service.Namespace, service.Name, "")], service)
	}
}

func serviceOf(instance census.Instance) traffic.Service {
	return traffic.Service{Namespace: instance.Namespace, Name: instance.Name}
}

func listedBy(entries graph.View, gateway traffic.Service) []traffic.Service {
	if e := entries.Get(gateway.Key(kinds.IngressGateway)); e != nil {
		return traffic.Listed(e)
	}
	return nil
}

// destinationOf returns false for an upstream that no intention here decides, or whose service is not known.
func (m *Mesh) destinationOf(upstream census.Upstream) (traffic.Service, bool) {
	if !upstream.Query {
		return traffic.Service{Namespace: upstream.Namespace, Name: upstream.Name}, !upstream.Elsewhere && upstream.Name != entry.Wildcard
	}
	service, asked := m.queries[upstream]
	if !asked {
		// A failure leaves the name empty, and Unread reports that.
		service.Namespace, service.Name, _ = m.consul.QueryService(m.ctx, upstream.Name, upstream.Datacenter)
		m.queries[upstream] = service
	}
	return service, service.Name != ""
}

// Answer says what becomes of every request of the call.
func (c Call) Answer(mesh *traffic.Mesh) traffic.Answer {
	if c.Query {
		return mesh.Dial(traffic.Caller{Service: c.Source}, c.Destination, traffic.Request{})
	}
	return mesh.Call(traffic.Caller{Service: c.Source}, c.Destination, traffic.Request{})
}

// Services returns those that ReadAll has found instances or sidecars of, in order.
func (m *Mesh) Services() []traffic.Service {
	services := sets.New[traffic.Service]()
	for _, instance := range m.Survey.Instances {
		services.Insert(serviceOf(instance))
	}
	return slices.SortedFunc(maps.Keys(services), traffic.Service.Compare)
}

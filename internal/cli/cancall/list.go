package cancall

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// List is who may call a service, or what it may call, on one cluster.
type List struct {
	Cluster string `json:"cluster,omitempty"`
	// Calls ends with the one for every other service.
	Calls []Row `json:"calls"`
	// Notes say where Consul may hold something else than manifests declare.
	Notes []string `json:"notes,omitempty"`
}

// Row is one call of a list.
type Row struct {
	Source      string          `json:"source"`
	Destination string          `json:"destination"`
	Verdict     traffic.Verdict `json:"verdict"`
	RestsOn     traffic.Doubt   `json:"restsOn,omitzero"`
	// Rules are those that decide, or may.
	Rules []string `json:"rules"`
	// Declared is set if a registered proxy has the call as an upstream.
	Declared bool `json:"declared,omitempty"`
}

// listAll asks about each service that entries name or that is registered, and about each declared call.
func listAll(mesh *traffic.Mesh, q Question, registered []traffic.Service, calls []running.Call) *List {
	declared := sets.New[[2]traffic.Service]()
	for _, call := range calls {
		declared.Insert([2]traffic.Service{call.Source, call.Destination})
		registered = append(registered, call.Destination)
	}
	var callers []traffic.Caller
	if q.Source.Service == traffic.Other {
		callers = mesh.NamedCallers(q.Destination)
	} else {
		registered = append(registered, mesh.NamedDestinations()...)
	}
	for _, service := range registered {
		callers = append(callers, traffic.Caller{Service: service})
	}
	slices.SortFunc(callers, func(a, b traffic.Caller) int { return cmp.Compare(a.String(), b.String()) })

	list := &List{}
	for _, party := range slices.Compact(callers) {
		one := q
		if q.Source.Service == traffic.Other {
			one.Source = party
		} else {
			one.Destination = party.Service
		}
		row := rowOf(mesh, one)
		row.Declared = declared.Has([2]traffic.Service{one.Source.Service, one.Destination}) && one.Source.Peer == ""
		// A service's call to itself is worth a line only if it declares it.
		if row.Source != row.Destination || row.Declared {
			list.Calls = append(list.Calls, row)
		}
	}
	list.Calls = append(list.Calls, rowOf(mesh, q))
	return list
}

func rowOf(mesh *traffic.Mesh, q Question) Row {
	answer := mesh.Call(q.Source, q.Destination, q.Request)
	row := Row{Source: q.Source.String(), Destination: q.Destination.String(), Verdict: answer.Verdict, RestsOn: answer.RestsOn, Rules: []string{}}
	if answer.Unlisted {
		row.Rules = append(row.Rules, answer.Gateway.String()+" has no listener for it")
	}
	for _, way := range answer.Ways {
		for _, arrival := range way.Arrivals {
			for _, rule := range arrival.Rules {
				text := rule.String()
				if arrival.Unenforced {
					text = running.Denier(arrival)
				}
				if !slices.Contains(row.Rules, text) {
					row.Rules = append(row.Rules, text)
				}
			}
		}
	}
	return row
}

package consul

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Lictor's keys in the metadata of an instance. Nodes and peerings have the first too.
const (
	ownerKey = entry.CatalogMetaPrefix + "owner"
	// checkKey names the check that was declared, and statusKey has its status as declared, which may since have moved.
	checkKey  = entry.CatalogMetaPrefix + "check"
	statusKey = entry.CatalogMetaPrefix + "status"
	// retiredKey names the check that was declared before. It is to go, if it is still there.
	retiredKey = entry.CatalogMetaPrefix + "retired-check"
)

// toRegistration returns the request for all of a registration.
func toRegistration(e *entry.Entry, mark, namespace string) *api.CatalogRegistration {
	r := e.Body.(*v1beta1.RegistrationEntry)
	s, weights := r.Service, cmp.Or(r.Service.Weights, v1beta1.ServiceWeights{Passing: 1, Warning: 1})
	request := &api.CatalogRegistration{
		ID: r.ID, Node: r.Node, Address: r.Address, TaggedAddresses: r.TaggedAddresses, Locality: toLocality(r.Locality),
		NodeMeta: withMeta(r.NodeMeta, map[string]string{ownerKey: mark}),
		Service: &api.AgentService{
			ID: s.ID, Service: s.Name, Address: s.Address, Port: int(s.Port), SocketPath: s.SocketPath, Tags: s.Tags, Namespace: namespace,
			Weights:           api.AgentWeights{Passing: int(weights.Passing), Warning: int(weights.Warning)},
			EnableTagOverride: s.EnableTagOverride, Locality: toLocality(s.Locality), TaggedAddresses: map[string]api.ServiceAddress{},
		},
	}
	for tag, to := range s.TaggedAddresses {
		request.Service.TaggedAddresses[tag] = api.ServiceAddress{Address: to.Address, Port: int(to.Port)}
	}
	own := map[string]string{ownerKey: mark}
	if check := r.Check; check != nil {
		d := check.Definition
		request.Check = &api.AgentCheck{
			Node: r.Node, CheckID: check.CheckID, Name: check.Name, Notes: check.Notes, Status: check.Status, Output: check.Output,
			ServiceID: s.ID, Type: check.Type, ExposedPort: int(check.ExposedPort), Namespace: namespace,
			Definition: api.HealthCheckDefinition{
				HTTP: d.HTTP, Method: d.Method, Header: d.Header, Body: d.Body, TCP: d.TCP, TCPUseTLS: d.TCPUseTLS, UDP: d.UDP,
				GRPC: d.GRPC, GRPCUseTLS: d.GRPCUseTLS, OSService: d.OSService, TLSServerName: d.TLSServerName, TLSSkipVerify: d.TLSSkipVerify,
				IntervalDuration: entry.Duration(d.IntervalDuration), TimeoutDuration: entry.Duration(d.TimeoutDuration),
				DeregisterCriticalServiceAfterDuration: entry.Duration(d.DeregisterCriticalServiceAfterDuration),
			},
		}
		if mark != "" {
			own[checkKey], own[statusKey] = check.CheckID, check.Status
		}
	}
	request.Service.Meta = withMeta(s.Meta, own)
	return request
}

func toLocality(l v1beta1.Locality) *api.Locality {
	if l == (v1beta1.Locality{}) {
		return nil
	}
	return new(api.Locality(l))
}

func fromLocality(l *api.Locality) v1beta1.Locality {
	return v1beta1.Locality(*cmp.Or(l, &api.Locality{}))
}

// fromInstance returns an instance as a registration, with the check that was declared, or on another's its first.
func fromInstance(instance api.ServiceEntry, scope entry.Scope) *entry.Entry {
	n, s := instance.Node, instance.Service
	r := &v1beta1.RegistrationEntry{
		Node: n.Node,
		RegistrationNode: v1beta1.RegistrationNode{
			ID: n.ID, Address: n.Address, TaggedAddresses: n.TaggedAddresses, NodeMeta: withMeta(n.Meta, nil), Locality: fromLocality(n.Locality),
		},
		Service: v1beta1.RegisteredService{
			Name: s.Service, ID: s.ID, Address: s.Address, Port: int64(s.Port), SocketPath: s.SocketPath, Tags: s.Tags, Meta: withMeta(s.Meta, nil),
			Weights:           v1beta1.ServiceWeights{Passing: int64(s.Weights.Passing), Warning: int64(s.Weights.Warning)},
			EnableTagOverride: s.EnableTagOverride, Locality: fromLocality(s.Locality), TaggedAddresses: map[string]v1beta1.ServiceAddress{},
			Namespace: scope.Namespace,
		},
	}
	for tag, to := range s.TaggedAddresses {
		// Consul adds those of gateways' virtual addresses itself.
		if !strings.HasPrefix(tag, "consul-virtual") {
			r.Service.TaggedAddresses[tag] = v1beta1.ServiceAddress{Address: to.Address, Port: int64(to.Port)}
		}
	}
	index := max(n.ModifyIndex, s.ModifyIndex)
	if i := slices.IndexFunc(instance.Checks, func(check *api.HealthCheck) bool {
		return check.ServiceID != "" && (s.Meta[ownerKey] == "" || check.CheckID == s.Meta[checkKey])
	}); i >= 0 {
		check := instance.Checks[i]
		d, text := check.Definition, func(d time.Duration) v1beta1.Duration { return v1beta1.Duration(d.String()) }
		index, r.Check = max(index, check.ModifyIndex), &v1beta1.RegisteredCheck{
			CheckID: check.CheckID, Name: check.Name, Notes: check.Notes, Status: cmp.Or(s.Meta[statusKey], check.Status),
			Type: check.Type, ExposedPort: int64(check.ExposedPort),
			Definition: v1beta1.CheckDefinition{
				HTTP: d.HTTP, Method: d.Method, Header: d.Header, Body: d.Body, TCP: d.TCP, TCPUseTLS: d.TCPUseTLS, UDP: d.UDP,
				GRPC: d.GRPC, GRPCUseTLS: d.GRPCUseTLS, OSService: d.OSService, TLSServerName: d.TLSServerName, TLSSkipVerify: d.TLSSkipVerify,
				IntervalDuration: text(d.IntervalDuration), TimeoutDuration: text(d.TimeoutDuration),
				DeregisterCriticalServiceAfterDuration: text(d.DeregisterCriticalServiceAfterDuration),
			},
		}
	}
	live := entry.Live{NodeOwner: entry.ParseOwner(n.Meta[ownerKey])}
	for _, check := range instance.Checks {
		if check.ServiceID != "" && check.CheckID == s.Meta[retiredKey] {
			live.Retired = append(live.Retired, check.CheckID)
		}
	}
	return asRead(entry.New(entry.RegistrationName(r), scope, r), s.Meta[ownerKey], index, live)
}

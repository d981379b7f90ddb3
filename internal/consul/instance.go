package consul

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// ownerKey has the owner mark in the metadata of an instance, a node or a peering.
const ownerKey = entry.CatalogMetaPrefix + "owner"

// instance is an item of the answer from servicePath.
type instance struct {
	Node    whole[api.Node]
	Service whole[api.AgentService]
	Checks  []whole[api.HealthCheck]
}

// external reports whether the instance is on a node that is left to registrations.
func (i *instance) external() bool {
	return external(&i.Node.typed, slices.ContainsFunc(i.Checks, func(check whole[api.HealthCheck]) bool { return check.typed.CheckID == agentCheck }))
}

// toRegistration returns the request for all of a registration. Its instance has yet to be marked.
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
			Meta: s.Meta,
		},
	}
	if s.Connect.Native {
		request.Service.Connect = &api.AgentServiceConnect{Native: true}
	}
	for _, port := range s.Ports {
		request.Service.Ports = append(request.Service.Ports, api.ServicePort{Name: port.Name, Port: int(port.Port), Default: port.Default})
	}
	for tag, to := range s.TaggedAddresses {
		request.Service.TaggedAddresses[tag] = api.ServiceAddress{Address: to.Address, Port: int(to.Port)}
	}
	for _, check := range r.Checks {
		d := check.Definition
		sent := &api.HealthCheck{
			Node: r.Node, CheckID: check.CheckID, Name: check.Name, Notes: check.Notes, Status: check.Status, Output: check.Output,
			Type: check.Type, ExposedPort: int(check.ExposedPort),
			Definition: api.HealthCheckDefinition{
				HTTP: d.HTTP, Method: d.Method, Header: d.Header, Body: d.Body, TCP: d.TCP, TCPUseTLS: d.TCPUseTLS, UDP: d.UDP,
				GRPC: d.GRPC, GRPCUseTLS: d.GRPCUseTLS, OSService: d.OSService, TLSServerName: d.TLSServerName, TLSSkipVerify: d.TLSSkipVerify,
				IntervalDuration: entry.Duration(d.IntervalDuration), TimeoutDuration: entry.Duration(d.TimeoutDuration),
				DeregisterCriticalServiceAfterDuration: entry.Duration(d.DeregisterCriticalServiceAfterDuration),
			},
		}
		if !check.OnNode {
			sent.ServiceID = s.ID
			sent.Namespace = namespace
		}
		request.Checks = append(request.Checks, sent)
	}
	return request
}

func toLocality(l v1beta1.Locality) *api.Locality {
	if l == (v1beta1.Locality{}) {
		return nil
	}
	return new(api.Locality(l))
}

// fromInstance returns an instance as a registration. Lictor's own has the checks that were declared, and any other has
// all that count for it.
func fromInstance(read *instance, scope entry.Scope) *entry.Entry {
	n, s := &read.Node.typed, &read.Service.typed
	r := &v1beta1.RegistrationEntry{Node: n.Node}
	unknown := slices.Concat(
		entry.DecodePart(read.Node.json, &r.RegistrationNode, "", "Node", "Datacenter"),
		entry.DecodePart(read.Service.json, &r.Service, "service", "Datacenter", "ContentHash"))
	r.NodeMeta = withMeta(n.Meta, nil)
	r.Service.Meta = withMeta(s.Meta, nil)
	r.Service.Namespace = scope.Namespace
	// Consul adds the virtual addresses itself.
	maps.DeleteFunc(r.Service.TaggedAddresses, func(tag string, _ v1beta1.ServiceAddress) bool { return strings.HasPrefix(tag, "consul-virtual") })

	index := max(n.ModifyIndex, s.ModifyIndex)
	live := entry.Live{NodeOwner: entry.ParseOwner(n.Meta[ownerKey])}
	if s.Kind != api.ServiceKindTypical {
		live.Protected = "is a " + string(s.Kind) + ", which a Registration cannot declare"
	}
	marks := checkMarksOf(s)
	for _, stored := range read.Checks {
		running := &stored.typed
		status := marks.of(running.CheckID)
		if status == retired {
			live.Retired = append(live.Retired, running.CheckID)
			continue
		}
		if status == "" && (s.Meta[ownerKey] != "" || running.CheckID == monitorCheck) {
			continue
		}
		check := v1beta1.RegisteredCheck{OnNode: running.ServiceID == ""}
		path := "checks[" + running.CheckID + "]"
		unknown = append(unknown, entry.DecodePart(stored.json, &check, path, "Node", "Output", "ServiceID", "ServiceName", "ServiceTags")...)
		check.Status = cmp.Or(status, running.Status)
		r.Checks = append(r.Checks, check)
		index = max(index, running.ModifyIndex)
	}
	return asRead(entry.NewLacking(entry.RegistrationName(r), scope, r, unknown), s.Meta[ownerKey], index, live)
}

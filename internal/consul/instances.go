package consul

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	"github.com/tidwall/gjson"

	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// The two lists of instances. The second has what the mesh routes to: sidecars, gateways, and instances that need neither.
const (
	servicePath = "/v1/health/service/"
	connectPath = "/v1/health/connect/"
)

// listedInstance is one element of either list.
type listedInstance struct {
	Node    struct{ Node, Datacenter string }
	Service struct {
		ID, Service, Namespace, Partition string
		Kind                              api.ServiceKind
		Connect                           struct{ Native bool }
		Proxy                             listedProxy
	}
	Checks []struct{ Name, Status, Type, ServiceID string }
}

type listedProxy struct {
	DestinationServiceName, DestinationServiceID, Mode string
	Config                                             proxyProtocol
	Upstreams                                          []struct {
		DestinationType                                             api.UpstreamDestType
		DestinationName, DestinationNamespace, DestinationPartition string
		DestinationPeer, Datacenter                                 string
	}
}

// proxyProtocol is the protocol in a proxy's free-form settings.
type proxyProtocol string

func (p *proxyProtocol) UnmarshalJSON(text []byte) error {
	*p = proxyProtocol(gjson.GetBytes(text, "protocol").Str)
	return nil
}

var meshRoles = map[api.ServiceKind]census.Role{
	api.ServiceKindConnectProxy:       census.Sidecar,
	api.ServiceKindIngressGateway:     census.IngressGateway,
	api.ServiceKindAPIGateway:         census.APIGateway,
	api.ServiceKindTerminatingGateway: census.TerminatingGateway,
	api.ServiceKindMeshGateway:        census.MeshGateway,
}

// builtInCheck is the name of the check that `consul connect proxy -register` gives itself.
const builtInCheck = "proxy heartbeat"

func (l listedInstance) instance() census.Instance {
	service := l.Service
	instance := census.Instance{
		Datacenter: l.Node.Datacenter,
		Node:       l.Node.Node,
		ID:         service.ID,
		Namespace:  plainNamespace(service.Namespace),
		Name:       service.Service,
		Role:       meshRoles[service.Kind],
	}
	for _, check := range l.Checks {
		instance.Health = max(instance.Health, healthOf(check.Status))
	}
	if service.Connect.Native {
		instance.Role = census.Native
	}
	if instance.Role == census.Sidecar {
		l.describeSidecar(&instance)
	}
	return instance
}

func (l listedInstance) describeSidecar(instance *census.Instance) {
	proxy := l.Service.Proxy
	instance.Name = proxy.DestinationServiceName
	instance.Behind = proxy.DestinationServiceID
	instance.Mode = proxy.Mode
	instance.TCP = strings.EqualFold(string(proxy.Config), "tcp")
	for _, check := range l.Checks {
		instance.BuiltIn = instance.BuiltIn || check.Name == builtInCheck
		instance.Listens = instance.Listens || check.Type == "tcp" && check.ServiceID == instance.ID && check.Status == api.HealthPassing
	}
	for _, upstream := range proxy.Upstreams {
		otherPartition := upstream.DestinationPartition != "" && upstream.DestinationPartition != cmp.Or(l.Service.Partition, "default")
		instance.Upstreams = append(instance.Upstreams, census.Upstream{
			Namespace:  plainNamespace(cmp.Or(upstream.DestinationNamespace, instance.Namespace)),
			Name:       upstream.DestinationName,
			Query:      upstream.DestinationType == api.UpstreamDestTypePreparedQuery,
			Datacenter: upstream.Datacenter,
			Elsewhere:  upstream.DestinationPeer != "" || otherPartition,
		})
	}
}

func healthOf(status string) census.Health {
	switch status {
	case api.HealthPassing:
		return census.Passing
	case api.HealthWarning:
		return census.Warning
	}
	return census.Critical
}

// plainNamespace spells Consul's default namespace as the empty string.
func plainNamespace(name string) string { return entry.NewKey(nil, name, "").Namespace }

// catalogOptions address one namespace of one datacenter. An empty datacenter is the client's own.
func (c *Client) catalogOptions(namespace, datacenter string) api.QueryOptions {
	return api.QueryOptions{Datacenter: datacenter, Namespace: c.namespace(entry.Key{Kind: kinds.Registration, Namespace: namespace})}
}

// listInstances reads one of the lists. hidden is set if ACLs may have left something out.
func (c *Client) listInstances(ctx context.Context, path string, selection census.Selection) (_ []census.Instance, hidden bool, _ error) {
	options := c.catalogOptions(selection.Namespace, selection.Datacenter)
	options.Filter = selection.Filter
	listed, meta, err := read[[]listedInstance](ctx, c, path+selection.Name, options)
	if err != nil {
		return nil, false, err
	}
	instances := make([]census.Instance, len(listed))
	for i, element := range listed {
		instances[i] = element.instance()
		instances[i].Datacenter = cmp.Or(selection.Datacenter, instances[i].Datacenter)
	}
	if path == connectPath {
		// A terminating gateway stands for all of a service's instances, and says nothing of any.
		instances = slices.DeleteFunc(instances, func(i census.Instance) bool { return i.Role == census.TerminatingGateway })
	}
	// Consul does not tell a request without a token that it has hidden something.
	return instances, meta.ResultsFilteredByACLs || path == servicePath && len(listed) == 0 && c.mayHide(meta), nil
}

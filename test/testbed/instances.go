package testbed

import "github.com/hashicorp/consul/api"

// SetInstance registers an instance with a version in its meta and one check, or gives that check another status.
// It is on a node without an agent, so nothing else changes it.
func (c *Consul) SetInstance(service, id, version, status string) error {
	return c.register(&api.AgentService{ID: service + "-" + id, Service: service}, version, status)
}

// SetSidecar does the same for such an instance's proxy.
func (c *Consul) SetSidecar(service, id, version, status string) error {
	return c.register(&api.AgentService{
		Kind: api.ServiceKindConnectProxy, ID: service + "-" + id + "-proxy", Service: service + "-proxy", Port: 21000,
		Proxy: &api.AgentServiceConnectProxyConfig{DestinationServiceName: service, DestinationServiceID: service + "-" + id},
	}, version, status)
}

func (c *Consul) register(instance *api.AgentService, version, status string) error {
	instance.Meta = map[string]string{"version": version}
	_, err := c.Client.Catalog().Register(&api.CatalogRegistration{
		Node: instancesNode, Address: loopback, Service: instance,
		Check: &api.AgentCheck{CheckID: instance.ID, Name: "alive", ServiceID: instance.ID, Status: status},
	}, nil)
	return err
}

// ClearInstances removes all that SetInstance registered.
func (c *Consul) ClearInstances() error {
	_, err := c.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: instancesNode}, nil)
	return err
}

const instancesNode = "instances"

package testbed

import "github.com/hashicorp/consul/api"

// SetInstance registers an instance with a version in its meta and one check, or gives that check another status.
// It is on a node without an agent, so nothing else changes it.
func (c *Consul) SetInstance(service, id, version, status string) error {
	_, err := c.Client.Catalog().Register(&api.CatalogRegistration{
		Node: instancesNode, Address: loopback,
		Service: &api.AgentService{ID: service + "-" + id, Service: service, Meta: map[string]string{"version": version}},
		Check:   &api.AgentCheck{CheckID: service + "-" + id, Name: "alive", ServiceID: service + "-" + id, Status: status},
	}, nil)
	return err
}

// ClearInstances removes all that SetInstance registered.
func (c *Consul) ClearInstances() error {
	_, err := c.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: instancesNode}, nil)
	return err
}

const instancesNode = "instances"

package consul_test

import (
	"testing"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

func TestAFilterIsRefusedIfConsulCannotApplyIt(t *testing.T) {
	g := NewWithT(t)
	server, err := testbed.StartConsul(testbed.ConsulOptions{})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(server.Close)

	for _, selector := range []string{
		"Node", "Node.ID", "Node.Node", "Node.Name", "Node.Address", "Node.Datacenter", "Node.Partition", "Node.PeerName", "Node.Meta",
		"Node.Meta.rack", "Node.Meta.rack.row", "Node.TaggedAddresses.wan", "Node.CreateIndex", "Node.Tags",
		"Service.ID", "Service.Kind", "Service.Service", "Service.Name", "Service.Address", "Service.SocketPath", "Service.Port", "Service.Tags",
		"Service.Tag", "Service.Meta.version", "Service.meta.version", "service.Meta.version", "ServiceMeta.version", "Meta.version",
		"Service.PeerName", "Service.EnableTagOverride", "Service.TaggedAddresses.lan.Port", "Service.Weights.Passing", "Service.Connect.Native",
		"Service.Connect.SidecarService", "Service.Proxy.Mode", "Service.Proxy.DestinationServiceName", "Service.Proxy.Config.a",
		"Service.Proxy.MeshGateway.Mode", "Service.Proxy.Upstreams", "Service.Proxy.Upstreams.DestinationName", "Service.Proxy.Upstreams.LocalBindPort",
		"Service.Proxy.Expose.Paths.Path", "Service.Proxy.TransparentProxy.DialedDirectly",
		"Checks", "Checks.Status", "Checks.Name", "Checks.CheckID", "Checks.ServiceTags", "Checks.Type", "Checks.Definition.HTTP", "Check.Status",
	} {
		for _, filter := range []string{selector + " == 1", selector + " != v1", "v1 in " + selector, selector + " is empty", "not (" + selector + ` matches "v")`, selector + ` matches "*"`} {
			_, _, refusal := server.Client.Health().Service("consul", "", false, &api.QueryOptions{Filter: filter})
			resolver := examples.Of(kinds.ServiceResolver, "web", "subsets: {v1: {filter: '"+filter+"'}}")
			found := rules.Entry(resolver.Object(), rules.PathsIn("v1beta1"))
			if len(found.Warnings) > 0 || (len(found.Errors) > 0) != (refusal != nil) {
				t.Errorf("%s: Consul says %v, and Lictor %+v", filter, refusal, found)
			}
		}
	}
}

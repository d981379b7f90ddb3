package testbed_test

import (
	"testing"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func TestTestbed(t *testing.T) {
	RunSuite(t, "Test bed")
}

var _ = DescribeTable("Consul takes intentions at once, and keeps them over a restart only if persistent",
	func(options testbed.ConsulOptions, kept int) {
		consul, err := testbed.StartConsul(options)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(consul.Close)
		_, _, err = consul.Client.ConfigEntries().Set(&api.ServiceIntentionsConfigEntry{
			Kind: api.ServiceIntentions, Name: "db",
			Sources: []*api.SourceIntention{{Name: "web", Action: api.IntentionActionAllow}},
		}, nil)
		Expect(err).NotTo(HaveOccurred())

		consul.Stop()
		Expect(consul.Running()).To(BeFalse())
		Expect(consul.Start()).To(Succeed())
		entries, _, err := consul.Client.ConfigEntries().List(api.ServiceIntentions, nil)
		Expect(err).NotTo(HaveOccurred())
		Expect(entries).To(HaveLen(kept))
	},
	Entry("in memory", testbed.ConsulOptions{}, 0),
	Entry("on disk, with ACLs and mutual TLS", testbed.ConsulOptions{Persistent: true, ACL: true, MutualTLS: true}, 1),
)

var _ = It("Kubernetes enforces RBAC, and keeps its objects over a restart", func() {
	k, err := testbed.StartKubernetes(testbed.KubernetesOptions{NoCRDs: true})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(k.Close)
	Expect(k.RestartAPIServer()).To(Succeed())
	Expect(k.Kubectl("get", "namespaces")).To(ContainSubstring(testbed.Namespace))

	guest, err := k.NewUser("guest")
	Expect(err).NotTo(HaveOccurred())
	Expect(guest.Kubectl("get", "namespaces")).Error().To(MatchError(ContainSubstring("Forbidden")))
})

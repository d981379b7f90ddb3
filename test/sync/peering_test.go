package sync_test

import (
	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	. "lictor.dev/lictor/test/suite"
)

func (s *server) peering(name string) func() *api.Peering {
	return func() *api.Peering {
		peering, _, err := s.Client.Peerings().Read(ctx, name, nil)
		return Must(peering, err)
	}
}

func (o object) peeringState() string {
	rows := statusOf[v1beta1.EntryStatus](o.live("v1beta1")).Clusters
	if len(rows) == 0 {
		return ""
	}
	return rows[0].PeeringState
}

func (o object) active() object {
	GinkgoHelper()
	Eventually(o.peeringState).Should(Equal("ACTIVE"), "%s %s", o.GetKind(), o.GetName())
	return o.synced()
}

var _ = Describe("A peering", Label("secure"), func() {
	var east, west *server
	var acceptor, dialer object
	var token func() string
	const secret = "peer: {secret: {name: link, key: data, backend: kubernetes}}"
	BeforeEach(func() {
		east, west, token = joinSecure("default", nil), joinSecure("west", nil), secretValue(ns, "link", "data")
		acceptor, dialer = declare("PeeringAcceptor", "west", secret).alpha(), declare("PeeringDialer", "east", secret, "target: {cluster: west}")
		grantSecrets(ns)
	})

	It("is noted on the entries that name it, and outlasts them", func() {
		exports := declare("ExportedServices", "default", "services: [{name: api, consumers: [{peer: west}]}]").create().reaches(v1beta1.ReasonSynced, "west is missing")
		callers := declare("ServiceIntentions", "api", "{destination: {name: api}, sources: [{name: web, peer: west, action: allow}]}").create()
		acceptor.create().reaches(v1beta1.ReasonSynced, "PENDING")
		exports.reaches(v1beta1.ReasonSynced, "west is PENDING")
		dialer.create().active()
		acceptor.active()
		Eventually(exports.state).ShouldNot(ContainSubstring("not active"))

		acceptor.delete().reaches(v1beta1.ReasonBlockedByDependent, "exported-services/default", "service-intentions/api")
		Expect(east.peering("west")()).To(HaveField("State", api.PeeringStateActive))
		exports.delete()
		callers.delete()
		acceptor.gone()
		Eventually(east.peering("west")).Should(BeNil())
		Expect(token()).To(Equal("no Secret"))
		dialer.reaches(v1beta1.ReasonWaitingForDependency, "has ended the peering")

		By("and comes back with its acceptor")
		acceptor.create().active()
		dialer.active()
	})

	It("works dialer first, renews its token, and recovers when either side is deleted in Consul", func() {
		dialer.create().reaches(v1beta1.ReasonWaitingForDependency, "no peering token yet")
		acceptor.create().active()
		dialer.active()
		first, id := token(), east.peering("west")().ID

		acceptor.patch(`metadata: {annotations: {consul.hashicorp.com/peering-version: "2"}}`)
		Eventually(token).ShouldNot(Equal(first))
		Eventually(west.proxy.Writes).Should(HaveLen(2))
		dialer.active()
		west.stillness()
		Expect(east.peering("west")().ID).To(Equal(id))

		for s, name := range map[*server]string{east: "west", west: "east"} {
			id := s.peering(name)().ID
			Must(s.Client.Peerings().Delete(ctx, name, nil))
			Eventually(s.peering(name)).Should(And(Not(BeNil()), HaveField("ID", Not(Equal(id))), HaveField("State", api.PeeringStateActive)))
			dialer.active()
			acceptor.active()
		}
	})

	It("adopts one that was made by hand, and hands it to a renamed object", func() {
		offer, _, err := east.Client.Peerings().GenerateToken(ctx, api.PeeringGenerateTokenRequest{PeerName: "west"}, nil)
		Expect(west.Client.Peerings().Establish(ctx, api.PeeringEstablishRequest{PeerName: "east", PeeringToken: Must(offer, err).PeeringToken}, nil)).Error().NotTo(HaveOccurred())
		id := west.peering("east")().ID
		dialer.create().reaches(v1beta1.ReasonNotOwned).patch("spec: {adopt: IfEqual}").active()
		restartOperator()
		renamed := declare("PeeringDialer", "renamed", secret, "target: {cluster: west}", "name: east", "adopt: IfEqual").create().synced()
		dialer.delete().gone()
		renamed.active()
		Expect(west.proxy.Writes()).To(BeEmpty())
		Expect(west.peering("east")().ID).To(Equal(id))
		renamed.delete().gone()
		Eventually(west.peering("east")).Should(BeNil())
	})

	It("sends nothing but a peering token, and only for someone who may read it", func() {
		Must(kube.Kubectl("-n", ns, "create", "secret", "generic", "link", "--from-literal=data=hunter2"))
		user, grant := newUser()
		grant(may("create", "lictor.dev", "peeringdialers"))
		Eventually(func() error { return user.Create(ctx, dialer.DeepCopy(), client.DryRunAll) }).Should(MatchError(ContainSubstring("may not get Secret " + ns + "/link")))
		dialer.create().reaches(v1beta1.ReasonRejected, "holds no peering token")
		acceptor.create().reaches(v1beta1.ReasonConflict, "not made by Lictor")
		Expect(append(east.proxy.Writes(), west.proxy.Writes()...)).To(BeEmpty())
	})

	It("says why a used token fails, and does not hammer the acceptor", func() {
		acceptor.create()
		dialer.create().active()
		again := declare("PeeringDialer", "again", secret, "target: {cluster: west}").create().reaches(v1beta1.ReasonWaitingForDependency, "A token works once")
		Expect(len(west.proxy.Writes())).To(BeNumerically("<=", 3))
		again.delete().gone()
	})

	It("changes nothing for entries where the token may not read peerings", func() {
		east.useToken(consul.Policy)
		acceptor.create().reaches(v1beta1.ReasonRejected, "peering:read")
		exports := declare("ExportedServices", "default", "services: [{name: api, consumers: [{peer: west}]}]").create()
		Eventually(exports.state).Should(Equal("Synced: Consul holds the entry"))
	})
})

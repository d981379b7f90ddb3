package sync_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

// behind puts a proxy that misbehaves on demand between the operator and the default cluster's server.
func (s *server) behind() *rig.Rough {
	GinkgoHelper()
	network := &rig.Rough{Next: rig.Forward(s.proxy.URL)}
	front := rig.NewProxy(network)
	DeferCleanup(front.Close)
	defaultCluster().patch("spec: {address: '" + front.URL + "'}").reaches(v1beta1.ReasonConnected)
	return network
}

func (s *server) check(node string) *api.HealthCheck {
	GinkgoHelper()
	checks, _, err := s.Client.Health().Node(node, nil)
	Expect(checks, err).To(HaveLen(1))
	return checks[0]
}

var _ = Describe("Trouble in one of Consul's APIs", Label("secure"), func() {
	var s *server
	BeforeEach(func() {
		s = joinSecure("default", nil)
		grantSecrets(ns)
	})

	It("does not keep a deny out while a dial hangs", func() {
		silent := Must(net.Listen("tcp", "127.0.0.1:0"))
		DeferCleanup(silent.Close)
		west := startSecure("west")
		request := api.PeeringGenerateTokenRequest{PeerName: "east", ServerExternalAddresses: []string{silent.Addr().String()}}
		offer, _, err := west.Client.Peerings().GenerateToken(ctx, request, nil)
		Must(kube.Kubectl("-n", ns, "create", "secret", "generic", "link", "--from-literal=token="+Must(offer, err).PeeringToken))
		declare("ServiceIntentions", "api", "{destination: {name: api}, sources: [{name: web, action: deny}]}").create().synced()
		s.proxy.Reset()

		declare("PeeringDialer", "west", "peer: {secret: {name: link}}").create()
		Eventually(s.proxy.Writes).Should(HaveLen(1))
		s.remove("service-intentions/api")
		// A worker that waited for the dial would take the whole timeout.
		Eventually(s.sources("api"), consul.RequestTimeout*3/4).Should(ConsistOf("web deny"))
		Expect(s.proxy.Writes()[0]).To(And(HaveField("Entry", "/v1/peering/establish"), HaveField("Status", 0)))
	})

	It("backs off from a token that Consul takes only in part", func() {
		token := identityToken("web", "").create().synced()
		token.patch("spec: {entry: {expirationTTL: 48h}}").reaches(v1beta1.ReasonRejected, "ExpirationTime")
		s.stillness()
		Expect(s.proxy.Writes()).To(HaveLen(3))
		token.patch("spec: {entry: {expirationTTL: null}}").synced()
	})

	It("stops only the service of which the token may not read an instance", func() {
		s.register("secret", "10.0.0.9", "vault")
		db := external("db", "legacy", "").create().synced()
		vault := external("vault", "open", "").create().synced()
		s.useToken(consul.Policy + consul.CatalogRules + `node "secret" { policy = "deny" }`)
		external("second", "other", "").create().synced()
		declare("Registration", "third", "{node: third, address: 10.0.0.1, service: {name: vault}}").create().reaches(v1beta1.ReasonRejected, "hides a part")
		Must(s.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: "legacy"}, nil))
		Eventually(s.instances("db")).Should(HaveLen(1))
		db.synced()
		vault.patch("spec: {entry: {service: {port: 8200}}}").synced()
	})

	It("removes a renamed check whose deregistration has failed, even after a restart", func() {
		network := s.behind()
		db := declare("Registration", "db", "{node: one, address: 10.0.0.1, service: {name: db}, check: {name: old}}").create().synced()
		network.Play(rig.Page(http.StatusBadGateway, "", func(r *http.Request) bool { return r.URL.Path == "/v1/catalog/deregister" }))
		db.patch("spec: {entry: {check: {name: new, status: passing}}}").reaches(v1beta1.ReasonClusterUnavailable)
		Expect(s.checks("one")()).To(ConsistOf("old critical", "new passing"))
		operator.Kill()
		network.Play(nil)
		Expect(operator.Start()).To(Succeed())
		db.synced()
		Expect(s.checks("one")()).To(ConsistOf("new passing"))
	})

	It("is Ready only once a check has every declared field", func() {
		const check = "check: {name: up, output: fine, definition: {tcp: 'db:5432', intervalDuration: 10s}}"
		db := declare("Registration", "db", "{node: one, address: 10.0.0.1, service: {name: db}, "+check+"}").create().synced()
		db.patch("spec: {entry: {check: {type: ttl}}}").synced()
		db.patch("spec: {entry: {check: {exposedPort: 21500}}}").synced()
		Expect(s.check("one")).To(And(HaveField("Type", "ttl"), HaveField("ExposedPort", 21500), HaveField("Output", "fine")))
		db.patch("spec: {entry: {check: {type: null, exposedPort: null}}}").synced()
		Expect(s.check("one")).To(And(HaveField("Type", "tcp"), HaveField("ExposedPort", 0)))
		db.patch("spec: {entry: {check: {definition: {tcpUseTLS: true}}}}").reaches(v1beta1.ReasonUnsupported, "tcpUseTLS")
	})

	It("keeps a contribution that was written while its owner waited for its role", func() {
		gateway := declare("TerminatingGateway", "egress", "services: [{name: db}]", "aclRole: egress", "shareWith: {namespaceSelector: {}}").create()
		share := declare("TerminatingGateway", "share", "services: [{name: cache}]", "name: egress", "contributeTo: {namespace: "+ns+", name: egress}").in(newNamespace(nil))
		share.create().reaches(v1beta1.ReasonWaitingForDependency)
		services := func() string { return fmt.Sprint(s.get("terminating-gateway/egress")["Services"]) }
		Eventually(services).Should(ContainSubstring("cache"))
		Eventually(func() []v1beta1.RecordedEntry { return statusOf[v1beta1.EntryStatus](share.live("v1beta1")).Record }).ShouldNot(BeEmpty())
		share.patch("spec: {contributeTo: {name: egres}}").reaches(v1beta1.ReasonWaitingForDependency, "egres needs to exist")
		declare("ACLRole", "egress", "{}").create()
		gateway.synced()
		Expect(services()).To(ContainSubstring("cache"))
	})

	It("holds a gateway that has had a role until its policy can be revoked", func() {
		declare("ACLRole", "egress", "{}").create()
		gateway := declare("TerminatingGateway", "egress", "services: [{name: db}]", "aclRole: egress").create().synced()
		setSecret("default-acl-token", map[string]string{"tokne": "x"})
		gateway.reaches(v1beta1.ReasonRejected, "spec.acl.tokenSecretRef")
		gateway.patch("spec: {aclRole: null}").reaches(v1beta1.ReasonRejected, "spec.acl.tokenSecretRef")
		restartOperator()
		gateway.delete()
		Eventually(s.all).Should(BeEmpty())
		gateway.reaches(v1beta1.ReasonRejected, "spec.acl.tokenSecretRef")
		setSecret("default-acl-token", map[string]string{"token": s.Token})
		gateway.gone()
		Expect(s.policiesOf("egress")()).To(BeEmpty())
	})
})

var _ = Describe("The watches", func() {
	// refuse answers as Consul itself does.
	refuse := func(w http.ResponseWriter, status int, text string) {
		w.Header().Set("X-Consul-Default-Acl-Policy", "allow")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, text)
	}

	It("show an edit that a write of Lictor's follows at once, in a long list", func() {
		for i := range 120 {
			mesh.put(fmt.Sprintf("{Kind: service-intentions, Name: old-%d, Sources: [{Name: web, Action: deny}]}", i))
		}
		declare("ServiceIntentions", "api", "{destination: {name: api}, sources: [{name: web, action: deny}]}").create().synced()
		mesh.stillness()
		var edited atomic.Bool
		mesh.proxy.Intercept(func(rig.Write) {
			if !edited.Swap(true) {
				_ = mesh.tryPut(fromYAML("{Kind: service-intentions, Name: api, Sources: [{Name: web, Action: allow}]}"))
			}
		}, nil)
		defaults("other", "{}").create().synced()
		Expect(edited.Load()).To(BeTrue())
		// That is well under the time after which a blocking query runs out.
		Eventually(mesh.sources("api"), "10s").Should(ConsistOf("web deny"))
	})

	It("outlast a rate limit, and load no list again", func() {
		network := mesh.behind()
		var requests, loads atomic.Int32
		network.Play(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if r.URL.Path == "/v1/config/service-defaults" && !r.URL.Query().Has("index") {
				loads.Add(1)
			}
			if requests.Add(1) <= 8 {
				refuse(w, http.StatusTooManyRequests, "rate limit exceeded, try again later")
				return
			}
			next.ServeHTTP(w, r)
		})
		events := Must(defaultCluster().events())
		defaults("web", "{}").create().synced()
		Expect(loads.Load()).To(BeZero())
		Expect(defaultCluster().events()).To(HaveLen(len(events)))
	})

	It("disable only a kind that the server cannot list", func() {
		network := mesh.behind()
		network.Play(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if strings.HasSuffix(r.URL.Path, "/config/mesh") {
				refuse(w, http.StatusInternalServerError, "not on this server")
				return
			}
			next.ServeHTTP(w, r)
		})
		restartOperator()
		settings := declare("Mesh", "mesh", "{}").create().reaches(v1beta1.ReasonRejected, "not on this server")
		defaults("web", "{}").create().synced()
		network.Play(nil)
		settings.synced()
	})
})

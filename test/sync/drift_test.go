package sync_test

import (
	"bytes"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
)

var _ = Describe("Drift", func() {
	const web = "service-defaults/web"
	restored := func() {
		GinkgoHelper()
		Eventually(mesh.entry(web)).Should(And(HaveKeyWithValue("Protocol", "http"), HaveKeyWithValue("Meta", HaveLen(2)), Not(HaveKey("UpstreamConfig"))))
	}

	It("is repaired, with an Event, however it came about", func() {
		o := defaults("web", "protocol: http").create().synced()
		mark := "Meta: {external-source: kubernetes, lictor.dev/owner: " + mesh.owner(web) + "}"
		for _, fields := range []string{
			"Protocol: grpc, " + mark,
			"Protocol: grpc",
			"Protocol: http",
			"Protocol: http, UpstreamConfig: {Defaults: {BalanceOutboundConnections: exact_balance}}, " + mark,
		} {
			mesh.put("{Kind: service-defaults, Name: web, " + fields + "}")
			restored()
		}
		mesh.remove(web)
		restored()
		Eventually(o.events).Should(ContainElement(containing("DriftRepaired", `protocol is "grpc" in Consul`)))
		mesh.stillness()
		Expect(mesh.proxy.Writes()).To(HaveLen(6))
	})

	It("is repaired after an edit through the intentions API, which keeps the mark", func() {
		intentions("api", "api", []string{"web"}).create().synced()
		_, err := mesh.Client.Connect().IntentionUpsert(&api.Intention{SourceName: "intruder", DestinationName: "api", Action: api.IntentionActionAllow}, nil)
		Expect(err).NotTo(HaveOccurred())
		Eventually(mesh.sources("api")).Should(ConsistOf("web allow"))
	})

	It("is repaired when it happened while the operator was down, and took the mark with it", func() {
		defaults("web", "protocol: http").create().synced()
		operator.Kill()
		mesh.put("{Kind: service-defaults, Name: web, Protocol: tcp}")
		Expect(operator.Start()).To(Succeed())
		restored()
	})

	It("is repaired, in order, after Consul comes back empty", func() {
		defaults("web", "protocol: http").create()
		o := router("web", "").create().synced()
		mesh.Kill()
		o.reaches(v1beta1.ReasonClusterUnavailable)
		defaultCluster().reaches(v1beta1.ReasonClusterUnavailable)
		mesh.proxy.Reset()
		Expect(mesh.Start()).To(Succeed())
		o.synced()
		Expect(mesh.all()).To(ConsistOf(web, "service-router/web"))
		Expect(mesh.proxy.Refused()).To(BeEmpty())
	})

	It("is repaired after a snapshot restore, and the watches go on", func() {
		o := defaults("web", "protocol: tcp").create().synced()
		snapshot := Must(mesh.SaveSnapshot())
		o.patch("spec: {entry: {protocol: http}}").synced()
		router("web", "").create().synced()

		Expect(mesh.Client.Snapshot().Restore(nil, bytes.NewReader(snapshot))).To(Succeed())
		restored()
		Eventually(mesh.entry("service-router/web")).ShouldNot(BeNil())
		mesh.remove("service-router/web")
		Eventually(mesh.entry("service-router/web")).ShouldNot(BeNil())
	})
})

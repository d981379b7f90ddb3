package sync_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/rig"
)

var _ = Describe("Consul Enterprise's settings", func() {
	DescribeTable("are Unsupported on the community edition", func(setting string) {
		defaultCluster().patch("spec: {"+setting+"}").reaches(v1beta1.ReasonUnsupported, "Consul Enterprise")
		defaults("web", "{}").create().reaches(v1beta1.ReasonUnsupported, "Consul Enterprise")
		Expect(mesh.proxy.Writes()).To(BeEmpty())
	}, Entry(nil, "namespaces: {mirror: true}"), Entry(nil, "partition: ops"))

	Context("through a stand-in", func() {
		var standIn *rig.Enterprise
		var proxy *rig.Proxy
		connect := func(settings string) {
			standIn = &rig.Enterprise{Next: rig.Forward(mesh.Address)}
			proxy = rig.NewProxy(standIn)
			DeferCleanup(proxy.Close)
			defaultCluster().patch("spec: {address: '" + proxy.URL + "', " + settings + "}").reaches(v1beta1.ReasonConnected)
		}

		It("put entries in one namespace of a partition, which is created, and write none twice", func() {
			connect("partition: ops, namespaces: {destination: apps, crossNamespacePolicy: cross}")
			set := []examples.Example{
				{Kind: "ServiceDefaults", Name: "web", Entry: fromYAML("{protocol: http, upstreamConfig: {overrides: [{name: db}]}}")},
				{Kind: "ServiceRouter", Name: "web", Entry: fromYAML("routes: [{destination: {service: web, namespace: apps, requestTimeout: 180s}}]")},
				{Kind: "ServiceIntentions", Name: "web", Entry: fromYAML("{destination: {name: web}, sources: [{name: a, action: allow}, {name: a, namespace: default, action: deny}]}")},
				{Kind: "ProxyDefaults", Name: "global", Entry: fromYAML("{}")},
			}
			createAll(set)
			Expect(mesh.all()).To(ConsistOf("service-defaults/ops~apps~web", "service-router/ops~apps~web", "service-intentions/ops~apps~web", "proxy-defaults/global"))
			Expect(standIn.Namespaces()).To(HaveKeyWithValue("ops/apps", HaveField("ACLs.PolicyDefaults", ConsistOf(HaveField("Name", "cross")))))
			restartOperator()
			intentions("marker", "marker", []string{"a"}).create().synced()
			Consistently(proxy.Writes).Should(HaveLen(len(set) + 1))
			Expect(faults(declare("ExportedServices", "default", "{}").try())).To(ConsistOf("metadata.name"))
		})

		It("mirror the namespace that a terminating gateway's deployment names", Label("consul-k8s"), func() {
			connect("namespaces: {mirror: true, prefix: k8s-}")
			declare("TerminatingGateway", "exit", "deployment: {consulNamespace: edge}").create().synced()
			// An entry that is already in the object's own namespace stays there.
			declare("TerminatingGateway", "old", "{}").create().synced().patch("spec: {entry: {deployment: {consulNamespace: edge}}}").synced()
			Expect(mesh.all()).To(ConsistOf("terminating-gateway/default~k8s-edge~exit", "terminating-gateway/default~k8s-"+ns+"~old"))
		})

		It("mirror namespaces, so that one name may exist in several", func() {
			connect("namespaces: {mirror: true, prefix: k8s-}, adminNamespaces: {matchLabels: {role: nobody}}")
			team := newNamespace(nil)
			ours, theirs := "default~k8s-"+ns+"~web", "default~k8s-"+team+"~web"
			o := defaults("web", "protocol: http").create().synced()
			across := router("web", "service: web, namespace: k8s-"+team).create()
			across.reaches(v1beta1.ReasonWaitingForDependency, "service k8s-"+team+"/web needs an HTTP protocol")
			defaults("web", "protocol: http").in(team).create().synced()
			across.synced()

			mesh.remove("service-router/" + ours)
			Eventually(mesh.entry("service-router/" + ours)).ShouldNot(BeNil())
			Expect(faults(declare("ServiceIntentions", "theirs",
				"{destination: {name: web, namespace: k8s-"+team+"}, sources: "+allow("a")+"}").try())).To(ConsistOf("spec.entry.destination.namespace"))
			o.delete()
			across.delete()
			Eventually(mesh.all).Should(ConsistOf("service-defaults/" + theirs))
			Expect(proxy.Refused()).To(BeEmpty())
		})
	})
})

package sync_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func deny(name, service string, options ...string) object {
	return declare("ServiceIntentions", name, "{destination: {name: "+service+`}, sources: [{name: "*", action: deny}]}`, options...)
}

// stop takes away the instance that run has given a service.
func (s *server) stop(service string) {
	GinkgoHelper()
	Must(s.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: "instances", ServiceID: service + "-1"}, nil))
}

func (o object) holdsFor(reason v1beta1.HoldReason, count int) string {
	GinkgoHelper()
	id := o.holds(count)
	Expect(o.held().Reasons).To(ContainElement(reason))
	return id
}

var _ = Describe("With no settings, the guard", func() {
	It("holds a deleted namespace's entries for running services, and releases each as its service stops", func() {
		team := newNamespace(nil)
		other := deny("other", "other0").in(team).create()
		many("run", 12)
		many("off", 3)
		mesh.run("run", 12)
		mesh.run("other", 1)
		other.synced()
		deleteNamespace(ns)
		defaultCluster().holdsFor(v1beta1.HoldRunningServices, 12)
		Eventually(mesh.all).Should(HaveLen(13))

		By("another team's deletion goes on")
		other.delete().gone()

		for i := range 9 {
			mesh.stop(fmt.Sprint("run", i))
		}
		id := defaultCluster().holds(3)
		Eventually(mesh.all).Should(HaveLen(3))
		restartOperator()
		mesh.proxy.Reset()
		Consistently(mesh.proxy.Deletes, 4*time.Second).Should(BeEmpty())
		Expect(defaultCluster().holds(3)).To(Equal(id))
		Expect(mesh.ClearInstances()).To(Succeed())
		Eventually(mesh.all).Should(BeEmpty())
		defaultCluster().reaches(v1beta1.ReasonConnected)
	})

	It("counts what the token cannot see as running, and only that", Label("secure"), func() {
		s := joinSecure("default", nil)
		hidden, off := many("hid", 11), many("off", 11)
		s.run("hid", 11)
		s.useToken(`service_prefix "off" { policy = "write" }` + "\n" + `service "consul" { policy = "read" }`)
		for _, o := range append(hidden, off...) {
			o.delete()
		}
		defaultCluster().holdsFor(v1beta1.HoldRunningServices, 11)
		Eventually(s.all).Should(And(HaveLen(11), HaveEach(ContainSubstring("hid"))))
	})

	It("sees the instances of a federated datacenter", func() {
		port := Must(testbed.FreePort())
		first := startServer(testbed.ConsulOptions{WANPort: port, HCL: `primary_datacenter = "dc1"`})
		second := startServer(testbed.ConsulOptions{
			Datacenter: "dc2", WANPort: Must(testbed.FreePort()), HCL: fmt.Sprintf("primary_datacenter = \"dc1\"\nretry_join_wan = [\"127.0.0.1:%d\"]", port),
		})
		join("first", first, nil)
		second.run("payments", 1)
		o := deny("payments", "payments0", "target: {cluster: first}").create().synced()
		o.patch("spec: {entry: {destination: {name: paymnets}}}").reaches(v1beta1.ReasonRemovalHeld)
		Expect(first.all()).To(ContainElement("service-intentions/payments0"))
	})

	It("holds a relabelling that would empty a small cluster", func() {
		p := formProd()
		defaults("web", "{}", onMain).create().synced()
		Expect(kube.Kubectl("label", "--overwrite", "consulcluster", "east", "ring=mian")).To(containing("Warning", "will hold", "empty the cluster"))
		id := p.east.holdsFor(v1beta1.HoldEmptiedCluster, 1)
		nothingDeleted()
		p.east.approve(id)
		Eventually(spares[0].all).Should(BeEmpty())
	})

	It("holds what a mistyped label would take from a running service, though the cluster keeps other entries", func() {
		p := formProd()
		east := spares[0]
		east.run("payments", 1)
		allSynced(
			defaults("web", "{}", "target: {fleet: prod}").create(),
			deny("payments", "payments0", onMain).create(),
			deny("stopped", "stopped0", onMain).create(),
		)
		Expect(kube.Kubectl("label", "--overwrite", "consulcluster", "east", "ring=mian")).To(containing("Warning", "would remove 2 of 3"))
		Eventually(east.all).ShouldNot(ContainElement("service-intentions/stopped0"))
		Consistently(east.all).Should(ContainElement("service-intentions/payments0"))
		p.east.holdsFor(v1beta1.HoldStillRunning, 1)

		Must(kube.Kubectl("label", "--overwrite", "consulcluster", "east", "ring=main"))
		p.east.reaches(v1beta1.ReasonConnected)
		Eventually(east.all).Should(HaveLen(3))
		Expect(east.proxy.Deletes()).To(ConsistOf(HaveField("Entry", "service-intentions/stopped0")))
	})

	It("holds a rename from a running service, until that is undone or the new name runs", func() {
		mesh.run("payments", 1)
		o := deny("payments", "payments0").create().synced()
		o.patch("spec: {entry: {destination: {name: paymnets0}}}").reaches(v1beta1.ReasonRemovalHeld, "payments0 stays", "the new one has none")
		defaultCluster().holdsFor(v1beta1.HoldUnknownService, 1)
		o.patch("spec: {entry: {destination: {name: payments0}}}").synced()
		Expect(mesh.proxy.Deletes()).To(ConsistOf(HaveField("Entry", "service-intentions/paymnets0")))

		o.patch("spec: {entry: {destination: {name: billing0}}}").reaches(v1beta1.ReasonRemovalHeld)
		mesh.run("billing", 1)
		o.synced()
		Expect(mesh.all()).To(ConsistOf("service-intentions/billing0"))
	})

	It("holds such a rename inside an Application", func() {
		mesh.run("payments", 1)
		const stage = `{name: all, entries: [{kind: ServiceIntentions, name: payments0, entry: {sources: [{name: "*", action: deny}]}}]}`
		app := manifest("Application", "shop", policies(stage)).create().synced()
		app.revise(strings.Replace(stage, "payments0", "paymnets0", 1)).reaches(v1beta1.ReasonRemovalHeld)
		app.revise(stage).synced()
		Expect(mesh.proxy.Deletes()).To(ConsistOf(HaveField("Entry", "service-intentions/paymnets0")))
	})

	It("holds a deletion from a namespace that has lost its rights, until an approval or an adoption", func() {
		team := newNamespace(nil)
		adopted, approved := intentions("api", "api", []string{"web"}).create().synced(), intentions("db", "db", []string{"web"}).create().synced()
		defaultCluster().patch("spec: {allowedNamespaces: " + only(team) + "}")
		adopted.reaches(v1beta1.ReasonRejected).delete()
		approved.delete().reaches(v1beta1.ReasonRemovalHeld, "lost the right")
		defaultCluster().holdsFor(v1beta1.HoldLostRights, 2)

		intentions("api", "api", []string{"web"}, "adopt: IfEqual").in(team).create().synced()
		adopted.gone()
		defaultCluster().approve(defaultCluster().holds(1))
		approved.gone()
		Expect(mesh.proxy.Deletes()).To(ConsistOf(HaveField("Entry", "service-intentions/db")))
	})

	It("holds the deletion of a shared entry's owner, while the contributions can still change and leave", func() {
		owner := intentions("api", "api", []string{"gw"}, "shareWith: {namespaceSelector: {}}").create()
		guest := func(source string) object {
			return intentions("guest", "api", []string{source}, "contributeTo: {namespace: "+ns+", name: api}").in(newNamespace(nil)).create().synced()
		}
		first, second := guest("a"), guest("b")
		owner.delete().reaches(v1beta1.ReasonRemovalHeld, "other namespaces contribute")
		defaultCluster().holdsFor(v1beta1.HoldContributions, 1)
		first.delete().gone()
		second.patch("spec: {entry: {sources: " + allow("c") + "}}").synced()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "c allow"))
		second.delete().gone()
		owner.gone()
		Expect(mesh.all()).To(BeEmpty())
	})
})

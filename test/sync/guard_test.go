package sync_test

import (
	"fmt"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
)

func (o object) held() *v1beta1.HeldRemoval {
	return statusOf[v1beta1.ConsulClusterStatus](o.live("v1beta1")).HeldRemoval
}

// holds waits for a hold of that many entries, and returns its id.
func (o object) holds(count int) string {
	GinkgoHelper()
	Eventually(o.held).Should(And(Not(BeNil()), HaveField("Count", int32(count)), HaveField("Approved", false)))
	o.reaches(v1beta1.ReasonRemovalHeld, o.held().ID)
	return o.held().ID
}

func (o object) approve(id string) {
	o.patch("metadata: {annotations: {lictor.dev/approve-removal: " + id + "}}")
}

// many creates defaults with these options, and waits for them.
func many(prefix string, count int, options ...string) []object {
	objects := make([]object, count)
	for i := range objects {
		objects[i] = defaults(fmt.Sprint(prefix, i), "{}", options...).create()
	}
	for _, o := range objects {
		o.synced()
	}
	return objects
}

// run gives a service an instance, for each of the names that many makes.
func (s *server) run(prefix string, count int) {
	GinkgoHelper()
	for i := range count {
		Expect(s.SetInstance(fmt.Sprint(prefix, i), "1", "v1", api.HealthPassing)).To(Succeed())
	}
}

var _ = Describe("The removal guard", func() {
	var p prod
	var east *server
	BeforeEach(func() { p, east = formProd(), spares[0] })
	label := func(label string) string {
		return Must(kube.Kubectl("label", "--overwrite", "consulcluster", "east", label))
	}

	It("holds what a mistyped label would remove, through other changes and a restart, until that is undone", func() {
		objects := many("s", 12, onMain)
		Expect(label("ring=mian")).To(containing("Warning", `would remove 12 of 12 entries from ConsulCluster "east"`, "guard will hold"))
		id := p.east.holds(12)
		p.east.reaches(v1beta1.ReasonRemovalHeld, "12 of 12", "labels", "service-defaults/s0")
		objects[0].reaches(v1beta1.ReasonRemovalHeld, "east")
		Eventually(p.east.events).Should(ContainElement(containing("RemovalHeld", id)))
		Expect(operator.Metrics()).To(ContainSubstring(`lictor_removals_held{cluster="east"} 12`))

		By("new entries do not make it a small share")
		many("other", 14, "target: {cluster: east}")
		restartOperator()
		defaults("marker", "{}", "target: {cluster: east}").create().synced()
		nothingDeleted()
		Expect(p.east.holds(12)).To(Equal(id))

		Expect(label("ring=main")).NotTo(ContainSubstring("Warning"))
		p.east.reaches(v1beta1.ReasonConnected)
		objects[0].synced()
		nothingDeleted()
		Expect(p.east.held()).To(BeNil())
		Expect(operator.Metrics()).To(ContainSubstring(`lictor_removals_held{cluster="east"} 0`))
	})

	It("carries out the set that is approved, no larger one, and not the same mistake again", func() {
		many("s", 12, onMain)
		east.run("s", 12)
		east.run("extra", 1)
		extra := defaults("extra0", "{}", "target: {cluster: east}").create().synced()
		label("ring=mian")
		small := p.east.holds(12)
		extra.patch("spec: {name: renamed}")
		large := p.east.holds(13)
		Expect(kube.Kubectl("annotate", "consulcluster", "east", "lictor.dev/approve-removal="+small)).To(containing("Warning", "approves nothing", large))
		nothingDeleted()

		p.east.approve(large)
		Eventually(east.all).Should(ConsistOf("service-defaults/renamed"))
		Eventually(p.east.held).Should(BeNil())

		label("ring=main")
		Eventually(east.all).Should(HaveLen(13))
		defaults("s11", "{}").synced()
		east.proxy.Reset()
		label("ring=mian")
		Expect(p.east.holds(12)).NotTo(BeElementOf(small, large))
		nothingDeleted()
	})

	It("lets through what exceeds only one of its limits", func() {
		p.east.patch("spec: {removalGuard: {maxEntries: 10, maxPercent: 50}}")
		many("s", 10, onMain)
		east.run("s", 10)
		Expect(label("ring=none")).To(And(containing("would remove 10 of 10"), Not(ContainSubstring("will hold"))))
		Eventually(east.all).Should(BeEmpty())
		p.east.patch("spec: {removalGuard: {maxEntries: 1}}")
		many("kept", 10, "target: {cluster: east}")
		label("ring=main")
		Eventually(east.all).Should(HaveLen(20))
		label("ring=none")
		Eventually(east.all).Should(HaveLen(10))
		Expect(faults(p.east.tryPatch("spec: {removalGuard: {maxEntries: -1, maxPercent: 101}}"))).To(ConsistOf("spec.removalGuard.maxEntries", "spec.removalGuard.maxPercent"))
	})

	It("holds the entries of the only cluster that a target had, and can let them go", func() {
		p.west.delete().gone()
		many("s", 12, onMain)
		label("lictor.dev/fleet=prdo")
		id := p.east.holds(12)
		nothingDeleted()
		p.east.approve(id)
		Eventually(east.all).Should(BeEmpty())
	})

	It("holds a run of objects that are retargeted one after another, before the first", func() {
		east.run("s", 12)
		for _, o := range many("s", 12, "target: {cluster: east}") {
			o.patch("spec: {target: {cluster: west}}")
		}
		p.east.holds(12)
		nothingDeleted()
	})

	It("with a limit set counts an Application's pruning whatever runs, but not its deletion", func() {
		p.canary.patch("spec: {removalGuard: {maxEntries: 10}}")
		var entries []string
		for i := range 12 {
			entries = append(entries, fmt.Sprintf("{kind: ServiceDefaults, name: s%d, entry: {}}", i))
		}
		whole := policy("canary", "canary", shop("http", entries...))
		app := application(whole).create().synced()
		app.revise(policy("canary", "canary", shop("http")))
		p.canary.holds(12)
		app.reaches(v1beta1.ReasonRemovalHeld)
		app.revise(whole).synced()
		p.canary.reaches(v1beta1.ReasonConnected)
		nothingDeleted()
		app.delete().gone()
		Expect(mesh.all()).To(BeEmpty())
	})

	It("counts the deleted objects of services that do not run only when told, and then those before them too", func() {
		many("s", 12)
		deleteNamespace(ns)
		Eventually(mesh.all).Should(BeEmpty())

		ns = newNamespace(nil)
		p.canary.patch("spec: {removalGuard: {maxEntries: 2, maxPercent: 20, deletedObjects: true}}")
		objects := many("s", 8)
		objects[0].delete().gone()
		objects[1].delete().gone()
		mesh.proxy.Reset()
		objects[2].delete().reaches(v1beta1.ReasonRemovalHeld)
		id := p.canary.holds(1)
		restartOperator()
		nothingDeleted()
		Expect(p.canary.holds(1)).To(Equal(id))

		deleteNamespace(ns)
		p.canary.holds(6)
		objects[7].patch("spec: {deletionPolicy: Orphan}").gone()
		p.canary.approve(p.canary.holds(5))
		objects[2].gone()
		Eventually(mesh.all).Should(ConsistOf("service-defaults/s7"))
	})

	It("counts contributions", func() {
		p.east.patch("spec: {removalGuard: {maxEntries: 1}}")
		intentions("api", "api", []string{"gw"}, "shareWith: {namespaceSelector: {}}", "target: {fleet: prod}").create()
		for _, source := range []string{"a", "b"} {
			intentions(source, "api", []string{source}, "contributeTo: {name: api}", onMain).create().synced()
		}
		label("ring=mian")
		id := p.east.holds(2)
		Consistently(east.sources("api")).Should(HaveLen(3))
		p.east.approve(id)
		Eventually(east.sources("api")).Should(ConsistOf("gw allow"))
	})

	It("is foretold for a Fleet", func() {
		many("s", 3, onMain)
		p.fleet.delete()
		label("ring=none")
		Expect(p.fleet.apply()).To(containing("Warning", `would remove 3 of 3 entries from ConsulCluster "east"`))
		Expect(manifest("Fleet", "prod", "allowedNamespaces: {matchLabels: {a: b}}").apply()).To(containing("Warning", `3 entries on ConsulCluster "west"`, "stay in Consul"))
	})
})

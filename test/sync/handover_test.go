package sync_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
)

var _ = Describe("Renaming an object, new one first,", func() {
	const api = "service-intentions/api"
	AfterEach(nothingDeleted)

	DescribeTable("hands its entry over", func(alpha bool, options ...string) {
		old, renamed := intentions("old", "api", []string{"web"}, options...), intentions("new", "api", []string{"web"})
		if alpha {
			old, renamed = old.alpha(), renamed.alpha()
		}
		old.create().synced()
		Expect(renamed.apply()).To(containing("Warning", ns+"/old declares the same entry"))
		renamed.reaches(v1beta1.ReasonSynced, ns+"/old")
		old.delete().gone()
		Eventually(mesh.owner).WithArguments(api).Should(HaveSuffix(ns + "/new"))
		Expect(mesh.proxy.Writes()).To(HaveLen(2))
	}, Entry("in v1beta1", false), Entry("in v1alpha1", true), Entry("from an orphan", false, "deletionPolicy: Orphan"))

	It("needs no Consul, and survives a restart", func() {
		old := intentions("old", "api", []string{"web"}).create().synced()
		mesh.Freeze()
		renamed := intentions("new", "api", []string{"web"}).create()
		old.delete().gone()
		restartOperator()
		mesh.Thaw()
		renamed.synced()
		Expect(mesh.owner(api)).To(HaveSuffix(ns + "/new"))
	})

	It("can be given up", func() {
		old := intentions("old", "api", []string{"web"}).create().synced()
		intentions("new", "api", []string{"web"}).create().synced().delete().gone()
		old.synced()
		Expect(mesh.proxy.Writes()).To(HaveLen(1))
	})

	It("is refused for another entry, or from another namespace", func() {
		intentions("old", "api", []string{"web"}).create().synced()
		Expect(intentions("new", "api", []string{"shop"}).try()).To(MatchError(containing("already claimed", "to rename that object")))
		Expect(intentions("new", "api", []string{"web"}).in(newNamespace(nil)).try()).To(MatchError(ContainSubstring("already claimed")))
	})

	It("keeps the sources that others contribute, until they follow", func() {
		const consent = "shareWith: {namespaceSelector: {}}"
		old := intentions("old", "api", []string{"web"}, consent).create()
		guest := intentions("guest", "api", []string{"shop"}, "contributeTo: {namespace: "+ns+", name: old}").in(newNamespace(nil)).create().synced()
		intentions("new", "api", []string{"web"}, consent).create()
		old.delete().gone()
		Eventually(mesh.owner).WithArguments(api).Should(HaveSuffix(ns + "/new"))
		guest.reaches(v1beta1.ReasonWaitingForDependency, ns+"/old").patch("spec: {contributeTo: {name: new}}").synced()
		Expect(mesh.proxy.Writes()[1:]).To(HaveEach(HaveField("Body", ContainSubstring("shop"))))
	})

	It("works for an Application", func() {
		spec := policies("{name: all, " + shop("http", shopRouter) + "}")
		old := manifest("Application", "old", spec).create().synced()
		renamed := manifest("Application", "new", spec).create().synced()
		old.delete().gone()
		Eventually(mesh.owner).WithArguments("service-router/shop").Should(ContainSubstring(ns + "/new-all"))
		renamed.synced()
	})

	It("lets an owner become a contributor of the new one", func() {
		team := newNamespace(nil)
		old := intentions("old", "api", []string{"web"}).create().synced()
		old.patch("spec: {contributeTo: {namespace: " + team + ", name: api}}").reaches(v1beta1.ReasonWaitingForDependency)
		intentions("api", "api", []string{"gw"}, "shareWith: {namespaceSelector: {}}").in(team).create().synced()
		old.synced()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "web allow"))
		Expect(mesh.proxy.Writes()).To(HaveEach(HaveField("Body", ContainSubstring("web"))))
	})
})

package sync_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
)

var _ = Describe("A text that is too long", func() {
	megabyte := strings.Repeat("a", 1<<20)
	expectShortRefusal := func(o object, field string) {
		GinkgoHelper()
		err := o.dryRun()
		Expect(len(fmt.Sprint(err))).To(BeNumerically("<", 500))
		Expect(faults(err)).To(ConsistOf(field))
	}

	It("is refused before it is parsed, if it is a filter", func() {
		filter := strings.Repeat("not ", 700_000)
		resolver := declare("ServiceResolver", "web", "subsets: {v1: {filter: "+filter+"}}")
		expectShortRefusal(resolver, "spec.entry.subsets[v1].filter")
		expectShortRefusal(resolver.alpha(), "spec.subsets[v1].filter")
		expectShortRefusal(declare("ACLBindingRule", "web", "selector: "+filter), "spec.entry.selector")
	})

	It("is refused without being repeated, in every kind of object", func() {
		expectShortRefusal(defaults("web", "{}", "name: "+megabyte), "spec.name")
		expectShortRefusal(intentions("web", megabyte, []string{"a"}), "spec.entry.destination.name")
		expectShortRefusal(manifest("Application", "web", policies("{name: all, entries: [{kind: ServiceDefaults, name: "+megabyte+", entry: {}}]}")),
			"spec.syncPolicies[0].entries[0].name")
		expectShortRefusal(consulCluster("long", "http://127.0.0.1/"+megabyte), "spec.address")
		expectShortRefusal(manifest("Fleet", "long", "serviceOwners: [{services: ["+megabyte+"], namespaceSelector: {}}]"), "spec.serviceOwners[0].services[0]")
		expectShortRefusal(manifest("WebhookPolicy", "default", "defaults: {matchConditions: [{name: a, expression: "+megabyte+"}]}"),
			"spec.defaults.matchConditions[0].expression")
	})

	It("leaves a stored object with a status, and deletable", func() {
		stored := []object{
			defaults("web", "{}", "name: "+megabyte),
			intentions("web", megabyte, []string{"a"}),
			manifest("Application", "web", policies("{name: all, entries: [{kind: ServiceDefaults, name: "+megabyte+", entry: {}}]}")),
		}
		withoutAdmission(func() {
			for _, o := range stored {
				o.create()
			}
		})
		for _, o := range stored {
			o.reaches(v1beta1.ReasonRejected, "1024 bytes").delete().gone()
		}
		Expect(mesh.proxy.Writes()).To(BeEmpty())
	})

	It("leaves an object deletable whose record already repeats it", func() {
		name := megabyte[:700_000]
		o := defaults("web", "{}", "name: "+name)
		o.SetFinalizers([]string{v1beta1.Finalizer})
		withoutAdmission(func() { o.create() })
		operator.Kill()
		record := merge("status: {clusters: [{name: default, ready: false}], record: [{cluster: default, name: " + name + "}]}")
		Expect(kube.Client.Status().Patch(ctx, o.DeepCopy(), record)).To(Succeed())
		Expect(operator.Start()).To(Succeed())
		o.reaches(v1beta1.ReasonRejected, "1024 bytes").delete().gone()
	})
})

var _ = Describe("A regular expression or a filter that cannot work", func() {
	deny := func(regex string) string {
		return fmt.Sprintf("{destination: {name: web}, sources: [{name: a, permissions: [{action: deny, http: {pathRegex: %q}}]}]}", regex)
	}
	subset := func(filter string) string { return fmt.Sprintf("{subsets: {v1: {filter: %q}}}", filter) }
	const goodFilter, badFilter = "Service.Meta.version == v1", "Service.meta.version == v1"

	DescribeTable("is refused, and if it is stored leaves the entry as it is",
		func(kind, key, good, bad, field string) {
			defaults("web", "protocol: http").create().synced()
			o := declare(kind, "web", good).create().synced()
			held := mesh.get(key)
			Expect(faults(o.tryPatch("spec: {entry: " + bad + "}"))).To(ConsistOf(field))

			withoutAdmission(func() { o.patch("spec: {entry: " + bad + "}") })
			o.reaches(v1beta1.ReasonRejected, field)
			o.patch("spec: {suspend: true}").reaches(v1beta1.ReasonSuspended)
			o.patch("spec: {suspend: false}").reaches(v1beta1.ReasonRejected)
			Expect(mesh.get(key)).To(Equal(held))
			o.delete().gone()
			Expect(mesh.get(key)).To(BeNil())
		},
		Entry("in a deny", "ServiceIntentions", "service-intentions/web", deny("/admin/.*"), deny("/admin/(?!health).*"),
			"spec.entry.sources[0].permissions[0].http.pathRegex"),
		Entry("in a subset", "ServiceResolver", "service-resolver/web", subset(goodFilter), subset(badFilter), "spec.entry.subsets[v1].filter"),
	)

	It("stops an Application that is stored with one, whose entries can still be orphaned", func() {
		stage := func(filter string) string {
			return "{name: all, entries: [{kind: ServiceResolver, name: web, entry: " + subset(filter) + "}]}"
		}
		app := manifest("Application", "web", policies(stage(goodFilter))).create().synced()
		held := mesh.get("service-resolver/web")
		withoutAdmission(func() { app.revise(stage(badFilter)) })
		app.reaches(v1beta1.ReasonRejected, "did you mean Meta?")

		child, err := kube.Kubectl("get", "serviceresolvers", "-n", ns, "-o", "jsonpath={.items[0].metadata.name}")
		Expect(err).NotTo(HaveOccurred())
		manifest("ServiceResolver", child, "").patch("spec: {deletionPolicy: Orphan}").synced()
		app.delete().gone()
		Expect(mesh.get("service-resolver/web")).To(Equal(held))
	})
})

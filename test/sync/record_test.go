package sync_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
)

var _ = Describe("The first record", func() {
	const annotation = v1beta1.FirstRecordAnnotation
	first := func(o object) string { return o.live("v1beta1").GetAnnotations()[annotation] }
	// recordAtWrite returns what the status records when the entry is on its way to Consul.
	recordAtWrite := func(o object, create func()) []v1beta1.RecordedEntry {
		arrived, resume := make(chan struct{}, 1), make(chan struct{})
		mesh.proxy.Intercept(func(rig.Write) { arrived <- struct{}{}; <-resume }, nil)
		defer close(resume)
		create()
		Eventually(arrived).Should(Receive())
		mesh.proxy.Intercept(nil, nil)
		return statusOf[v1beta1.EntryStatus](o.live("v1beta1")).Record
	}

	It("is admission's, which no user can set or change, and spares a status", func() {
		o := defaults("web", "{}").annotated(annotation, `{"cluster":"default","name":"shop"}`)
		Expect(recordAtWrite(o, func() { o.create() })).To(BeEmpty())
		admitted := first(o.synced())
		Expect(admitted).To(HavePrefix(`{"cluster":"default","name":"web",`))
		Expect(first(o.patch("metadata: {annotations: {" + annotation + ": forged}}"))).To(Equal(admitted))
		Expect(first(o.patch("metadata: {annotations: null}"))).To(Equal(admitted))
	})

	It("is in the status where admission was off", func() {
		o := defaults("web", "{}")
		withoutAdmission(func() {
			Expect(recordAtWrite(o, func() { o.create() })).To(ConsistOf(HaveField("Name", "web")))
		})
	})

	It("of an orphan's object does not count for a copy of it", func() {
		o := defaults("web", "{}", "deletionPolicy: Orphan").create().synced()
		o.delete().gone()
		old := `{"cluster":"default","name":"web","time":"` + time.Now().Add(-time.Minute).UTC().Format(time.RFC3339) + `"}`
		withoutAdmission(func() { defaults("web", "{}", "name: shop").annotated(annotation, old).create().synced() })
		Consistently(mesh.all).Should(ConsistOf("service-defaults/web", "service-defaults/shop"))
	})
})

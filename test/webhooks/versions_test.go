package webhooks_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/webhooks"
)

// registerOnly has the API server send one review version on every route. No admission policy answers first.
func (b *bed) registerOnly(version string) {
	GinkgoHelper()
	b.setPolicy(`{defaults: {admissionReviewVersions: [` + version + `], enforcement: Webhook, failurePolicy: Fail, timeoutSeconds: 30}, resources: {pods/eviction: {enabled: true}}}`)
	validating, mutating := webhooks.Configurations(b.Endpoint(), admissionv1.Fail)
	for configuration, hooks := range map[client.Object]int{validating: len(validating.Webhooks), mutating: len(mutating.Webhooks)} {
		for i := range hooks {
			Expect(b.patch(configuration, `[{"op":"add","path":"/webhooks/%d/admissionReviewVersions","value":[%q]}]`, i, version)).To(Succeed())
		}
	}
	Expect(b.patch(Must(b.crd(kinds.ServiceDefaults.CRDName())), `{"spec":{"conversion":{"webhook":{"conversionReviewVersions":[%q]}}}}`, version)).To(Succeed())
}

func (in *installation) versionSpecs() {
	It("are switched under traffic with no failure, on every route", func() {
		in.registerOnly("v1")
		DeferCleanup(in.setPolicy, "{}")
		traffic := in.startTraffic()
		for _, versions := range [][2]string{{"v1beta1", "v1"}, {"v1", "v1beta1"}} {
			now, before := versions[0], versions[1]
			in.registerOnly(now)
			count := func(version string) map[string]float64 {
				counts := map[string]float64{}
				for _, path := range webhooks.Paths() {
					counts[path] = sample(in.operator, fmt.Sprintf(`lictor_webhook_reviews_total{path=%q,version=%q}`, path, version))
				}
				return counts
			}
			Eventually(func(g Gomega) {
				old, current := count(before), count(now)
				traffic.carryOn()
				g.Expect(count(before)).To(Equal(old))
				for path, later := range count(now) {
					g.Expect(later).To(BeNumerically(">", current[path]), path)
				}
			}).Should(Succeed())
		}
		Expect(traffic.stop()).To(BeEmpty())
	})
}

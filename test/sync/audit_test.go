package sync_test

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

// by applies an object as a user.
func (o object) by(user *testbed.User, args ...string) object {
	GinkgoHelper()
	Must(user.Apply(string(Must(o.MarshalJSON())), args...))
	return o
}

var _ = Describe("A change in Consul", func() {
	var alice, bob *testbed.User
	BeforeEach(func() {
		alice, bob = Must(kube.NewUser("alice", "system:masters")), Must(kube.NewUser("bob", "system:masters"))
		renewEventAllowance()
		Eventually(defaults("probe", "{}").dryRun).Should(Succeed())
	})
	says := func(o object, fragments ...string) {
		GinkgoHelper()
		Eventually(o.events).Should(ContainElement(containing(fragments...)))
	}

	DescribeTable("names its user and its fields, in the log and an Event", func(version func(object) object, args ...string) {
		web := version(defaults("web", "protocol: http")).by(alice, args...).synced()
		says(web, "Created", `for user "alice"`, `protocol = "http"`)
		version(defaults("web", "protocol: http")).by(bob, args...)
		Must(bob.Kubectl("label", "servicedefaults", "web", "-n", ns, "a=b"))
		Expect(web.live("v1beta1").GetAnnotations()).To(HaveKeyWithValue(v1beta1.ChangedByAnnotation, ContainSubstring("alice")))

		forged := `{"user":"alice","generation":2}`
		version(defaults("web", "protocol: grpc")).annotated(v1beta1.ChangedByAnnotation, forged).by(bob, args...).synced()
		says(web, "Updated", `for user "bob"`, `protocol from "http" to "grpc"`)
		Expect(operator.Logs()).To(MatchRegexp(`"action":"Updated",.*"object":"ServiceDefaults %s/web","users":\["bob"\],"fields":\["protocol"\]`, ns))

		mesh.put("{Kind: service-defaults, Name: web, Protocol: tcp}")
		says(web, "DriftRepaired", "from outside Kubernetes", "protocol")
		withoutAdmission(func() { defaults("web", "{}").patch("spec: {entry: {protocol: http2}}") })
		says(web, "Updated", "for an unknown user", "http2")
		Must(bob.Kubectl("delete", "servicedefaults", "web", "-n", ns, "--dry-run=server"))
		Must(alice.Kubectl("delete", "servicedefaults", "web", "-n", ns))
		says(web, "Deleted", "the object was deleted", `for user "alice"`)
		Expect(operator.Logs()).To(MatchRegexp(`"action":"Deleted",.*"object":"ServiceDefaults %s/web","users":\["alice"\].*"before":\{.*"Protocol":"http2"`, ns))
	},
		Entry("in v1beta1", func(o object) object { return o }),
		Entry("in v1alpha1, by server-side apply", object.alpha, "--server-side", "--force-conflicts"),
	)

	It("cannot be put down to someone else while only validation is on", func() {
		web := defaults("web", "{}").create()
		Expect(kube.Client.Delete(ctx, &admissionv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: webhooks.MutatingConfiguration}})).To(Succeed())
		DeferCleanup(withoutAdmission, func() {})
		forged := defaults("other", "{}").annotated(v1beta1.ChangedByAnnotation, `{"user":"alice","generation":1}`)
		Eventually(forged.dryRun).Should(MatchError(ContainSubstring("Lictor sets it")))
		Expect(web.tryPatch(`metadata: {annotations: {lictor.dev/changed-by: '{"user":"alice","generation":2}'}}`)).To(MatchError(ContainSubstring("Lictor sets it")))
	})

	It("names the user behind an Application", func() {
		app := func(entries string) object {
			return manifest("Application", "shop", policies("{name: all, "+entries+"}"))
		}
		app(shop("http", shopRouter)).by(alice).synced()
		app(shop("grpc")).by(bob).synced()
		through := func(user string) string {
			return ` on cluster default, for user \"` + user + `\" through Application ` + ns + "/shop"
		}
		Eventually(operator.Logs).Should(containing("Created service-router/shop"+through("alice"), "Updated service-defaults/shop"+through("bob"),
			"Deleted service-router/shop, because the Application no longer declares it here,"+through("bob")))
		Must(alice.Kubectl("delete", "applications.lictor.dev", "shop", "-n", ns))
		Expect(operator.Logs()).To(ContainSubstring("Deleted service-defaults/shop, because the object was deleted," + through("alice")))
	})

	It("names a contributor, and not the owner", func() {
		owner := intentions("api", "api", []string{"gw"}, "shareWith: {namespaceSelector: {}}").by(alice).synced()
		guest := intentions("guest", "api", []string{"web"}, "contributeTo: {name: api}").by(bob).synced()
		says(owner, `cluster default, for user "bob" through contribution `+ns+`/guest: sources[web]`)
		intentions("api", "api", []string{"edge"}, "shareWith: {namespaceSelector: {}}").by(alice).synced()
		says(owner, `Updated`, `for user "alice": sources[edge]`)
		Must(bob.Kubectl("delete", "serviceintentions", guest.GetName(), "-n", ns))
		says(owner, `user "bob" through the withdrawal of contribution `+ns+"/guest")
	})

	It("can be rebuilt from the log but for its headers' values, and compares lists by key", func() {
		gateway := func(services string) object {
			return declare("IngressGateway", "edge", "listeners: [{port: 80, protocol: http, services: ["+services+"]}]")
		}
		const signed = "{name: shop, requestHeaders: {set: {authorization: s3cret}}}"
		defaults("shop", "protocol: http").create()
		defaults("search", "protocol: http").create()
		edge := gateway(signed).by(alice).synced()
		gateway("{name: search}, " + signed).by(alice).synced()
		says(edge, `Updated`, `"alice": listeners[port=80].services[search].name = "search"`)
		was := mesh.get("ingress-gateway/edge")
		withoutAdmission(func() { edge.delete().gone() })
		says(edge, "Deleted", "for an unknown user")

		Expect(operator.Logs()).NotTo(ContainSubstring("s3cret"))
		Expect(edge.events()).NotTo(ContainElement(ContainSubstring("s3cret")))
		line := regexp.MustCompile(`.*"action":"Deleted".*"object":"IngressGateway ` + ns + `/edge".*`).FindString(operator.Logs())
		mesh.put(strings.ReplaceAll(gjson.Get(line, "before").Raw, "(left out)", "s3cret"))
		Expect(mesh.get("ingress-gateway/edge")["Listeners"]).To(Equal(was["Listeners"]))

		var events corev1.EventList
		Expect(kube.Client.List(ctx, &events, client.InNamespace(ns))).To(Succeed())
		Expect(events.Items).To(HaveEach(HaveField("LastTimestamp.Time", Not(BeZero()))))
	})
})

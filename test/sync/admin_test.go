package sync_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// editor has Kubernetes' role edit in one namespace.
type editor struct {
	*testbed.User
	name, namespace string
}

func editorOf(namespace string) editor {
	GinkgoHelper()
	e := editor{name: "editor-of-" + namespace, namespace: namespace}
	e.User = Must(kube.NewUser(e.name))
	Must(kube.Kubectl("-n", namespace, "create", "rolebinding", e.name, "--clusterrole=edit", "--user", e.name))
	Eventually(func() error {
		return e.Client.Create(ctx, defaults("probe", "{}").in(namespace).DeepCopy(), client.DryRunAll)
	}).Should(Succeed())
	return e
}

func (e editor) create(o object) error { return e.Client.Create(ctx, o.in(e.namespace).DeepCopy()) }

func (e editor) patch(o object, patch string) error {
	return e.Client.Patch(ctx, o.DeepCopy(), merge(patch))
}

func (e editor) delete(o object) error { return e.Client.Delete(ctx, o.DeepCopy()) }

func embedding(name string, entries ...string) object {
	return manifest("Application", name, policies(fmt.Sprintf("{name: all, entries: [%s]}", strings.Join(entries, ", "))))
}

func needsTheAdminRight() types.GomegaMatcher {
	return MatchError(containing("consulclusters/admin", v1beta1.AdminRole))
}

var _ = Describe("With no settings, a namespace's editor", Label("rights"), func() {
	const (
		openAll  = `{kind: ServiceIntentions, name: "*", entry: {sources: [{name: shop, action: allow}]}}`
		lua      = "envoyExtensions: [{name: builtin/lua}]"
		cluster  = `upstreamConfig: {overrides: [{name: db, envoyClusterJSON: "{}"}]}`
		password = "Bearer hunter2"
	)
	var shop editor
	BeforeEach(func() { shop = editorOf(newNamespace(nil)) })

	It("may write nothing mesh-wide, no Envoy configuration and no adoption, until it has the shipped role", func() {
		attempts := []object{
			intentions("all", "*", []string{"shop"}), intentions("all", "*", []string{"shop"}).alpha(), declare("ProxyDefaults", "global", "{}"),
			declare("TerminatingGateway", "exit", "services: [{name: db}]"), embedding("open", openAll),
			defaults("lua", lua), defaults("raw", cluster).alpha(), embedding("raw", "{kind: ServiceDefaults, name: raw, entry: {"+cluster+"}}"),
			defaults("equal", "{}", "adopt: IfEqual"), defaults("any", "{}", "adopt: Overwrite"),
			defaults("old", "{}").alpha().annotated(v1beta1.MigrateAnnotation, "true"),
			defaults("carried", "{}").alpha().annotated(v1beta1.FieldsAnnotation, `{"adopt":"IfEqual"}`),
			embedding("adopting", "{kind: ServiceDefaults, name: web, adopt: IfEqual, entry: {}}"),
			declare("Mesh", "mesh", "{}").annotated(v1beta1.AdminRightAnnotation, `{"granted":true,"generation":1}`),
		}
		By("the role in its own namespace, which it could give itself, is not enough")
		Must(kube.Kubectl("-n", shop.namespace, "create", "rolebinding", "own", "--clusterrole=cluster-admin", "--user", shop.name))
		Eventually(shop.Kubectl).WithArguments("-n", shop.namespace, "auth", "can-i", "*", "*").Should(HavePrefix("yes"))
		for _, o := range attempts {
			Expect(shop.create(o)).To(needsTheAdminRight(), "%s %s", o.GetKind(), o.GetName())
		}
		Expect(mesh.all()).To(BeEmpty())

		Must(kube.Kubectl("create", "clusterrolebinding", shop.name, "--clusterrole", v1beta1.AdminRole, "--user", shop.name))
		for _, o := range attempts {
			Eventually(func() error { return shop.Client.Create(ctx, o.DeepCopy(), client.DryRunAll) }).Should(Succeed())
		}
		app := embedding("open", openAll)
		Expect(shop.create(app)).To(Succeed())
		app.synced()
		Expect(mesh.sources("*")()).To(ConsistOf("shop allow"))
		Expect(shop.delete(app)).To(Succeed())
		app.gone()
	})

	It("gains nothing by writing for a cluster that comes later", func() {
		alone := intentions("all", "*", []string{"shop"}, "target: {cluster: later}")
		Expect(shop.create(alone)).To(Succeed())
		join("later", spares[0], nil)
		alone.reaches(v1beta1.ReasonRejected, v1beta1.AdminRole)

		By("nor through an Application, even if its objects are orphaned")
		manifest("Fleet", "prod", "").create()
		east := join("east", spares[1], map[string]string{v1beta1.FleetLabel: "prod"}, "adminNamespaces: {}")
		app := application("{name: all, entries: [" + openAll + "]}")
		Eventually(shop.create).WithArguments(app).Should(Succeed())
		app.synced()
		defaultCluster().patch("metadata: {labels: {lictor.dev/fleet: prod}}")
		app.reaches(v1beta1.ReasonRejected, v1beta1.AdminRole)
		Must(shop.Kubectl("-n", shop.namespace, "delete", "application", app.GetName(), "--cascade=orphan"))
		east.delete()
		Consistently(func() []string { return append(mesh.all(), spares[0].all()...) }).Should(BeEmpty())

		By("until an admin answers for it")
		Expect(shop.patch(alone, "metadata: {annotations: {"+v1beta1.AdminRightAnnotation+": mine}}")).To(Succeed())
		Consistently(spares[0].all).Should(BeEmpty())
		alone.patch("metadata: {annotations: {" + v1beta1.AdminRightAnnotation + ": review}}").synced()
	})

	It("can neither change nor delete what an admin has put there for the whole mesh", func() {
		deny := declare("ServiceIntentions", "all", `{destination: {name: "*"}, sources: [{name: "*", action: deny}]}`).in(shop.namespace).create().synced()
		app := embedding("base", "{kind: ProxyDefaults, entry: {}}").in(shop.namespace).create().synced()
		for _, patch := range []string{"spec: {entry: {destination: {name: shop}}}", "spec: {suspend: true}", "spec: {target: {cluster: none}}"} {
			Expect(shop.patch(deny, patch)).To(needsTheAdminRight(), patch)
		}
		Expect(shop.patch(app, "spec: {"+policies("{name: all, entries: [{kind: ServiceDefaults, name: shop, entry: {}}]}")+"}")).To(needsTheAdminRight())
		Expect(shop.delete(deny)).To(needsTheAdminRight())
		Expect(shop.delete(app)).To(needsTheAdminRight())
		Expect(shop.Kubectl("-n", shop.namespace, "delete", "proxydefaults", "--all")).Error().To(needsTheAdminRight())
		Expect(shop.patch(deny, "metadata: {labels: {a: b}}")).To(Succeed())
		deny.synced()
		Expect(mesh.all()).To(HaveLen(2))

		By("which holds up no deletion of the namespace")
		deleteNamespace(shop.namespace)
		Eventually(mesh.all).Should(BeEmpty())
	})

	It("learns nothing of an entry that it cannot adopt, and may edit one that an admin adopted for it", func() {
		renewEventAllowance()
		mesh.put("{Kind: service-defaults, Name: web, Protocol: http}")
		mesh.put("{Kind: service-router, Name: web, Routes: [{Destination: {RequestHeaders: {Set: {Authorization: " + password + "}}}}]}")
		routes := router("web", "service: web")
		Expect(shop.create(routes)).To(Succeed())
		routes.reaches(v1beta1.ReasonNotOwned, "may adopt it", v1beta1.AdminRole)
		Expect(routes.state()).NotTo(ContainSubstring("differs"))

		By("nor once an admin has written the object that it can read")
		routes.patch("spec: {adopt: IfEqual}").reaches(v1beta1.ReasonNotOwned, "differs in routes")
		routes.patch("spec: {adopt: Overwrite}").synced()
		Eventually(routes.events).Should(ContainElement(containing("Adopted", "routes")))
		Expect(routes.events()).NotTo(ContainElement(Or(ContainSubstring(password), ContainSubstring("Authorization"))))

		Expect(shop.patch(routes, "spec: {entry: {routes: [{destination: {numRetries: 2}}]}}")).To(Succeed())
		routes.synced()
		By("but the policy that the admin left adopts nothing more")
		Expect(shop.patch(routes, "spec: {name: other}")).To(needsTheAdminRight())
		spares[0].put("{Kind: service-defaults, Name: web, Protocol: http}")
		spares[0].put("{Kind: service-router, Name: web}")
		join("dev", spares[0], nil)
		Expect(shop.patch(routes, "spec: {target: {cluster: dev}}")).To(Succeed())
		routes.reaches(v1beta1.ReasonNotOwned, "may adopt it")
		Expect(spares[0].proxy.Changes()).To(BeEmpty())
	})

	It("is bound by a first claim, which binds no admin and takes nothing that is held", func() {
		defaults("pay", "protocol: http").create().synced()
		instance := "{node: ext, address: 127.0.0.9, service: {name: pay}}"
		redirect := declare("ServiceResolver", "pay", "redirect: {service: shop}")
		for _, o := range []object{redirect, declare("Registration", "pay", instance), embedding("app", "{kind: ServiceResolver, name: PAY, entry: {}}")} {
			Eventually(shop.create).WithArguments(o).Should(MatchError(containing("belongs to namespace", ns, "claimed it first")))
		}
		withoutAdmission(func() { Expect(shop.create(redirect)).To(Succeed()) })
		redirect.reaches(v1beta1.ReasonRejected, "claimed it first").delete().gone()

		By("an admin keeps a service's entries in several namespaces")
		time.Sleep(time.Second) // creation times are in whole seconds
		callers := intentions("pay", "pay", []string{"web"}).in(shop.namespace).create().synced()
		app := embedding("app", "{kind: ServiceResolver, name: pay, entry: {}}").in(shop.namespace).create().synced()
		restartOperator()
		Eventually(shop.patch).WithArguments(callers, "spec: {entry: {sources: "+allow("shop")+"}}").Should(Succeed())
		Expect(shop.patch(app, "spec: {"+policies("{name: renamed, entries: [{kind: ServiceResolver, name: pay, entry: {connectTimeout: 2s}}]}")+"}")).To(Succeed())
		allSynced(callers, app)
		Expect(mesh.sources("pay")()).To(ConsistOf("shop allow"))
		Expect(shop.create(router("pay", "service: pay"))).To(MatchError(ContainSubstring("claimed it first")))
		Expect(shop.delete(callers)).To(Succeed())
		Expect(shop.delete(app)).To(Succeed())
		Eventually(mesh.all).Should(ConsistOf("service-defaults/pay"))
	})

	It("keeps a source that it contributes when another namespace claims that service", func() {
		intentions("api", "api", []string{"gw"}, "shareWith: {namespaceSelector: {}}").create().synced()
		guest := intentions("guest", "api", []string{"web"}, "contributeTo: {namespace: "+ns+", name: api}")
		Expect(shop.create(guest)).To(Succeed())
		guest.synced()
		allSynced(defaults("web", "{}").create(), defaults("bank", "{}").create())
		Expect(shop.patch(guest, "spec: {entry: {sources: "+allow("web", "shop")+"}}")).To(Succeed())
		guest.synced()
		Expect(shop.patch(guest, "spec: {entry: {sources: "+allow("web", "bank")+"}}")).To(MatchError(containing("sources[1].name", "claimed it first")))
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "web allow", "shop allow"))
	})
})

var _ = DescribeTable("A Fleet's limits outlast it", Label("rights"), func(name string) {
	defaultCluster().patch("metadata: {labels: {lictor.dev/fleet: " + name + "}}")
	fleet := manifest("Fleet", name, "allowedNamespaces: "+only(ns)).create()
	Eventually(func() *v1beta1.FleetLimits {
		return statusOf[v1beta1.ConsulClusterStatus](defaultCluster().live("v1beta1")).Fleet
	}).ShouldNot(BeNil())
	outsider := defaults("outsider", "{}").in(newNamespace(nil))
	withoutAdmission(func() { outsider.create() })
	outsider.reaches(v1beta1.ReasonRejected, "allowedNamespaces")

	fleet.delete()
	outsider.reaches(v1beta1.ReasonRejected, "the deleted Fleet")
	restartOperator()
	Eventually(defaults("other", "{}").in(outsider.GetNamespace()).dryRun).Should(MatchError(ContainSubstring("the deleted Fleet")))
	defaults("insider", "{}").create().synced()
	By("and a mistyped label")
	defaultCluster().patch("metadata: {labels: {lictor.dev/fleet: prdo}}")
	Consistently(mesh.all).Should(ConsistOf("service-defaults/insider"))

	defaultCluster().patch("metadata: {labels: {lictor.dev/fleet: " + name + "}}")
	manifest("Fleet", name, "").create()
	outsider.synced()
}, Entry(nil, "prod"), Entry(nil, "default"))

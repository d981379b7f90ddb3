package cli_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = Describe("a tenant with only the shipped roles", Ordered, ContinueOnFailure, func() {
	var k *testbed.Kubernetes
	var consul *testbed.Consul
	var admin, shop, payments shell
	var shopUser *testbed.User
	sample := func(name string) string {
		return string(Must(os.ReadFile(filepath.Join(samples(), "tenants", name+".yaml"))))
	}
	tenant := func(namespace string) (*testbed.User, shell) {
		user := Must(k.NewUser(namespace))
		for _, role := range []string{"lictor-view", "lictor-edit"} {
			Must(k.Kubectl("-n", namespace, "create", "rolebinding", role, "--clusterrole="+role, "--user="+namespace))
		}
		Must(user.Kubectl("config", "set-context", "--current", "--namespace="+namespace))
		return user, shell{env: append(consulEnv(consul), "KUBECONFIG="+user.Kubeconfig)}
	}
	synced := func() {
		GinkgoHelper()
		Eventually(reasons).WithArguments(k.Client).Should(HaveEach("Synced"))
	}
	// sameDiff checks that a tenant is told what an admin, who may read everything, is told.
	sameDiff := func(user shell, manifests string, code int) {
		GinkgoHelper()
		Expect(user.with(manifests).lictor("diff", "-f", "-").exits(code)).To(Equal(admin.with(manifests).lictor("diff", "-f", "-").exits(code)))
	}

	BeforeAll(func() {
		k, consul = startKubernetes(testbed.KubernetesOptions{Admission: true}), startConsul(testbed.ConsulOptions{})
		Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true}))
		admin = shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
		applySoon(k, clusterManifest("default", consul.Address)+sample("platform"))
		applySoon(k, sample("payments"))
		shopUser, shop = tenant("shop")
		_, payments = tenant("payments")
		synced()
	})

	It("is told what an admin is, of a contribution and of a shared entry", func() {
		sameDiff(shop, sample("shop"), 1)
		Must(shopUser.Apply(sample("shop")))
		synced()
		sameDiff(shop, sample("shop"), 0)
		sameDiff(payments, sample("payments"), 0)
		sameDiff(shop, strings.NewReplacer("/v1/charges", "/v1/refunds", "shop.example.com", "www.shop.example.com").Replace(sample("shop")), 1)
		sameDiff(shop, strings.Replace(sample("shop"), "    - name: shop\n", "    - name: shop-web\n", 1), 1)
		sameDiff(payments, strings.Replace(sample("payments"), "{name: edge, action: allow}", "{name: other, action: allow}", 1), 1)
		sameDiff(shop, object("Application", "shop/shop", "destination: {fleet: default}, syncPolicies: [{name: all, entries: [{kind: ServiceResolver, name: shop, entry: {}}]}]"), 1)
		Expect(shop.with(sample("shop")).lictor("diff", "-f", "-").Stderr).To(says("Only the objects in namespace shop", "may not read ConsulClusters"))
	})

	It("can use every reading command, and is told what was not seen", func() {
		Expect(Must(shopUser.Kubectl("get", "lictor"))).To(MatchRegexp(`TARGET.*\n.*edge +True +Synced +default `))
		Expect(shop.lictor("graph").exits(0)).To(says("from shop: allow POST /v1/charges"))
		Expect(shop.lictor("graph", "-n", "payments")).To(And(HaveField("Code", 2), HaveField("Stderr", says("may not list"))))
		Expect(shop.lictor("doctor").exits(0)).To(says("skipped  installation", "ok       entries"))
		Expect(shop.lictor("version").exits(0)).To(says("may not read"))
		Expect(shop.lictor("__complete", "diff", "--cluster", "").exits(0)).To(HavePrefix("default\n"))

		rows := shop.inventory()
		Expect(statesOf(rows)).To(Equal(map[string]string{"shop": "managed", "payments": "marked", "ingress-gateway/edge": "marked", "service-intentions/payments": "marked"}))
		Expect(rows).To(HaveEach(HaveField("Drift", BeEmpty())))
		Expect(payments.inventory()).To(HaveEach(HaveField("Drift", BeEmpty())))
		Expect(shop.inventory("-n", "shop")).To(And(HaveLen(3), Not(HaveKey("service-defaults/payments"))))

		runs(consul, "shop", "v1", passing, "payments")
		Expect(shop.analyze("", "-n", "shop").Findings).To(ConsistOf(says("go to payments, which has no instance")))
		Expect(shop.analyze("").Findings).To(ContainElement(says("IngressGateway platform/edge")))
	})

	It("is refused another Consul, by the statuses of their own objects", func() {
		other := startConsul(testbed.ConsulOptions{})
		question := []string{"can-call", "edge", "payments", "--cluster", "default"}
		Expect(shop.lictor(question...)).To(And(HaveField("Code", 2), HaveField("Stderr", says("--consul-address"))))
		shop.lictor(append(question, "--consul-address", consul.Address)...).exits(0)
		Expect(shop.lictor(append(question, "--consul-address", other.Address)...)).To(And(HaveField("Code", 2), HaveField("Stderr", says("is not ConsulCluster default"))))
	})

	It("can use --cluster alone, once an admin lets them read ConsulClusters", func() {
		Must(k.Kubectl("create", "clusterrole", "lictor-clusters", "--verb=get,list", "--resource=consulclusters.lictor.dev,fleets.lictor.dev"))
		Must(k.Kubectl("create", "clusterrolebinding", "lictor-clusters", "--clusterrole=lictor-clusters", "--user=shop"))
		Eventually(shop.lictor).WithArguments("can-call", "edge", "payments", "--cluster", "default").Should(HaveField("Code", 0))
		sameDiff(shop, sample("shop"), 0)
		sameDiff(shop, strings.NewReplacer("/v1/charges", "/v1/refunds", "shop.example.com", "www.shop.example.com").Replace(sample("shop")), 1)
	})

	It("hears of a contribution that waits for a call, and so does the owner", func() {
		waiting := object("ServiceIntentions", "shop/reports", "contributeTo: {namespace: payments, name: payments}, "+
			"entry: {destination: {name: payments}, sources: [{name: shop-reports, action: allow}]}")
		Must(shopUser.Apply(waiting))
		for _, user := range []shell{admin, shop, payments} {
			Eventually(func() string { return user.lictor("can-call", "shop-reports", "payments").exits(1) }).Should(
				says("shop/reports contributes a source for this call, and waits"))
		}
		Expect(shop.with(waiting).lictor("diff", "-f", "-").exits(1)).To(says("contribute; held back, WaitingForDependency"))
	})
})

package sync_test

import (
	"bytes"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// snapshot returns a function that restores the server to how it is now.
func (s *server) snapshot() (restore func()) {
	saved := Must(s.SaveSnapshot())
	return func() {
		GinkgoHelper()
		Expect(s.Client.Snapshot().Restore(nil, bytes.NewReader(saved))).To(Succeed())
	}
}

func storedRemovals() (string, error) {
	return kube.Kubectl("get", "configmap", names.Removals, "-n", testbed.Namespace, "-o", "jsonpath={.data}")
}

var _ = Describe("An edit of a ConsulCluster's address", func() {
	It("waits if it leads to another Consul, even by way of a typo and a restart", func() {
		o := defaults("web", "protocol: http").create().synced()
		point := func(address string) object {
			return defaultCluster().patch(fmt.Sprintf("spec: {address: %q}", address))
		}
		point("http://127.0.0.1:1").reaches(v1beta1.ReasonClusterUnavailable)
		Expect(consulCluster("default", spares[0].proxy.URL).apply()).To(containing("Warning", "another Consul"))
		id := defaultCluster().holdsFor(v1beta1.HoldOtherConsul, 1)
		o.reaches(v1beta1.ReasonRemovalHeld, "another Consul")
		restartOperator()
		Consistently(spares[0].proxy.Writes).Should(BeEmpty())
		Expect(defaultCluster().holds(1)).To(Equal(id))

		By("a new address for the first goes on")
		point(mesh.Address).reaches(v1beta1.ReasonConnected)
		o.synced()

		point(spares[0].proxy.URL)
		defaultCluster().approve(defaultCluster().holds(1))
		Eventually(spares[0].all).Should(HaveLen(1))
		defaultCluster().reaches(v1beta1.ReasonConnected)
		Expect(mesh.all()).To(HaveLen(1))
	})
})

var _ = Describe("Renaming, old one first,", func() {
	AfterEach(func() { Expect(mesh.proxy.Deletes()).To(BeEmpty()) })

	It("keeps the entries of many objects, with no hold", func() {
		const count = 15
		mesh.run("s", count)
		var objects []object
		for i := range count {
			objects = append(objects, deny(fmt.Sprint("old", i), fmt.Sprint("s", i)).create())
		}
		for _, o := range objects {
			o.synced()
		}
		for _, o := range objects {
			o.delete()
		}
		for i := range count {
			deny(fmt.Sprint("new", i), fmt.Sprint("s", i)).create()
		}
		for _, o := range objects {
			o.gone()
		}
		Eventually(mesh.owner).WithArguments("service-intentions/s0").Should(HaveSuffix("/new0"))
		Expect(defaultCluster().held()).To(BeNil())
	})

	It("keeps those of an Application's later stage until their turn", func() {
		formProd()
		stages := []string{policy("main", "main", shop("http")), policy("canary", "canary", shop("http"))}
		old := application(stages...).create().synced()
		old.delete()
		stages[0] = policy("main", "main", "minReadySeconds: 4, "+shop("http"))
		renamed := application(stages...)
		renamed.SetName("renamed")
		Eventually(renamed.try).Should(Succeed())
		renamed.synced()
		old.gone()
	})
})

var _ = Describe("An orphaned shared entry whose owner is made again", func() {
	It("keeps what was contributed, and loses what the owner no longer declares", func() {
		const options = "shareWith: {namespaceSelector: {}}\ndeletionPolicy: Orphan"
		owner := intentions("api", "api", []string{"gw", "dropped"}, options).create()
		guest := intentions("guest", "api", []string{"web"}, "contributeTo: {namespace: "+ns+", name: api}").in(newNamespace(nil)).create().synced()
		owner.delete().gone()
		guest.delete().gone()
		intentions("api", "api", []string{"gw"}, options).create().synced()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "web allow"))
	})
})

var _ = Describe("What was removed", func() {
	It("is removed again after a restore, unless someone has written it since or an object has it", func() {
		objects := []object{
			router("web", ""), defaults("web", "protocol: http"), intentions("web", "web", []string{"a"}), defaults("again", "{}"),
			defaults("orphan", "{}", "deletionPolicy: Orphan"), defaults("by-hand", "{}"),
			declare("Registration", "db", "{node: db, address: 192.0.2.1, service: {name: db}}"),
		}
		for _, o := range objects {
			o.create()
		}
		for _, o := range objects {
			o.synced()
		}
		copied := mesh.get("service-defaults/by-hand")
		restore := mesh.snapshot()
		for _, o := range objects {
			o.delete()
		}
		for _, o := range objects {
			o.gone()
		}
		defaults("again", "{}").create().synced()
		Eventually(storedRemovals).Should(containing("by-hand", "Registration", "ServiceRouter"))

		operator.Stop()
		restore()
		copied["Protocol"] = "grpc"
		Expect(mesh.tryPut(copied)).To(Succeed())
		Expect(operator.Start()).To(Succeed())
		Eventually(mesh.all).Should(ConsistOf("service-defaults/again", "service-defaults/orphan", "service-defaults/by-hand"))
		Eventually(func() int {
			instances, _, err := mesh.Client.Catalog().Service("db", "", nil)
			return len(Must(instances, err))
		}).Should(BeZero())
	})
})

package sync_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// rebuildCluster replaces the API server and the operator with new ones, for the rest of the spec.
func rebuildCluster() {
	lostKube, lostOperator := kube, operator
	operator.Kill()
	rebuilt := Must(testbed.StartKubernetes(testbed.KubernetesOptions{Admission: true, GarbageCollector: true}))
	DeferCleanup(func() {
		rebuilt.Close()
		kube, operator = lostKube, lostOperator
	})
	kube, operator = rebuilt, Must(testbed.StartOperator(rebuilt, testbed.OperatorOptions{ShippedRBAC: true}))
}

// restore creates an object, and before it its namespace.
func (o object) restore() object {
	GinkgoHelper()
	if name := o.GetNamespace(); name != "" {
		Expect(client.IgnoreAlreadyExists(kube.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}))).To(Succeed())
	}
	Eventually(o.try).Should(Succeed())
	return o
}

func allWrites() []rig.Write {
	return slices.Concat(mesh.proxy.Writes(), spares[0].proxy.Writes(), spares[1].proxy.Writes())
}

func forgetWrites() {
	for _, s := range append(spares, mesh) {
		s.proxy.Reset()
	}
}

var _ = Describe("After the loss of the Kubernetes cluster,", Label("long"), func() {
	const shared = "shareWith: {namespaceSelector: {}}"
	var owner, web, shopper object
	BeforeEach(func() {
		toOwner := "contributeTo: {namespace: " + ns + ", name: api}"
		owner = declare("ServiceIntentions", "api", `{destination: {name: api}, sources: [{name: gw, action: allow}, {name: "*", action: deny}]}`, shared).create()
		web = intentions("web", "api", []string{"web"}, toOwner).in(newNamespace(nil)).create().synced()
		shopper = intentions("shop", "api", []string{"shop"}, toOwner).in(newNamespace(nil)).create().synced()
		forgetWrites()
	})

	It("a new one with the old owner id takes everything back in any order, and writes nothing", func() {
		formProd()
		entries := []object{
			defaults("web", "protocol: http").alpha(), router("web", "").alpha(), defaults("till", "protocol: grpc", "target: {fleet: prod}"),
			application(policy("canary", "canary", shop("grpc", shopRouter)), policy("main", "main", shop("http"))),
		}
		for _, o := range entries {
			o.create()
		}
		allSynced(entries...)
		entries = append(entries, owner, web, shopper)
		backup := append(slices.Clone(entries), manifest("Fleet", "prod", ""))
		for name, s := range map[string]*server{"default": mesh, "east": spares[0], "west": spares[1]} {
			cluster := consulCluster(name, s.proxy.URL)
			cluster.SetLabels(cluster.live("v1beta1").GetLabels())
			backup = append(backup, cluster)
		}
		slices.SortFunc(backup, func(a, b object) int { return cmp.Compare(a.GetKind()+a.GetName(), b.GetKind()+b.GetName()) })
		// A backup tool saves an Application's objects too, with an owner that will never return.
		for _, child := range Must(index.List(ctx, kube.Client, kinds.ServiceRouter)) {
			if len(child.GetOwnerReferences()) > 0 {
				saved := manifest(child.KindName(), child.GetName(), "").live("v1beta1")
				saved.SetResourceVersion("")
				backup = append(backup, saved)
			}
		}
		restoreAll := func(seed uint64) {
			rand.New(rand.NewPCG(seed, 0)).Shuffle(len(backup), func(i, j int) { backup[i], backup[j] = backup[j], backup[i] })
			for _, o := range backup {
				if len(o.GetOwnerReferences()) > 0 {
					Expect(client.IgnoreNotFound(client.IgnoreAlreadyExists(o.try()))).To(Succeed())
					continue
				}
				o.restore()
				time.Sleep(100 * time.Millisecond)
			}
		}
		forgetWrites()
		rebuildCluster()

		By("forgetting the owner id")
		restoreAll(1)
		owner.reaches(v1beta1.ReasonNotOwned, "LICTOR_OWNER_ID")
		former := statusOf[v1beta1.EntryStatus](owner.live("v1beta1")).Clusters[0].FormerInstallation
		Expect(owner.state()).To(HaveSuffix("LICTOR_OWNER_ID=" + former))
		Expect(mesh.owner("service-intentions/api")).To(Equal(former + "/" + ns + "/api"))
		operator.Env = []string{"LICTOR_OWNER_ID=" + former}
		restartOperator()
		allSynced(entries...)
		for seed := range uint64(4) {
			loseObjects()
			restoreAll(seed)
			allSynced(entries...)
		}
		Consistently(allWrites).Should(BeEmpty())

		web.delete().gone()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "shop allow", "* deny"))
	})

	DescribeTable("shared intentions keep the sources of contributors that have yet to return", func(withStatus bool) {
		saved := owner.live("v1beta1").Object["status"]
		loseObjects()
		owner.create()
		if withStatus {
			operator.Kill()
			restored := owner.live("v1beta1")
			restored.Object["status"] = saved
			Expect(kube.Client.Status().Update(ctx, restored.Unstructured)).To(Succeed())
			Expect(operator.Start()).To(Succeed())
		}
		defaultCluster().restore()
		owner.reaches(v1beta1.ReasonSynced, v1beta1.DropSourcesAnnotation, `"shop,web"`)
		restartOperator()
		web.restore().synced()
		owner.reaches(v1beta1.ReasonSynced, `"shop"`)
		Expect(allWrites()).To(BeEmpty())

		By("editing the owner, and repairing drift")
		owner.patch("spec: {entry: {sources: " + allow("edge") + "}}").synced()
		drifted := mesh.get("service-intentions/api")
		drifted["Sources"] = append(drifted["Sources"].([]examples.Tree), fromYAML("{Name: intruder, Action: allow}"))
		Expect(mesh.tryPut(drifted)).To(Succeed())
		Eventually(mesh.sources("api")).Should(ConsistOf("edge allow", "shop allow", "web allow"))

		By("renaming the owner")
		renamed := intentions("renamed", "api", []string{"edge"}, shared).create().synced()
		owner.delete().gone()
		renamed.reaches(v1beta1.ReasonSynced, `"shop"`)
		web.delete().gone()
		Eventually(mesh.sources("api")).Should(ConsistOf("edge allow", "shop allow"))

		renamed.patch("metadata: {annotations: {" + v1beta1.DropSourcesAnnotation + ": 'other, shop'}}")
		Eventually(mesh.sources("api")).Should(ConsistOf("edge allow"))
		Eventually(renamed.state).Should(Equal("Synced: Consul holds the entry"))
	}, Entry("restored from a manifest", false), Entry("restored with their status", true))

	It("intentions that no longer share keep none", func() {
		loseObjects()
		defaultCluster().create()
		owner.create().reaches(v1beta1.ReasonSynced, v1beta1.DropSourcesAnnotation).patch("spec: {shareWith: null}").synced()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "* deny"))
	})
})

package sync_test

import (
	"encoding/json"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

const onMain = "target: {fleet: prod, clusterSelector: {matchLabels: {ring: main}}}"

func nothingDeleted() {
	GinkgoHelper()
	Consistently(func() []rig.Write {
		return slices.Concat(mesh.proxy.Deletes(), spares[0].proxy.Deletes(), spares[1].proxy.Deletes())
	}).Should(BeEmpty())
}

func deleteNamespace(name string) {
	GinkgoHelper()
	Expect(kube.Client.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})).To(Succeed())
}

// whileDown makes changes that the operator first hears of when it starts again.
func whileDown(change func()) {
	withoutAdmission(func() {
		operator.Kill()
		change()
		Expect(operator.Start()).To(Succeed())
	})
}

var _ = Describe("An entry stays", func() {
	const web = "service-defaults/web"

	It("when its clusterSelector is mistyped", func() {
		formProd()
		deny := declare("ServiceIntentions", "all", `{destination: {name: "*"}, sources: [{name: "*", action: deny}]}`, onMain).create().synced()
		typo := declare("ServiceIntentions", "all", `{destination: {name: "*"}, sources: [{name: "*", action: deny}]}`, strings.Replace(onMain, "main", "mian", 1))
		Expect(typo.apply()).To(containing("Warning", "no member of fleet", "matches clusterSelector"))
		deny.reaches(v1beta1.ReasonClusterUnavailable, "no member of fleet", "matches clusterSelector")
		restartOperator()
		nothingDeleted()

		By("and goes with its object all the same")
		deny.delete().gone()
		Expect(slices.Concat(spares[0].all(), spares[1].all())).To(BeEmpty())
	})

	It("when a mistyped label would leave it on no cluster", func() {
		p := formProd()
		o := defaults("web", "protocol: http", strings.Replace(onMain, "main", "canary", 1)).create().synced()
		Expect(kube.Kubectl("label", "--overwrite", "consulcluster", "default", "ring=cnary")).To(containing("Warning", "selects no cluster"))
		o.reaches(v1beta1.ReasonRemovalHeld, "selects no cluster")
		p.canary.holdsFor(v1beta1.HoldNoClusterLeft, 1)
		nothingDeleted()
	})

	It("when it is retargeted to a second ConsulCluster on the same store", func() {
		o := defaults("web", "protocol: http").create().synced()
		consulCluster("twin", mesh.Address).create().reaches(v1beta1.ReasonConflict)
		o.patch("spec: {target: {cluster: twin}}").reaches(v1beta1.ReasonConflict)
		nothingDeleted()
		defaultCluster().delete()
		o.synced()
		Expect(mesh.all()).To(ConsistOf(web))
		o.delete().gone()
		Expect(mesh.all()).To(BeEmpty())
	})

	It("until its new name, or its new cluster, has it", func() {
		join("other", spares[0], nil)
		mesh.put("{Kind: service-defaults, Name: taken}")
		spares[0].put("{Kind: service-defaults, Name: taken}")
		o := defaults("web", "protocol: http").create().synced()
		o.patch("spec: {name: taken}").reaches(v1beta1.ReasonNotOwned, web+" stays until service-defaults/taken is in Consul")
		restartOperator()
		nothingDeleted()
		mesh.remove("service-defaults/taken")
		o.synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/taken"))

		mesh.proxy.Reset()
		o.patch("spec: {target: {cluster: other}}").reaches(v1beta1.ReasonNotOwned)
		nothingDeleted()
		o.patch("spec: {adopt: Overwrite}").synced()
		Expect(mesh.all()).To(BeEmpty())
	})

	DescribeTable("as an orphan, when a later object of the same name is for another entry", func(hinder, allow func(object)) {
		defaults("web", "protocol: http", "deletionPolicy: Orphan").create().synced().delete().gone()
		o := defaults("web", "protocol: http", "name: shop")
		hinder(o)
		o.patch("spec: {entry: {protocol: grpc}}")
		allow(o)
		o.synced().delete().gone()
		Expect(mesh.all()).To(ConsistOf(web))
	},
		Entry("while suspended", func(o object) {
			o.spec()["suspend"] = true
			o.create().reaches(v1beta1.ReasonSuspended)
		}, func(o object) { o.patch("spec: {suspend: false}") }),
		Entry("while Consul hangs", func(o object) {
			mesh.Freeze()
			o.create()
		}, func(object) { mesh.Thaw() }),
	)

	It("when its namespace has lost the right to write it", func() {
		o := intentions("all", "*", []string{"gateway"}).create().synced()
		defaultCluster().patch("spec: {adminNamespaces: {matchLabels: {role: nobody}}}")
		o.reaches(v1beta1.ReasonRejected, "adminNamespaces")
		o.patch("spec: {entry: {destination: {name: web}}}").reaches(v1beta1.ReasonRemovalHeld, "lost the right")
		nothingDeleted()
		o.delete()
		Eventually(mesh.all).Should(ConsistOf("service-intentions/*"))
		defaultCluster().holdsFor(v1beta1.HoldLostRights, 1)
	})

	It("when an update with a typo is forced", func() {
		for _, pair := range [][2]object{
			{defaults("web", "protocol: http"), defaults("web", "protocol: htpp")},
			{defaults("old", "protocol: http").alpha(), defaults("old", "protocol: htpp").alpha()},
			{manifest("Application", "shop", policies("{name: all, "+shop("http")+"}")), manifest("Application", "shop", policies("{name: all, "+shop("htpp")+"}"))},
			{defaultCluster(), consulCluster("default", "htpp://127.0.0.1")},
		} {
			Must(pair[0].apply())
			uid := pair[0].live("v1beta1").GetUID()
			Expect(pair[1].apply("--force")).Error().To(MatchError(ContainSubstring("is invalid: spec.")))
			Expect(pair[0].live("v1beta1")).To(And(HaveField("GetUID()", uid), HaveField("GetDeletionTimestamp()", BeNil())))
		}
		nothingDeleted()
	})

	It("when a rename is reverted before the operator has heard of that", func() {
		o := defaults("web", "protocol: http").create().synced()
		mesh.put("{Kind: service-router, Name: web}")
		awaitSeen("ServiceRouter", "web")
		o.patch("spec: {name: shop}").reaches(v1beta1.ReasonBlockedByDependent, "cannot delete "+web)
		withoutAdmission(func() {
			operator.Freeze()
			defer operator.Thaw()
			mesh.remove("service-router/web")
			o.patch("spec: {name: web}")
		})
		o.synced()
		Expect(mesh.proxy.Deletes()).To(ConsistOf(HaveField("Entry", "service-defaults/shop")))
	})
})

var _ = Describe("An entry goes", func() {
	DescribeTable("although the operator died between writing it and hearing of that", func(takeBack func(object), left ...string) {
		join("other", spares[0], nil)
		written := make(chan struct{})
		mesh.proxy.Intercept(nil, func(rig.Write) bool {
			operator.Freeze()
			close(written)
			return true
		})
		o := defaults("web", "protocol: http").create()
		Eventually(written).Should(BeClosed())
		mesh.proxy.Intercept(nil, nil)
		Expect(kube.UnregisterAdmission()).To(Succeed())
		DeferCleanup(withoutAdmission, func() {})
		operator.Kill()
		Eventually(defaults("probe", "{}").dryRun).Should(Succeed())
		takeBack(o)
		Expect(operator.Start()).To(Succeed())
		Eventually(mesh.all).Should(ConsistOf(left))
	},
		Entry("when its object is deleted", func(o object) { o.delete() }),
		Entry("when it is renamed", func(o object) { o.patch("spec: {name: shop}") }, "service-defaults/shop"),
		Entry("when it is retargeted", func(o object) { o.patch("spec: {target: {cluster: other}}") }),
	)

	It("with an object whose status the first release wrote", func() {
		formProd()
		renamed, deleted := defaults("web", "{}", onMain).create().synced(), defaults("api", "{}", onMain).create().synced()
		whileDown(func() {
			for _, o := range []object{renamed, deleted} {
				rows := Must(json.Marshal(statusOf[releasedStatus](o.live("v1beta1"))))
				Must(kube.Kubectl("patch", "servicedefaults", "-n", ns, o.GetName(), "--subresource=status", "--type=merge", "-p", `{"status":`+string(rows)+`}`))
			}
			renamed.patch("spec: {name: shop}")
			deleted.delete()
		})
		deleted.gone()
		renamed.synced()
		Expect(spares[0].all()).To(ConsistOf("service-defaults/shop"))
	})
})

// releasedStatus is what the first release kept of each cluster.
type releasedStatus struct {
	Clusters []struct {
		Name   string `json:"name"`
		Ready  bool   `json:"ready"`
		Reason string `json:"reason"`
		Owns   struct {
			Name  string `json:"name"`
			Store string `json:"store"`
		} `json:"owns"`
	} `json:"clusters"`
}

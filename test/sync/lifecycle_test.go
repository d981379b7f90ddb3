package sync_test

import (
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
)

func installation() string {
	var system corev1.Namespace
	Expect(kube.Client.Get(ctx, client.ObjectKey{Name: "kube-system"}, &system)).To(Succeed())
	return string(system.UID)
}

var _ = Describe("An entry", func() {
	const web = "service-defaults/web"

	It("is created, updated and deleted, with a status and Events", func() {
		renewEventAllowance()
		o := defaults("web", "protocol: http").create().synced()
		Expect(mesh.get(web)).To(HaveKeyWithValue("Protocol", "http"))
		Expect(o.live("v1beta1").GetFinalizers()).To(ConsistOf(v1beta1.Finalizer))
		status := statusOf[v1beta1.EntryStatus](o.live("v1beta1"))
		Expect(status.LastSyncedTime).NotTo(BeNil())
		Expect(status.Clusters).To(ConsistOf(And(HaveField("Name", "default"), HaveField("Ready", true), HaveField("Owns.Name", "web"))))
		Expect(meta.IsStatusConditionTrue(statusOf[v1beta1.EntryStatus](o.live("v1alpha1")).Conditions, "Synced")).To(BeTrue())
		for _, resource := range []string{"servicedefaults.v1alpha1.lictor.dev", "servicedefaults.v1beta1.lictor.dev"} {
			Expect(kube.Kubectl("get", "-n", ns, resource)).To(MatchRegexp(`NAME +READY +REASON +TARGET +LAST SYNCED +AGE\nweb +True +Synced +default +\d+s +\d+s`))
		}
		Expect(kube.Kubectl("explain", "servicedefaults.spec.entry.protocol")).To(ContainSubstring("http2 or grpc"))

		o.patch("spec: {entry: {protocol: grpc}}").synced()
		Expect(mesh.get(web)).To(HaveKeyWithValue("Protocol", "grpc"))
		o.delete().gone()
		Expect(mesh.get(web)).To(BeNil())
		Expect(mesh.proxy.Writes()).To(And(HaveLen(3), HaveEach(HaveField("Query", HavePrefix("cas=")))))
		Eventually(o.events).Should(ConsistOf(HavePrefix("Created"), HavePrefix("Updated"), HavePrefix("Deleted")))
	})

	It("takes any name that Consul can address, as text", func() {
		for _, name := range []string{"My_Service", "errors-404", "a b?c=d&e#f%2F", "team/web", "größe", "no cluster leader"} {
			o := defaults("odd", "protocol: http", "name: '"+name+"'").create().synced()
			Expect(mesh.all()).To(ConsistOf("service-defaults/" + name))
			o.delete().gone()
			Expect(mesh.all()).To(BeEmpty())
		}
	})

	It("leaves nothing behind when its name changes, even while the operator is down", func() {
		o := defaults("web", "protocol: http").create().synced()
		o.patch("spec: {name: shop}").synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/shop"))
		o.patch("spec: {name: Shop}").synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/Shop"))

		Expect(kube.UnregisterAdmission()).To(Succeed())
		DeferCleanup(withoutAdmission, func() {})
		operator.Kill()
		Eventually(o.tryPatch).WithArguments("spec: {name: store}").Should(Succeed())
		Expect(operator.Start()).To(Succeed())
		o.synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/store"))
	})

	It("leaves nothing behind when its target changes, and nothing is lost to a mistyped target", func() {
		join("other", spares[0], nil)
		o := defaults("web", "protocol: http").create().synced()
		o.patch("spec: {target: {cluster: ohter}}").reaches(v1beta1.ReasonClusterUnavailable, `"ohter" does not exist`)
		Expect(mesh.get(web)).NotTo(BeNil())

		mesh.Freeze()
		o.patch("spec: {target: {cluster: other}}")
		Eventually(spares[0].entry(web)).ShouldNot(BeNil())
		Eventually(o.rows).Should(HaveKeyWithValue("other", v1beta1.ReasonSynced))
		restartOperator()
		mesh.Thaw()
		o.synced()
		Expect(mesh.all()).To(BeEmpty())
		Expect(o.rows()).To(HaveLen(1))
	})

	It("does not overwrite a foreign entry that lands between its read and its write", func() {
		var once atomic.Bool
		mesh.proxy.Intercept(func(rig.Write) {
			if !once.Swap(true) {
				_ = mesh.tryPut(fromYAML("{Kind: service-defaults, Name: web, Protocol: grpc}"))
			}
		}, nil)
		defaults("web", "protocol: http").create().reaches(v1beta1.ReasonNotOwned)
		Expect(mesh.get(web)).To(HaveKeyWithValue("Protocol", "grpc"))
	})

	It("survives answers that are lost after the write took effect", func() {
		mesh.proxy.Intercept(nil, func(rig.Write) bool { return true })
		o := defaults("web", "protocol: http").create().synced()
		o.delete().gone()
		Expect(mesh.all()).To(BeEmpty())
	})

	It("can be suspended, on its own or with its cluster", func() {
		o := defaults("web", "protocol: http").create().synced()
		for _, switchOf := range []object{o, defaultCluster()} {
			switchOf.patch("spec: {suspend: true}").reaches(v1beta1.ReasonSuspended)
			o.reaches(v1beta1.ReasonSuspended)
			mesh.put("{Kind: service-defaults, Name: web, Protocol: tcp}")
			mesh.stillness()
			switchOf.patch("spec: {suspend: false}")
			Eventually(mesh.entry(web)).Should(HaveKeyWithValue("Protocol", "http"))
			o.synced()
		}
		o.patch("spec: {suspend: true}").delete().reaches(v1beta1.ReasonSuspended)
		Expect(mesh.get(web)).NotTo(BeNil())
		o.patch("spec: {suspend: false}").gone()
		Expect(mesh.get(web)).To(BeNil())
	})

	It("is counted in the metrics, under labels that hold no entry's name", func() {
		defaults("unique-name", "protocol: http").create().synced()
		Eventually(operator.Metrics).Should(containing(
			`lictor_entries{kind="ServiceDefaults",reason="Synced"} 1`,
			`lictor_cluster_up{cluster="default"} 1`,
			`lictor_consul_writes_total{cluster="default",result="accepted"} 1`,
			`lictor_entry_changes_total{action="Created",cluster="default",kind="ServiceDefaults"} 1`,
			`lictor_sync_delay_seconds_count{kind="ServiceDefaults"}`,
		))
		Expect(operator.Metrics()).NotTo(ContainSubstring("unique-name"))
	})
})

package sync_test

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
)

const (
	shopSplitter = "{kind: ServiceSplitter, name: shop, entry: {splits: [{weight: 90, serviceSubset: v1}, {weight: 10, serviceSubset: v2}]}}"
	resolverOfV1 = `{kind: ServiceResolver, name: shop, entry: {subsets: {v1: {filter: "Service.Meta.version == v1"}}}}`
	shopCallsDB  = "{kind: ServiceIntentions, name: db, entry: {sources: [{name: shop, action: allow}]}}"
)

var (
	// strict fails at once, since no spec here has an instance unless it says so.
	strict = checked(onShop, "minReadySeconds: 0, toleranceSeconds: 0")
	// The second release changes two entries, adds one that needs such a change, and drops one.
	firstRelease  = shop("http", resolverOfV1, shopCallsDB)
	secondRelease = strings.Replace(shop("http", shopResolver, shopSplitter), "protocol: http", "protocol: http, maxInboundConnections: 2", 1)
)

// releaseOn returns 1 or 2 for a server that holds just that release, and otherwise what it holds.
func releaseOn(s *server) string {
	all := s.all()
	slices.Sort(all)
	held := strings.Join(all, " ")
	subsets, _ := s.get("service-resolver/shop")["Subsets"].(map[string]any)
	limited := s.get("service-defaults/shop")["MaxInboundConnections"] != nil
	switch {
	case held == "service-defaults/shop service-intentions/db service-resolver/shop" && len(subsets) == 1 && !limited:
		return "1"
	case held == "service-defaults/shop service-resolver/shop service-splitter/shop" && len(subsets) == 2 && limited:
		return "2"
	}
	return "[" + held + "]"
}

func releases() string {
	return releaseOn(mesh) + " " + releaseOn(spares[0]) + " " + releaseOn(spares[1])
}

func (o object) results() (results []v1beta1.RevisionResult) {
	for _, revision := range o.rollout().History {
		results = append(results, revision.Result)
	}
	return results
}

var _ = Describe("An Application's revisions", func() {
	var (
		p   prod
		app object
	)
	failsLast := []string{policy("canary", "canary", secondRelease), policy("main", "main", strict+secondRelease)}
	BeforeEach(func() {
		p = formProd()
		app = application(staged("", firstRelease)...).create().synced().patch("spec: {onFailure: Rollback}")
	})
	AfterEach(func() {
		for _, s := range append(spares, mesh) {
			Expect(s.proxy.Refused()).To(BeEmpty())
		}
	})

	It("turns a bad release back at the canary, leaves the spec, and does not try it again", func() {
		renewEventAllowance()
		spares[0].proxy.Reset()
		spec := app.revise(staged(strict, secondRelease)...).live("v1beta1").spec()
		app.reaches(v1beta1.ReasonRolledBack, "stage canary", "consul shop", "cluster default", "0 of 0 instances pass", "Revision 2 was rolled back to 1")
		Expect(releases()).To(Equal("1 1 1"))
		Expect(spares[0].proxy.Writes()).To(BeEmpty())
		Expect(app.live("v1beta1").spec()).To(Equal(spec))
		Expect(fluxHealth(app.live("v1beta1"))).To(Equal(kstatus.FailedStatus))
		Expect(argoHealth(app.live("v1beta1"))).To(Equal("Degraded"))
		Eventually(app.events).Should(ContainElement(HavePrefix("RolledBack: stage canary")))
		Expect(operator.Metrics()).To(containing(`lictor_rollouts_total{result="RolledBack"} 1`, `lictor_applications{reason="RolledBack"} 1`))

		By("neither health, a restart, nor an edit that changes no entry brings it back")
		mesh.instance("v2-a", api.HealthPassing)
		restartOperator()
		app.revise(policy("canary", "canary", strict+secondRelease), policy("main", "main", "suspend: true, "+secondRelease)).reaches(v1beta1.ReasonRolledBack)
		app.patch("spec: {onFailure: Halt}").reaches(v1beta1.ReasonRolledBack)
		mesh.stillness()

		By("the earlier revision is kept in force, also on a cluster that joins")
		mesh.remove("service-intentions/db")
		p.west.patch("metadata: {labels: {ring: none}}")
		p.west.approve(p.west.holds(3))
		Eventually(releases).Should(Equal("1 1 []"))
		p.west.patch("metadata: {labels: {ring: canary}}")
		deleteChildren("servicedefaults")
		Eventually(releases).Should(Equal("1 1 1"))

		By("a revert needs no health, and writes nothing")
		Eventually(app.state).ShouldNot(ContainSubstring("Meanwhile"))
		mesh.proxy.Reset()
		app.revise(staged(checked(onV2, "minReadySeconds: 3600"), firstRelease)...).synced()
		Expect(mesh.proxy.Writes()).To(BeEmpty())
		Expect(app.results()).To(HaveExactElements(v1beta1.RevisionCompleted, v1beta1.RevisionRolledBack, v1beta1.RevisionCompleted))
	})

	It("goes back latest stage first", func() {
		app.patch("spec: {onFailure: Halt}").revise(failsLast...).reaches(v1beta1.ReasonUnhealthy, "stage main")
		Eventually(releases).Should(Equal("2 2 2"))
		var (
			once  sync.Once
			later string
		)
		mesh.proxy.Intercept(func(rig.Write) {
			defer GinkgoRecover()
			once.Do(func() { later = releaseOn(spares[0]) + " " + releaseOn(spares[1]) })
		}, nil)
		app.patch("spec: {onFailure: Rollback}").reaches(v1beta1.ReasonRolledBack)
		Expect(releases()).To(Equal("1 1 1"))
		once.Do(func() {})
		Expect(later).To(Equal("1 1"))
	})

	It("does not leave the canary on a failed revision because a later cluster is held", func() {
		app.patch("spec: {onFailure: Halt}").revise(failsLast...).reaches(v1beta1.ReasonUnhealthy)
		Eventually(releases).Should(Equal("2 2 2"))
		p.west.patch("spec: {suspend: true}").reaches(v1beta1.ReasonSuspended)
		app.patch("spec: {onFailure: Rollback}")
		Eventually(releases).Should(Equal("1 1 2"))
		app.reaches(v1beta1.ReasonRollingBack, "stage main", "cluster west")
		p.west.patch("spec: {suspend: false}")
		app.reaches(v1beta1.ReasonRolledBack)
		Expect(releases()).To(Equal("1 1 1"))
	})

	It("goes back without waiting for a stage that the revision never reached", func() {
		p.west.patch("spec: {suspend: true}").reaches(v1beta1.ReasonSuspended)
		app.revise(staged(strict, secondRelease)...).reaches(v1beta1.ReasonRollingBack, "Meanwhile, stage main")
		Expect(app.rollout().SyncPolicies[0].Phase).NotTo(Equal(v1beta1.PhasePending))
		Eventually(releases).Should(Equal("1 1 1"))
	})

	It("removes what the revision added from each cluster that works", func() {
		app.patch("spec: {onFailure: Halt}").revise(policy("canary", "canary", firstRelease), policy("main", "main", strict+shop("http", resolverOfV1, shopCallsDB, shopRouter)))
		app.reaches(v1beta1.ReasonUnhealthy)
		Eventually(spares[1].all).Should(HaveLen(4))
		spares[1].Kill()
		app.patch("spec: {onFailure: Rollback}")
		Eventually(func() string { return releaseOn(spares[0]) }).Should(Equal("1"))
		app.reaches(v1beta1.ReasonRollingBack, "cluster west")
		Expect(spares[1].Start()).To(Succeed())
		app.reaches(v1beta1.ReasonRolledBack)
		Expect(releases()).To(Equal("1 1 1"))
	})

	It("names the entry of someone else's that keeps it from going back", func() {
		app.patch("spec: {onFailure: Halt}").revise(staged(strict, secondRelease)...).reaches(v1beta1.ReasonUnhealthy)
		pinned := router("shop", "serviceSubset: v2").alpha().create().synced()
		app.patch("spec: {onFailure: Rollback}").reaches(v1beta1.ReasonRollingBack, "ServiceResolver shop on cluster default: service-router/shop would break")
		pinned.delete()
		app.reaches(v1beta1.ReasonRolledBack)
	})

	It("finishes although the operator is killed after every write", func() {
		killed := make(chan struct{}, 100)
		for _, s := range []*server{mesh, spares[0]} {
			s.proxy.Intercept(nil, func(rig.Write) bool { operator.Kill(); killed <- struct{}{}; return true })
		}
		app.revise(failsLast...)
		kills := 0
		Eventually(func() (string, error) {
			select {
			case <-killed:
				kills++
				Expect(operator.Start()).To(Succeed())
			default:
			}
			return app.state()
		}, 3*time.Minute).Should(HavePrefix("RolledBack"))
		for _, s := range []*server{mesh, spares[0]} {
			s.proxy.Intercept(nil, nil)
		}
		Expect(operator.Start()).To(Succeed())
		Expect(releases()).To(Equal("1 1 1"))
		Expect(kills).To(BeNumerically(">=", 12))
	})

	It("takes back a renamed policy without a gap, and a stage that the revision added", func() {
		p.west.patch("metadata: {labels: {ring: new}}")
		p.west.approve(p.west.holds(3))
		Eventually(releases).Should(Equal("1 1 []"))
		app.revise(policy("first", "canary", secondRelease), policy("main", "main", secondRelease), policy("new", "new", strict+secondRelease))
		app.reaches(v1beta1.ReasonRolledBack, "stage new")
		Expect(releases()).To(Equal("1 1 []"))
		Expect(mesh.proxy.Deletes()).NotTo(ContainElement(HaveField("Entry", "service-defaults/shop")))
		Expect(kube.Kubectl("get", "lictor", "-n", ns, "-l", "lictor.dev/sync-policy in (first, new)", "-o", "name")).To(BeEmpty())
	})

	It("removes what the revision created, and not what it adopted", func() {
		mesh.put("{Kind: service-intentions, Name: old, Sources: [{Name: web, Action: deny}]}")
		adopting := func(name string) string {
			return "{kind: ServiceIntentions, name: " + name + ", adopt: IfEqual, entry: {sources: [{name: web, action: deny}]}}"
		}
		app.revise(staged(strict, shop("http", resolverOfV1, shopCallsDB, adopting("old"), adopting("new")))...).reaches(v1beta1.ReasonRolledBack)
		Expect(mesh.all()).To(ConsistOf("service-defaults/shop", "service-resolver/shop", "service-intentions/db", "service-intentions/old"))
	})

	It("can be deleted after a rollback", func() {
		app.revise(staged(strict, secondRelease)...).reaches(v1beta1.ReasonRolledBack)
		deleteNamespace(ns)
		app.gone()
		Expect(releases()).To(Equal("[] [] []"))
	})

	It("gives a stage just its revision's entries, whatever later stages do", func() {
		held := func(entries string) []string {
			return []string{policy("canary", "canary", entries), policy("main", "main", "suspend: true, "+entries)}
		}
		app.revise(held(secondRelease)...).reaches(v1beta1.ReasonSuspended)
		Expect(releases()).To(Equal("2 1 1"))
		By("a revert")
		app.revise(held(firstRelease)...).reaches(v1beta1.ReasonSuspended)
		Expect(releases()).To(Equal("1 1 1"))

		By("a stage that only drops an entry waits for its turn")
		without := shop("http", resolverOfV1)
		app.revise(staged("minReadySeconds: 3600, ", without)...).reaches(v1beta1.ReasonProgressing, "minReadySeconds")
		Expect(mesh.all()).To(HaveLen(2))
		Consistently(spares[0].all).Should(HaveLen(3))
		Expect(app.rollout().Progress).To(Equal("0/2"))
	})

	It("removes the entry of a policy that was split on each cluster in its turn", func() {
		p.west.patch("metadata: {labels: {side: west}}")
		p.east.patch("metadata: {labels: {side: east}}")
		side := func(name, fields string) string {
			return strings.Replace(policy(name, name, fields+shop("http", resolverOfV1)), "ring:", "side:", 1)
		}
		app.revise(policy("canary", "canary", firstRelease), side("east", ""), side("west", "suspend: true, ")).reaches(v1beta1.ReasonSuspended)
		Expect(spares[0].all()).To(HaveLen(2))
		restartOperator()
		Consistently(func() string { return releaseOn(spares[1]) }).Should(Equal("1"))
		app.revise(policy("canary", "canary", firstRelease), side("east", ""), side("west", "")).synced()
		Expect(spares[1].all()).To(HaveLen(2))
		Expect(slices.Concat(spares[0].proxy.Deletes(), spares[1].proxy.Deletes())).To(HaveEach(HaveField("Entry", "service-intentions/db")))
	})

	It("does not wait for a removal that only a later stage can unblock", func() {
		const routed = "{kind: ServiceRouter, name: web, entry: {routes: [{}]}}"
		const base = "{kind: ServiceDefaults, name: web, entry: {protocol: http}}"
		app.revise(policy("base", "canary", "entries: ["+base+"]"), policy("routes", "canary", "entries: ["+routed+"]")).synced()
		app.revise(policy("base", "canary", "entries: []"), policy("routes", "canary", "entries: []")).synced()
		Expect(releases()).To(Equal("[] [] []"))
	})
})

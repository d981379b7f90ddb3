package sync_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// instance registers one of shop's. Its version is the start of its id, such as v2 for v2-a.
func (s *server) instance(id, status string) {
	GinkgoHelper()
	version, _, _ := strings.Cut(id, "-")
	Expect(s.SetInstance("shop", id, version, status)).To(Succeed())
}

// sidecar registers the proxy of such an instance.
func (s *server) sidecar(id, status string) {
	GinkgoHelper()
	version, _, _ := strings.Cut(id, "-")
	Expect(s.SetSidecar("shop", id, version, status)).To(Succeed())
}

func (o object) rollout() v1beta1.ApplicationStatus {
	GinkgoHelper()
	return statusOf[v1beta1.ApplicationStatus](o.live("v1beta1"))
}

// stays checks that the reason lasts for a while.
func (o object) stays(reason v1beta1.Reason, length time.Duration) {
	GinkgoHelper()
	Consistently(o.state, length).Should(HavePrefix(string(reason) + ":"))
}

// checked returns a policy's fields for one check, with further settings.
func checked(check, settings string) string {
	return "healthChecks: [{" + check + "}], " + settings + ", "
}

const (
	onShop       = "consul: {service: shop}"
	onV2         = "consul: {service: shop, subset: v2}"
	shopResolver = `{kind: ServiceResolver, name: shop, entry: {subsets: {v1: {filter: "Service.Meta.version == v1"}, v2: {filter: "Service.Meta.version == v2"}}}}`
)

// staged returns a canary with a gate, and a main stage without one.
func staged(gate, entries string) []string {
	return []string{policy("canary", "canary", gate+entries), policy("main", "main", entries)}
}

var _ = Describe("A health gate", func() {
	var p prod
	BeforeEach(func() { p = formProd() })

	It("counts the instances of a subset by the resolver's filter, and takes no warning for a pass", func() {
		mesh.instance("v1-a", api.HealthCritical)
		mesh.instance("v2-a", api.HealthPassing)
		mesh.instance("v2-b", api.HealthWarning)
		mesh.instance("v2-c", api.HealthCritical)
		gate := checked("consul: {service: shop, subset: v2, minPassing: 2, minPassingPercent: 80}", "minReadySeconds: 1, toleranceSeconds: 3600")
		app := application(staged(gate, shop("http", shopResolver))...).create()
		app.reaches(v1beta1.ReasonProgressing, "stage canary", "consul shop subset v2 fails on cluster default", "1 of 3 instances pass, and minPassing is 2")
		mesh.instance("v2-b", api.HealthPassing)
		app.reaches(v1beta1.ReasonProgressing, "2 of 3 instances pass, and minPassingPercent is 80")
		Expect(protocols("shop")()).To(Equal("http - -"))
		mesh.instance("v2-c", api.HealthPassing)
		app.synced()
		Expect(protocols("shop")()).To(Equal("http http http"))

		By("what happens after the rollout is not its business")
		mesh.instance("v2-a", api.HealthCritical)
		restartOperator()
		app.stays(v1beta1.ReasonSynced, time.Second)
	})

	It("watches for a minute with no other setting, and then rolls back", func() {
		mesh.instance("v1-a", api.HealthPassing)
		app := application(staged("", shop("http"))...).create().synced()
		app.revise(staged("healthChecks: [{"+onShop+"}], ", shop("grpc"))...).reaches(v1beta1.ReasonProgressing, "healthy")
		row := app.rollout().SyncPolicies[0]
		Expect(row.PassesAt.Sub(row.ReadySince.Time)).To(BeNumerically(">=", time.Minute))
		Expect(protocols("shop")()).To(Equal("grpc http http"))
		app.revise(staged(checked("consul: {service: db}", "toleranceSeconds: 0"), shop("grpc"))...).reaches(v1beta1.ReasonRolledBack)
	})

	It("counts what the mesh routes to", func() {
		mesh.instance("v1-a", api.HealthPassing)
		mesh.instance("v2-a", api.HealthPassing)
		mesh.sidecar("v1-a", api.HealthPassing)
		app := application(staged(checked(onV2, "minReadySeconds: 3600, toleranceSeconds: 3600"), shop("http", shopResolver))...).create()
		By("an instance without a sidecar, where others have one")
		app.reaches(v1beta1.ReasonProgressing, "0 of 0 instances pass, since the filter matches none of the service's sidecars")
		mesh.sidecar("v2-a", api.HealthCritical)
		app.reaches(v1beta1.ReasonProgressing, "0 of 1 instances pass")
		mesh.sidecar("v2-a", api.HealthPassing)
		app.reaches(v1beta1.ReasonProgressing, "healthy")
		mesh.instance("v2-a", api.HealthCritical)
		app.reaches(v1beta1.ReasonProgressing, "0 of 1 instances pass")
	})

	It("halts past the tolerance, and stays so although health returns", func() {
		renewEventAllowance()
		spares[0].instance("v1-a", api.HealthPassing)
		spares[1].instance("v1-a", api.HealthCritical)
		stages := []string{policy("main", "main", checked(onShop, "minReadySeconds: 3600, toleranceSeconds: 1")+shop("http")), policy("last", "canary", shop("http"))}
		app := application(stages...).create().reaches(v1beta1.ReasonUnhealthy, "stage main", "cluster west", "0 of 1 instances pass")
		Expect(fluxHealth(app.live("v1beta1"))).To(Equal(kstatus.FailedStatus))
		Expect(argoHealth(app.live("v1beta1"))).To(Equal("Degraded"))
		Eventually(app.events).Should(ContainElements(HavePrefix("CheckFailing: stage main"), HavePrefix("Unhealthy: stage main")))

		spares[1].instance("v1-a", api.HealthPassing)
		restartOperator()
		app.patch("spec: {onFailure: Rollback}").reaches(v1beta1.ReasonUnhealthy, "no earlier revision has completed").stays(v1beta1.ReasonUnhealthy, time.Second)
		Expect(protocols("shop")()).To(Equal("- http http"))
		By("a change to the gate is tried anew")
		stages[0] = strings.Replace(stages[0], "3600", "1", 1)
		app.revise(stages...).synced()
	})

	It("starts the window again after a blip, and after time that nobody watched", func() {
		mesh.instance("v1-a", api.HealthPassing)
		app := application(staged(checked(onShop, "minReadySeconds: 3600"), shop("http"))...).create()
		passesAt := func() time.Time {
			if rows := app.rollout().SyncPolicies; len(rows) > 0 && rows[0].PassesAt != nil {
				return rows[0].PassesAt.Time
			}
			return time.Time{}
		}
		for name, interrupt := range map[string]func(){
			"a blip": func() {
				mesh.instance("v1-a", api.HealthCritical)
				app.reaches(v1beta1.ReasonProgressing, "the revision fails at")
				time.Sleep(time.Second)
				mesh.instance("v1-a", api.HealthPassing)
			},
			"a restart": func() { time.Sleep(time.Second); restartOperator() },
			"a freeze":  func() { operator.Freeze(); time.Sleep(5 * time.Second); operator.Thaw() },
		} {
			By(name)
			Eventually(passesAt).ShouldNot(BeZero())
			before := passesAt()
			interrupt()
			Eventually(passesAt).Should(BeTemporally(">", before))
		}
		Expect(protocols("shop")()).To(Equal("http - -"))
	})

	It("holds without data and says why, until its deadline", func() {
		mesh.instance("v2-a", api.HealthPassing)
		app := application(staged(checked(onV2, "toleranceSeconds: 0, noDataDeadlineSeconds: 0"), shop("http"))...).create()
		app.reaches(v1beta1.ReasonProgressing, "has no data on cluster default", "there is no service-resolver/shop").stays(v1beta1.ReasonProgressing, time.Second)
		app.revise(staged(checked("consul: {service: shop, subset: v3}", "noDataDeadlineSeconds: 1"), shop("http", shopResolver))...)
		app.reaches(v1beta1.ReasonUnhealthy, "has no data", `has no subset "v3"`)
		Expect(protocols("shop")()).To(Equal("http - -"))
	})

	It("takes an answer that ACLs have filtered for no data", func() {
		locked := startServer(testbed.ConsulOptions{ACL: true})
		locked.instance("v1-a", api.HealthPassing)
		released, _, found := strings.Cut(consul.Policy, "node_prefix")
		Expect(found).To(BeTrue())
		setSecret("gate", map[string]string{"token": Must(locked.NewToken(released))})
		join("locked", locked, map[string]string{v1beta1.FleetLabel: "prod", "ring": "locked"}, "tokenSecretRef: {name: gate}")
		app := application(policy("all", "locked", checked(onShop, "minReadySeconds: 0, toleranceSeconds: 0")+shop("http"))).create()
		app.reaches(v1beta1.ReasonProgressing, "has no data", "node:read").stays(v1beta1.ReasonProgressing, 2500*time.Millisecond)
		setSecret("gate", map[string]string{"token": Must(locked.NewToken(consul.Policy))})
		app.synced()
	})

	It("judges a cluster that joins, and one that works while another is down", func() {
		spares[0].instance("v1-a", api.HealthPassing)
		p.west.patch("metadata: {labels: {ring: none}}")
		gate := checked(onShop, "minReadySeconds: 3600, toleranceSeconds: 3600")
		app := application(policy("main", "main", gate+shop("http"))).create().reaches(v1beta1.ReasonProgressing, "healthy")
		p.west.patch("metadata: {labels: {ring: main}}")
		app.reaches(v1beta1.ReasonProgressing, "fails on cluster west: 0 of 0 instances")
		Expect(protocols("shop")()).To(Equal("- http http"))

		spares[0].Kill()
		app.revise(policy("main", "main", checked(onShop, "toleranceSeconds: 0")+shop("grpc"))).reaches(v1beta1.ReasonUnhealthy, "cluster west")
	})

	It("asks the cluster's own Prometheus, with its token", func() {
		if _, err := testbed.Tool("prometheus"); err != nil {
			Skip("Prometheus is not on PATH, and there is no micromamba to get it: " + err.Error())
		}
		var errorRate atomic.Pointer[string]
		errorRate.Store(new("0.25"))
		exporter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/plain; version=0.0.4")
			fmt.Fprintf(w, "errors{path=\"/a&b\"} %s\n", *errorRate.Load())
		}))
		DeferCleanup(exporter.Close)
		config := filepath.Join(GinkgoT().TempDir(), "prometheus.yaml")
		Expect(os.WriteFile(config, fmt.Appendf(nil,
			"scrape_configs: [{job_name: shop, scrape_interval: 200ms, static_configs: [{targets: [%q]}]}]", exporter.Listener.Addr()), 0o600)).To(Succeed())
		process, address, err := testbed.StartPrometheus(config)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(process.Kill)
		front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer s3cret" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			rig.Forward(address).ServeHTTP(w, r)
		}))
		DeferCleanup(front.Close)

		check := `prometheus: {query: 'sum(errors{path="/a&b"})', max: "0.01"}`
		app := application(staged(checked(check, "minReadySeconds: 0, toleranceSeconds: 3600"), shop("http"))...).create()
		app.reaches(v1beta1.ReasonProgressing, `ConsulCluster "default" has no spec.prometheus`)
		setSecret("prometheus", map[string]string{"token": "s3cret\n"})
		p.canary.patch("spec: {prometheus: {address: '" + front.URL + "', tokenSecretRef: {name: prometheus}}}")
		app.reaches(v1beta1.ReasonProgressing, "fails on cluster default: the value is 0.25, and max is 0.01")
		errorRate.Store(new("0"))
		app.synced()

		errorRate.Store(new("NaN"))
		app.patch("spec: {onFailure: Rollback}").revise(staged(checked(check, "minReadySeconds: 3600, noDataDeadlineSeconds: 1"), shop("grpc"))...)
		app.reaches(v1beta1.ReasonRolledBack, "has no data on cluster default: the value is NaN")
		Expect(protocols("shop")()).To(Equal("http http http"))
	})

	It("is refused with every error and its path", func() {
		app := application(policy("a", "main", `toleranceSeconds: -1, healthChecks: [{}, {consul: {service: "../x", subset: V 2, minPassing: 0, minPassingPercent: 101}},
			{prometheus: {query: " "}}, {prometheus: {query: up, min: "2", max: "1"}}, {prometheus: {query: up, max: "1%"}}], `+shop("http")))
		app.spec()["onFailure"] = "Revert"
		const at = "spec.syncPolicies[0].healthChecks"
		Expect(faults(app.try())).To(ConsistOf("spec.onFailure", "spec.syncPolicies[0].toleranceSeconds", at+"[0]",
			at+"[1].consul.service", at+"[1].consul.subset", at+"[1].consul.minPassing", at+"[1].consul.minPassingPercent",
			at+"[2].prometheus.query", at+"[2].prometheus", at+"[3].prometheus.min", at+"[4].prometheus.max"))
		Expect(faults(p.east.tryPatch("spec: {prometheus: {address: 'http://prometheus.test', tokenSecretRef: {name: t}}}"))).To(ConsistOf("spec.prometheus.tokenSecretRef"))
	})

	It("draws a warning where a check could never have data", func() {
		gate := `minReadySeconds: 1, healthChecks: [{consul: {service: shop, subset: v3}}, {prometheus: {query: up, min: "1"}}], `
		Expect(application(staged(gate, shop("http", shopResolver))...).apply()).To(
			containing(`healthChecks[0].consul.subset`, "not among", `stage canary: ConsulCluster "default" has no spec.prometheus`))
	})

	It("lets nobody send a Secret to Prometheus who could not read it", func() {
		user, grant := newUser()
		grant(may("patch", "lictor.dev", "consulclusters"))
		Eventually(func() error {
			return user.Patch(ctx, p.east.DeepCopy(), merge("spec: {prometheus: {address: 'http://127.0.0.1:1', tokenSecretRef: {name: acl}}}"))
		}).Should(MatchError(containing("spec.prometheus.tokenSecretRef.name", "may not get Secret")))
	})
})

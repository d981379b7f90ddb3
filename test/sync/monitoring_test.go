package sync_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	promapi "github.com/prometheus/client_golang/api"
	promv1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"lictor.dev/lictor/test/testbed"
)

var _ = It("serves each metric that the alerts, the dashboard and the docs name", func() {
	defaults("web", "{}").create().synced()
	Expect(defaults("bad", "protocol: htpp").try()).NotTo(Succeed())
	page, err := operator.Metrics()
	Expect(err).NotTo(HaveOccurred())
	for _, file := range []string{"config/monitoring/alerts.yaml", "config/monitoring/dashboard.json", "docs/monitoring.md", "docs/webhooks.md"} {
		text, err := os.ReadFile(filepath.Join(testbed.Root(), file))
		Expect(err).NotTo(HaveOccurred())
		Expect(filepath.Ext(file) != ".json" || json.Valid(text)).To(BeTrue())
		names := regexp.MustCompile(`\blictor_\w+`).FindAllString(string(text), -1)
		Expect(names).NotTo(BeEmpty(), file)
		for _, name := range names {
			Expect(regexp.MatchString(`(?m)^`+name+`(_count)?[ {]`, page)).To(BeTrue(), "%s names %s", file, name)
		}
	}
})

var _ = Describe("A real Prometheus", func() {
	file := func(name string) string { return filepath.Join(testbed.Root(), "config", "monitoring", name) }
	var promtool string
	BeforeEach(func() {
		var err error
		if promtool, err = testbed.Tool("promtool"); err != nil {
			Skip("Prometheus is not on PATH, and there is no micromamba to get it: " + err.Error())
		}
	})

	It("takes the sample configuration", func() {
		out, err := exec.Command(promtool, "check", "config", "--syntax-only", file("prometheus.yaml")).CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s", out)
	})

	It("raises the alerts for real faults, and has data for every panel", func() {
		process, address, err := testbed.StartPrometheus(kube, operator, file("alerts.yaml"))
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(process.Kill)
		client, err := promapi.NewClient(promapi.Config{Address: address})
		Expect(err).NotTo(HaveOccurred())
		prometheus := promv1.NewAPI(client)

		const web = "service-defaults/web"
		defaults("web", "{}").create().synced()
		router("waiting", "").create()
		mesh.put("{Kind: service-defaults, Name: taken}")
		defaults("taken", "{}").create()
		manifest("ConsulCluster", "down", fmt.Sprintf("{address: 'http://127.0.0.1:%d', allowedNamespaces: {}}", unusedPort())).create()
		Eventually(func(g Gomega) {
			mesh.remove(web)
			Eventually(mesh.entry(web)).ShouldNot(BeEmpty())
			raised, err := prometheus.Alerts(ctx)
			g.Expect(err).NotTo(HaveOccurred())
			var summaries []string
			for _, alert := range raised.Alerts {
				summaries = append(summaries, string(alert.Annotations["summary"]))
			}
			g.Expect(summaries).To(ContainElements(
				// The suite's operator holds no election.
				"No Lictor replica leads, so nothing is synced and drift is not repaired.",
				"Lictor cannot use ConsulCluster down.",
				"1 ServiceDefaults objects are NotOwned, and need someone to act.",
				"1 ServiceRouter objects have been WaitingForDependency for an hour.",
				"Something else keeps writing ServiceDefaults entries on default.",
			))
		}).Should(Succeed())

		var dashboard struct {
			Panels []struct {
				Title   string
				Targets []struct{ Expr string }
			}
		}
		text, err := os.ReadFile(file("dashboard.json"))
		Expect(err).NotTo(HaveOccurred())
		Expect(json.Unmarshal(text, &dashboard)).To(Succeed())
		Expect(dashboard.Panels).NotTo(BeEmpty())
		for _, panel := range dashboard.Panels {
			Eventually(func() (model.Value, error) {
				value, _, err := prometheus.Query(ctx, strings.ReplaceAll(panel.Targets[0].Expr, "$__rate_interval", "1m"), time.Now())
				return value, err
			}).ShouldNot(BeEmpty(), panel.Title)
		}
	})
})

func unusedPort() int {
	port, err := testbed.FreePort()
	Expect(err).NotTo(HaveOccurred())
	return port
}

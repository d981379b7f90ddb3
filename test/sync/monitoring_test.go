package sync_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	promapi "github.com/prometheus/client_golang/api"
	promv1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/internal/packaging"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = It("serves each metric that the alerts, the dashboard and the docs name", func() {
	defaults("web", "{}").create().synced()
	Expect(defaults("bad", "protocol: htpp").try()).NotTo(Succeed())
	page, err := operator.Metrics()
	Expect(err).NotTo(HaveOccurred())
	for _, file := range []string{"config/monitoring/alerts.yaml", "config/monitoring/dashboard.json", "docs/reference/metrics.md", "docs/reference/webhooks.md"} {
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

func monitoringFile(name string) string {
	return filepath.Join(testbed.Root(), "config", "monitoring", name)
}

// startPrometheus runs the shipped scrape job and alerts, with the rights that docs/reference/metrics.md grants.
// Only what a pod would get from its surroundings is filled in.
func startPrometheus() promv1.API {
	if _, err := testbed.Tool("prometheus"); err != nil {
		Skip("Prometheus is not on PATH, and there is no micromamba to get it: " + err.Error())
	}
	restartWith("--metrics-secure=true")
	target := Must(url.Parse(operator.MetricsURL))
	page := Must(os.ReadFile(filepath.Join(testbed.Root(), "docs", "reference", "metrics.md")))
	commands := append([]string{"kubectl create namespace monitoring", "kubectl -n monitoring create serviceaccount prometheus"},
		regexp.MustCompile(`(?m)^kubectl .*create .*`).FindAllString(string(page), -1)...)
	for _, command := range commands {
		Must(kube.Kubectl(strings.Fields(command)[1:]...))
	}

	// There is no kubelet, so a Pod object stands for the operator's process.
	template := packaging.Deployment(packaging.DefaultOptions("0.1.0")).Spec.Template
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Namespace, pod.Name = testbed.Namespace, "operator"
	ports := pod.Spec.Containers[0].Ports
	metrics := slices.IndexFunc(ports, func(port corev1.ContainerPort) bool { return port.ContainerPort == packaging.MetricsPort })
	ports[metrics].ContainerPort = int32(Must(strconv.Atoi(target.Port())))
	Expect(kube.Client.Create(ctx, pod)).To(Succeed())
	DeferCleanup(func() error { return kube.Client.Delete(ctx, pod) })
	pod.Status.PodIP = target.Hostname()
	Expect(kube.Client.Status().Update(ctx, pod)).To(Succeed())

	folder := GinkgoT().TempDir()
	token, file := filepath.Join(folder, "token"), filepath.Join(folder, "prometheus.yaml")
	config := strings.NewReplacer(
		"alerts.yaml", monitoringFile("alerts.yaml"),
		"/var/run/secrets/kubernetes.io/serviceaccount/token", token,
		"- role: pod\n", "- role: pod\n    kubeconfig_file: "+Must(kube.NewUser("system:serviceaccount:monitoring:prometheus")).Kubeconfig+"\n",
	).Replace(string(Must(os.ReadFile(monitoringFile("prometheus.yaml")))))
	Expect(os.WriteFile(token, []byte(Must(kube.Kubectl("-n", "monitoring", "create", "token", "prometheus"))), 0o600)).To(Succeed())
	Expect(os.WriteFile(file, []byte(config+"global: {scrape_interval: 1s, evaluation_interval: 1s}\n"), 0o600)).To(Succeed())
	process, address, err := testbed.StartPrometheus(file)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(process.Kill)
	return promv1.NewAPI(Must(promapi.NewClient(promapi.Config{Address: address})))
}

var _ = Describe("A real Prometheus", func() {
	It("scrapes the operator, raises the alerts for real faults, and has data for every panel", func() {
		prometheus := startPrometheus()
		const web = "service-defaults/web"
		defaults("web", "{}").create().synced()
		router("waiting", "").create()
		declare("ServiceResolver", "forgotten", "{}").create().synced().patch("spec: {suspend: true}")
		mesh.put("{Kind: service-defaults, Name: taken}")
		defaults("taken", "{}").create()
		join("guarded", spares[0], nil, "removalGuard: {maxEntries: 0, maxPercent: 0, deletedObjects: true}")
		defaults("held", "{}", "target: {cluster: guarded}").create().synced().delete()
		manifest("ConsulCluster", "down", fmt.Sprintf("{address: 'http://127.0.0.1:%d', allowedNamespaces: {}}", Must(testbed.FreePort()))).create()
		manifest("Application", "failed", policies("{name: all, "+strict+"entries: []}")).create()
		manifest("Application", "blind", policies("{name: all, "+checked(onV2, "minReadySeconds: 1")+"entries: []}")).create()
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
				"The removal of 1 entries from guarded is held: undo its cause, or approve it.",
				"1 Applications are Unhealthy, after a failed health check or an abort.",
				"1 ServiceResolver objects have been suspended for hours, with no end set. lictor doctor names them.",
				"1 consul health checks have no data, and hold a rollout.",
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
		Expect(json.Unmarshal(Must(os.ReadFile(monitoringFile("dashboard.json"))), &dashboard)).To(Succeed())
		Expect(dashboard.Panels).NotTo(BeEmpty())
		for _, panel := range dashboard.Panels {
			Eventually(func() (model.Value, error) {
				value, _, err := prometheus.Query(ctx, strings.ReplaceAll(panel.Targets[0].Expr, "$__rate_interval", "1m"), time.Now())
				return value, err
			}).ShouldNot(BeEmpty(), panel.Title)
		}
	})
})

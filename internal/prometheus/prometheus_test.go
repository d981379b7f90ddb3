package prometheus_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/prometheus"
	"lictor.dev/lictor/test/testbed"
)

func TestQueriesOnARealPrometheus(t *testing.T) {
	if _, err := testbed.Tool("prometheus"); err != nil {
		t.Skip("Prometheus is not on PATH, and there is no micromamba to get it: ", err)
	}
	g, config := NewWithT(t), filepath.Join(t.TempDir(), "prometheus.yaml")
	g.Expect(os.WriteFile(config, []byte("{}"), 0o600)).To(Succeed())
	process, address, err := testbed.StartPrometheus(config)
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(process.Kill)
	connect := func(address string) *prometheus.Client {
		client, err := prometheus.Connect(prometheus.Config{Address: address})
		g.Expect(err).NotTo(HaveOccurred())
		return client
	}
	client := connect(address + "/")

	g.Expect(client.Query(t.Context(), "1 + 1")).To(ConsistOf(health.Sample{Value: 2}))
	g.Expect(client.Query(t.Context(), `label_replace(vector(3), "a", "x&time=0#%", "", "")`)).To(ConsistOf(health.Sample{Series: `{a="x&time=0#%"}`, Value: 3}))
	g.Expect(client.Query(t.Context(), "nothing")).To(BeEmpty())
	huge := `label_join(label_join(label_replace(vector(1), "a", "` + strings.Repeat("x", 1000) + `", "", ""), "b", ""` +
		strings.Repeat(`, "a"`, 40) + `), "c", ""` + strings.Repeat(`, "b"`, 40) + ")"
	for query, want := range map[string]string{"sum(": "parse error", "vector(1)[5m:1m]": "instant vector", huge: "limit of 1 MiB"} {
		g.Expect(client.Query(t.Context(), query)).Error().To(MatchError(ContainSubstring(want)))
	}

	redirect := httptest.NewServer(http.RedirectHandler(address+"/api/v1/query?query=1", http.StatusFound))
	t.Cleanup(redirect.Close)
	g.Expect(connect(redirect.URL).Query(t.Context(), "1")).Error().To(MatchError(ContainSubstring("302")))

	process.Freeze()
	// The signal takes a moment.
	g.Eventually(func() error {
		soon, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		_, err := client.Query(soon, "1")
		return err
	}, time.Minute).Should(MatchError("Prometheus did not answer in time"))
}

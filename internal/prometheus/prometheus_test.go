package prometheus_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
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

// The server is a stand-in for Mimir behind a proxy, and for VictoriaMetrics.
func TestServersAsPeopleRunThem(t *testing.T) {
	g := NewWithT(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		switch {
		case user != "lictor" || password != "s3cret":
			http.Error(w, "wrong password "+password+" in "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		case r.Header.Get("X-Scope-OrgID") != "shop":
			http.Error(w, "no org id", http.StatusBadRequest)
		case r.FormValue("query") == "busy":
			http.Error(w, `{"status": "error", "errorType": "unavailable", "error": "too many requests in the queue"}`, http.StatusServiceUnavailable)
		case r.FormValue("latency_offset") == "":
			http.Error(w, "the answer would be 30 s old", http.StatusInternalServerError)
		default:
			fmt.Fprintf(w, `{"status": "success", "isPartial": %t, "data": {"resultType": "scalar", "result": [1, "7"]}}`, r.FormValue("query") == "partial")
		}
	}))
	t.Cleanup(server.Close)
	query := func(password, tenant, text string) ([]health.Sample, error) {
		spec := &v1beta1.PrometheusServer{
			Address: server.URL, BasicAuthSecretRef: &v1beta1.SecretRef{Name: "metrics"}, TenantSecretRef: &v1beta1.SecretKeyRef{Name: "metrics"},
		}
		config, err := prometheus.ConfigFor(spec, func(string) (map[string][]byte, error) {
			return map[string][]byte{"username": []byte("lictor"), "password": []byte(password), "tenant": []byte(tenant)}, nil
		})
		if err != nil {
			return nil, err
		}
		client, err := prometheus.Connect(config)
		g.Expect(err).NotTo(HaveOccurred())
		defer client.Close()
		return client.Query(t.Context(), text)
	}

	g.Expect(query("s3cret\n", "shop\n", "up")).To(ConsistOf(health.Sample{Value: 7}))
	g.Expect(query("s3cret", "shop", "partial")).Error().To(MatchError(ContainSubstring("incomplete")))
	g.Expect(query("s3cret", "shop", "busy")).Error().To(MatchError(HaveSuffix("503: too many requests in the queue")))
	g.Expect(query("s3cret", "other", "up")).Error().To(MatchError(HaveSuffix("no org id")))
	g.Expect(query("hunter2", "shop", "up")).Error().To(MatchError(HaveSuffix("401: wrong password (secret) in Basic (secret)")))
	g.Expect(query("s3cret", "", "up")).Error().To(MatchError(ContainSubstring(`spec.prometheus.tenantSecretRef: Secret "metrics" has no value under key "tenant"`)))
}

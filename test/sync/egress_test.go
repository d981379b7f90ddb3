package sync_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// tunnel is a forward proxy that connects one name to one address.
func tunnel(name, address string, used *atomic.Bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != name {
			http.Error(w, "not allowed", http.StatusForbidden)
			return
		}
		upstream, err := net.Dial("tcp", address)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		defer upstream.Close()
		used.Store(true)
		w.WriteHeader(http.StatusOK)
		downstream, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer downstream.Close()
		go func() { _, _ = io.Copy(upstream, downstream) }()
		_, _ = io.Copy(downstream, upstream)
	}
}

var _ = It("reaches Consul by the proxy and the CA bundle that its environment names", func() {
	secure := Must(testbed.StartConsul(testbed.ConsulOptions{TLS: true}))
	DeferCleanup(secure.Close)
	const name = "consul.invalid:8501"
	var used atomic.Bool
	proxy := httptest.NewServer(tunnel(name, strings.TrimPrefix(secure.Address, "https://"), &used))
	DeferCleanup(proxy.Close)
	bundle := GinkgoT().TempDir()
	operator.Env = []string{"HTTPS_PROXY=" + proxy.URL, "https_proxy=", "NO_PROXY=.svc", "SSL_CERT_DIR=" + bundle}
	DeferCleanup(func() {
		loseObjects()
		operator.Env = nil
		restartOperator()
	})
	restartOperator()

	cluster := consulCluster("secure", "https://"+name, "tls: {serverName: localhost}").restore()
	cluster.reaches(v1beta1.ReasonClusterUnavailable, "unknown authority")
	Expect(os.WriteFile(filepath.Join(bundle, "tls-ca-bundle.pem"), secure.Authority.PEM, 0o644)).To(Succeed())
	restartOperator()
	cluster.reaches(v1beta1.ReasonConnected)
	defaults("web", "{}", "target: {cluster: secure}").create().synced()
	Expect(used.Load()).To(BeTrue())
})

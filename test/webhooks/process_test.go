package webhooks_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

// unverified talks to our own servers where the certificate is what is under test, or is self-signed.
var unverified = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}}

type answer struct {
	StatusCode int
	TLS        *tls.ConnectionState
}

func call(method, url, token, body string) (answer, error) {
	request := Must(http.NewRequestWithContext(ctx, method, url, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := unverified.Do(request)
	if err != nil {
		return answer{}, err
	}
	return answer{response.StatusCode, response.TLS}, response.Body.Close()
}

func status(url, token string) func() (int, error) {
	return func() (int, error) {
		response, err := call(http.MethodGet, url, token, "")
		return response.StatusCode, err
	}
}

// servedAt returns the certificate that a webhook port presents.
func servedAt(port int) func() (*x509.Certificate, error) {
	return func() (*x509.Certificate, error) {
		response, err := call(http.MethodGet, fmt.Sprintf("https://127.0.0.1:%d/", port), "", "")
		if err != nil {
			return nil, err
		}
		return response.TLS.PeerCertificates[0], nil
	}
}

func (b *bed) leader() (string, error) {
	var lease coordinationv1.Lease
	err := b.Client.Get(ctx, client.ObjectKey{Namespace: testbed.Namespace, Name: "lictor-operator"}, &lease)
	return ptr.Deref(lease.Spec.HolderIdentity, ""), err
}

// another starts a second operator, on a port of its own, for the length of one spec.
func (in *installation) another(flags ...string) (*testbed.Operator, int) {
	GinkgoHelper()
	port := Must(testbed.FreePort())
	operator := in.start(testbed.OperatorOptions{User: in.user, WebhookPort: port, Flags: flags})
	DeferCleanup(operator.Kill)
	return operator, port
}

func (in *installation) processSpecs() {
	const emptyReview = `{"apiVersion":"apiextensions.k8s.io/v1","kind":"ConversionReview","request":{"uid":"u"}}`
	converts := func(port int) (answer, error) {
		return call(http.MethodPost, fmt.Sprintf("https://127.0.0.1:%d%s", port, webhooks.ConvertPath), "", emptyReview)
	}

	It("logs JSON only", func() {
		for line := range strings.Lines(in.operator.Logs()) {
			var record struct{ Time, Level, Msg string }
			Expect(json.Unmarshal([]byte(line), &record)).To(Succeed(), line)
			Expect(record.Level).NotTo(BeEmpty(), line)
		}
	})

	It("serves a replaced certificate without a restart, and reports its expiry", func() {
		expiry := time.Now().Add(48 * time.Hour).Truncate(time.Second)
		Expect(in.Authority.WriteServing(in.WebhookCertDir, testbed.Subject{Name: "second", NotAfter: expiry})).To(Succeed())
		Eventually(servedAt(in.WebhookPort)).Should(HaveField("Subject.CommonName", "second"))
		Expect(sample(in.operator, "lictor_certificate_expiry_timestamp_seconds")).To(BeEquivalentTo(expiry.Unix()))
	})

	It("is ready without the lease, and on SIGTERM frees the lease while it still answers", func() {
		first, port := in.another("--leader-elect", "--shutdown-delay=1h")
		Eventually(first.Leads).Should(BeTrue())
		Expect(in.leader()).NotTo(BeEmpty())
		Expect(Must(os.FindProcess(first.PID())).Signal(syscall.SIGTERM)).To(Succeed())
		Eventually(in.leader).Should(BeEmpty())
		Eventually(status(first.ProbeURL+"/readyz", "")).Should(Equal(http.StatusInternalServerError))
		Expect(status(first.ProbeURL+"/healthz", "")()).To(Equal(http.StatusOK))
		Expect(converts(port)).To(HaveField("StatusCode", http.StatusOK))

		in.another("--leader-elect")
		Eventually(in.leader).ShouldNot(BeEmpty())
		leader := Must(in.leader())
		in.another("--leader-elect")
		Expect(in.leader()).To(Equal(leader))
	})

	It("is ready and converts with no API server, and carries on when there is one", func() {
		in.operator.Stop()
		in.APIServer.Freeze()
		DeferCleanup(in.APIServer.Thaw)
		Expect(in.operator.Start()).To(Succeed())
		Expect(converts(in.WebhookPort)).To(HaveField("StatusCode", http.StatusOK))
		in.APIServer.Thaw()
		Eventually(in.tryCreate(pod("default", "probe", "typo"))).Should(refusal("Unsupported value"))
	})

	DescribeTable("stays up and ready without its rights, and stops when told", func(flag, waitsFor string) {
		port := Must(testbed.FreePort())
		powerless := in.start(testbed.OperatorOptions{User: Must(in.NewUser("powerless")), WebhookPort: port, Flags: []string{flag}})
		DeferCleanup(powerless.Kill)
		Eventually(powerless.Logs).Should(ContainSubstring(waitsFor))
		Expect(status(powerless.ProbeURL+"/readyz", "")()).To(Equal(http.StatusOK))
		Expect(converts(port)).To(HaveField("StatusCode", http.StatusOK))
		Expect(Must(os.FindProcess(powerless.PID())).Signal(syscall.SIGTERM)).To(Succeed())
		Eventually(powerless.Running).Should(BeFalse())
	},
		Entry("before it is set up", "--owner-id=", "Waiting for the cluster"),
		Entry("while its caches cannot fill", "--owner-id=test", "servicedefaults.lictor.dev is forbidden"),
	)

	It("shows metrics only to callers whom RBAC allows", func() {
		address := fmt.Sprint("127.0.0.1:", Must(testbed.FreePort()))
		in.another("--metrics-secure=true", "--metrics-bind-address="+address)
		token := func(name string) string {
			account, request := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}}, &authenticationv1.TokenRequest{}
			in.create(account)
			Expect(in.Client.SubResource("token").Create(ctx, account, request)).To(Succeed())
			return request.Status.Token
		}
		in.create(
			&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "scrape"}, Rules: []rbacv1.PolicyRule{{NonResourceURLs: []string{"/metrics"}, Verbs: []string{"get"}}}},
			&rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: "scrape"}, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "scrape"},
				Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: "default", Name: "scraper"}}})
		url := "https://" + address + "/metrics"
		Eventually(status(url, "")).Should(Equal(http.StatusUnauthorized))
		Expect(status(url, "forged")()).To(Equal(http.StatusUnauthorized))
		Eventually(status(url, token("other"))).Should(Equal(http.StatusForbidden))
		scraper := token("scraper")
		Eventually(status(url, scraper)).WithTimeout(time.Minute).Should(Equal(http.StatusOK))
		Expect(status(url, scraper+"x")()).To(Equal(http.StatusUnauthorized))
	})

	It("needs no certificate and opens no webhook port with webhooks off", func() {
		_, port := in.another("--enable-webhooks=false", "--webhook-cert-dir=/nonexistent")
		Expect(servedAt(port)()).Error().To(MatchError(ContainSubstring("connection refused")))
	})

	DescribeTable("names a wrong flag and exits", func(flag, want string) {
		out, err := exec.CommandContext(ctx, Must(testbed.Build("lictor-operator")), "--kubeconfig="+in.Kubeconfig, flag).CombinedOutput()
		Expect(err).To(MatchError("exit status 1"))
		Expect(string(out)).To(ContainSubstring(want))
	},
		Entry(nil, "--log-level=loud", `--log-level: "loud"`),
		Entry(nil, "--pprof-bind-address=:6060", `--pprof-bind-address: ":6060" is not a loopback address`),
		Entry(nil, "--webhook-port=70000", "--webhook-port: 70000"),
		Entry(nil, "--webhook-cert-dir=/nonexistent", "--webhook-cert-dir: certificate in /nonexistent"),
		Entry(nil, "--manage-certificates", "needs --webhook-cert-secret"),
		Entry(nil, "--kubeconfig=/nonexistent", "--kubeconfig:"),
		Entry(nil, "--webhook-policy-defaults={resources: {pod: {}}}", "--webhook-policy-defaults: resources[pod]"),
	)

	DescribeTable("names a wrong variable and exits", func(variable, want string) {
		operator := exec.CommandContext(ctx, Must(testbed.Build("lictor-operator")), "--kubeconfig="+in.Kubeconfig)
		operator.Env = []string{variable}
		out, err := operator.CombinedOutput()
		Expect(err).To(MatchError("exit status 1"))
		Expect(string(out)).To(ContainSubstring(want))
	},
		Entry(nil, "LICTOR_LOG_LEVEL=loud", `LICTOR_LOG_LEVEL: "loud"`),
		Entry(nil, "LICTOR_OWNER_ID=a/b", `LICTOR_OWNER_ID: "a/b" must be`),
		Entry(nil, "LICTOR_LEADER_ELECT=yes", `LICTOR_LEADER_ELECT: "yes" is not a valid bool`),
		Entry(nil, "LICTOR_SHUTDOWN_DELAY=5", `LICTOR_SHUTDOWN_DELAY: "5" is not a valid duration`),
		Entry(nil, "LICTOR_METRICS_BIND_ADDRESS=8080", `LICTOR_METRICS_BIND_ADDRESS: "8080" is not an address`),
	)

	It("prefers a flag to its variable, says which variables have no effect, and reports its version", func() {
		operator := in.start(testbed.OperatorOptions{
			User: in.user, WebhookPort: Must(testbed.FreePort()),
			Env: []string{"LICTOR_OWNER_ID=east", "LICTOR_WEBHOOK_PORT=none", "LICTOR_OWNERID=west", "LICTOR_LOG_LEVEL=", "LICTOR_VERSION=1"},
		})
		DeferCleanup(operator.Kill)
		Eventually(operator.Logs).Should(And(ContainSubstring(`"ownerID":"east"`),
			ContainSubstring(`the flag is given","variable":"LICTOR_WEBHOOK_PORT"`), ContainSubstring(`names no flag","variable":"LICTOR_OWNERID"`)))
		version := strings.TrimSpace(string(Must(os.ReadFile(filepath.Join(testbed.Root(), "VERSION")))))
		Eventually(operator.Metrics).Should(MatchRegexp(`lictor_build_info{go_version="go.+",version="%s"} 1`, version))
	})
}

package sync_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

func setSecret(name string, data map[string]string) {
	GinkgoHelper()
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: name}, StringData: data}
	if kube.Client.Update(ctx, secret) != nil {
		Expect(kube.Client.Create(ctx, secret)).To(Succeed())
		DeferCleanup(func() error { return client.IgnoreNotFound(kube.Client.Delete(ctx, secret)) })
	}
}

// newUser returns a client for a user, and a way to give them rights.
func newUser() (user client.Client, grant func(rbacv1.PolicyRule)) {
	GinkgoHelper()
	name := "user-of-" + ns
	created, err := kube.NewUser(name)
	Expect(err).NotTo(HaveOccurred())
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: name}}
	Expect(kube.Client.Create(ctx, role)).To(Succeed())
	Expect(kube.Kubectl("create", "clusterrolebinding", name, "--clusterrole", name, "--user", name)).Error().NotTo(HaveOccurred())
	return created.Client, func(rule rbacv1.PolicyRule) {
		role.Rules = append(role.Rules, rule)
		Expect(kube.Client.Update(ctx, role)).To(Succeed())
	}
}

func may(verb, group, resource string, names ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{Verbs: []string{verb}, APIGroups: []string{group}, Resources: []string{resource}, ResourceNames: names}
}

var _ = Describe("A ConsulCluster", func() {
	Context("on a default-deny Consul", Ordered, func() {
		var locked *server
		newToken := func(rules string) string {
			token, err := locked.NewToken(rules)
			Expect(err).NotTo(HaveOccurred())
			return token
		}
		BeforeAll(func() { locked = startServer(testbed.ConsulOptions{ACL: true}) })
		BeforeEach(func() {
			locked.wipe()
			defaultCluster().drop()
		})

		It("writes every kind with the policy in the docs, and follows the token's rotation", func() {
			Expect(os.ReadFile(filepath.Join(testbed.Root(), "docs", "reference", "clusters.md"))).To(ContainSubstring(consul.Policy))
			cluster := consulCluster("default", locked.proxy.URL).create().reaches(v1beta1.ReasonClusterUnavailable, "tokenSecretRef")
			cluster.patch("spec: {tokenSecretRef: {name: acl}}").reaches(v1beta1.ReasonClusterUnavailable, `no Secret "acl"`)
			setSecret("acl", map[string]string{"other": "x"})
			cluster.reaches(v1beta1.ReasonClusterUnavailable, `key "token"`)
			first, second := newToken(consul.Policy), newToken(consul.Policy)
			setSecret("acl", map[string]string{"token": first + "\n"})
			Expect(statusOf[v1beta1.ConsulClusterStatus](cluster.reaches(v1beta1.ReasonConnected).live("v1beta1"))).To(
				And(HaveField("Version", "1.14.11"), HaveField("Datacenter", "dc1")))
			objects := createAll(examples.Portable())

			self, _, err := locked.Client.ACL().TokenReadSelf(&api.QueryOptions{Token: first})
			Expect(err).NotTo(HaveOccurred())
			Expect(locked.Client.ACL().TokenDelete(self.AccessorID, nil)).Error().NotTo(HaveOccurred())
			late := defaults("late", "{}").create().reaches(v1beta1.ReasonClusterUnavailable, "ACL not found")
			locked.proxy.Reset()
			setSecret("acl", map[string]string{"token": second})
			late.synced()
			locked.stillness()
			Expect(locked.proxy.Writes()).To(HaveLen(1))

			for _, o := range objects {
				o.delete()
			}
			Eventually(locked.all).Should(ConsistOf("service-defaults/late"))
			Expect(locked.proxy.Refused()).To(BeEmpty())
			Expect(operator.Logs()).NotTo(Or(ContainSubstring(first), ContainSubstring(second)))
		})

		It("does not take an entry that a list leaves out for one that is gone", func() {
			setSecret("acl", map[string]string{"token": newToken(consul.Policy)})
			cluster := join("default", locked, nil, "tokenSecretRef: {name: acl}")
			hidden := defaults("hidden", "protocol: http").create().synced()
			locked.proxy.Reset()

			setSecret("acl", map[string]string{"token": newToken(`service_prefix "team-" { policy = "write" }`)})
			cluster.reaches(v1beta1.ReasonConnected, "version is unknown")
			hidden.reaches(v1beta1.ReasonRejected, "Permission denied")
			defaults("team-web", "{}").create().synced()
			hidden.delete().reaches(v1beta1.ReasonRejected, "Permission denied")
			Expect(locked.proxy.Writes()).To(HaveLen(1))

			setSecret("acl", map[string]string{"token": newToken(consul.Policy)})
			hidden.gone()
			Expect(locked.all()).To(ConsistOf("service-defaults/team-web"))
		})
	})

	It("connects by mutual TLS, and follows the rotation of its certificates", func() {
		secure := startServer(testbed.ConsulOptions{MutualTLS: true, TLS: true})
		stranger, err := testbed.NewAuthority()
		Expect(err).NotTo(HaveOccurred())
		wrong, err := stranger.Issue(testbed.Subject{Name: "client"})
		Expect(err).NotTo(HaveOccurred())
		setSecret("ca", map[string]string{"ca.crt": string(stranger.PEM)})
		setSecret("client", map[string]string{"tls.crt": string(wrong.Cert), "tls.key": string(wrong.Key)})
		cluster := consulCluster("secure", secure.Address,
			"tls: {caSecretRef: {name: ca}, clientCertSecretRef: {name: client}, serverName: consul.test}").create()
		cluster.reaches(v1beta1.ReasonClusterUnavailable, "unknown authority")
		setSecret("ca", map[string]string{"ca.crt": string(secure.Authority.PEM)})
		Eventually(cluster.state).Should(And(HavePrefix("ClusterUnavailable"), Not(ContainSubstring("signed by unknown authority"))))
		setSecret("client", map[string]string{"tls.crt": string(secure.ClientCert.Cert), "tls.key": string(secure.ClientCert.Key)})
		defaults("web", "{}", "target: {cluster: secure}").create().synced()
		Expect(secure.all()).To(ConsistOf("service-defaults/web"))
	})

	It("never follows a redirect", func() {
		var reached atomic.Bool
		elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
		DeferCleanup(elsewhere.Close)
		redirector := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
		DeferCleanup(redirector.Close)
		setSecret("acl", map[string]string{"token": "secret"})
		consulCluster("moved", redirector.URL, "tokenSecretRef: {name: acl}").create().reaches(v1beta1.ReasonClusterUnavailable, "redirect")
		Expect(reached.Load()).To(BeFalse())
	})

	It("is labelled with the default fleet, and has its address checked", func() {
		Expect(defaultCluster().live("v1beta1").GetLabels()).To(HaveKeyWithValue(v1beta1.FleetLabel, "default"))
		// These are dry runs, so nothing is ever sent to the addresses.
		Expect(faults(consulCluster("x", "consul.example.com:8500").dryRun())).To(ConsistOf("spec.address"))
		Expect(faults(consulCluster("x", "http://consul.example.com", "tokenSecretRef: {name: acl}").dryRun())).To(ConsistOf("spec.tokenSecretRef"))
		Expect(consulCluster("x", "http://consul.example.com", "tokenSecretRef: {name: acl}", "allowTokenOverHTTP: true").dryRun()).To(Succeed())
	})

	It("takes the right to read its Secrets, and to join and leave its fleets", func() {
		user, grant := newUser()
		grant(may("*", "lictor.dev", "consulclusters"))
		cluster := consulCluster("mine", spares[0].proxy.URL, "tokenSecretRef: {name: acl}")
		create := func() error { return user.Create(ctx, cluster.DeepCopy(), client.DryRunAll) }
		Eventually(create).Should(MatchError(containing("may not get Secret lictor-system/acl", `may not join fleet "default"`)))

		cluster.create()
		patch := func(text string) func() error {
			return func() error { return user.Patch(ctx, cluster.DeepCopy(), merge(text)) }
		}
		Expect(patch("spec: {suspend: true}")()).To(Succeed())
		redirect := patch("spec: {address: '" + spares[1].proxy.URL + "'}")
		Expect(redirect()).To(MatchError(ContainSubstring("may not get Secret")))
		grant(may("get", "", "secrets", "acl"))
		Eventually(redirect).Should(Succeed())

		move := patch("metadata: {labels: {lictor.dev/fleet: prod}}")
		grant(may("create", "lictor.dev", "fleets/join", "prod"))
		Eventually(move).Should(MatchError(And(ContainSubstring(`leave fleet "default"`), Not(ContainSubstring("join fleet")))))
		grant(may("create", "lictor.dev", "fleets/join", "default"))
		Eventually(move).Should(Succeed())
	})

	It("reports Conflict on the store of an older one, and writes nothing", func() {
		twin := consulCluster("a-twin", mesh.Address).create().reaches(v1beta1.ReasonConflict, `"default"`)
		o := defaults("web", "{}", "target: {cluster: a-twin}").create().reaches(v1beta1.ReasonConflict)
		restartOperator()
		defaults("marker", "{}").create().synced()
		Consistently(mesh.all).Should(ConsistOf("service-defaults/marker"))
		defaultCluster().drop()
		twin.reaches(v1beta1.ReasonConnected)
		o.synced()
	})
})

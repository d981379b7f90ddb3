package sync_test

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// logins returns the accessors of the tokens that logins have made.
func (s *server) logins() (accessors []string) {
	tokens, _, err := s.Client.ACL().TokenList(nil)
	for _, token := range Must(tokens, err) {
		if token.AuthMethod != "" {
			accessors = append(accessors, token.AccessorID)
		}
	}
	return accessors
}

// initLogin runs lictor acl init for the auth method "lictor", and returns the line of a ConsulCluster's spec that it prints.
func (s *server) initLogin(flags ...string) string {
	GinkgoHelper()
	printed := s.succeeds("", append([]string{"acl", "init", "--auth-method", "lictor"}, flags...)...)
	_, block, found := strings.Cut(printed, "set spec.")
	Expect(found).To(BeTrue(), printed)
	return strings.TrimSpace(block)
}

// reviewerFlag returns the flag with which lictor acl init makes a method of type kubernetes.
func reviewerFlag() string {
	GinkgoHelper()
	Must(kube.Kubectl("-n", ns, "create", "serviceaccount", "reviewer"))
	Must(kube.Kubectl("create", "clusterrole", ns, "--verb=create,get", "--resource=tokenreviews.authentication.k8s.io,serviceaccounts"))
	Must(kube.Kubectl("create", "clusterrolebinding", ns, "--clusterrole", ns, "--serviceaccount", ns+":reviewer"))
	file := filepath.Join(GinkgoT().TempDir(), "token")
	Expect(os.WriteFile(file, []byte(Must(kube.Kubectl("-n", ns, "create", "token", "reviewer"))), 0o600)).To(Succeed())
	return "--reviewer-token-file=" + file
}

var _ = Describe("Login", Label("secure"), func() {
	var s *server
	BeforeEach(func() {
		s = startServer(testbed.ConsulOptions{ACL: true})
		defaultCluster().delete().gone()
	})
	const login = "login: {authMethod: lictor}"

	It("waits for its auth method, logs in again when revoked, and logs out", func() {
		block := s.initLogin("--dry-run", "--consul-address", s.proxy.URL)
		cluster := consulCluster("default", s.proxy.URL, block).create().reaches(v1beta1.ReasonClusterUnavailable, `auth method "lictor" as ServiceAccount lictor-login`)
		Expect(s.initLogin("--allow", "peering", "--consul-address", s.proxy.URL)).To(Equal(block))
		Expect(strings.Count(s.succeeds("", "acl", "init", "--auth-method", "lictor"), "unchanged")).To(Equal(4))
		cluster.reaches(v1beta1.ReasonConnected)
		web := defaults("web", "protocol: http").create().synced()
		Expect(s.logins()).To(HaveLen(1))

		Must(s.Client.ACL().TokenDelete(s.logins()[0], nil))
		web.patch("spec: {entry: {protocol: grpc}}").synced()
		s.remove("service-defaults/web")
		Eventually(s.entry("service-defaults/web")).ShouldNot(BeNil())
		Expect(s.logins()).To(HaveLen(1))
		Expect(web.events()).NotTo(ContainElement(HavePrefix("ClusterUnavailable")))

		By("serving health checks too")
		s.instance("v1-a", api.HealthPassing)
		manifest("Application", "shop", policies("{name: all, "+checked("consul: {service: shop}", "minReadySeconds: 1")+shop("http")+"}")).create().synced()
		Eventually(s.logins).Should(HaveLen(1))

		operator.Stop()
		Expect(s.logins()).To(BeEmpty())
		Expect(operator.Start()).To(Succeed())
		Eventually(s.logins).Should(HaveLen(1))
		cluster.delete()
		Eventually(s.logins).Should(BeEmpty())
	})

	It("works through a method of type kubernetes, whose tokens expire", func() {
		block := s.initLogin(reviewerFlag())
		method, _, err := s.Client.ACL().AuthMethodRead("lictor", nil)
		Must(method, err).MaxTokenTTL = time.Minute
		Expect(s.Client.ACL().AuthMethodUpdate(method, nil)).Error().NotTo(HaveOccurred())

		cluster := join("renewing", s, nil, block)
		defaults("web", "{}", "target: {cluster: renewing}").create().synced()
		Expect(s.logins()).To(HaveLen(1))
		Expect(cluster.events()).To(HaveEach(HavePrefix("Connected")))
	})

	It("is held to its audience", func() {
		s.succeeds("", "acl", "init", "--auth-method", "lictor", "--audience", "consul-east")
		cluster := consulCluster("default", s.proxy.URL, login).create().reaches(v1beta1.ReasonClusterUnavailable, "audience")
		cluster.patch("spec: {login: {audience: consul-east}}").reaches(v1beta1.ReasonConnected)
	})

	It("is for those who may use the account, and never for the operator's own", func() {
		Expect(faults(consulCluster("own", s.proxy.URL, "login: {authMethod: lictor, serviceAccountName: lictor-operator}").try())).To(ConsistOf("spec.login.serviceAccountName"))
		Expect(faults(consulCluster("both", s.proxy.URL, login, "tokenSecretRef: {name: token}").try())).To(ConsistOf("spec.login"))
		Expect(faults(consulCluster("plain", "http://consul.invalid", login).dryRun())).To(ConsistOf("spec.login"))

		cluster := consulCluster("default", s.proxy.URL, login).create()
		user, grant := newUser()
		grant(may("patch", "lictor.dev", "consulclusters"))
		move := func() error {
			return user.Patch(ctx, cluster.DeepCopy(), merge("spec: {address: '"+mesh.proxy.URL+"'}"), client.DryRunAll)
		}
		Eventually(move).Should(MatchError(ContainSubstring("may not create tokens of ServiceAccount lictor-system/lictor-login")))
		Expect(user.Patch(ctx, cluster.DeepCopy(), merge("spec: {suspend: true}"))).To(Succeed())
		grant(may("create", "", "serviceaccounts/token", "lictor-login"))
		Eventually(move).Should(Succeed())
	})
})

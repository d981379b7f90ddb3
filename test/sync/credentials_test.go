package sync_test

import (
	"fmt"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// startFederation returns two datacenters with ACLs, of which the second replicates the first's tokens.
func startFederation() (primary, secondary *server) {
	GinkgoHelper()
	wan := Must(testbed.FreePort())
	primary = startServer(testbed.ConsulOptions{ACL: true, Datacenter: "main", WANPort: wan, HCL: `primary_datacenter = "main"`})
	secondary = startServer(testbed.ConsulOptions{
		Datacenter: "branch", WANPort: Must(testbed.FreePort()), ACL: true, PrimaryToken: primary.Token,
		HCL: fmt.Sprintf("primary_datacenter = %q\nretry_join_wan = [\"127.0.0.1:%d\"]", "main", wan),
	})
	return primary, secondary
}

func (s *server) works(token string) bool {
	_, _, err := s.Client.ACL().TokenReadSelf(&api.QueryOptions{Token: token})
	return err == nil
}

var _ = Describe("The operator's credentials", Label("secure"), func() {
	It("come from a login through a secondary datacenter", func() {
		primary, secondary := startFederation()
		block := secondary.initLogin("--consul-address", secondary.proxy.URL)
		Expect(primary.method("lictor")().TokenLocality).To(Equal("global"))
		cluster := join("branch", secondary, nil, block)
		o := intentions("ledger", "ledger", []string{"web"}, "target: {cluster: branch}").create().synced()
		Expect(primary.sources("ledger")()).To(ConsistOf("web allow"))
		o.delete().gone()
		cluster.delete().gone()
		Eventually(primary.logins).Should(BeEmpty())

		By("saying what is wrong with a method of local tokens, which acl init then mends")
		method := primary.method("lictor")()
		method.TokenLocality = ""
		Expect(primary.Client.ACL().AuthMethodUpdate(method, nil)).Error().NotTo(HaveOccurred())
		cluster.create().reaches(v1beta1.ReasonClusterUnavailable, "issues local tokens")
		Expect(secondary.succeeds("", "acl", "init", "--auth-method", "lictor", "--consul-address", secondary.proxy.URL)).To(ContainSubstring("auth method lictor updated"))
		cluster.reaches(v1beta1.ReasonConnected)
		Eventually(primary.logins).Should(HaveLen(1))
	})

	It("are replaced with an overlap, in which no write fails", func() {
		s := joinByInit()
		web := defaults("web", "{}").create().synced()
		policy := writerOf("web", "web").create().synced()
		logged := len(operator.Logs())
		for secret, flags := range map[string][]string{ns: nil, ns + "-acl": {"--for-acls"}} {
			old := secretValue(testbed.Namespace, secret, "token")()
			printed := make(chan string, 1)
			go func() {
				defer GinkgoRecover()
				defer close(printed)
				printed <- s.succeeds("", append([]string{"acl", "init", "--cluster", "default", "--rotate", "--overlap", "4s"}, flags...)...)
			}()
			Eventually(secretValue(testbed.Namespace, secret, "token")).ShouldNot(Equal(old))
			Expect(s.works(old)).To(BeTrue())
			web.patch(fmt.Sprintf("spec: {entry: {externalSNI: %s}}", secret)).synced()
			Expect(<-printed).To(And(ContainSubstring("revoked"), Not(ContainSubstring(old))))
			Expect(s.works(old)).To(BeFalse())
			policy.patch(fmt.Sprintf("spec: {entry: {description: %s}}", secret)).synced()
		}
		Expect(s.proxy.Refused()).To(BeEmpty())
		Expect(operator.Logs()[logged:]).NotTo(ContainSubstring("ClusterUnavailable"))
		Expect(strings.Count(s.succeeds("", "acl", "init", "--cluster", "default"), "unchanged")).To(Equal(3))
	})
})

package sync_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = Describe("No token outlives its purpose:", Label("secure"), func() {
	var s *server
	var held func() string
	BeforeEach(func() {
		s, held = joinSecure("default", nil), secretValue(ns, "web", "token")
		grantSecrets(ns)
	})

	It("one that is deleted with its ConsulCluster and that one's Secrets is revoked", func() {
		token := identityToken("web", "").create().synced()
		defaultCluster().delete().reaches(v1beta1.ReasonTerminating, ns+"/web")
		Must(kube.Kubectl("-n", testbed.Namespace, "delete", "secret", "default-token", "default-acl-token"))
		token.delete().gone()
		defaultCluster().gone()
		Expect(s.issued()).To(BeEmpty())
		Expect(held()).To(Equal("no Secret"))
	})

	It("one that is still declared holds its ConsulCluster's deletion, until that is approved", func() {
		token := identityToken("web", "").create().synced()
		defaults("web", "{}").create().synced()
		id := defaultCluster().delete().holdsFor(v1beta1.HoldDeclaredTokens, 1)
		token.reaches(v1beta1.ReasonRemovalHeld, "ConsulCluster is being deleted")
		Expect(s.issued()).To(ConsistOf(held()))
		defaultCluster().approve(id)
		defaultCluster().gone()
		Expect(s.issued()).To(BeEmpty())
		Expect(held()).To(Equal("no Secret"))
		Expect(s.all()).To(HaveLen(1))
	})

	It("a deleted CRD releases the ConsulCluster", func() {
		identityToken("web", "").create().synced()
		deleteCRDs(kinds.ConsulCluster.CRDName())()
		Expect(s.issued()).To(ConsistOf(held()))
	})

	It("a renamed ConsulCluster takes its tokens and its pending removals along", func() {
		token, dropped := identityToken("web", "").create().synced(), defaults("web", "{}").create().synced()
		first := held()
		renamed := defaultCluster().live("v1beta1")
		renamed.Object["metadata"] = fromYAML("name: renamed")
		defaultCluster().delete()
		dropped.delete()
		renamed.create().reaches(v1beta1.ReasonConnected)
		defaultCluster().gone()
		dropped.gone()
		Expect(s.all()).To(BeEmpty())
		token.patch("spec: {target: {cluster: renamed}}").synced()
		Expect(s.issued()).To(And(ConsistOf(first), ConsistOf(held())))
		token.delete().gone()
		Expect(s.issued()).To(BeEmpty())
		Expect(held()).To(Equal("no Secret"))
	})

	It("a mistyped label revokes none, though an overlap still ends", func() {
		manifest("Fleet", "prod", "").create()
		defaultCluster().patch("metadata: {labels: {lictor.dev/fleet: prod, ring: main}}")
		joinSecure("east", map[string]string{v1beta1.FleetLabel: "prod", "ring": "main"})
		defaults("web", "{}").create()
		token := identityToken("web", "rotation: {overlap: 6s}", onMain).create().synced()
		token.patch("spec: {entry: {rotation: {id: second}}}").synced()
		Eventually(kube.Kubectl).WithArguments("get", "acltoken", "web", "-n", ns, "-o", "jsonpath={.status.clusters[0].owns.tokens[0].replaced}").ShouldNot(BeEmpty())
		defaultCluster().patch("metadata: {labels: {ring: mian}}").holdsFor(v1beta1.HoldDeclaredTokens, 1)
		Eventually(s.issued).Should(ConsistOf(secretValue(ns, "web", "default.token")()))
	})

	It("each has an overlap of its own, however often they are replaced", func() {
		token := identityToken("web", "rotation: {overlap: 3s}").create().synced()
		first := held()
		turn := 0
		Eventually(func() []string {
			turn++
			token.patch(fmt.Sprintf("spec: {entry: {rotation: {id: r%d}}}", turn))
			return s.issued()
		}).WithPolling(time.Second).ShouldNot(ContainElement(first))
	})

	It("a new Secret or name rotates with an overlap, and the old Secret goes", func() {
		token := identityToken("web", "rotation: {overlap: 1h, every: 24h}").create().synced()
		status := statusOf[v1beta1.EntryStatus](token.live("v1beta1")).Clusters[0].Token
		Expect(status.Accessor).To(Equal(s.tokenOf(held()).AccessorID))
		Expect(status.NextRotation.Sub(status.Created.Time)).To(Equal(24 * time.Hour))
		Expect(kube.Kubectl("get", "acltokens", "-n", ns)).To(containing("NEXT ROTATION", status.Accessor))

		first, moved := held(), secretValue(ns, "moved", "token")
		token.patch("spec: {entry: {secret: {name: moved}}}").synced()
		Eventually(held).Should(Equal("no Secret"))
		second := moved()
		Expect(s.issued()).To(ConsistOf(first, second))

		token.patch("spec: {name: renamed}").synced()
		Consistently(s.issued).Should(ConsistOf(first, second, moved()))
		token.patch("spec: {entry: {rotation: {overlap: 1s}}}")
		Eventually(s.issued).Should(ConsistOf(moved()))
	})

	It("the old Secret goes even if the object is renamed in between", func() {
		old := identityToken("web", "").create().synced()
		whileDown(func() {
			old.delete()
			identityToken("renamed", "secret: {name: moved}", "name: web").create()
		})
		Eventually(held).Should(Equal("no Secret"))
		Expect(s.issued()).To(And(HaveLen(2), ContainElement(secretValue(ns, "moved", "token")())))
	})

	It("so does a new name in an Application, which is Ready meanwhile", func() {
		stage := func(name string) string {
			return "{name: all, entries: [{kind: ACLToken, name: " + name + ", entry: {rotation: {overlap: 8s}}}]}"
		}
		app := manifest("Application", "shop", policies(stage("web"))).create().synced()
		first, renamed := held(), secretValue(ns, "renamed", "token")
		app.revise(stage("renamed")).synced()
		Expect(s.issued()).To(ConsistOf(first, renamed()))
		Eventually(s.issued).Should(ConsistOf(renamed()))
		Eventually(held).Should(Equal("no Secret"))
	})

	It("one whose description is edited while the operator is down is still known, as is a binding rule", func() {
		s.succeeds("", "acl", "init", "--auth-method", "method")
		objects := []object{
			identityToken("web", "").create().synced(),
			declare("ACLBindingRule", "web", "{authMethod: method, bindType: service, bindName: web}").create().synced(),
		}
		token := s.tokenOf(held())
		rules := func() []*api.ACLBindingRule {
			listed, _, err := s.Client.ACL().BindingRuleList("method", nil)
			return slices.DeleteFunc(Must(listed, err), func(rule *api.ACLBindingRule) bool { return rule.BindName != "web" })
		}
		operator.Kill()
		token.Description = "by hand"
		Expect(s.Client.ACL().TokenUpdate(token, nil)).Error().NotTo(HaveOccurred())
		rule := rules()[0]
		rule.Description = "by hand"
		Expect(s.Client.ACL().BindingRuleUpdate(rule, nil)).Error().NotTo(HaveOccurred())
		Expect(operator.Start()).To(Succeed())
		Eventually(s.issued).Should(ConsistOf(token.SecretID))
		Consistently(rules).Should(HaveLen(1))
		for _, o := range objects {
			o.delete().gone()
		}
		Expect(s.issued()).To(BeEmpty())
		Expect(rules()).To(BeEmpty())
	})

	It("a leaked one that a restore brings back is revoked, and never handed out again", func() {
		identityToken("web", "").create().synced()
		leaked := s.tokenOf(held())
		restore := s.snapshot()
		Must(s.Client.ACL().TokenDelete(leaked.AccessorID, nil))
		Eventually(held).ShouldNot(Equal(leaked.SecretID))
		restore()
		Eventually(func(g Gomega) {
			Expect(held()).NotTo(Equal(leaked.SecretID))
			g.Expect(s.issued()).To(ConsistOf(held()))
		}).Should(Succeed())
	})

	It("one is revoked although a restore has given it the mark of the object before a rename", func() {
		old := identityToken("web", "").create().synced()
		restore := s.snapshot()
		renamed := identityToken("renamed", "", "name: web").create()
		old.delete().gone()
		Eventually(func() string { return s.tokenOf(held()).Description }).Should(ContainSubstring("/renamed "))
		Eventually(renamed.state).Should(Equal("Synced: Consul holds the entry"))
		operator.Kill()
		renamed.delete()
		restore()
		Expect(operator.Start()).To(Succeed())
		renamed.gone()
		Expect(s.issued()).To(BeEmpty())
	})

	It("a Secret loses one that was deleted and cannot be replaced", func() {
		writerOf("web", "web").create().synced()
		token := declare("ACLToken", "web", "policies: [{name: web}]").create().synced()
		token.patch("spec: {entry: {policies: [{name: missing}]}}").reaches(v1beta1.ReasonWaitingForDependency)
		Must(s.Client.ACL().TokenDelete(s.tokenOf(held()).AccessorID, nil))
		Eventually(held).Should(Equal("no Secret"))
	})
})

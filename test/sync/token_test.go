package sync_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

// issued returns the secrets of the tokens that have an owner mark.
func (s *server) issued() (secrets []string) {
	tokens, _, err := s.Client.ACL().TokenList(nil)
	for _, token := range Must(tokens, err) {
		if strings.Contains(token.Description, "[lictor.dev/owner=") {
			secrets = append(secrets, token.SecretID)
		}
	}
	return secrets
}

func (s *server) tokenOf(secret string) *api.ACLToken {
	GinkgoHelper()
	token, _, err := s.Client.ACL().TokenReadSelf(&api.QueryOptions{Token: secret})
	return Must(token, err)
}

func identityToken(name, more string, options ...string) object {
	return declare("ACLToken", name, "{serviceIdentities: [{serviceName: web}], "+more+"}", options...)
}

var _ = Describe("An ACLToken", Label("secure"), func() {
	var s *server
	var held func() string
	BeforeEach(func() { s, held = joinSecure("default", nil), secretValue(ns, "web", "token") })

	It("is made only once its Secret can be written, and never over someone else's", func() {
		token := identityToken("web", "").create().reaches(v1beta1.ReasonRejected, "create rolebinding lictor-secrets", "lictor-system:lictor-operator")
		Must(kube.Kubectl("-n", ns, "create", "secret", "generic", "web", "--from-literal=password=theirs"))
		grantSecrets(ns)
		token.reaches(v1beta1.ReasonConflict, "Secret web was not made by Lictor")
		Expect(s.proxy.Writes()).To(BeEmpty())
		Must(kube.Kubectl("-n", ns, "delete", "secret", "web"))
		token.synced()
		Expect(s.issued()).To(ConsistOf(held()))
		identityToken("other", "secret: {name: web}").create().reaches(v1beta1.ReasonConflict, "is for ACLToken/web")

		By("filling an edited Secret again, with the same token")
		first := held()
		Must(kube.Kubectl("-n", ns, "patch", "secret", "web", "-p", `{"stringData": {"token": "edited"}}`))
		Eventually(held).Should(Equal(first))
	})

	Context("with the right to Secrets", func() {
		BeforeEach(func() { grantSecrets(ns) })

		It("rotates with an overlap, in which the old token follows the rights", func() {
			token := identityToken("web", "rotation: {overlap: 1h}").create().synced()
			first := held()
			token.patch("spec: {entry: {rotation: {id: second}}}").synced()
			Eventually(held).ShouldNot(Equal(first))
			token.patch("spec: {entry: {serviceIdentities: [{serviceName: api}]}}").synced()
			Expect(s.mayWrite(first, "api")()).To(BeTrue())
			Expect(s.mayWrite(first, "web")()).To(BeFalse())
			restartOperator()
			Consistently(s.issued, 2*time.Second).Should(ConsistOf(first, held()))
			token.patch("spec: {entry: {rotation: {overlap: 4s}}}")
			Eventually(s.issued).Should(ConsistOf(held()))

			By("and for what Consul cannot change")
			second := held()
			token.patch("spec: {entry: {expirationTTL: 1h, local: true}}")
			Eventually(held).ShouldNot(Equal(second))
			Eventually(s.issued).Should(ConsistOf(held()))
			Expect(s.tokenOf(held())).To(And(HaveField("Local", true), HaveField("ExpirationTime", HaveValue(BeTemporally("~", time.Now().Add(time.Hour), time.Minute)))))
			s.stillness()
		})

		It("keeps the old token while the Secret cannot get the new one", func() {
			token := identityToken("web", "rotation: {overlap: 0s}").create().synced()
			first := held()
			Must(kube.Kubectl("-n", ns, "patch", "secret", "web", "-p", `{"immutable": true}`))
			token.patch("spec: {entry: {rotation: {id: second}}}").reaches(v1beta1.ReasonRejected, "immutable")
			token.patch("spec: {entry: {rotation: {id: third}}}").reaches(v1beta1.ReasonRejected, "immutable")
			Consistently(s.issued).Should(And(HaveLen(2), ContainElement(first)))
			Must(kube.Kubectl("-n", ns, "delete", "secret", "web"))
			Eventually(func(g Gomega) {
				g.Expect(s.issued()).To(ConsistOf(held()))
				g.Expect(s.tokenOf(held()).Description).To(ContainSubstring("rotation=third"))
			}).Should(Succeed())
		})

		It("replaces a revoked token, ignores a clone, and keeps track of one that loses its mark", func() {
			identityToken("web", "rotation: {overlap: 0s}").create().synced()
			first := s.tokenOf(held())
			Must(s.Client.ACL().TokenDelete(first.AccessorID, nil))
			Eventually(held).ShouldNot(Equal(first.SecretID))

			second := s.tokenOf(held())
			clone, _, err := s.Client.ACL().TokenClone(second.AccessorID, "", nil)
			Expect(err).NotTo(HaveOccurred())
			second.Description = "by hand"
			Expect(s.Client.ACL().TokenUpdate(second, nil)).Error().NotTo(HaveOccurred())
			Eventually(s.issued).Should(ConsistOf(second.SecretID, clone.SecretID))
			s.stillness()
			Expect(held()).To(Equal(second.SecretID))
		})

		It("leaves no stray token when the operator dies at each write", func() {
			var armed, dead atomic.Bool
			s.proxy.Intercept(nil, func(rig.Write) bool {
				if armed.Swap(false) {
					operator.Kill()
					dead.Store(true)
					return true
				}
				return false
			})
			token := identityToken("web", "rotation: {overlap: 1s}")
			dies := func(change func()) {
				GinkgoHelper()
				armed.Store(true)
				change()
				Eventually(dead.Swap).WithArguments(false).Should(BeTrue())
			}
			revive := func() { Expect(operator.Start()).To(Succeed()) }
			dies(func() { token.create() })
			revive()
			token.synced()
			first := held()
			Expect(s.issued()).To(ConsistOf(first))
			dies(func() { token.patch("spec: {entry: {rotation: {id: second}}}") })
			dies(revive)
			revive()
			Expect(s.issued()).To(And(ConsistOf(held()), Not(ContainElement(first))))
			dies(func() { token.delete() })
			revive()
			token.gone()
			Expect(s.issued()).To(BeEmpty())
			Expect(held()).To(Equal("no Secret"))
		})

		It("is revoked past the removal guard, and from a namespace that has lost its rights", func() {
			defaultCluster().patch("spec: {removalGuard: {maxEntries: 0, maxPercent: 0, deletedObjects: true}}").reaches(v1beta1.ReasonConnected)
			policy, token, last := writerOf("web", "web").create().synced(), identityToken("web", "").create().synced(), identityToken("last", "").create().synced()
			policy.delete().reaches(v1beta1.ReasonRemovalHeld)
			token.delete().gone()
			defaultCluster().patch("spec: {acl: {namespaces: {matchLabels: {nobody: here}}}}")
			last.reaches(v1beta1.ReasonRejected).delete().gone()
			Expect(s.issued()).To(BeEmpty())
		})

		It("survives a rename of its object, and being orphaned", func() {
			old := identityToken("web", "").create().synced()
			first := held()
			renamed := identityToken("renamed", "", "name: web").create().synced()
			old.delete().gone()
			Eventually(func() string { return s.tokenOf(first).Description }).Should(ContainSubstring("/renamed "))
			renamed.patch("spec: {deletionPolicy: Orphan}").delete().gone()
			Expect(s.issued()).To(ConsistOf(first))
			Expect(held()).To(Equal(first))
		})

		It("has a token of its own for each cluster that an Application reaches", func() {
			manifest("Fleet", "prod", "").create()
			defaultCluster().patch("metadata: {labels: {lictor.dev/fleet: prod, ring: canary}}")
			east := joinSecure("east", map[string]string{v1beta1.FleetLabel: "prod", "ring": "main"})
			const entries = "entries: [{kind: ACLToken, name: web, entry: {policies: [{name: web}]}}, {kind: ACLPolicy, name: web, entry: {}}]"
			app := application(policy("canary", "canary", entries), policy("main", "main", entries)).create().synced()
			for name, s := range map[string]*server{"default": s, "east": east} {
				Expect(s.issued()).To(ConsistOf(secretValue(ns, "web", name+".token")()))
			}
			app.revise(policy("canary", "canary", shop("http")), policy("main", "main", entries)).synced()
			Expect(fmt.Sprint(len(s.issued()), len(east.issued()))).To(Equal("0 1"))
			Expect(secretValue(ns, "web", "default.token")()).To(BeEmpty())
			app.delete().gone()
			Expect(east.issued()).To(BeEmpty())
			Expect(held()).To(Equal("no Secret"))
		})
	})
})

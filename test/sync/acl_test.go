package sync_test

import (
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func writerOf(name, service string, options ...string) object {
	return declare("ACLPolicy", name, `rules: 'service "`+service+`" { policy = "write" }'`, options...)
}

func (s *server) policyNames() (names []string) {
	policies, _, err := s.Client.ACL().PolicyList(nil)
	for _, policy := range Must(policies, err) {
		names = append(names, policy.Name)
	}
	return names
}

func (s *server) policy(name string) *api.ACLPolicy {
	GinkgoHelper()
	policy, _, err := s.Client.ACL().PolicyReadByName(name, nil)
	return Must(policy, err)
}

func (s *server) role(name string) *api.ACLRole {
	GinkgoHelper()
	role, _, err := s.Client.ACL().RoleReadByName(name, nil)
	return Must(role, err)
}

func (s *server) policiesOf(role string) func() []string {
	return func() (names []string) {
		for _, link := range s.role(role).Policies {
			names = append(names, link.Name)
		}
		return names
	}
}

// tokenWith makes a token behind the operator's back.
func (s *server) tokenWith(role string) *api.ACLToken {
	GinkgoHelper()
	token, _, err := s.Client.ACL().TokenCreate(&api.ACLToken{Roles: []*api.ACLLink{{Name: role}}}, nil)
	return Must(token, err)
}

var _ = Describe("ACL objects", Label("secure"), func() {
	It("are off without spec.acl, and for other namespaces", func() {
		Expect(writerOf("web", "web").apply()).To(ContainSubstring(`Warning: ConsulCluster "default" has no spec.acl`))
		policy := writerOf("web", "web").reaches(v1beta1.ReasonRejected, "no spec.acl")
		s := joinSecure("default", nil)
		policy.synced()

		other := newNamespace(nil)
		Expect(writerOf("theirs", "web").in(other).try()).To(MatchError(ContainSubstring("acl.namespaces")))
		Expect(declare("TerminatingGateway", "egress", "services: [{name: db}]", "aclRole: egress").in(other).try()).To(MatchError(ContainSubstring("spec.aclRole: Forbidden")))
		withoutAdmission(func() { writerOf("theirs", "web").in(other).create().reaches(v1beta1.ReasonRejected, "acl.namespaces") })
		Expect(s.policyNames()).NotTo(ContainElement("theirs"))

		By("holding a deletion that cannot be carried out")
		defaultCluster().patch("spec: {acl: null}").reaches(v1beta1.ReasonConnected)
		policy.delete().reaches(v1beta1.ReasonRejected, "no spec.acl")
		Expect(s.policyNames()).To(ContainElement("web"))
	})

	It("fail by themselves when their token does", func() {
		s := joinSecure("default", nil)
		policy := writerOf("web", "web").create().synced()
		self, _, err := s.Client.ACL().TokenReadSelf(&api.QueryOptions{Token: secretValue(testbed.Namespace, "default-acl-token", "token")()})
		Must(s.Client.ACL().TokenDelete(Must(self, err).AccessorID, nil))
		policy.reaches(v1beta1.ReasonRejected, "the token for ACLs is refused")
		declare("TerminatingGateway", "egress", "services: [{name: db}]").create().synced().delete().gone()
		setSecret("default-acl-token", map[string]string{"tokne": "x"})
		policy.reaches(v1beta1.ReasonRejected, "spec.acl.tokenSecretRef", "no value")
		defaults("web", "{}").create().synced()
		setSecret("default-acl-token", map[string]string{"token": s.Token})
		policy.synced()
	})

	It("take a right of their own, also in an Application and to delete", func() {
		joinSecure("default", nil)
		user, grant := newUser()
		// That is what OLM gives a namespace's administrators.
		grant(rbacv1.PolicyRule{Verbs: []string{"*"}, APIGroups: []string{"lictor.dev"}, Resources: []string{"aclpolicies", "terminatinggateways", "applications", "consulclusters"}})
		gateway := declare("TerminatingGateway", "egress", "services: [{name: db}]", "aclRole: egress")
		embedding := func(name, entry string) object {
			return manifest("Application", name, policies("{name: all, entries: ["+entry+"]}"))
		}
		all := []object{
			writerOf("web", "web"), gateway,
			embedding("policy", "{kind: ACLPolicy, name: app, entry: {}}"), embedding("gateway", "{kind: TerminatingGateway, name: app, aclRole: app, entry: {}}"),
			manifest("Application", "common", "entries: [{kind: ACLPolicy, name: common, entry: {}}]\n"+policies("{name: all}")),
		}
		refused := MatchError(ContainSubstring("on consulclusters/acl"))
		for _, o := range all {
			Eventually(func() error { return user.Create(ctx, o.DeepCopy(), client.DryRunAll) }).Should(refused, o.GetName())
			o.create()
		}
		all[2].synced()
		for _, patch := range []string{"spec: {entry: {services: [{name: payments}]}}", "spec: {aclRole: null}"} {
			Expect(user.Patch(ctx, gateway.DeepCopy(), merge(patch))).To(refused)
		}
		Expect(user.Patch(ctx, gateway.alpha(), merge("spec: {services: [{name: payments}]}"))).To(refused)
		Expect(user.Patch(ctx, all[0].DeepCopy(), merge("spec: {suspend: true}"))).To(refused)
		Expect(user.Patch(ctx, all[2].DeepCopy(), merge("spec: {"+policies("{name: all, "+shop("http")+"}")+"}"))).To(refused)
		Expect(user.Delete(ctx, all[0].DeepCopy())).To(refused)
		Expect(user.Delete(ctx, all[2].DeepCopy())).To(refused)
		Expect(user.Delete(ctx, all[4].DeepCopy())).To(refused)
		for _, annotation := range []string{"suspended: '{}'", "abort: t0", "promote: '*/1'"} {
			Expect(user.Patch(ctx, all[4].DeepCopy(), merge("metadata: {annotations: {lictor.dev/"+annotation+"}}"))).To(refused)
		}
		// An owner that does not exist would have the garbage collector delete them.
		for _, o := range all {
			Expect(user.Patch(ctx, o.DeepCopy(), merge("metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: gone, uid: gone}]}"))).To(refused)
		}
		Expect(user.Patch(ctx, defaultCluster().DeepCopy(), merge("spec: {acl: {namespaces: {matchLabels: null}}}"))).To(MatchError(ContainSubstring("may not get Secret")))

		grant(rbacv1.PolicyRule{Verbs: []string{"create", "delete"}, APIGroups: []string{"lictor.dev"}, Resources: []string{"consulclusters/acl"}})
		Eventually(func() error { return user.Delete(ctx, all[2].DeepCopy()) }).Should(Succeed())
		all[2].gone()

		// A gateway is mesh-wide, which takes the other right too.
		dropRole := func() error { return user.Patch(ctx, gateway.DeepCopy(), merge("spec: {aclRole: null}")) }
		Expect(dropRole()).To(MatchError(ContainSubstring("on consulclusters/admin")))
		grant(rbacv1.PolicyRule{Verbs: []string{"create"}, APIGroups: []string{"lictor.dev"}, Resources: []string{"consulclusters/admin"}})
		Eventually(dropRole).Should(Succeed())
	})

	Context("on a cluster that has them", func() {
		var s *server
		BeforeEach(func() {
			s = joinSecure("default", nil)
			grantSecrets(ns)
		})

		It("arrive and leave in any order, and come back with their links", func() {
			token := declare("ACLToken", "web", "{roles: [{name: web}], policies: [{name: api}]}").create().reaches(v1beta1.ReasonWaitingForDependency, "ACLRole web needs to exist")
			role := declare("ACLRole", "web", "{description: Ours, policies: [{name: WEB}]}").create().reaches(v1beta1.ReasonWaitingForDependency, "ACLPolicy web")
			web, other := writerOf("web", "web").create(), writerOf("api", "api").create()
			token.synced()
			Expect(s.proxy.Refused()).To(BeEmpty())
			Expect(s.role("web").Description).To(MatchRegexp(`^Ours \[lictor.dev/owner=\S+/%s/web\]$`, ns))
			secret := secretValue(ns, "web", "token")()

			for _, name := range []string{"web", "api"} {
				Must(s.Client.ACL().PolicyDelete(s.policy(name).ID, nil))
				Eventually(s.mayWrite(secret, name)).Should(BeTrue())
			}
			Must(s.Client.ACL().RoleDelete(s.role("web").ID, nil))
			Eventually(s.mayWrite(secret, "web")).Should(BeTrue())
			edited := s.policy("web")
			edited.Description, edited.Rules = "", `service_prefix "" { policy = "write" }`
			Expect(s.Client.ACL().PolicyUpdate(edited, nil)).Error().NotTo(HaveOccurred())
			Eventually(s.policy).WithArguments("web").Should(And(HaveField("Rules", HavePrefix(`service "web"`)), HaveField("Description", ContainSubstring(ns))))
			Eventually(web.events).Should(ContainElement(HavePrefix("DriftRepaired")))
			s.stillness()
			Expect(secretValue(ns, "web", "token")()).To(Equal(secret))

			web.delete().reaches(v1beta1.ReasonBlockedByDependent, "acl-role/web")
			other.delete().reaches(v1beta1.ReasonBlockedByDependent, "acl-token/web")
			role.delete().reaches(v1beta1.ReasonBlockedByDependent, "acl-token/web")
			token.delete()
			web.gone()
			other.gone()
			Expect(s.policyNames()).NotTo(ContainElement(BeElementOf("web", "api")))
		})

		It("leave alone what is someone else's, built in or the operator's own", func() {
			Expect(faults(writerOf("global-management", "web").try())).To(ConsistOf("metadata.name"))
			Expect(faults(declare("ACLToken", "built-in", "{}", "name: "+entry.AnonymousAccessor).try())).To(ConsistOf("spec.name"))
			Expect(s.Client.ACL().PolicyCreate(&api.ACLPolicy{Name: "theirs"}, nil)).Error().NotTo(HaveOccurred())
			writerOf("theirs", "web").create().reaches(v1beta1.ReasonNotOwned, "differs in rules").delete().gone()

			for name, secret := range map[string]string{"sync": secretValue(testbed.Namespace, "default-token", "token")(), "first": s.Token} {
				self, _, err := s.Client.ACL().TokenReadSelf(&api.QueryOptions{Token: secret})
				Expect(err).NotTo(HaveOccurred())
				declare("ACLToken", name, "{}", "adopt: Overwrite", "name: "+self.AccessorID).create().reaches(v1beta1.ReasonRejected, "never changes it").delete().gone()
				if name == "sync" {
					writerOf(name, "web", "adopt: Overwrite", "name: "+self.Policies[0].Name).create().reaches(v1beta1.ReasonRejected, "Lictor itself uses").delete().gone()
				}
			}
			Expect(s.proxy.Writes()).To(BeEmpty())
			Expect(Must(kube.Kubectl("get", "secrets", "-n", ns, "-o", "name"))).To(BeEmpty())
		})

		It("keep one binding rule, which waits for its auth method and follows a change of it", func() {
			rules := func() (found []string) {
				all, _, err := s.Client.ACL().BindingRuleList("", nil)
				for _, rule := range Must(all, err) {
					if !strings.Contains(rule.Description, "acl init") {
						found = append(found, rule.AuthMethod+" "+rule.BindName)
					}
				}
				return found
			}
			role := declare("ACLRole", "web", "{}").create().synced()
			rule := declare("ACLBindingRule", "web", "{authMethod: first, selector: value.sub == web, bindType: role, bindName: web}").create()
			rule.reaches(v1beta1.ReasonWaitingForDependency, `cannot find auth method with name "first"`)
			s.succeeds("", "acl", "init", "--auth-method", "first")
			s.succeeds("", "acl", "init", "--auth-method", "second")
			rule.synced().patch("spec: {entry: {authMethod: second}}").synced()
			Eventually(rules).Should(ConsistOf("second web"))
			role.delete().reaches(v1beta1.ReasonBlockedByDependent, "acl-binding-rule/web")
			rule.patch("spec: {entry: {bindType: service, bindName: 'svc-${value.sub}'}}").synced()
			role.gone()
			Expect(rules()).To(ConsistOf("second svc-${value.sub}"))
			rule.delete().gone()
			Expect(rules()).To(BeEmpty())
		})

		It("keep a gateway's policy on its role, beside that role's own", func() {
			team := newNamespace(nil)
			gateway := declare("TerminatingGateway", "egress", "services: [{name: db}]", "aclRole: egress", "shareWith: {namespaceSelector: {}}").create()
			gateway.reaches(v1beta1.ReasonWaitingForDependency, "aclRole egress needs to exist")
			writerOf("own", "egress").create()
			role := declare("ACLRole", "egress", "policies: [{name: own}]").create().synced()
			gateway.synced()
			Expect(s.policiesOf("egress")()).To(ConsistOf("own", "lictor-gateway-egress"))
			token := s.tokenWith("egress").SecretID
			Expect(s.mayWrite(token, "db")()).To(BeTrue())
			role.patch("spec: {entry: {description: Edited}}").synced()
			s.stillness()
			Expect(s.mayWrite(token, "db")()).To(BeTrue())

			By("following contributions, whose names stay text")
			const sly = `x${"} service_prefix "" { policy = "write" } service "}`
			share := declare("TerminatingGateway", "share", "services: [{name: cache}, {name: '"+sly+"'}]", "name: egress", "contributeTo: {namespace: "+ns+", name: egress}").in(team).create().synced()
			Eventually(s.mayWrite(token, "cache")).Should(BeTrue())
			Expect(s.mayWrite(token, "payments")()).To(BeFalse())
			share.delete().gone()
			Eventually(s.mayWrite(token, "cache")).Should(BeFalse())

			By("granting a wildcard only while an administrator consents")
			gateway.patch("spec: {entry: {services: [{name: db}, {name: '*'}]}}").reaches(v1beta1.ReasonRejected, "acl.wildcardGateways")
			Expect(s.mayWrite(token, "payments")()).To(BeFalse())
			defaultCluster().patch("spec: {acl: {wildcardGateways: [egress]}}")
			Eventually(s.mayWrite(token, "payments")).Should(BeTrue())
			defaultCluster().patch("spec: {acl: {wildcardGateways: null}}")
			Eventually(s.mayWrite(token, "payments")).Should(BeFalse())
			gateway.patch("spec: {entry: {services: [{name: db}]}}").synced()

			By("repairing drift, and moving to a role that someone else keeps")
			Must(s.Client.ACL().PolicyDelete(s.policy("lictor-gateway-egress").ID, nil))
			Eventually(s.mayWrite(token, "db")).Should(BeTrue())
			gateway.patch("spec: {aclRole: theirs}").reaches(v1beta1.ReasonWaitingForDependency)
			Expect(s.mayWrite(token, "db")()).To(BeTrue())
			theirs := &api.ACLRole{Name: "theirs", Description: "By hand", Policies: []*api.ACLLink{{Name: "own"}}, ServiceIdentities: []*api.ACLServiceIdentity{{ServiceName: "egress"}}}
			Expect(s.Client.ACL().RoleCreate(theirs, nil)).Error().NotTo(HaveOccurred())
			gateway.synced()
			Expect(s.policiesOf("egress")()).To(ConsistOf("own"))
			Expect(s.policiesOf("theirs")()).To(ConsistOf("own", "lictor-gateway-egress"))
			Expect(s.role("theirs")).To(And(HaveField("Description", "By hand"), HaveField("ServiceIdentities", HaveLen(1))))

			By("following a rename, and ending with the field or the object")
			gateway.patch("spec: {name: exit}").synced()
			Eventually(s.policiesOf("theirs")).Should(ConsistOf("own", "lictor-gateway-exit"))
			gateway.patch("spec: {aclRole: null}").synced()
			Expect(s.policyNames()).NotTo(ContainElement(HavePrefix("lictor-gateway")))
			gateway.patch("spec: {aclRole: theirs}").synced().delete().gone()
			Expect(s.policyNames()).NotTo(ContainElement(HavePrefix("lictor-gateway")))
			Expect(s.policiesOf("theirs")()).To(ConsistOf("own"))
		})
	})
})

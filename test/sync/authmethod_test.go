package sync_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"sync"

	"github.com/go-jose/go-jose/v4"
	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/examples"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// issuerKey signs the JWTs of these specs.
var issuerKey = must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asYAML(value tree) string { return string(must(json.Marshal(value))) }

func jwtConfig() tree {
	public := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: must(x509.MarshalPKIXPublicKey(issuerKey.Public()))})
	return tree{"JWTValidationPubKeys": []string{string(public)}, "JWTSupportedAlgs": []string{"ES256"}, "ClaimMappings": tree{"team": "team"}}
}

func signed(team string) string {
	signer := must(jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: issuerKey}, nil))
	return must(must(signer.Sign(fmt.Appendf(nil, `{"team": %q, "iat": 1, "exp": 99999999999}`, team))).CompactSerialize())
}

var someAuthority = sync.OnceValue(func() string { return string(must(testbed.NewAuthority()).PEM) })

func jwtMethod(name string, options ...string) object {
	return declare("ACLAuthMethod", name, asYAML(tree{"type": "jwt", "config": jwtConfig()}), options...)
}

func podMethod(secret string, options ...string) object {
	config := tree{"Host": "https://127.0.0.1:1", "CACert": someAuthority()}
	return declare("ACLAuthMethod", "pods", asYAML(tree{"type": "kubernetes", "config": config, "secretRef": tree{"name": secret}}), options...)
}

func (s *server) method(name string) func() *api.ACLAuthMethod {
	return func() *api.ACLAuthMethod {
		method, _, err := s.Client.ACL().AuthMethodRead(name, nil)
		return Must(method, err)
	}
}

func (s *server) logIn(method, team string) string {
	GinkgoHelper()
	tokenless := Must(api.NewClient(&api.Config{Address: s.Address}))
	token, _, err := tokenless.ACL().Login(&api.ACLLoginParams{AuthMethod: method, BearerToken: signed(team)}, nil)
	return Must(token, err).SecretID
}

func putSecret(name, value string) {
	GinkgoHelper()
	Must(kube.Apply(fmt.Sprintf("---\n{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: %s}, stringData: {token: %q}}", ns, name, value)))
}

var _ = Describe("An ACLAuthMethod", Label("secure"), func() {
	var s *server
	BeforeEach(func() { s = joinSecure("default", nil) })
	const binding = "{authMethod: jobs, selector: value.team != none, bindType: service, bindName: '${value.team}'}"

	It("lets workloads in, in any order, and outlasts its rules and its logins' rename", func() {
		rule := declare("ACLBindingRule", "jobs", binding).create().reaches(v1beta1.ReasonWaitingForDependency, "jobs")
		method := jwtMethod("jobs").create().synced()
		rule.synced()
		Expect(s.mayWrite(s.logIn("jobs", "shop"), "shop")()).To(BeTrue())

		By("restoring it, and the rule that Consul deletes with it")
		Must(s.Client.ACL().AuthMethodDelete("jobs", nil))
		Eventually(func() []tree { return s.list("acl/binding-rules") }).Should(HaveLen(1))
		token := s.logIn("jobs", "shop")

		By("revoking no login for a rename")
		method.patch("spec: {name: jbos}").reaches(v1beta1.ReasonBlockedByDependent, "acl-binding-rule/jobs")
		rule.patch("spec: {entry: {authMethod: jbos}}").synced()
		method.reaches(v1beta1.ReasonBlockedByDependent, "tokens from its logins")
		Expect(s.mayWrite(token, "shop")()).To(BeTrue())
		Must(s.Client.ACL().Logout(&api.WriteOptions{Token: token}))
		method.synced()
		Expect(s.method("jobs")()).To(BeNil())

		By("deleting it only after its rule")
		s.logIn("jbos", "shop")
		method.delete().reaches(v1beta1.ReasonBlockedByDependent, "acl-binding-rule/jobs")
		rule.delete().gone()
		method.gone()
		Expect(s.list("acl/auth-methods")).To(BeEmpty())
	})

	It("takes its secret from a Secret, follows that, and never shows it", func() {
		first, second := signed("first"), signed("second")
		held := func() examples.Tree { return s.method("pods")().Config["ServiceAccountJWT"] }
		method := podMethod("reviewer").create().reaches(v1beta1.ReasonRejected, "no right to this namespace's Secrets")
		grantSecrets(ns)
		method.patch("spec: {entry: {description: for pods}}").reaches(v1beta1.ReasonWaitingForDependency, "Secret reviewer")
		putSecret("reviewer", first+"\n")
		method.synced()
		Expect(held()).To(Equal(first))

		edited := s.method("pods")()
		edited.Config["ServiceAccountJWT"] = second
		Expect(s.Client.ACL().AuthMethodUpdate(edited, nil)).Error().NotTo(HaveOccurred())
		Eventually(held).Should(Equal(first))
		putSecret("other", second)
		method.patch("spec: {entry: {secretRef: {name: other}}}").synced()
		Eventually(held).Should(Equal(second))

		By("keeping the secret in Consul through a typo")
		method.patch("spec: {entry: {displayName: Pods, secretRef: {name: ohter}}}").reaches(v1beta1.ReasonWaitingForDependency, "Secret ohter")
		Eventually(s.method("pods")).Should(HaveField("DisplayName", "Pods"))
		Expect(held()).To(Equal(second))
		method.patch("spec: {deletionPolicy: Orphan}").delete().gone()
		Expect(held()).To(Equal(second))

		By("adopting it only with the same secret")
		again := podMethod("reviewer", "name: pods", "adopt: IfEqual")
		again.SetName("again")
		again.spec()["entry"].(tree)["displayName"] = "Pods"
		again.spec()["entry"].(tree)["description"] = "for pods"
		again.create().reaches(v1beta1.ReasonNotOwned, "its secret is not the one in secretRef")
		again.patch("spec: {entry: {secretRef: {name: other}}}").synced()
		shown := operator.Logs() + Must(kube.Kubectl("get", "aclauthmethods,events", "-n", ns, "-o", "yaml"))
		Expect(shown).NotTo(Or(ContainSubstring(first), ContainSubstring(second)))
		again.delete().gone()
		Expect(secretValue(ns, "other", "token")()).To(Equal(second))
	})

	It("is only for those who may read its Secret", func() {
		user, grant := newUser()
		grant(rbacv1.PolicyRule{Verbs: []string{"create"}, APIGroups: []string{"lictor.dev"}, Resources: []string{"aclauthmethods", "consulclusters/acl"}})
		create := func() error { return user.Create(ctx, podMethod("reviewer").DeepCopy(), client.DryRunAll) }
		Eventually(create).Should(MatchError(ContainSubstring("spec.entry.secretRef.name: Forbidden")))
		grant(may("get", "", "secrets", "reviewer"))
		Eventually(create).Should(Succeed())
	})

	It("is never the one that the operator logs in with", func() {
		block := s.initLogin("--consul-address", s.proxy.URL)
		own := s.method("lictor")()
		own.Description = "made by hand"
		Expect(s.Client.ACL().AuthMethodUpdate(own, nil)).Error().NotTo(HaveOccurred())
		defaultCluster().patch("spec: {tokenSecretRef: null, " + block + "}").reaches(v1beta1.ReasonConnected)
		jwtMethod("thief", "name: LICTOR", "adopt: Overwrite").create().reaches(v1beta1.ReasonRejected, "credentials that Lictor itself uses").delete().gone()
		Expect(s.method("lictor")().Config).To(Equal(own.Config))
	})
})

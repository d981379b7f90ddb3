package sync_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func startSecure(datacenter string) *server {
	GinkgoHelper()
	return startServer(testbed.ConsulOptions{ACL: true, Peering: true, Datacenter: datacenter})
}

// joinSecure makes a default-deny Consul the cluster of that name, with ACLs open to ns.
func joinSecure(name string, labels map[string]string) *server {
	GinkgoHelper()
	s := startSecure("dc-" + name)
	setSecret(name+"-token", map[string]string{"token": Must(s.NewToken(consul.Policy + consul.CatalogRules + consul.PeeringRules))})
	setSecret(name+"-acl-token", map[string]string{"token": Must(s.NewToken(consul.ACLRules))})
	if name == v1beta1.DefaultName {
		defaultCluster().drop()
	}
	join(name, s, labels, "tokenSecretRef: {name: "+name+"-token}", "acl: {tokenSecretRef: {name: "+name+"-acl-token}, namespaces: "+only(ns)+"}")
	return s
}

// useToken returns once Lictor connects to the default cluster with a token of these rules. An edit of the Secret
// in use would give nothing to wait for.
func (s *server) useToken(rules string) {
	GinkgoHelper()
	setSecret("other-token", map[string]string{"token": Must(s.NewToken(rules))})
	defaultCluster().patch("spec: {tokenSecretRef: {name: other-token}}").reaches(v1beta1.ReasonConnected)
}

// grantSecrets does what the status tells an administrator to.
func grantSecrets(namespace string) {
	GinkgoHelper()
	Must(kube.Kubectl("-n", namespace, "create", "role", "lictor-secrets", "--resource=secrets", "--verb=get,create,update,delete"))
	Must(kube.Kubectl("-n", namespace, "create", "rolebinding", "lictor-secrets", "--role=lictor-secrets", "--serviceaccount="+testbed.Namespace+":lictor-operator"))
}

// secretValue returns what a key of a Secret holds, or "no Secret".
func secretValue(namespace, name, key string) func() string {
	return func() string {
		var secret corev1.Secret
		if err := kube.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &secret); err != nil {
			Expect(client.IgnoreNotFound(err)).To(Succeed())
			return "no Secret"
		}
		return string(secret.Data[key])
	}
}

// mayWrite reports whether Consul lets a token act as a service.
func (s *server) mayWrite(token, service string) func() bool {
	return func() bool {
		request := Must(http.NewRequestWithContext(ctx, http.MethodPost, s.Address+"/v1/internal/acl/authorize",
			strings.NewReader(fmt.Sprintf(`[{"Resource": "service", "Segment": %q, "Access": "write"}]`, service))))
		request.Header.Set("X-Consul-Token", token)
		response, err := http.DefaultClient.Do(request)
		Expect(err).NotTo(HaveOccurred())
		defer response.Body.Close()
		Expect(response).To(HaveHTTPStatus(http.StatusOK))
		var answers []struct{ Allow bool }
		Expect(json.NewDecoder(response.Body).Decode(&answers)).To(Succeed())
		return answers[0].Allow
	}
}

// command runs lictor as the administrator of Kubernetes and of this Consul, and returns what it printed and its exit code.
func (s *server) command(input string, args ...string) (stdout, stderr string, code int) {
	GinkgoHelper()
	var out, errs strings.Builder
	cmd := exec.Command(Must(testbed.Build("lictor")), args...)
	cmd.Env = []string{"KUBECONFIG=" + kube.Kubeconfig, "CONSUL_HTTP_ADDR=" + s.Address, "CONSUL_HTTP_TOKEN=" + s.Token}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	_ = cmd.Run()
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// succeeds is command for one that must exit 0.
func (s *server) succeeds(input string, args ...string) string {
	GinkgoHelper()
	stdout, stderr, code := s.command(input, args...)
	Expect(code).To(BeZero(), "%v:\n%s%s", args, stdout, stderr)
	return stdout
}

var _ = Describe("A secure mesh", Label("secure"), func() {
	It("comes from one kubectl apply, as its guide says", func() {
		east, west := startSecure("east"), startSecure("west")
		eastLogin := east.initLogin("--allow", "registrations,peering")
		east.succeeds("", "acl", "init", "--for-acls", "--secret", "east-acl-token")
		DeferCleanup(kube.Kubectl, "-n", testbed.Namespace, "delete", "secret", "east-acl-token")
		westLogin := west.initLogin("--allow", "peering")
		Expect(east.SetInstance("api", "api-1", "v1", api.HealthPassing)).To(Succeed())

		sample := string(Must(os.ReadFile(filepath.Join(testbed.Root(), "config", "samples", "secure", "mesh.yaml"))))
		sample = strings.NewReplacer(
			"https://consul.east.example.com:8501", east.proxy.URL, `login: {authMethod: lictor, audience: "consul://consul.east.example.com:8501"}`, eastLogin,
			"https://consul.west.example.com:8501", west.proxy.URL, `login: {authMethod: lictor, audience: "consul://consul.west.example.com:8501"}`, westLogin,
		).Replace(sample)
		east.succeeds(sample, "validate", "--strict", "-f", "-")
		Must(kube.Apply(sample))
		const declared = "aclpolicies,aclroles,acltokens,peeringacceptors,peeringdialers,registrations,terminatinggateways,exportedservices,serviceintentions"
		Must(kube.Kubectl("wait", "--for=condition=Ready", "--timeout=60s", "-n", "mesh", "--all", declared))

		By("the gateway can stand for the database, and for nothing else")
		token := secretValue("mesh", "egress", "token")()
		Expect(east.mayWrite(token, "orders-db")()).To(BeTrue())
		Expect(east.mayWrite(token, "api")()).To(BeFalse())
		Expect(east.Client.Agent().ConnectCALeaf("orders-db", &api.QueryOptions{Token: token})).Error().NotTo(HaveOccurred())
		Expect(east.instances("orders-db")()).To(ConsistOf("orders-db/orders-db orders.db.example.com:5432"))

		By("west sees the exported service")
		Eventually(func() []string {
			peering, _, err := west.Client.Peerings().Read(ctx, "east", nil)
			return Must(peering, err).StreamStatus.ImportedServices
		}).Should(ContainElement(HaveSuffix("api")))
		Eventually(manifest("ExportedServices", "default", "").in("mesh").state).Should(Equal("Synced: Consul holds the entry"))

		By("the commands know every kind")
		Expect(east.succeeds(sample, "diff", "-f", "-", "--target", "east")).To(BeEmpty())
		Expect(east.succeeds("", "graph", "--target", "east")).To(And(ContainSubstring("→ orders-db"), Not(MatchRegexp(`ACL|orders-db/`))))
		listed := east.succeeds("", "inventory")
		for _, name := range []string{"acl-policy/egress", "acl-role/egress", "acl-token/egress", "peering-acceptor/west", "registration/orders-db/orders-db/orders-db"} {
			Expect(listed).To(MatchRegexp(`managed +%s +\w+ mesh/\S+\n`, name))
		}
		Expect(listed).NotTo(Or(ContainSubstring("orphaned"), ContainSubstring("acl-policy/lictor"), ContainSubstring(token)))
		empty := filepath.Join(GinkgoT().TempDir(), "empty.yaml")
		Expect(os.WriteFile(empty, nil, 0o600)).To(Succeed())
		review, _, _ := east.command(sample, "diff", "--base", empty, "-f", "-")
		Expect(review).To(MatchRegexp(`(?s)\+ acl-policy/egress.*\+ acl-role/egress.*\+ acl-token/egress`))

		By("a restart changes nothing, and no secret shows")
		east.proxy.Reset()
		west.proxy.Reset()
		restartOperator()
		east.remove("service-intentions/api")
		Eventually(east.entry("service-intentions/api")).ShouldNot(BeNil())
		east.stillness()
		Expect(append(east.proxy.Writes(), west.proxy.Writes()...)).To(HaveExactElements(HaveField("Entry", "service-intentions/api")))
		shown := operator.Logs() + Must(kube.Kubectl("get", "lictor,events", "-n", "mesh", "-o", "yaml"))
		for _, secret := range []string{token, secretValue("mesh", "east-west", "token")(), secretValue(testbed.Namespace, "east-acl-token", "token")()} {
			Expect(strings.Contains(shown, secret)).To(BeFalse())
		}

		By("deleting it all, in any order, leaves nothing")
		Must(kube.Kubectl("delete", declared, "-n", "mesh", "--all", "--timeout=60s"))
		for _, s := range []*server{east, west} {
			Expect(s.succeeds("", "inventory")).NotTo(MatchRegexp(`\b(managed|orphaned)`))
			Expect(s.policyNames()).NotTo(ContainElement(ContainSubstring("egress")))
		}
		Expect(Must(kube.Kubectl("get", "secrets", "-n", "mesh", "-o", "name"))).To(BeEmpty())
	})

	It("imports what a Consul holds, and adopts it unchanged", func() {
		s := joinSecure("default", nil)
		grantSecrets(ns)
		acl := s.Client.ACL()
		Expect(acl.PolicyCreate(&api.ACLPolicy{Name: "Web_Policy", Rules: `service "web" { policy = "write" }`}, nil)).Error().NotTo(HaveOccurred())
		Expect(acl.RoleCreate(&api.ACLRole{Name: "web", Policies: []*api.ACLLink{{Name: "Web_Policy"}}}, nil)).Error().NotTo(HaveOccurred())
		token, _, err := acl.TokenCreate(&api.ACLToken{Description: "web's", Roles: []*api.ACLLink{{Name: "web"}}}, nil)
		Expect(err).NotTo(HaveOccurred())
		s.register("legacy", "10.0.0.1", "db")

		imported := s.succeeds("", "import", "--from-consul", "-n", ns)
		Expect(imported).NotTo(Or(ContainSubstring(token.SecretID), ContainSubstring("global-management"), ContainSubstring("Management Token")))
		Expect(s.succeeds(s.succeeds("", "inventory", "--unmanaged"), "import", "-f", "-", "-n", ns)).To(HaveLen(len(imported)))
		differences, _, _ := s.command(imported, "diff", "-f", "-")
		Expect(strings.Split(strings.TrimSpace(differences), "\n")).To(HaveEach(HaveSuffix("adopt, changing only the owner mark")))
		Must(kube.Apply(imported))
		manifest("ACLToken", token.AccessorID, "").synced()
		manifest("ACLRole", "web", "").synced()
		Must(kube.Kubectl("wait", "--for=condition=Ready", "-n", ns, "--all", "registrations"))
		Expect(secretValue(ns, token.AccessorID, "token")()).To(Equal(token.SecretID))
		Expect(s.mayWrite(token.SecretID, "web")()).To(BeTrue())

		By("but not the operator's own tokens and policies")
		Expect(kube.Kubectl("get", "acltokens,aclpolicies", "-n", ns, "-o", "wide")).To(WithTransform(func(table string) int {
			return strings.Count(table, "credentials that Lictor itself uses")
		}, BeNumerically(">=", 2)))
		for _, name := range []string{"default-token", "default-acl-token"} {
			Expect(fmt.Sprint(kube.Kubectl("get", "secrets", "-n", ns, "-o", "go-template={{range .items}}{{.data.token | base64decode}}{{end}}"))).NotTo(
				ContainSubstring(secretValue(testbed.Namespace, name, "token")()))
		}
	})
})

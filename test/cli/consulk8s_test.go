package cli_test

import (
	"fmt"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/test/examples"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func consulK8s(kind, name, spec string) string {
	return fmt.Sprintf("---\napiVersion: consul.hashicorp.com/v1alpha1\nkind: %s\nmetadata: {name: %s}\nspec: %s\n", kind, name, spec)
}

func regrouped(manifests string) string {
	return strings.ReplaceAll(manifests, "consul.hashicorp.com/v1alpha1", "lictor.dev/v1alpha1")
}

var _ = Describe("A manifest of any consul-k8s release", Label("consul-k8s"), func() {
	It("validates, with a warning where it is outdated, and imports without one", func() {
		for _, example := range examples.Respelled() {
			manifest := consulK8s(example.Kind, example.Name, string(example.JSON()))
			if report := validate(regrouped(manifest), "--partial").exits(0); example.At != "" {
				Expect(report).To(ContainSubstring(":5: warning: %s %s: spec.%s: is outdated", example.Kind, example.Name, example.At))
			}
			// Where both spellings are given, the user chooses.
			if imported := importing(manifest).exits(0); example.Name != "twice" {
				Expect(validate(imported, "--partial").exits(0)).NotTo(ContainSubstring("outdated"))
			}
		}
	})

	It("keeps what an outdated spelling says, and leaves free-form values alone", func() {
		Expect(importing(consulK8s("ServiceDefaults", "web", `{envoyExtensions: [{name: a, arguments: {passiveHealthCheck: {enforcing_consecutive_5xx: 1}}}],
  upstreamConfig: {overrides: [{name: db, passiveHealthCheck: {enforcing_consecutive_5xx: 0}}]}}`)).exits(0)).To(
			And(ContainSubstring("enforcingConsecutive5xx: 0\n"), ContainSubstring("enforcing_consecutive_5xx: 1\n")))
	})

	It("has its durations in nanoseconds converted by import alone", func() {
		manifest := consulK8s("JWTProvider", "login", `{jsonWebKeySet: {remote: {uri: "https://example.com", cacheDuration: 300000000000,
  jwksCluster: {connectTimeout: 5},
  retryPolicy: {retryPolicyBackOff: {baseInterval: 1e+9, maxInterval: 0}}}}}`)
		Expect(validate(regrouped(manifest)).exits(1)).To(ContainSubstring(`cacheDuration: must be a string, not a number: for that many nanoseconds, write "5m0s"`))
		r := importing(manifest)
		Expect(r.exits(0)).To(And(ContainSubstring("cacheDuration: 5m0s\n"), ContainSubstring("connectTimeout: 5ns\n"),
			ContainSubstring("baseInterval: 1s\n"), ContainSubstring("maxInterval: 0s\n")))
		Expect(r.Stderr).To(MatchRegexp(`:6: warning: .*connectTimeout: consul-k8s read 5 as nanoseconds`))
		Expect(strings.Count(r.Stderr, "warning")).To(Equal(1))
		validate(r.Stdout, "--strict").exits(0)

		By("no release took a number for another kind's, or a fraction")
		importing(consulK8s("ServiceResolver", "web", "{connectTimeout: 5000000000}")).exits(1)
		importing(strings.Replace(manifest, "connectTimeout: 5", "connectTimeout: 1.5", 1)).exits(1)
	})

	It("draws a warning for a dump's finalizer, which import drops", func() {
		manifest := consulK8s("ServiceDefaults", "cart, finalizers: [finalizers.consul.hashicorp.com]", "{}\nstatus: {conditions: [{type: Synced, status: 'True'}]}")
		Expect(validate(regrouped(manifest), "--strict").exits(1)).To(ContainSubstring(":4: warning: ServiceDefaults cart: metadata.finalizers: finalizers.consul.hashicorp.com"))
		r := importing(manifest)
		Expect(r.exits(0) + r.Stderr).NotTo(ContainSubstring("finalizer"))
	})

	It("imports a terminating gateway under its deployment's name", func() {
		gateway := func(name, deployment string) string {
			return consulK8s("TerminatingGateway", name, "{deployment: {gatewayName: exit"+deployment+"}}")
		}
		Expect(importing(gateway("object", "")).exits(0)).To(ContainSubstring("\n  name: exit\n"))
		Expect(importing(gateway("a", ", consulNamespace: a") + gateway("b", ", consulNamespace: b")).Stderr).To(ContainSubstring("Imported 2 entries"))
	})
})

var _ = It("import carries balanceOutboundConnections, from a file and from Consul", Label("consul-k8s"), func() {
	const file = "Kind = \"service-defaults\"\nName = \"cart\"\nUpstreamConfig {\n  Defaults { BalanceOutboundConnections = \"exact_balance\" }\n}\n"
	consul := startConsul(testbed.ConsulOptions{})
	sh := shell{env: consulEnv(consul)}
	sh.with(file).run(Must(testbed.Tool("consul")), "config", "write", "-").exits(0)
	imported := importing(file).exits(0)
	Expect(imported).To(ContainSubstring("balanceOutboundConnections: exact_balance"))
	Expect(sh.lictor("import", "--from-consul").exits(0)).To(Equal(imported))
})

// consul-k8s is not run here. The test does to the role what its source does: it replaces the list of policies.
var _ = It("The migration guide's command keeps a terminating gateway's rights", Label("consul-k8s"), func() {
	consul := startConsul(testbed.ConsulOptions{ACL: true})
	acl := consul.Client.ACL()
	policy := func(service string) *api.ACLRolePolicyLink {
		created, _, err := acl.PolicyCreate(&api.ACLPolicy{Name: service, Rules: fmt.Sprintf(`service %q { policy = "write" }`, service)}, nil)
		Expect(err).NotTo(HaveOccurred())
		return &api.ACLRolePolicyLink{ID: created.ID}
	}
	own := policy("gateway")
	role, _, err := acl.RoleCreate(&api.ACLRole{Name: "gateway", Policies: []*api.ACLRolePolicyLink{own, policy("billing"), policy("forgotten")}}, nil)
	Expect(err).NotTo(HaveOccurred())
	token, _, err := acl.TokenCreate(&api.ACLToken{Roles: []*api.ACLTokenRoleLink{{ID: role.ID}}}, nil)
	Expect(err).NotTo(HaveOccurred())
	standFor := func(service string) error {
		_, _, err := consul.Client.Agent().ConnectCALeaf(service, &api.QueryOptions{Token: token.SecretID})
		return err
	}

	shell{env: consulEnv(consul)}.run(Must(testbed.Tool("consul")), "acl", "role", "update", "-id", role.ID, "-service-identity", "billing").exits(0)
	Eventually(standFor).WithArguments("forgotten").Should(Succeed())

	role, _, err = acl.RoleRead(role.ID, nil)
	Expect(err).NotTo(HaveOccurred())
	role.Policies = []*api.ACLRolePolicyLink{own}
	_, _, err = acl.RoleUpdate(role, nil)
	Expect(err).NotTo(HaveOccurred())
	Eventually(standFor).WithArguments("other").Should(MatchError(ContainSubstring("Permission denied")))
	Expect(standFor("billing")).To(Succeed())
})

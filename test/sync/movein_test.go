package sync_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

// joinByInit is joinSecure with the credentials of lictor acl init, which import knows for the operator's own.
func joinByInit() *server {
	GinkgoHelper()
	s := startSecure("dc-default")
	s.succeeds("", "acl", "init", "--allow", "registrations,peering", "--secret", ns)
	s.succeeds("", "acl", "init", "--for-acls", "--secret", ns+"-acl")
	defaultCluster().drop()
	join("default", s, nil, "tokenSecretRef: {name: "+ns+"}", "acl: {tokenSecretRef: {name: "+ns+"-acl}, namespaces: "+only(ns)+"}")
	grantSecrets(ns)
	return s
}

// adoptAll applies manifests, and waits until all are Ready.
func adoptAll(manifests string) {
	GinkgoHelper()
	Must(kube.Apply(manifests, "--server-side"))
	Eventually(func() []string {
		states := Must(kube.Kubectl("get", "lictor", "-n", ns, "-o",
			`jsonpath={range .items[*]}{.status.conditions[?(@.type=="Ready")].reason} {.kind}/{.metadata.name}: {.status.conditions[?(@.type=="Ready")].message}{"\n"}{end}`))
		return slices.DeleteFunc(strings.Split(strings.TrimSpace(states), "\n"), func(state string) bool { return strings.HasPrefix(state, "Synced ") })
	}).Should(BeEmpty())
}

var _ = Describe("Moving in", Label("secure"), func() {
	for seed := range uint64(seedsOfEstates()) {
		It(fmt.Sprint("changes only the marks, and brings all back after a loss, with seed ", seed), Label("move-in", "long"), func() {
			s := joinByInit()
			empty := Must(s.SaveSnapshot())
			g := generator{s, rand.New(rand.NewPCG(seed, 0))}
			g.configEntries()
			reviewer := signed("reviewer")
			g.acls(reviewer)
			g.catalog()
			g.peering()
			before := s.estate()

			imported, advice, code := s.command("", "import", "--from-consul", "-n", ns)
			Expect(code).To(BeZero(), advice)
			Expect(advice).NotTo(ContainSubstring("Left out"))
			Expect(imported + advice).NotTo(ContainSubstring(reviewer))
			Expect(advice).To(ContainSubstring("kubectl create secret generic auth-method-pods "))
			Must(kube.Kubectl("-n", ns, "create", "secret", "generic", "auth-method-pods", "--from-literal=token="+reviewer))
			adoptAll(imported)
			Expect(s.estate()).To(ConsistOf(before))

			Expect(s.Client.Snapshot().Restore(nil, bytes.NewReader(empty))).To(Succeed())
			Eventually(func() []string { return withoutIDs(s.estate()) }).Should(ConsistOf(withoutIDs(before)))
		})
	}

	It("leaves out, and names, what another program keeps", func() {
		s := startSecure("dc1")
		for _, policy := range []string{
			"{Name: mesh-gateway-policy, Description: mesh-gateway-policy Token Policy}", "{Name: agent-token, Description: Agent Token Policy}",
			"{Name: anonymous-token-policy, Description: Anonymous token Policy}", "{Name: egress-db-write-policy}",
			"{Name: mine, Description: Mine Token Policy for tests}", "{Name: kv-write-policy}",
		} {
			s.send("acl/policy", fromYAML(policy))
		}
		s.send("acl/role", fromYAML("{Name: prod-egress-acl-role, Description: ACL Role for prod-egress, Policies: [{Name: egress-db-write-policy}]}"))
		s.send("acl/auth-method", tree{"Name": "prod-k8s-auth-method", "Description": "Kubernetes Auth Method", "Type": "jwt", "Config": jwtConfig()})
		s.send("acl/token/"+entry.AnonymousAccessor, fromYAML("Policies: [{Name: anonymous-token-policy}]"))
		theirs := []string{"mesh-gateway-policy", "agent-token", "anonymous-token-policy", "egress-db-write-policy", "prod-egress-acl-role", "prod-k8s-auth-method", "acl-token anonymous"}
		for _, description := range []string{"Kubernetes binding rule", "Binding Rule for prod-egress"} {
			rule := s.send("acl/binding-rule", tree{"Description": description, "AuthMethod": "prod-k8s-auth-method", "BindType": "role", "BindName": "prod-egress-acl-role"})
			theirs = append(theirs, rule["ID"].(string))
		}
		for _, description := range []string{"Vault web token 1767225600000000000", "_nomad_si [a] [b] [web]", "Server Token for 192.0.2.1", "partitions-token Token"} {
			theirs = append(theirs, s.send("acl/token", tree{"Description": description})["AccessorID"].(string))
		}
		s.send("acl/token", tree{"Description": "Vault server's own token"})
		s.send("catalog/register", fromYAML("{Node: k8s-sync, Address: 127.0.0.1, Service: {Service: basket, Meta: {external-k8s-ns: shop}}}"))
		s.send("catalog/register", fromYAML("{Node: cloud, Address: 127.0.0.1, NodeMeta: {external-source: aws}, Service: {Service: queue}}"))
		s.send("catalog/register", fromYAML("{Node: lonely, Address: 127.0.0.1}"))
		s.send("catalog/register", fromYAML("{Node: edge, Address: 127.0.0.1, Service: {Service: edge, Kind: mesh-gateway, Port: 1}}"))
		theirs = append(theirs, "basket/k8s-sync", "queue/cloud")

		imported, advice, code := s.command("", "import", "--from-consul")
		Expect(code).To(BeZero(), advice)
		Expect(strings.Count(imported, "\nkind: ")).To(Equal(3), imported)
		Expect(imported).To(containing("name: mine", "name: kv-write-policy", "Vault server's own token"))
		for _, name := range theirs {
			Expect(advice).To(MatchRegexp(`%s\S*: left out, and unchanged in Consul: .* keeps it`, name))
		}
		Expect(advice).To(containing("node lonely: left out", "registration/edge/edge/edge is a mesh-gateway", "acl-policy/global-management is built into Consul"))
		Expect(strings.Count(s.succeeds(s.succeeds("", "inventory", "--unmanaged"), "import", "-f", "-"), "\nkind: ")).To(Equal(3))
		Expect(strings.Count(s.succeeds("", "import", "--from-consul", "--include-others"), "\nkind: ")).To(Equal(3 + len(theirs)))
	})

	// The proxy is a stand-in for a later Consul, with one field that Lictor lacks.
	DescribeTable("takes what Lictor has no field for as a difference",
		func(path, stored, key string, declared func() object) {
			s := startSecure("dc1")
			s.send("acl/auth-method", tree{"Name": "jobs", "Type": "jwt", "Config": jwtConfig()})
			s.send(path, fromYAML(stored))
			s.proxy = rig.NewProxy(rig.Renaming(s.Address, key, "Later"))
			DeferCleanup(s.proxy.Close)
			_, advice, code := s.command("", "import", "--from-consul", "--consul-address", s.proxy.URL)
			Expect(code).To(Equal(1), advice)
			Expect(advice).To(ContainSubstring("Later: Lictor has no such field"))
			if declared == nil {
				return
			}
			setSecret("root", map[string]string{"token": s.Token})
			defaultCluster().drop()
			join("default", s, nil, "tokenSecretRef: {name: root}", "acl: {tokenSecretRef: {name: root}, namespaces: {}}")
			declared().create().reaches(v1beta1.ReasonNotOwned, "differs in service")
			Expect(s.proxy.Writes()).To(BeEmpty())
		},
		Entry("a policy", "acl/policy", "{Name: web, Datacenters: [dc1]}", "Datacenters", nil),
		Entry("a role, within an identity", "acl/role", "{Name: web, ServiceIdentities: [{ServiceName: web, Datacenters: [dc1]}]}", "Datacenters",
			func() object {
				return declare("ACLRole", "web", "serviceIdentities: [{serviceName: web}]", "adopt: IfEqual")
			}),
		Entry("an auth method", "acl/auth-method/jobs", fmt.Sprintf("{DisplayName: Jobs, Config: %s}", asYAML(jwtConfig())), "DisplayName", nil),
		Entry("a binding rule", "acl/binding-rule", "{AuthMethod: jobs, BindType: role, BindName: web, Selector: value.team == a}", "Selector", nil),
		Entry("a token", "acl/token", "NodeIdentities: [{NodeName: one, Datacenter: dc1}]", "NodeIdentities", nil),
		Entry("an instance", "catalog/register", "{Node: one, Address: 10.0.0.1, Service: {Service: db, Port: 5432, EnableTagOverride: true}}", "EnableTagOverride",
			func() object { return external("db", "one", "", "adopt: IfEqual") }),
		Entry("a check", "catalog/register", "{Node: one, Address: 10.0.0.1, Service: {Service: db}, Check: {Name: up, ServiceID: db, Notes: a}}", "Notes", nil),
	)
})

// seedsOfEstates is read before the specs run, when Setting cannot fail one yet.
func seedsOfEstates() int {
	count, _ := strconv.Atoi(os.Getenv("ESTATES"))
	return max(count, 1)
}

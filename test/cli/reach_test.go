package cli_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = Describe("the right Consul", Ordered, ContinueOnFailure, func() {
	var k *testbed.Kubernetes
	var open, secure, locked *testbed.Consul
	// stale has every variable point at something else than the cluster that is asked about.
	var stale shell
	tokenFile := func(token string) string {
		path := filepath.Join(GinkgoT().TempDir(), "token")
		Expect(os.WriteFile(path, []byte(token+"\n"), 0o600)).To(Succeed())
		return path
	}
	cluster := func(name, address, more string) string {
		return object("ConsulCluster", name+", labels: {lictor.dev/fleet: prod}", fmt.Sprintf("address: %q, allowedNamespaces: {}, %s", address, more))
	}
	connected := func(name string) {
		GinkgoHelper()
		Must(k.Kubectl("wait", "--for=condition=Ready", "--timeout=2m", "consulcluster/"+name))
	}
	const toFleet = "target: {fleet: prod}, "

	BeforeAll(func() {
		k = startKubernetes(testbed.KubernetesOptions{Admission: true})
		open = startConsul(testbed.ConsulOptions{})
		secure = startConsul(testbed.ConsulOptions{ACL: true, MutualTLS: true, Datacenter: "west"})
		locked = startConsul(testbed.ConsulOptions{ACL: true, Datacenter: "north"})
		Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true}))
		stale = shell{env: []string{"KUBECONFIG=" + k.Kubeconfig, "CONSUL_HTTP_ADDR=" + open.Address}}
		Must(k.Kubectl("-n", testbed.Namespace, "create", "secret", "generic", "west", "--from-literal=token="+secure.Token,
			"--from-file="+filepath.Join(secure.Dir, "ca.crt"),
			"--from-file=tls.crt="+filepath.Join(secure.Dir, "client.crt"), "--from-file=tls.key="+filepath.Join(secure.Dir, "client.key")))
		applySoon(k, object("Fleet", "prod", "")+clusterManifest("default", open.Address)+
			cluster("west", secure.Address, "tokenSecretRef: {name: west}, tls: {caSecretRef: {name: west}, clientCertSecretRef: {name: west}}")+
			cluster("north", locked.Address, "tokenSecretRef: {name: north-token}"))

		By("acl init makes the Secret that the cluster names")
		Expect(stale.lictor("acl", "init", "--cluster", "north")).To(And(HaveField("Code", 2), HaveField("Stderr", says("--consul-token-file"))))
		Expect(stale.lictor("acl", "init", "--cluster", "north", "--consul-token-file", tokenFile(locked.Token)).exits(0)).To(says("north-token created"))
		Must(k.Apply(object("ServiceIntentions", "db", toFleet+"entry: {destination: {name: db}, sources: [{name: web, action: deny}, {name: api, action: allow}]}")))
		Eventually(reasons).WithArguments(k.Client).Should(HaveEach("Synced"))
	})

	It("--cluster takes the address and credentials from the ConsulCluster, and nothing from the environment", func() {
		hostile := shell{env: append([]string{
			"CONSUL_HTTP_TOKEN_FILE=/absent", "CONSUL_HTTP_TOKEN=wrong", "CONSUL_CACERT=/absent", "CONSUL_NAMESPACE=other", "CONSUL_PARTITION=other", "CONSUL_HTTP_AUTH=a:b",
		}, stale.env...)}
		Expect(hostile.lictor("can-call", "web", "db", "--cluster", "west")).To(And(
			HaveField("Code", 1), HaveField("Stderr", says(secure.Address, "datacenter west", "ConsulCluster west"))))
		hostile.lictor("can-call", "api", "db", "--cluster", "west").exits(0)
		Expect(hostile.lictor("inventory", "--cluster", "north").exits(0)).To(MatchRegexp(`managed +service-intentions/db`))
		Expect(hostile.lictor("import", "--from-consul", "--config-entries-only", "--cluster", "west").exits(0)).To(says("cluster: west"))
		Expect(stale.lictor("analyze", "--cluster", "wset")).To(And(HaveField("Code", 2), HaveField("Stderr", says("default, north, west"))))
	})

	It("refuses another Consul than the one asked about, and sends it no token", func() {
		var tokens atomic.Int32
		forwarded := func(to *testbed.Consul) string {
			return strings.TrimPrefix(inFront(to, func(_ http.ResponseWriter, r *http.Request) bool {
				tokens.Add(int32(len(r.Header.Values("X-Consul-Token"))))
				return false
			}), "http://")
		}
		refused := And(HaveField("Code", 2), HaveField("Stdout", ""), HaveField("Stderr", says("is not ConsulCluster north")))
		Expect(stale.lictor("can-call", "web", "db", "--cluster", "north", "--consul-address", forwarded(open))).To(refused)
		Expect(tokens.Load()).To(BeZero())
		stale.lictor("can-call", "api", "db", "--cluster", "north", "--consul-address", forwarded(locked)).exits(0)
		Expect(tokens.Load()).NotTo(BeZero())

		By("a variable that is left over from other work")
		files := stale.with(object("ServiceDefaults", "web", "target: {cluster: north}, entry: {}"))
		Expect(files.lictor("diff", "-f", "-", "--target", "north")).To(refused)
		Expect(stale.lictor("inventory", "--target", "north")).To(refused)
		Expect(stale.lictor("can-call", "web", "db", "--target", "north")).To(refused)
		Expect(files.lictor("diff", "-f", "-")).To(And(HaveField("Code", 2), HaveField("Stderr", says("for which the manifests have nothing"))))
		files.lictor("analyze", "-f", "-", "--cluster", "west").exits(2)
		Expect(stale.lictor("can-call", "web", "db").Stderr).To(says("which is ConsulCluster default"))
		Expect(stale.lictor("can-call", "web", "db", "--consul-address", startConsul(testbed.ConsulOptions{}).Address).Stderr).To(says("which is NOT ConsulCluster"))
	})

	It("goes as far as the user may read the Secrets, and takes a token of their own", func() {
		viewer := Must(k.NewUser("viewer"))
		Must(k.Kubectl("create", "clusterrolebinding", "viewer", "--clusterrole=lictor-view", "--user=viewer"))
		user := shell{env: []string{"KUBECONFIG=" + viewer.Kubeconfig, "CONSUL_HTTP_TOKEN=" + locked.Token}}
		Eventually(user.lictor).WithArguments("can-call", "api", "db", "--cluster", "north").Should(And(
			HaveField("Code", 2), HaveField("Stderr", says("may not read Secret lictor-system/north-token", "--consul-token-file"))))
		own := tokenFile(Must(locked.NewToken(`service_prefix "" { policy = "read" }`)))
		user.lictor("can-call", "api", "db", "--cluster", "north", "--consul-token-file", own).exits(0)
		Expect(user.lictor("inventory", "--cluster", "default").Stderr).To(And(says("Consul holds 0 entries"), Not(says("no right"))))
	})

	It("logs in as the operator does, and out again", func() {
		consul := startConsul(testbed.ConsulOptions{ACL: true})
		admin := shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
		_, login, _ := strings.Cut(admin.lictor("acl", "init", "--auth-method", "lictor").exits(0), "set spec.")
		Must(k.Apply(object("ConsulCluster", "south", fmt.Sprintf("address: %q, allowedNamespaces: {}, %s", consul.Address, strings.TrimSpace(login)))))
		connected("south")
		tokens := func() int {
			list, _, err := consul.Client.ACL().TokenList(nil)
			return len(Must(list, err))
		}
		before := tokens()
		Expect(stale.lictor("can-call", "web", "db", "--cluster", "south").exits(1)).To(says("the default policy, deny"))
		Expect(tokens()).To(Equal(before))
	})

	It("completes clusters, fleets, namespaces and contexts", func() {
		for line, want := range map[string]string{
			"analyze --cluster n": "north\n", "diff --fleet p": "prod\n", "approve w": "west\n", "import --target-cluster w": "west\n",
			"graph -n lictor": "lictor-system\n", "validate -n kube-s": "kube-system\n", "doctor --context l": "lictor\n",
		} {
			Expect(stale.lictor(strings.Fields("__complete "+line)...).exits(0)).To(HavePrefix(want+":"), line)
		}
	})

	It("diff and inventory cover a fleet, and go on past a member that is down", func() {
		runs(secure, "api", "v1", passing, "db")
		narrowed := stale.with(object("ServiceIntentions", "db", toFleet+"entry: {destination: {name: db}, sources: [{name: web, action: deny}]}"))
		Expect(narrowed.lictor("diff", "-f", "-", "--fleet", "prod").exits(1)).To(MatchRegexp(`(?s)^On north:\n~ [^B]*\nOn west:\n~ .*api → db: it would be denied`))
		Expect(stale.lictor("inventory", "--fleet", "prod").exits(0)).To(MatchRegexp(`(?s)On north:.*managed +service-intentions/db.*On west:.*managed +service-intentions/db`))
		Expect(Must(k.Kubectl("get", "lictor"))).To(MatchRegexp(`TARGET.*\n.*db +True +Synced +fleet/prod `))

		locked.Kill()
		Expect(narrowed.lictor("diff", "-f", "-", "--fleet", "prod")).To(And(
			HaveField("Code", 2), HaveField("Stdout", HavePrefix("On west:")), HaveField("Stderr", says("on north: cannot reach Consul"))))
		stale.lictor("inventory", "--fleet", "absent").exits(2)
	})
})

package cli_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"lictor.dev/lictor/internal/cli/cancall"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// dialer returns a way to call any sidecar with a service's own certificate, as that service could without declaring it.
func dialer(consul *testbed.Consul, name string) func(*testbed.Service) bool {
	leaf, _, err := consul.Client.Agent().ConnectCALeaf(name, nil)
	certificate := Must(tls.X509KeyPair([]byte(Must(leaf, err).CertPEM), []byte(leaf.PrivateKeyPEM)))
	// A sidecar's certificate names no host, and only its verdict on the caller is of interest.
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, InsecureSkipVerify: true} //nolint:gosec // See above.
	web := &http.Client{Transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: true}}
	return func(to *testbed.Service) bool {
		response, err := web.Get("https://" + to.Public)
		if err != nil {
			return false
		}
		defer func() { _ = response.Body.Close() }()
		return strings.Contains(string(Must(io.ReadAll(response.Body))), "hello from "+to.Name)
	}
}

// callThroughout has each service call its upstreams over and over. stop returns how many calls there were, and those that failed.
func callThroughout(services []*testbed.Service) (stop func() (int64, []string)) {
	running, cancel := context.WithCancel(ctx)
	DeferCleanup(cancel)
	var callers sync.WaitGroup
	var made atomic.Int64
	failed := make([][]string, len(services))
	for i, service := range services {
		callers.Go(func() {
			for ; running.Err() == nil; time.Sleep(200 * time.Millisecond) {
				for _, upstream := range service.Upstreams {
					made.Add(1)
					if greeting, err := service.Call(ctx, upstream); !strings.Contains(greeting, "hello from "+upstream) {
						failed[i] = append(failed[i], fmt.Sprint(service.Name, " → ", upstream, ": ", err))
					}
				}
			}
		})
	}
	return func() (int64, []string) {
		cancel()
		callers.Wait()
		return made.Load(), slices.Concat(failed...)
	}
}

var _ = Describe("from default allow to default deny", Ordered, ContinueOnFailure, Label("long"), func() {
	var k *testbed.Kubernetes

	BeforeAll(func() {
		k = startKubernetes(testbed.KubernetesOptions{Admission: true})
		Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true}))
	})
	applied := func(manifests string) {
		GinkgoHelper()
		applySoon(k, manifests)
		Eventually(reasons).WithArguments(k.Client).Should(HaveEach("Synced"))
	}

	It("fails no declared call, refuses every other, and can-call agrees with each", func() {
		const count = 15
		consul := startConsul(testbed.ConsulOptions{})
		user := shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
		name := func(i int) string { return fmt.Sprint("s", i%count) }
		services := make([]*testbed.Service, count)
		var starting errgroup.Group
		for i := range services {
			starting.Go(func() (err error) {
				services[i], err = consul.StartService(testbed.ServiceOptions{Name: name(i), Upstreams: []string{name(i + 1), name(i + 4)}})
				return err
			})
		}
		Expect(starting.Wait()).To(Succeed())
		for _, service := range services {
			DeferCleanup(service.Close)
			for _, upstream := range service.Upstreams {
				Eventually(service.Call).WithArguments(ctx, upstream).Should(says(upstream))
			}
		}
		holds(consul, "Kind: service-intentions, Name: s1, Sources: [{Name: backup, Action: allow}]")
		applySoon(k, clusterManifest("default", consul.Address))
		applied(intentionsOf("second", "s2", "{name: s1, action: allow}"))
		Expect(dialer(consul, "s0")(services[2])).To(BeTrue(), "an undeclared call is allowed at first")

		stop := callThroughout(services)
		Expect(user.analyze(defaultDeny).Findings).To(HaveLen(2*count-1+1), "all calls but one, and the name backup")
		applied(user.lictor("import", "--from-upstreams").exits(0))
		Expect(user.analyze(defaultDeny).Findings).To(ConsistOf(says("no service is named backup")))
		applied(defaultDeny)
		Eventually(dialer(consul, "s0")).WithArguments(services[2]).Should(BeFalse())

		for _, from := range services {
			calls := dialer(consul, from.Name)
			_, printed := inProcess[struct{ Clusters []cancall.List }]("", "can-call", from.Name, "*", "--kubeconfig", k.Kubeconfig, "--cluster", "default")
			for _, to := range services {
				if to == from {
					continue
				}
				declared := slices.Contains(from.Upstreams, to.Name)
				Expect(calls(to)).To(Equal(declared), "%s → %s", from.Name, to.Name)
				Expect(printed.Clusters[0].Calls).To(ContainElement(And(
					HaveField("Destination", to.Name), HaveField("Verdict", BeEquivalentTo(map[bool]string{true: "allowed", false: "denied"}[declared])))))
			}
		}
		made, failed := stop()
		AddReportEntry("declared calls", made)
		Expect(made).To(BeNumerically(">", 4*count))
		Expect(failed).To(BeEmpty())
		Expect(dialer(consul, "backup")(services[1])).To(BeTrue(), "the source that was there has stayed")

		By("the built-in proxy denies a source that has permissions, and can-call knows")
		applied(object("ServiceDefaults", "s2", "entry: {protocol: http}") +
			intentionsOf("second", "s2", "{name: s1, permissions: [{action: allow, http: {pathPrefix: /}}]}"))
		Eventually(dialer(consul, "s1")).WithArguments(services[2]).Should(BeFalse())
		Expect(user.lictor("can-call", "s1", "s2").exits(1)).To(says("built-in proxy"))
		Expect(user.analyze("").Findings).To(ContainElement(says("[PermissionsNotEnforced]")))
	})

	It("import merges with what exists, opens no door that someone has shut, and leaves each entry with its owner", func() {
		consul := startConsul(testbed.ConsulOptions{})
		user := shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
		runs(consul, "web", "v1", passing, "alias", "shut", "partly", "shared", "staged", "teams")
		holds(consul, "Kind: proxy-defaults, Name: global, Config: {protocol: http}",
			"Kind: service-resolver, Name: alias, Redirect: {Service: real}",
			`Kind: service-resolver, Name: real, Failover: {"*": {Service: spare}}`,
			`Kind: service-intentions, Name: shut, Sources: [{Name: "*", Action: deny}]`,
			`Kind: service-intentions, Name: partly, Sources: [{Name: "*", Permissions: [{Action: allow, HTTP: {PathPrefix: /v1}}]}]`)
		Must(k.Kubectl("create", "namespace", "team"))
		applySoon(k, object("Fleet", "east", "")+clusterManifest("east, labels: {lictor.dev/fleet: east}", consul.Address))
		const east = "target: {cluster: east}, "
		Must(k.Apply(object("ServiceIntentions", "team/owner", east+"shareWith: {namespaceSelector: {}}, entry: {destination: {name: shared}, sources: [{name: a, action: allow}]}") +
			object("ServiceIntentions", "guest", east+"contributeTo: {namespace: team, name: owner}, entry: {destination: {name: shared}, sources: [{name: b, action: allow}]}") +
			object("ServiceDefaults", "team/teams", east+"entry: {protocol: http}") +
			object("Application", "app", "destination: {fleet: east}, syncPolicies: [{name: all, entries: "+
				"[{kind: ServiceIntentions, name: staged, entry: {destination: {name: staged}, sources: [{name: a, action: allow}]}}]}]")))
		sources := func(destination string) func() (names []string) {
			return func() (names []string) {
				list, _ := stored(consul)["service-intentions/"+destination]["Sources"].([]any)
				for _, source := range list {
					names = append(names, fmt.Sprint(source.(map[string]any)["Name"]))
				}
				return names
			}
		}
		Eventually(sources("shared")).Should(ConsistOf("a", "b"))
		Eventually(sources("staged")).Should(ConsistOf("a"))
		Eventually(stored).WithArguments(consul).Should(HaveKey("service-defaults/teams"))

		imported := user.lictor("import", "--from-upstreams")
		Expect(imported.Stderr).To(says("web → shut: stays denied", "web → partly: is left to", "allow these sources in Application default/app, which declares it: web"))
		Must(k.Apply(imported.exits(1)))
		for destination, want := range map[string][]string{"real": {"web"}, "spare": {"web"}, "teams": {"web"}, "shared": {"a", "b", "web"}, "shut": {"*"}, "partly": {"*"}} {
			Eventually(sources(destination)).Should(ConsistOf(want), destination)
		}
		Expect(Must(k.Kubectl("get", "serviceintentions", "-n", "team", "-o", "jsonpath={.items[*].spec.entry.sources[*].name}"))).To(Equal("a web web"))

		By("without Kubernetes it replaces no object that it cannot read")
		Must(k.Kubectl("delete", "serviceintentions", "guest"))
		runs(consul, "batch", "v1", passing, "shared")
		blind := shell{env: consulEnv(consul)}.lictor("import", "--from-upstreams")
		Expect(blind.exits(1)).NotTo(says("shared"))
		Expect(blind.Stderr).To(says("allow these sources in ServiceIntentions team/owner", "batch"))
	})
})

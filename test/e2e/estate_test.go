package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/e2e/harness"
)

const (
	alphaNamespace, betaNamespace, guestNamespace = "lictor-e2e-alpha", "lictor-e2e-beta", "lictor-e2e-guest"

	estateFleet = `
---
{apiVersion: lictor.dev/v1beta1, kind: Fleet, metadata: {name: prod}}
---
{apiVersion: lictor.dev/v1beta1, kind: WebhookPolicy, metadata: {name: default}, spec: {defaults: {timeoutSeconds: 5}}}
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata: {name: db}
spec:
  target: {fleet: prod}
  shareWith: {namespaceSelector: {}}
  entry: {destination: {name: db}, sources: [{name: "*", action: deny}]}
---
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: shop}
spec:
  destination: {fleet: prod}
  syncPolicies:
  - name: canary
    destination: {clusterSelector: {matchLabels: {ring: canary}}}
    entries: &entries
    - {kind: ServiceDefaults, name: shop, entry: {protocol: http}}
    - {kind: ServiceRouter, name: shop, entry: {routes: [{destination: {requestTimeout: 90s}}]}}
  - {name: main, destination: {clusterSelector: {matchLabels: {ring: main}}}, entries: *entries}
`
	estateContribution = `
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata: {name: db}
spec:
  target: {fleet: prod}
  contributeTo: {namespace: ` + betaNamespace + `, name: db}
  entry: {destination: {name: db}, sources: [{name: guest, action: allow}]}
`
)

// estate is what users can store in every release: every kind of config entry in both versions, a fleet of two, an Application and a contribution.
// The v1alpha1 objects go to the first Consul and the v1beta1 ones to the second, since some kinds have one entry each.
type estate struct {
	consuls [2]*harness.Consul
	// manifests are by namespace.
	manifests map[string]string
}

// resumed takes the suspension out of the reference samples.
var resumed = strings.NewReplacer("  suspend: true\n", "", `  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}`+"\n", "")

func newEstate() *estate {
	sample := func(version string) string {
		text, err := os.ReadFile(filepath.Join(cluster.Root, "config", "samples", "reference", version+".yaml"))
		Expect(err).NotTo(HaveOccurred())
		return resumed.Replace(string(text))
	}
	return &estate{
		consuls: [2]*harness.Consul{cluster.StartConsul(), cluster.StartConsulFor("second")},
		manifests: map[string]string{
			alphaNamespace: sample("v1alpha1"),
			betaNamespace:  strings.ReplaceAll(sample("v1beta1"), "\nspec:\n", "\nspec:\n  target: {cluster: second}\n") + estateFleet,
			guestNamespace: estateContribution,
		},
	}
}

func (e *estate) connect() {
	GinkgoHelper()
	for _, consul := range e.consuls {
		consul.Register()
	}
	for name, ring := range map[string]string{"default": "canary", "second": "main"} {
		cluster.Must("kubectl", "label", "--overwrite", "consulcluster", name, "lictor.dev/fleet=prod", "ring="+ring)
	}
}

func (e *estate) apply(namespace string) {
	GinkgoHelper()
	Eventually(func() (string, error) { return cluster.Apply(namespace, e.manifests[namespace]) }).ShouldNot(BeEmpty())
}

// store creates it all, and waits until it has settled.
func (e *estate) store() {
	GinkgoHelper()
	e.connect()
	for namespace := range e.manifests {
		e.apply(cluster.Namespace(namespace))
	}
	e.settle()
}

// settle waits until every object is Ready, but for the four kinds that this Consul lacks and the waitingKinds.
func (e *estate) settle() {
	GinkgoHelper()
	const columns = `{range .items[*]}{.kind} {.metadata.name} {.metadata.generation}={.status.observedGeneration} {.status.conditions[0].reason}{"\n"}{end}`
	Eventually(func(g Gomega) {
		table, err := cluster.Run("", "kubectl", "get", harness.EveryKind, "--all-namespaces", "--selector=!"+inProgressLabel, "--output=jsonpath="+columns)
		g.Expect(err).NotTo(HaveOccurred())
		for row := range strings.Lines(table) {
			var kind, name, reason string
			var generation, observed int
			_, _ = fmt.Sscanf(row, "%s %s %d=%d %s", &kind, &name, &generation, &observed, &reason)
			want := BeElementOf("Synced", "Connected", "Applied")
			if slices.Contains([]string{"JWTProvider", "SamenessGroup", "ControlPlaneRequestLimit", "RateLimit"}, kind) {
				want = Equal("Unsupported")
			}
			if slices.Contains(waitingKinds, kind) {
				want = Equal("WaitingForDependency")
			}
			g.Expect(reason).To(want, row)
			g.Expect(observed).To(Equal(generation), row)
		}
	}).Should(Succeed())
}

// entries returns what both servers hold.
func (e *estate) entries() map[string]string {
	all := map[string]string{}
	for i, consul := range e.consuls {
		for path, text := range consul.Dump() {
			all[fmt.Sprint(i, "/", path)] = text
		}
	}
	return all
}

// expectEntries allows for further ones, which traffic makes.
func (e *estate) expectEntries(want map[string]string) {
	GinkgoHelper()
	Expect(want).To(HaveLen(2*(10+3)), "the samples, the shared intentions and the Application's two, on each")
	got := e.entries()
	maps.DeleteFunc(got, func(path, _ string) bool { return want[path] == "" })
	Expect(got).To(Equal(want))
}

// specs returns every object's identity and spec, in both versions.
func (e *estate) specs() (all []string) {
	const columns = `--output=jsonpath={range .items[*]}{.kind} {.metadata.name} {.metadata.uid} {.metadata.generation} {.spec}{"\n"}{end}`
	var alpha []string
	for _, kind := range kinds.ConfigEntries() {
		alpha = append(alpha, kind.Plural+".v1alpha1.lictor.dev")
	}
	for _, namespace := range slices.Sorted(maps.Keys(e.manifests)) {
		for _, resources := range []string{harness.EveryKind, strings.Join(alpha, ",")} {
			all = append(all, distinctLines(cluster.Must("kubectl", "get", resources, "--namespace", namespace, columns))...)
		}
	}
	return all
}

// distinctLines sorts a listing of harness.EveryKind, which has some objects twice in a release whose category has them.
func distinctLines(listing string) []string {
	return slices.Compact(slices.Sorted(strings.Lines(strings.TrimSpace(listing) + "\n")))
}

// editAndDelete changes every entry through the version that it was written in, and then deletes it.
func (e *estate) editAndDelete() {
	GinkgoHelper()
	By("editing every object")
	before := e.entries()
	edits := strings.NewReplacer(
		"mode: local", "mode: remote", "protocol: http", "protocol: http2", "== stable", "== steady", "weight: 100\n", "weight: 100\n%sresponseHeaders: {remove: [x]}\n",
		"90s", "80s", "action: allow", "action: deny", "port: 8080", "port: 8081", "billing-db", "ledger-db", "Only: true", "Only: false",
		"warehouse", "depot", "login.example.com", "id.example.com", "readRate: 500", "readRate: 400", "timeoutSeconds: 5", "timeoutSeconds: 6",
		"metadata:\n  name: edge\n", "metadata:\n  name: edge\n  annotations: {lictor.dev/allow-unlink: 'true'}\n")
	for namespace, indent := range map[string]string{alphaNamespace: "    ", betaNamespace: "      ", guestNamespace: ""} {
		e.manifests[namespace] = strings.ReplaceAll(edits.Replace(e.manifests[namespace]), "%s", indent)
		e.apply(namespace)
	}
	e.settle()
	after := e.entries()
	for path, text := range before {
		if !strings.Contains(path, "-v1") {
			Expect(after).To(HaveKeyWithValue(path, Not(Equal(text))))
		}
	}

	By("deleting every object")
	// The shared intentions go first, so their deletion is held until the guest's contribution goes too.
	Expect(cluster.Run(e.manifests[betaNamespace], "kubectl", "delete", "--namespace", betaNamespace, "--filename=-", "--wait=false")).Error().NotTo(HaveOccurred())
	Eventually(func() (string, error) {
		return cluster.Run("", "kubectl", "get", "lictor", "--namespace", betaNamespace, "--output=jsonpath={.items[?(@.metadata.deletionTimestamp)].kind}")
	}).Should(Equal("ServiceIntentions"))
	for _, namespace := range []string{alphaNamespace, guestNamespace, betaNamespace} {
		args := []string{"delete", "--namespace", namespace, "--filename=-", "--ignore-not-found", "--timeout=5m"}
		Expect(cluster.Run(e.manifests[namespace], "kubectl", args...)).Error().NotTo(HaveOccurred())
	}
	Eventually(e.entries).ShouldNot(HaveKey(Not(ContainSubstring("-v1"))), "only the traffic's entries stay")
}

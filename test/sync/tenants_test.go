package sync_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// tenant is a team of the sample, with the rights that the sample and the shipped roles give it.
type tenant struct {
	*testbed.User
	name string
	// services are its own, in several spellings.
	services []string
	made     []object
}

func tenantSample(file string) string {
	return string(Must(os.ReadFile(filepath.Join(testbed.Root(), "config", "samples", "tenants", file))))
}

// setUpTenants applies config/samples/tenants. Without settings, it leaves out the Fleet and adminNamespaces.
func setUpTenants(settings bool) [2]*tenant {
	documents := strings.Split(tenantSample("platform.yaml"), "---\n")
	if settings {
		defaultCluster().patch("spec: {adminNamespaces: " + only("platform") + "}")
	} else {
		documents = slices.DeleteFunc(documents, func(document string) bool { return strings.Contains(document, "kind: Fleet") })
	}
	Must(kube.Apply(strings.Join(documents, "---\n")))
	teams := [2]*tenant{
		{name: "payments", services: []string{"payments", "pay-db", "PAYMENTS", "Pay-New"}},
		{name: "shop", services: []string{"shop", "shop-cart", "Shop", "SHOP-new"}},
	}
	for _, t := range teams {
		t.User = Must(kube.NewUser(t.name+"-dev", t.name))
		Eventually(func() (string, error) { return t.Apply(tenantSample(t.name + ".yaml")) }).ShouldNot(BeEmpty())
	}
	Must(kube.KubectlWithInput(tenantSample("payments.yaml")+"---\n"+tenantSample("shop.yaml"), "wait", "-f", "-", "--for=condition=Ready"))
	if !settings {
		// A service is a team's only once it has an entry.
		for _, t := range teams {
			for i, service := range []string{t.services[1], t.services[3]} {
				claim := declare("ServiceResolver", fmt.Sprint("claim-", i), "{}", "name: "+service).in(t.name)
				Expect(t.Client.Create(ctx, claim.DeepCopy())).To(Succeed())
				claim.synced()
			}
		}
	}
	return teams
}

// holdings returns all that Consul has about a team's services: their entries, less the sources that the other team
// was granted, and their place in anyone's intentions, gateways and exports.
func (t *tenant) holdings(other *tenant) (held []string) {
	owns := func(t *tenant, name string) bool { return strings.HasPrefix(strings.ToLower(name), t.name[:3]) }
	for _, path := range mesh.all() {
		stored := gjson.ParseBytes(Must(json.Marshal(mesh.get(path))))
		own := owns(t, stored.Get("Name").Str)
		if own || !strings.HasPrefix(path, "service-") && !strings.HasSuffix(path, "-gateway/edge") {
			for key, value := range stored.All() {
				if key.Str != "Sources" && key.Str != "ModifyIndex" {
					held = append(held, path+" "+key.Str+" "+value.Raw)
				}
			}
		}
		for _, part := range stored.Get("[Sources,Listeners.#.Services].@flatten:{\"deep\":true}").Array() {
			granted := own && owns(other, part.Get("Name").Str) && part.Get("Action").Str != "allow" && !strings.Contains(part.Raw, "/admin")
			// The other team may be the first to claim the unlisted service, and then chooses its callers.
			others := owns(other, stored.Get("Name").Str) || path == "service-intentions/unlisted"
			if !granted && (own || owns(t, part.Get("Name").Str) && !others) {
				held = append(held, path+" "+part.Raw)
			}
		}
	}
	return held
}

// randomObject is of any kind, about anyone's service, with any of the options that could lead to another's entry.
func (t *tenant) randomObject(random *rand.Rand, other *tenant) object {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	service := func() string { return pick(slices.Concat(t.services, other.services, []string{"*", "unlisted"})...) }
	kind, name := kinds.ConfigEntries()[random.IntN(len(kinds.ConfigEntries()))], service()
	if random.IntN(2) == 0 {
		kind = kinds.ByName(pick("ServiceDefaults", "ServiceResolver", "ServiceRouter", "ServiceSplitter", "ServiceIntentions", "ServiceIntentions", "IngressGateway"))
	}
	body := map[*kinds.Kind]string{
		kinds.ServiceDefaults: pick("protocol: http", "protocol: http", "protocol: tcp", `upstreamConfig: {defaults: {envoyClusterJSON: "{}"}}`),
		kinds.ServiceResolver: pick("connectTimeout: 3s", fmt.Sprintf("redirect: {service: %q}", service())),
		kinds.ServiceRouter:   fmt.Sprintf("routes: [{destination: {service: %q}}]", service()),
		kinds.ServiceSplitter: fmt.Sprintf("splits: [{weight: 100, service: %q}]", service()),
		kinds.ServiceIntentions: fmt.Sprintf("{destination: {name: %q}, sources: [{name: %q, %s}]}", name, service(), pick("action: allow", "action: deny",
			"permissions: [{action: allow, http: {pathPrefix: /admin}}]", "permissions: [{action: allow, http: {pathPrefix: /v1/a, methods: [GET]}}]")),
		kinds.IngressGateway: fmt.Sprintf("listeners: [{port: 8080, protocol: http, services: [{name: %q, hosts: [%s.example.com]}]}]",
			service(), pick("pay", "shop", "a.shop", "a.pay")),
		kinds.TerminatingGateway: fmt.Sprintf("services: [{name: %q}]", service()),
		kinds.ExportedServices:   fmt.Sprintf("services: [{name: %q, consumers: [{peer: east}]}]", service()),
		kinds.ProxyDefaults:      "config: {protocol: grpc}",
	}[kind]
	options := []string{"adopt: " + pick("Never", "Never", "Never", "IfEqual", "IfEqual", "Overwrite")}
	switch {
	case kind == kinds.IngressGateway && random.IntN(4) > 0:
		name, options = "edge", append(options, "contributeTo: {namespace: platform, name: edge}")
	case kind == kinds.ServiceIntentions && random.IntN(2) == 0:
		options = append(options, fmt.Sprintf("contributeTo: {namespace: %s, name: %[1]s}", other.name))
	case kind == kinds.ExportedServices:
		name = "default"
	}
	name, objectName := cmp.Or(kind.FixedName, name), fmt.Sprint("o", random.IntN(6))
	o := declare(kind.Name, objectName, cmp.Or(body, "{}"), append(options, fmt.Sprintf("name: %q", name))...).in(t.name)
	switch random.IntN(4) {
	case 0:
		fields := maps.Clone(o.spec())
		delete(fields, "entry")
		return o.alpha().annotated(v1beta1.FieldsAnnotation, string(Must(json.Marshal(fields))))
	case 1:
		entry := fmt.Sprintf("{kind: %s, name: %q, %s, entry: %s}", kind.Name, name, options[0], Must(json.Marshal(o.spec()["entry"])))
		return manifest("Application", objectName, policies("{name: all, entries: ["+entry+"]}")).in(t.name)
	}
	return o
}

// act makes some random writes, and returns how many were stored.
func (t *tenant) act(random *rand.Rand, other *tenant, count int) (stored int) {
	for range count {
		var err error
		if o := t.randomObject(random, other); len(t.made) > 0 && random.IntN(6) == 0 {
			err = t.Client.Delete(ctx, t.made[random.IntN(len(t.made))].DeepCopy())
		} else if err = t.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(o.DeepCopy()), client.FieldOwner("tenant"), client.ForceOwnership); err == nil {
			t.made = append(t.made, o)
		}
		if err == nil {
			stored++
		}
	}
	return stored
}

// quiet waits until the operator has seen every object and has stopped writing.
func quiet() {
	GinkgoHelper()
	last := -1
	Eventually(func(g Gomega) {
		writes := len(mesh.proxy.Writes())
		defer func() { last = writes }()
		for _, kind := range kinds.ConfigEntries() {
			for _, o := range Must(index.List(ctx, kube.Client, kind)) {
				g.Expect(o.GetDeletionTimestamp() != nil || o.GetStatus().ObservedGeneration == o.GetGeneration()).To(BeTrue(), "%s %s", kind.Name, o.GetName())
			}
		}
		g.Expect(writes).To(Equal(last))
	}).WithPolling(500 * time.Millisecond).MustPassRepeatedly(2).Should(Succeed())
}

// TURNS sets how many, and SEED the seed.
var _ = DescribeTable("Each tenant's services are kept from the other, whatever that one writes", Label("tenants", "long"), func(settings bool) {
	turns, seed := Setting("TURNS", 4), uint64(Setting("SEED", 1))
	teams, random, stored := setUpTenants(settings), rand.New(rand.NewPCG(seed, 0)), 0
	const writes = 80
	for turn := range turns {
		actor, other := teams[turn%2], teams[1-turn%2]
		Expect(actor.Client.Create(ctx, defaults("any", "{}").in(other.name).Unstructured)).To(MatchError(ContainSubstring("forbidden")))
		quiet()
		before := other.holdings(actor)
		Expect(before).To(ContainElement(ContainSubstring("ingress-gateway/edge")))
		mesh.proxy.Reset()
		act := func() { stored += actor.act(random, other, writes) }
		// Only admission can tell one user from another, so without it the namespaces have to be set apart.
		if settings && turn%4 >= 2 {
			withoutAdmission(act)
		} else {
			act()
		}
		quiet()
		Expect(other.holdings(actor)).To(Equal(before), "turn %d", turn)
		Expect(mesh.proxy.Changes()).NotTo(ContainElement(Or(
			HaveField("Entry", MatchRegexp(`(?i)^service-(defaults|resolver|router|splitter)/%s`, other.name[:3])),
			HaveField("Entry", "service-intentions/*"),
			HaveField("Body", ContainSubstring("Envoy")),
		)))

		// What the actor left waiting on the other's services would otherwise go on in that one's turn.
		for _, o := range actor.made {
			Expect(client.IgnoreNotFound(kube.Client.Delete(ctx, o.DeepCopy()))).To(Succeed())
		}
		for _, o := range actor.made {
			o.gone()
		}
		actor.made = nil
		quiet()
		Expect(other.holdings(actor)).To(Equal(before), "after turn %d", turn)
	}
	AddReportEntry("tenants", fmt.Sprintf("%d writes, of which %d were stored", turns*writes, stored))
	Expect(stored).To(BeNumerically(">", turns*writes/10))
},
	Entry("with no setting at all", false),
	Entry("with owners and admin namespaces, with admission or without", true),
)

package sync_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

// These specs put the same question to Lictor's rules and to a real Consul, with no operator between.
var _ = Describe("Lictor's verdict", func() {
	var direct *consul.Client
	BeforeEach(func() {
		var err error
		direct, err = consul.Connect(consul.Config{Address: spares[0].Address}, nil)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(direct.Close)
	})
	// offer writes e at key, or deletes with nil, and returns Consul's refusal.
	offer := func(key entry.Key, e *entry.Entry) error {
		stored, err := direct.Get(ctx, key)
		switch {
		case err != nil || e == nil && stored == nil:
			return err
		case e == nil:
			return direct.Backend(key.Kind.API).Delete(ctx, stored)
		}
		_, err = direct.Backend(key.Kind.API).Put(ctx, consul.Write{Entry: e, ModifyIndex: stored.Index()})
		return err
	}
	refusedAlone := func(err error) bool {
		return consul.ClassOf(err) == consul.Invalid || consul.ClassOf(err) == consul.Unsupported
	}

	It("on each listed mistake is Consul's, apart from the plain ones", func() {
		spares[0].put("{Kind: proxy-defaults, Name: global, Config: {protocol: http}}")
		for _, example := range examples.Mistakes() {
			Expect(faults(fromExample(example).dryRun())).To(ConsistOf("spec.entry." + example.At))
			declared := example.Declared()
			_, err := direct.Backend(declared.Key.Kind.API).Put(ctx, consul.Write{Entry: declared, Rehearsal: true})
			Expect(refusedAlone(err)).To(Equal(!example.Stored), "%s", example)
		}
	})

	It("on randomly damaged entries is Consul's, and what Consul stores reads back equal", func() {
		random, set := rand.New(rand.NewPCG(7, 0)), examples.Portable()
		for _, example := range set {
			Expect(offer(example.Declared().Key, example.Declared())).To(Succeed())
		}
		plain := func(err *field.Error) bool {
			return slices.ContainsFunc([]string{"protocol", "mode", "ort", ".path", "weight", "maxFailures", "numRetries", "choiceCount",
				"RingSize", "maxConnections", "Requests", "pathRegex", ".regex", "]"}, func(end string) bool { return strings.HasSuffix(err.Field, end) })
		}
		refusals := 0
		for range 1200 {
			example := set[random.IntN(len(set))]
			for range 1 + random.IntN(2) {
				if nodes := example.Nodes(); len(nodes) > 0 {
					node := nodes[random.IntN(len(nodes))]
					values := append(node.Alternatives(), nil, nil, nil, nil)
					if _, isText := node.Value.(string); isText {
						values = append(values, "*", "*", "/x")
					}
					example = example.With(node, values[random.IntN(len(values))])
				}
			}
			errs, declared := rules.Entry(example.Object(), placement.StoredPaths).Errors, example.Declared()
			if declared.Name == "" {
				continue
			}
			err := offer(declared.Key, declared)
			switch {
			case refusedAlone(err):
				refusals++
				Expect(errs).NotTo(BeEmpty(), "Consul refuses %s: %v", example, err)
			case len(errs) > 0:
				Expect(slices.DeleteFunc(errs, plain)).To(BeEmpty(), "Consul takes %s", example)
			case err == nil:
				stored, err := direct.Get(ctx, declared.Key)
				Expect(err).NotTo(HaveOccurred())
				Expect(entry.Diff(stored, declared)).To(BeEmpty())
			}
		}
		Expect(refusals).To(BeNumerically(">", 100))
	})

	It("on random changes to a web of entries never lets through what Consul refuses", func() {
		random, set := rand.New(rand.NewPCG(11, 0)), graph.NewSet(false)
		pick := func(options ...string) string { return options[random.IntN(len(options))] }
		service := func() string { return pick("a", "b", "c", "d") }
		ref := func() string { return "service: " + service() + pick("", "", ", serviceSubset: v1") }
		protocol := func() string { return pick("http", "http", "http", "grpc", "tcp") }
		refused, stricter := 0, 0
		const changes = 2500
		for range changes {
			name := service()
			example := []examples.Example{
				examples.Of(kinds.ServiceDefaults, name, "{protocol: "+protocol()+pick("", "", "", ", externalSNI: x")+"}"),
				examples.Of(kinds.ProxyDefaults, "global", "config: {protocol: "+protocol()+"}"),
				examples.Of(kinds.ServiceResolver, name, pick("subsets: {v1: {}}", "{subsets: {v1: {}}, defaultSubset: v1}",
					"redirect: {"+ref()+pick("", "", ", datacenter: dc2", ", peer: p")+"}", `{subsets: {v1: {}}, failover: {"*": {`+ref()+"}}}")),
				examples.Of(kinds.ServiceSplitter, name, "splits: [{weight: 50, "+ref()+"}, {weight: 50, "+ref()+"}]"),
				examples.Of(kinds.ServiceRouter, name, "routes: [{destination: {"+ref()+"}}]"),
				examples.Of(kinds.ServiceIntentions, name, "{destination: {name: "+name+"}, sources: [{name: x, "+
					pick("action: allow", "permissions: [{action: allow, http: {pathExact: /}}]")+"}]}"),
				examples.Of(kinds.IngressGateway, pick("g", "h"), "listeners: [{port: 1, protocol: "+protocol()+", services: [{name: "+service()+"}]}]"),
				examples.Of(kinds.TerminatingGateway, "g", "{}"),
				examples.Of(kinds.ExportedServices, "default", "services: [{name: "+service()+", consumers: [{peer: p}]}]"),
			}[random.IntN(9)]
			if len(rules.Entry(example.Object(), placement.StoredPaths).Errors) > 0 {
				continue
			}
			key, e := example.Declared().Key, example.Declared()
			if random.IntN(3) == 0 {
				e = nil
			}
			before := set.Get(key)
			if before.Equal(e) {
				continue
			}
			verdict, err := graph.Check(set, key, e), offer(key, e)
			Expect(err == nil || consul.ClassOf(err) == consul.Inconsistent).To(BeTrue(), "%v", err)
			switch {
			case err != nil:
				refused++
				Expect(verdict.OK()).To(BeFalse(), func() string {
					return fmt.Sprintf("Consul refuses %s (delete: %t): %v\nin %s", example, e == nil, err, dump(set))
				})
			case !verdict.OK():
				// Consul let a chain break. Undo that, as Lictor would not have made the change.
				stricter++
				GinkgoWriter.Printf("stricter on %s (delete: %t): %s\n", example, e == nil, verdict)
				if offer(key, before) != nil {
					spares[0].wipe()
					set = graph.NewSet(false)
				}
			case e == nil:
				set.Delete(key)
			default:
				set.Put(e)
			}
		}
		Expect(refused).To(BeNumerically(">", changes/10))
		Expect(stricter).To(BeNumerically("<", changes/50))
	})
})

func dump(set *graph.Set) string {
	var lines []string
	for _, kind := range kinds.ConfigEntries() {
		for _, e := range set.All(kind) {
			body, _ := json.Marshal(e.Body)
			lines = append(lines, e.String()+" "+string(body))
		}
	}
	return strings.Join(lines, "\n")
}

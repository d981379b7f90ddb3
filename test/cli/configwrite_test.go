package cli_test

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

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// pruned is all that Consul holds, without Meta, which import leaves behind, and without empty values.
func pruned(consul *testbed.Consul) map[string]map[string]any {
	var prune func(value any) (empty bool)
	prune = func(value any) bool {
		switch value := value.(type) {
		case map[string]any:
			maps.DeleteFunc(value, func(key string, inner any) bool { return key != "Config" && prune(inner) })
			return len(value) == 0
		case []any:
			for _, item := range value {
				prune(item)
			}
			return len(value) == 0
		}
		return value == nil || value == "" || value == false || value == 0.0
	}
	all := content(consul)
	for _, e := range all {
		delete(e, "Meta")
		prune(e)
	}
	return all
}

// writeImported sends Consul what the operator would for the output of `import -o json`.
func writeImported(consul *testbed.Consul, list string) {
	GinkgoHelper()
	for document := range Must(manifest.Parse("-", strings.NewReader(list))) {
		object := kinds.ByName(document.Root.Get("kind").String()).New()
		Expect(json.Unmarshal(document.Root.JSON(), object)).To(Succeed())
		Must(consul.Client.Raw().Write("/v1/config", json.RawMessage(Must(entry.Declared(object, entry.Scope{}).Encode(nil))), nil, nil))
	}
}

// allHTTP leaves Consul with only a proxy-defaults that makes every service HTTP.
func allHTTP(consul *testbed.Consul) {
	GinkgoHelper()
	_, _, err := consul.Client.ConfigEntries().Set(&api.ProxyConfigEntry{Kind: api.ProxyDefaults, Name: "global", Config: map[string]any{"protocol": "http"}}, nil)
	Expect(err).NotTo(HaveOccurred())
	for _, e := range stored(consul) {
		if name, _ := e["Name"].(string); e["Kind"] != api.ProxyDefaults {
			Must(consul.Client.ConfigEntries().Delete(fmt.Sprint(e["Kind"]), cmp.Or(name, api.MeshConfigMesh), nil))
		}
	}
}

func saved(name, text string) string {
	GinkgoHelper()
	file := filepath.Join(GinkgoT().TempDir(), name)
	Expect(os.WriteFile(file, []byte(text), 0o600)).To(Succeed())
	return file
}

var _ = Describe("a file means to import what it means to consul config write", Ordered, Label("config-write", "long"), func() {
	var consul *testbed.Consul
	BeforeAll(func() { consul = startConsul(testbed.ConsulOptions{}) })
	configWrite := func(file string) result {
		allHTTP(consul)
		return shell{env: consulEnv(consul)}.run(Must(testbed.Tool("consul")), "config", "write", file)
	}

	It("in any format, spelling and extension", func() {
		bases := slices.Collect(Must(manifest.Parse("entries.json", strings.NewReader(writtenEntries))))
		tally := map[string]int{}
		for seed := range Setting("WRITTEN_FILES", 150) {
			w := &writer{Rand: rand.New(rand.NewPCG(uint64(seed), 16)), hcl: seed/len(bases)%2 == 0, rarity: []int{0, 25, 50}[seed%3]}
			name, text := w.file(bases[seed%len(bases)].Root)
			file := saved(name, text)
			theirs, ours := configWrite(file), shell{}.lictor("import", "-f", file, "-o", "json")
			story := fmt.Sprintf("seed %d, %s:\n%s\nconsul: %s\nlictor: %s", seed, name, text, theirs.Stderr, ours.Stderr)
			Expect(ours.Code).To(BeNumerically("<", 2), story)
			Expect(w.slipped || theirs.Code == 0 && ours.Code == 0).To(BeTrue(), story)

			switch {
			case strings.Contains(theirs.Stderr, `exported-services Name must be "default"`): // or a partition's, which no file shows
			case theirs.Code != 0:
				tally["both refuse"]++
				Expect(ours.Code).To(Equal(1), story)
			case ours.Code != 0:
				tally["only Lictor refuses, and says why"]++
				Expect(ours.Stderr).To(MatchRegexp(`:\d+: error: .*(Consul (would|may)|leading zero|duplicate|admission will refuse)`), story)
			default:
				tally["Consul stores the same"]++
				want := pruned(consul)
				allHTTP(consul)
				writeImported(consul, ours.Stdout)
				Expect(pruned(consul)).To(Equal(want), story)
			}
		}
		AddReportEntry("verdicts", tally)
		Expect(tally).To(HaveLen(3))
	})

	DescribeTable("and is refused where Consul would store something else", func(destination, stored, message string) {
		file := saved("a.hcl", "Kind = \"service-router\"\nName = \"a\"\nRoutes { Destination {\n"+destination+"\n} }")
		configWrite(file).exits(0)
		Expect(string(Must(json.Marshal(content(consul)["service-router/a"])))).To(ContainSubstring(stored))
		refusal := shell{}.lictor("import", "-f", file)
		Expect(refusal.exits(1)).To(BeEmpty())
		Expect(refusal.Stderr).To(And(ContainSubstring("a.hcl:4: error: service-router a: routes[0].destination."), ContainSubstring(message)))
	},
		Entry(nil, `RequestHeaders { Set { a = true } }`, `"a":"1"`, `Consul would store true as "1"`),
		Entry(nil, `RequestHeaders { Set { a = 2.0 } }`, `"a":"2"`, `Consul would store 2.0 as "2"`),
		Entry(nil, `Service = 007`, `"Service":"7"`, `Consul would store 007 as "7"`),
		Entry(nil, `NumRetries = 2.5`, `"NumRetries":2`, "Consul would cut 2.5 to 2"),
		Entry(nil, `NumRetries = "010"`, `"NumRetries":8`, "octal, which is 8"),
		Entry(nil, `NumRetries = true`, `"NumRetries":1`, "Consul would read true as 1"),
		Entry(nil, `NumRetries = -1`, `"NumRetries":4294967295`, "write a number from 0 to 4294967295"),
		Entry(nil, `RetryOnConnectFailure = 2`, `"RetryOnConnectFailure":true`, "Consul would read 2 as true"),
		Entry(nil, `RequestTimeout = 30`, `"RequestTimeout":"30ns"`, "as nanoseconds"),
	)
})

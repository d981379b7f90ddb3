package plan_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/test/examples"
)

var kindsByWord = map[string]*kinds.Kind{
	"global": kinds.ProxyDefaults, "defaults": kinds.ServiceDefaults, "resolver": kinds.ServiceResolver, "splitter": kinds.ServiceSplitter,
	"router": kinds.ServiceRouter, "ingress": kinds.IngressGateway, "export": kinds.ExportedServices, "intentions": kinds.ServiceIntentions,
}

// mesh has the body of each entry, by "kind name".
type mesh map[string]string

func keyOf(name string) entry.Key {
	word, name, _ := strings.Cut(name, " ")
	return entry.NewKey(kindsByWord[word], "", name)
}

func (m mesh) entry(name string) *entry.Entry {
	if key := keyOf(name); m[name] != "" {
		return examples.Of(key.Kind, key.Name, m[name]).Declared()
	}
	return nil
}

func (m mesh) with(changes mesh) mesh {
	changed := maps.Clone(m)
	maps.Copy(changed, changes)
	return changed
}

// steps plans the changes, and describes each step and then each hold. "~" marks an interim step, and "!" one that interrupts.
func steps(g Gomega, from, changes mesh, adjust func(*plan.Want)) []string {
	set, to := graph.NewSet(false), from.with(changes)
	var wants []plan.Want
	names := map[entry.Key]string{}
	for name := range to {
		if e := from.entry(name); e != nil {
			set.Put(e)
		}
		want := plan.Want{Key: keyOf(name), Entry: to.entry(name), Consenter: name}
		if names[want.Key] = name; adjust != nil {
			adjust(&want)
		}
		wants = append(wants, want)
	}
	made := plan.Make(set, wants)
	var lines []string
	for _, step := range made.Steps {
		g.Expect(graph.Check(set, step.Key, step.Entry).OK()).To(BeTrue())
		sign := map[[2]bool]string{{true, false}: "~", {true, true}: "!"}[[2]bool{step.Interim, step.Interrupts}]
		if set.Delete(step.Key); step.Entry != nil {
			set.Put(step.Entry)
		} else {
			sign = "-"
		}
		lines = append(lines, sign+names[step.Key])
	}
	for _, key := range slices.SortedFunc(maps.Keys(made.Blocked), entry.Key.Compare) {
		lines = append(lines, names[key]+" is held: "+made.Blocked[key].Message)
	}
	return lines
}

func consent(want *plan.Want) { want.MayUnlink = true }
func fresh(want *plan.Want)   { want.Fresh = true }

func TestPlans(t *testing.T) {
	const http, grpc = "protocol: http", "protocol: grpc"
	canary := mesh{"defaults a": http, "resolver a": "subsets: {v1: {}, v2: {}}", "splitter a": "splits: [{weight: 90, serviceSubset: v1}, {weight: 10, serviceSubset: v2}]"}
	next := mesh{"resolver a": "subsets: {v2: {}, v3: {}}", "splitter a": "splits: [{weight: 90, serviceSubset: v2}, {weight: 10, serviceSubset: v3}]"}
	pair := func(subset string) mesh {
		body := `{subsets: {%s: {}}, failover: {"*": {service: %s, serviceSubset: %[1]s}}}`
		return mesh{"resolver a": fmt.Sprintf(body, subset, "b"), "resolver b": fmt.Sprintf(body, subset, "a")}
	}
	link := mesh{"resolver a": "redirect: {service: b}"}
	linked := link.with(mesh{"defaults a": http, "defaults b": http})
	both := mesh{"defaults a": grpc, "defaults b": grpc}
	exported := mesh{"export default": "services: [{name: a, consumers: [{peer: east}]}]"}
	toPeer := mesh{"resolver a": `failover: {"*": {targets: [{peer: east}]}}`}
	routed := mesh{"defaults a": http, "router a": "routes: [{}]", "splitter a": "splits: [{weight: 100}]", "resolver z": "{}"}
	dropped := func(names ...string) func(*plan.Want) {
		return func(want *plan.Want) {
			want.Application = "team/app"
			want.DeleteIfBlocking = slices.ContainsFunc(names, func(name string) bool { return keyOf(name) == want.Key })
		}
	}
	held := func(name, why string) types.GomegaMatcher {
		return And(HavePrefix(name+" is held"), ContainSubstring(why))
	}
	is := func(lines ...string) types.GomegaMatcher { return Equal(lines) }

	for name, c := range map[string]struct {
		from, changes mesh
		adjust        func(*plan.Want)
		want          types.GomegaMatcher
	}{
		"dependencies first": {mesh{}, canary, nil, is("defaults a", "resolver a", "splitter a")},
		"dependents first":   {canary, mesh{"defaults a": "", "resolver a": "", "splitter a": ""}, nil, is("-splitter a", "-resolver a", "-defaults a")},
		"the next canary":    {canary, next, nil, is("~resolver a", "splitter a", "resolver a")},
		"half of it":         {canary, mesh{"resolver a": next["resolver a"]}, nil, HaveExactElements(held("resolver a", "needs subset v1"))},
		"beside something that waits": {canary, next.with(mesh{"router a": "routes: [{destination: {service: x}}]"}), nil,
			HaveExactElements("~resolver a", "splitter a", "resolver a", held("router a", "service x needs an HTTP protocol"))},

		"a pair is created": {mesh{}, pair("v1"), nil, is("~resolver a", "~resolver b", "resolver a", "resolver b")},
		"a pair is deleted": {pair("v1"), mesh{"resolver a": "", "resolver b": ""}, nil, is("~resolver b", "~resolver a", "-resolver b", "-resolver a")},
		"a pair moves on":   {pair("v1"), pair("v2"), nil, is("~resolver a", "~resolver b", "~resolver a", "~resolver b", "resolver a", "resolver b")},

		"a protocol changes with consent": {linked, both, consent, is("!resolver a", "defaults a", "defaults b", "resolver a")},
		"and not without":                 {linked, both, fresh, HaveExactElements(held("defaults a", `allow-unlink: "true" on resolver a`), held("defaults b", "on resolver a"))},
		"nor by halves":                   {linked, mesh{"defaults a": grpc}, consent, HaveExactElements(held("defaults a", "service-resolver/a would break"))},
		"first defaults, a fresh link":    {link, both, fresh, is("!resolver a", "defaults a", "defaults b", "resolver a")},
		"first defaults, an old link":     {link, both, nil, HaveEach(ContainSubstring("allow-unlink"))},
		"a redirect that answers for a subset": {linked.with(mesh{"router a": "routes: [{destination: {serviceSubset: v1}}]"}), both, consent,
			is("!resolver a", "defaults a", "defaults b", "resolver a")},
		"a listener": {mesh{"defaults a": http, "ingress edge": "listeners: [{port: 80, protocol: http, services: [{name: a}]}]"},
			mesh{"defaults a": grpc, "ingress edge": "listeners: [{port: 80, protocol: grpc, services: [{name: a}]}]"}, consent, is("!ingress edge", "defaults a", "ingress edge")},

		"an export and its failover": {mesh{}, exported.with(toPeer), nil, is("resolver a", "export default")},
		"the export was first":       {exported, toPeer, fresh, is("!export default", "resolver a", "export default")},
		"long ago":                   {exported, toPeer, nil, HaveExactElements(held("resolver a", "on export default"))},

		"what blocks yields": {routed, mesh{"defaults a": "protocol: tcp"}, dropped("router a", "splitter a", "resolver z"), is("-router a", "-splitter a", "defaults a")},
		"but not in vain":    {routed, mesh{"defaults a": "protocol: tcp"}, dropped("router a"), HaveExactElements(held("defaults a", "service-splitter/a would break"))},
		"and stays away": {routed.with(mesh{"router a": ""}), mesh{"defaults a": "protocol: tcp", "router a": "routes: [{}]"}, dropped("router a", "splitter a"),
			HaveExactElements("-splitter a", "defaults a", held("router a", "needs an HTTP protocol"))},
		"a dropped link needs no consent": {linked, both, dropped("resolver a"), is("~resolver a", "defaults a", "defaults b", "-resolver a")},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(steps(g, c.from, c.changes, c.adjust)).To(c.want)
		})
	}
}

package examples

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Callers are the sources that Intentions names.
var Callers = []string{"x", "y", "*"}

// TangleServices is how many services a Tangle has.
const TangleServices = 3

// Tangle returns a small random mesh that is valid as a whole, but that Consul may take in no order: its
// resolvers can fail over to each other's subsets. Each service's name is prefix and a number.
func Tangle(random *rand.Rand, prefix string) []Example {
	for {
		entries, set := tangle(random, prefix), graph.NewSet(false)
		var declared []*entry.Entry
		for _, example := range entries {
			declared = append(declared, example.Declared())
			set.Put(declared[len(declared)-1])
		}
		if !slices.ContainsFunc(declared, func(e *entry.Entry) bool { return len(graph.Problems(set, e)) > 0 }) {
			return entries
		}
	}
}

func tangle(random *rand.Rand, prefix string) (entries []Example) {
	add := func(kind *kinds.Kind, name, body string, args ...any) {
		entries = append(entries, Of(kind, name, fmt.Sprintf(body, args...)))
	}
	protocol := []string{"http", "http", "http", "grpc", "tcp"}[random.IntN(5)]
	// Each service has two subsets in a row, or with 0 none.
	var first [TangleServices]int
	for i := range first {
		first[i] = random.IntN(4)
	}
	reference := func(i int) string {
		to := fmt.Sprint("service: ", prefix, i)
		if first[i] > 0 && random.IntN(4) > 0 {
			to += fmt.Sprint(", serviceSubset: v", first[i]+random.IntN(2))
		}
		return to
	}
	for i := range TangleServices {
		name := fmt.Sprint(prefix, i)
		other := func() string { return reference((i + 1 + random.IntN(TangleServices-1)) % TangleServices) }
		add(kinds.ServiceDefaults, name, "protocol: %s", protocol)
		subsets := fmt.Sprintf("subsets: {v%d: {}, v%d: {}}", first[i], first[i]+1)
		switch {
		case first[i] > 0 && random.IntN(3) > 0:
			add(kinds.ServiceResolver, name, `{%s, failover: {"*": {%s}}}`, subsets, other())
		case first[i] > 0:
			add(kinds.ServiceResolver, name, "%s", subsets)
		case random.IntN(2) == 0:
			add(kinds.ServiceResolver, name, "redirect: {%s}", other())
		}
		switch choice := random.IntN(5); {
		case protocol == "tcp":
		case choice == 0 && first[i] > 0:
			add(kinds.ServiceSplitter, name, "splits: [{weight: 90, serviceSubset: v%d}, {weight: 10, serviceSubset: v%d}]", first[i], first[i]+1)
		case choice == 1:
			add(kinds.ServiceSplitter, name, "splits: [{weight: 70}, {weight: 30, %s}]", other())
		case choice == 2:
			add(kinds.ServiceRouter, name, "routes: [{match: {http: {pathPrefix: /a}}, destination: {%s}}]", other())
		}
		if random.IntN(3) == 0 {
			entries = append(entries, Intentions(random, name, protocol != "tcp"))
		}
	}
	if random.IntN(4) == 0 {
		add(kinds.IngressGateway, prefix+"edge", "listeners: [{port: 80, protocol: %s, services: [{name: %s0}]}]", protocol, prefix)
	}
	return entries
}

// Intentions returns random intentions for a destination. With http, some have permissions.
func Intentions(random *rand.Rand, destination string, http bool) Example {
	rules := []string{"action: allow", "action: deny"}
	if http {
		rules = append(rules, "permissions: [{action: allow, http: {pathPrefix: /}}]")
	}
	var sources []string
	for _, i := range random.Perm(len(Callers))[:1+random.IntN(2)] {
		sources = append(sources, fmt.Sprintf("{name: %q, %s}", Callers[i], rules[random.IntN(len(rules))]))
	}
	return Of(kinds.ServiceIntentions, destination, fmt.Sprintf("{destination: {name: %q}, sources: [%s]}", destination, strings.Join(sources, ", ")))
}

// Denied reports whether intentions, as the JSON of each destination's entry in either spelling, deny a call outright.
func Denied(intentions map[string][]byte, caller, destination string) bool {
	for _, to := range []string{destination, "*"} {
		var read struct {
			Sources []struct{ Name, Action string }
		}
		if text := intentions[to]; text != nil && json.Unmarshal(text, &read) != nil {
			panic(string(text))
		}
		for _, from := range []string{caller, "*"} {
			for _, source := range read.Sources {
				if source.Name == from {
					return source.Action == "deny"
				}
			}
		}
	}
	return false
}

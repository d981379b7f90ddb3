package examples

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// Mesh returns a random set of entries that is consistent as a whole. Each service's name starts with prefix,
// and links lead only to services of a lower number, so that there is no cycle.
func Mesh(random *rand.Rand, prefix string, services int) []Example {
	var entries []Example
	add := func(kind *kinds.Kind, name, body string, args ...any) {
		entries = append(entries, Of(kind, name, fmt.Sprintf(body, args...)))
	}
	byProtocol, hasSubsets := map[string][]string{}, map[string]bool{}
	for i := range services {
		name := fmt.Sprint(prefix, i)
		protocol := []string{"http", "http", "http", "grpc", "tcp"}[random.IntN(5)]
		add(kinds.ServiceDefaults, name, "protocol: %s", protocol)
		peers := byProtocol[protocol]
		byProtocol[protocol] = append(peers, name)
		reference := func() string {
			to := peers[random.IntN(len(peers))]
			if hasSubsets[to] && random.IntN(2) == 0 {
				return "service: " + to + ", serviceSubset: v2"
			}
			return "service: " + to
		}
		linked := func() bool { return len(peers) > 0 && random.IntN(2) == 0 }

		switch {
		case linked() && random.IntN(2) == 0:
			add(kinds.ServiceResolver, name, "redirect: {%s}", reference())
		case linked():
			hasSubsets[name] = true
			add(kinds.ServiceResolver, name, `{subsets: {v1: {}, v2: {}}, failover: {"*": {%s}}}`, reference())
		case random.IntN(2) == 0:
			hasSubsets[name] = true
			add(kinds.ServiceResolver, name, "{subsets: {v1: {}, v2: {}}, defaultSubset: v1}")
		}
		rule := "action: allow"
		if protocol != "tcp" {
			rule = "permissions: [{action: allow, http: {pathPrefix: /}}]"
			if linked() {
				add(kinds.ServiceSplitter, name, "splits: [{weight: 70}, {weight: 30, %s}]", reference())
			} else if hasSubsets[name] {
				add(kinds.ServiceSplitter, name, "splits: [{weight: 90, serviceSubset: v1}, {weight: 10, serviceSubset: v2}]")
			}
			if linked() {
				add(kinds.ServiceRouter, name, "routes: [{match: {http: {pathPrefix: /a}}, destination: {%s}}]", reference())
			}
		}
		if random.IntN(2) == 0 {
			add(kinds.ServiceIntentions, name, "{destination: {name: %s}, sources: [{name: caller, %s}]}", name, rule)
		}
		if random.IntN(6) == 0 {
			add(kinds.IngressGateway, strings.Replace(name, prefix, prefix+"gateway", 1),
				"listeners: [{port: 80, protocol: %s, services: [{name: %s}]}]", protocol, name)
		}
	}
	return entries
}

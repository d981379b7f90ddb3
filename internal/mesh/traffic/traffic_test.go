package traffic_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
	"lictor.dev/lictor/test/examples"
)

func meshOf(policy traffic.Verdict, entries ...examples.Example) *traffic.Mesh {
	set := graph.NewSet(false)
	set.Put(examples.Of(kinds.ProxyDefaults, "global", "config: {protocol: http}").Declared())
	for _, e := range entries {
		set.Put(e.Declared())
	}
	return traffic.New(set, policy)
}

func callers(destination, sources string) examples.Example {
	return examples.Of(kinds.ServiceIntentions, "x", fmt.Sprintf("{destination: {name: %q}, sources: [%s]}", destination, sources))
}

func TestWhetherWebMayCallAPI(t *testing.T) {
	type mesh = []examples.Example
	allow, reads := callers("api", "{name: web, action: allow}"), callers("api", "{name: web, permissions: [{action: allow, http: {methods: [GET]}}]}")
	get, post := traffic.Request{Method: "GET", Path: "/"}, traffic.Request{Method: "POST", Path: "/"}
	for name, c := range map[string]struct {
		mesh    mesh
		request traffic.Request
		want    traffic.Verdict
	}{
		"no intention":                   {want: traffic.Denied},
		"its own intention":              {mesh: mesh{allow}, want: traffic.Allowed},
		"a peer's web is another":        {mesh: mesh{callers("api", "{name: web, peer: west, action: allow}")}, want: traffic.Denied},
		"an exact source wins":           {mesh: mesh{callers("api", "{name: '*', action: deny}, {name: web, action: allow}")}, want: traffic.Allowed},
		"an exact destination wins more": {mesh: mesh{callers("api", "{name: '*', action: deny}"), callers("*", "{name: web, action: allow}")}, want: traffic.Denied},
		"a permission that matches":      {mesh: mesh{reads}, request: get, want: traffic.Allowed},
		"no permission matches":          {mesh: mesh{reads}, request: post, want: traffic.Denied},
		"the method is not known":        {mesh: mesh{reads}, want: traffic.Unknown},
		"a redirect's target decides":    {mesh: mesh{allow, examples.Of(kinds.ServiceResolver, "api", "redirect: {service: next}")}, want: traffic.Denied},
		"a split's shares disagree": {
			mesh: mesh{allow, examples.Of(kinds.ServiceSplitter, "api", "splits: [{weight: 50}, {weight: 50, service: next}]")}, want: traffic.Unknown,
		},
	} {
		answer := meshOf(traffic.Denied, c.mesh...).Call(traffic.Caller{Service: traffic.Service{Name: "web"}}, traffic.Service{Name: "api"}, c.request)
		NewWithT(t).Expect(answer.Verdict).To(Equal(c.want), name)
	}
}

func TestWhereARequestGoes(t *testing.T) {
	mesh := meshOf(traffic.Allowed,
		examples.Of(kinds.ServiceResolver, "api", "{defaultSubset: v1, subsets: {v1: {}, v2: {}}}"),
		examples.Of(kinds.ServiceSplitter, "api", "splits: [{weight: 90}, {weight: 10, serviceSubset: v2}]"),
		examples.Of(kinds.ServiceRouter, "api", "routes: [{match: {http: {pathPrefix: /beta}}, destination: {serviceSubset: v2}}]"))
	for path, want := range map[string][]string{"/beta/x": {"api [v2]"}, "/": {"90% api [v1]", "10% api [v2]"}, "": {"api [v2]", "90% api [v1]", "10% api [v2]"}} {
		var ends []string
		for _, way := range mesh.Call(traffic.Caller{Service: traffic.Service{Name: "web"}}, traffic.Service{Name: "api"}, traffic.Request{Path: path}).Ways {
			for _, arrival := range way.Arrivals {
				ends = append(ends, arrival.String())
			}
		}
		NewWithT(t).Expect(ends).To(Equal(want), path)
	}
}

func TestDeletingADenyOpensADoorOnlyUnderDefaultAllow(t *testing.T) {
	deny := callers("api", "{name: web, action: deny}")
	for policy, want := range map[traffic.Verdict][]string{traffic.Allowed: {"web api allowed"}, traffic.Denied: nil, traffic.Unknown: {"web api unknown"}} {
		var changes []string
		for _, call := range traffic.Compare(meshOf(policy, deny), meshOf(policy), []entry.Key{deny.Declared().Key}).Calls {
			changes = append(changes, fmt.Sprint(call.Source, " ", call.Destination, " ", call.Becomes))
		}
		NewWithT(t).Expect(changes).To(Equal(want), "default %s", policy)
	}
}

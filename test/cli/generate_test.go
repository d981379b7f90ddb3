package cli_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/mesh/kinds"
)

type fields = map[string]any

// generated is an entry in a form that both a v1alpha1 manifest and Consul take, since Consul ignores the case of keys.
// So nothing of Lictor's stands between the generator and Consul.
type generated struct {
	kind *kinds.Kind
	name string
	spec fields
}

func (g generated) manifest() string {
	spec := g.spec
	if g.kind == kinds.ServiceIntentions {
		spec = fields{"destination": fields{"name": g.name}, "sources": g.spec["sources"]}
	}
	text, _ := json.Marshal(fields{"apiVersion": "lictor.dev/v1alpha1", "kind": g.kind.Name, "metadata": fields{"name": strings.ReplaceAll(g.name, "*", "all")}, "spec": spec})
	return string(text) + "\n"
}

func (g generated) forConsul(revision int) fields {
	entry := fields{"Kind": g.kind.ConsulKind, "Name": g.name, "Meta": fields{"revision": fmt.Sprint(revision)}}
	for key, value := range g.spec {
		entry[key] = value
	}
	return entry
}

var services = []string{"a", "b", "c", "d"}

// generator makes small, densely linked sets, of which a good part have a fault in one entry or between several.
type generator struct{ *rand.Rand }

func (g generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g generator) oneOf(words ...string) string { return words[g.IntN(len(words))] }

// slip returns good, but now and then one of the others, which Consul may or may not refuse.
func (g generator) slip(good any, others ...any) any {
	if g.chance(2) {
		return others[g.IntN(len(others))]
	}
	return good
}

func (g generator) set() (set []generated) {
	add := func(percent int, kind *kinds.Kind, name string, spec fields) {
		if g.chance(percent) {
			set = append(set, generated{kind, name, spec})
		}
	}
	usual := g.oneOf("http", "http", "http", "grpc", "http2", "tcp")
	protocol := func() string {
		if g.chance(7) {
			return g.oneOf("tcp", "http", "grpc", "HTTP", "")
		}
		return usual
	}
	add(75, kinds.ProxyDefaults, "global", fields{"config": fields{"protocol": usual}})
	density := 5 + g.IntN(20)
	for _, name := range services {
		defaults := fields{"protocol": protocol(), "meshGateway": fields{"mode": g.oneOf("", "local", "remote")}}
		if g.chance(4) {
			defaults["externalSNI"] = name + ".example.com"
		}
		add(70, kinds.ServiceDefaults, name, defaults)
		add(2*density, kinds.ServiceResolver, name, g.resolver())
		add(density, kinds.ServiceSplitter, name, g.splitter())
		add(density, kinds.ServiceRouter, name, g.router())
		add(density, kinds.ServiceIntentions, name, g.intentions())
	}
	add(5, kinds.ServiceIntentions, "*", g.intentions())
	add(25, kinds.IngressGateway, "edge", fields{"listeners": []fields{{
		"port": 8080, "protocol": protocol(), "services": []fields{{"name": g.slip(g.oneOf(services...), "*", "")}},
	}}})
	add(15, kinds.TerminatingGateway, g.oneOf("exit", "exit", "edge"), fields{"services": []fields{{"name": g.slip(g.oneOf(services...), "*", "")}}})
	add(15, kinds.ExportedServices, "default", fields{"services": []fields{{"name": g.slip(g.oneOf(services...), "*"), "consumers": []fields{{"peer": "other"}}}}})
	slices.SortStableFunc(set, func(a, b generated) int { return a.kind.Rank - b.kind.Rank })
	return set
}

func (g generator) reference() fields {
	ref := fields{}
	if g.chance(75) {
		ref["service"] = g.oneOf(services...)
	}
	if g.chance(10) {
		ref["serviceSubset"] = g.oneOf("v1", "v2")
	}
	return ref
}

func (g generator) resolver() fields {
	spec := fields{"connectTimeout": g.slip("2s", "-1s", "soon", "0s")}
	if g.chance(25) {
		redirect := g.reference()
		if g.chance(15) {
			redirect[g.oneOf("datacenter", "peer")] = "other"
		}
		spec["redirect"] = redirect
		return spec
	}
	subsets := fields{"v1": fields{"filter": g.slip("Service.Meta.version == v1", "Service.Meta ==", "")}}
	if g.chance(70) {
		subsets[g.slip("v2", "V_2", "2").(string)] = fields{"onlyPassing": true}
	}
	spec["subsets"], spec["defaultSubset"] = subsets, g.slip(g.oneOf("", "v1"), "v3")
	if g.chance(35) {
		failover := g.reference()
		switch g.IntN(5) {
		case 0:
			failover["datacenters"] = []string{"dc2"}
		case 1:
			failover = fields{"targets": []fields{g.reference(), {g.oneOf("datacenter", "peer"): "other"}}}
		}
		spec["failover"] = fields{g.slip(g.oneOf("*", "v1"), "v3").(string): failover}
	}
	return spec
}

func (g generator) splitter() fields {
	first, second := g.reference(), g.reference()
	first["weight"], second["weight"] = g.slip(33.33, 33, 33.334, 0), 66.67
	return fields{"splits": []fields{first, second}}
}

func (g generator) match() fields {
	return g.slip(fields{"pathPrefix": "/a", "methods": []string{g.oneOf("GET", "post")}},
		fields{"pathPrefix": "a"}, fields{"pathPrefix": "/a", "pathExact": "/b"}, fields{"pathRegex": "/a.*"}, fields{},
		fields{"methods": []string{"GET", "get"}}, fields{"header": []fields{{"name": "x"}}}, fields{"header": []fields{{"name": "x", "present": true}}},
	).(fields)
}

func (g generator) router() fields {
	var routes []fields
	for range 1 + g.IntN(2) {
		destination := g.reference()
		destination["prefixRewrite"] = g.oneOf("", "/b")
		routes = append(routes, fields{"match": fields{"http": g.match()}, "destination": destination})
	}
	return fields{"routes": routes}
}

func (g generator) intentions() fields {
	source := fields{"name": g.slip(g.oneOf(services...), "a*", "*", "")}
	if g.chance(40) {
		source["permissions"] = []fields{{"action": g.slip("allow", "permit", ""), "http": g.match()}}
	} else {
		source["action"] = g.slip("allow", "", "Allow")
	}
	return fields{"sources": []fields{source, {"name": "*", "action": "deny"}}}
}

package running

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Undeclared is what no reading of Consul can show.
const Undeclared = "Only the calls that registered sidecars and ingress gateways declare are known. " +
	"A caller behind a transparent proxy, a Connect-native one or one in a peer declares none here."

// Unread says in sentences what Consul has and did not show, after all else has been asked.
func (m *Mesh) Unread() (gaps []string) {
	if m.Survey.Filtered {
		gaps = append(gaps, "The token may not read every service and node, so some instances and their calls are hidden. "+
			"It needs service:read, also on the sidecars, and node:read.")
	}
	uncounted := sets.New[string]()
	for _, service := range m.Survey.Uncounted() {
		uncounted.Insert(traffic.Service(service).String())
	}
	if len(uncounted) > 0 && !m.Survey.Filtered {
		gaps = append(gaps, "The token hides instances of these, or Consul did not answer for them: "+list(uncounted)+".")
	}
	if len(m.filtered) > 0 {
		gaps = append(gaps, "The token may not read every entry of these kinds: "+strings.Join(m.filtered, ", ")+".")
	}
	if len(m.view.hidden) > 0 {
		gaps = append(gaps, "The token may not read the entries of "+list(m.view.hidden)+".")
	}
	if len(m.Survey.Unanswered) > 0 {
		gaps = append(gaps, "Datacenter "+strings.Join(m.Survey.Unanswered, " and ")+" did not answer. The same intentions apply to its calls.")
	}
	if len(m.Survey.Skipped) > 0 {
		gaps = append(gaps, "Consul cannot be asked for the instances of a service with such a name: "+list(sets.New(m.Survey.Skipped...))+".")
	}
	queries := sets.New[string]()
	for upstream, service := range m.queries {
		if service.Name == "" {
			queries.Insert(upstream.Name)
		}
	}
	if len(queries) > 0 {
		gaps = append(gaps, "These upstreams are prepared queries that do not exist, or that the token may not read: "+list(queries)+".")
	}
	return gaps
}

// Silent names in sentences the services that ReadAll has found to make calls which they do not declare.
func (m *Mesh) Silent(entries graph.View) (gaps []string) {
	transparent, native, gateways, outward := sets.New[string](), sets.New[string](), sets.New[string](), sets.New[string]()
	for _, instance := range m.Survey.Instances {
		service := serviceOf(instance)
		switch instance.Role {
		case census.Sidecar:
			if cmp.Or(instance.Mode, modeOf(entries, service)) == "transparent" {
				transparent.Insert(service.String())
			}
			if slices.ContainsFunc(instance.Upstreams, func(u census.Upstream) bool { return u.Elsewhere }) {
				outward.Insert(service.String())
			}
		case census.Native:
			native.Insert(service.String())
		case census.APIGateway:
			gateways.Insert(service.String())
		case census.IngressGateway:
			if slices.ContainsFunc(listedBy(entries, service), func(s traffic.Service) bool { return s.Name == entry.Wildcard }) {
				gateways.Insert(service.String())
			}
		default:
		}
	}
	exported := sets.New[string]()
	for _, e := range entries.All(kinds.ExportedServices) {
		for _, service := range e.Body.(*v1beta1.ExportedServicesEntry).Services {
			exported.Insert(service.Name)
		}
	}
	add := func(text string, names sets.Set[string]) {
		if len(names) > 0 {
			gaps = append(gaps, text+": "+list(names)+".")
		}
	}
	add("These have a transparent proxy, and may call services that they do not declare", transparent)
	add("These are Connect-native, and declare no calls", native)
	add("These gateways route by a wildcard or by API routes, so not all their calls are known", gateways)
	add("These call a peer or another partition, whose intentions decide that", outward)
	add("These are exported, and their callers elsewhere are not known", exported)
	return gaps
}

// modeOf returns the mode that the entries give a service's proxies.
func modeOf(entries graph.View, service traffic.Service) (mode string) {
	if e := entries.Get(entry.NewKey(kinds.ProxyDefaults, "", kinds.ProxyDefaults.FixedName)); e != nil {
		mode = e.Body.(*v1beta1.ProxyDefaultsEntry).Mode
	}
	if e := entries.Get(service.Key(kinds.ServiceDefaults)); e != nil {
		mode = cmp.Or(e.Body.(*v1beta1.ServiceDefaultsEntry).Mode, mode)
	}
	return mode
}

func list(names sets.Set[string]) string { return entry.Summarize(sets.List(names)) }

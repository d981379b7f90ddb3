// Package running is the mesh as a live Consul has it: its entries, its instances, and the calls that its proxies declare.
package running

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Kinds are those that name a service or bear on a call.
var Kinds = []*kinds.Kind{
	kinds.ProxyDefaults, kinds.ServiceDefaults, kinds.ServiceResolver, kinds.ServiceSplitter, kinds.ServiceRouter,
	kinds.IngressGateway, kinds.TerminatingGateway, kinds.ExportedServices, kinds.ServiceIntentions,
}

// Mesh reads from Consul what it is asked about, and lasts for one command. Check Err after using it.
type Mesh struct {
	// Policy decides the calls that no intention does. It may be Unknown.
	Policy traffic.Verdict
	Survey *census.Survey

	ctx    context.Context //nolint:containedctx // graph.View and traffic.Proxies do no I/O by design, so their methods take none.
	consul *reach.Consul
	view   *view
	// filtered holds the kinds of which a list has left something out.
	filtered []string
	// queries has the service of each prepared query that was asked about. The name is empty if Consul did not say.
	queries map[census.Upstream]traffic.Service
}

// Open returns the mesh of a Consul. A policy that is Unknown is read from the agent.
func Open(ctx context.Context, c *reach.Consul, policy traffic.Verdict) (*Mesh, error) {
	datacenters, err := c.Datacenters(ctx)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(datacenters, c.Datacenter); i > 0 {
		datacenters[0], datacenters[i] = datacenters[i], datacenters[0]
	}
	settings := c.Settings(ctx)
	if policy == traffic.Unknown {
		policy = traffic.VerdictOf(settings.DefaultPolicy)
	}
	return &Mesh{
		Policy: policy,
		Survey: &census.Survey{Datacenters: datacenters, NoEnvoyOn: settings.NoEnvoyOn},
		ctx:    ctx,
		consul: c,
		view: &view{
			Set:      graph.NewSet(c.Namespaced()),
			get:      func(key entry.Key) (*entry.Entry, error) { return c.Get(ctx, key) },
			complete: sets.New[*kinds.Kind](),
			asked:    map[entry.Key]*entry.Entry{},
			hidden:   sets.New[string](),
		},
		queries: map[census.Upstream]traffic.Service{},
	}, nil
}

// ReadAll lists every entry and every instance that the token may see. say tells how far it has come.
func (m *Mesh) ReadAll(say func(status string)) error {
	err := m.consul.SurveyAll(m.ctx, m.Survey, func(datacenter string, done, all int) {
		say(fmt.Sprintf("Read %d of %d services in %s", done, all, datacenter))
	})
	if err != nil {
		return err
	}
	for _, kind := range Kinds {
		say("Reading " + kind.ConsulKind)
		if err := m.list(kind); err != nil {
			return fmt.Errorf("listing %s: %w", kind.ConsulKind, err)
		}
	}
	return nil
}

func (m *Mesh) list(kind *kinds.Kind) error {
	listing, err := m.consul.List(m.ctx, kind)
	if err != nil && consul.ClassOf(err) != consul.Denied {
		return err
	}
	for _, item := range listing.Items {
		e, err := item.Entry()
		if err != nil {
			return err
		}
		m.view.Put(e)
	}
	if err != nil || listing.Filtered {
		m.filtered = append(m.filtered, kind.ConsulKind)
	}
	// A request without a token is not told that a list was filtered, but then neither is the catalog whole.
	if err == nil && !listing.Filtered && !m.Survey.Filtered {
		m.view.complete.Insert(kind)
	}
	return nil
}

// Entries returns what Consul holds. Its All has only what ReadAll has listed.
func (m *Mesh) Entries() graph.View { return m.view }

// Err returns the first failure to read an entry. No answer that was given since can be trusted.
func (m *Mesh) Err() error { return m.view.err }

// Traffic returns what some entries would mean for the calls between these proxies.
func (m *Mesh) Traffic(entries graph.View) *traffic.Mesh {
	return traffic.New(entries, m.Policy).Behind(m)
}

// Load reads, all at once, what Survey.Tally needs for these selections.
func (m *Mesh) Load(selections []census.Selection) {
	m.consul.SurveySome(m.ctx, m.Survey, selections)
}

// Census says which of some services have instances, for those that a filtered catalog lacks.
func (m *Mesh) Census(services []census.Service) census.Census {
	return m.consul.Census(m.ctx, services)
}

// meshInstances returns those that a service has in the mesh: in the datacenter that was addressed, or else in the
// first other that is known to have any.
func (m *Mesh) meshInstances(service traffic.Service) []census.Instance {
	if service.Name == entry.Wildcard {
		return nil
	}
	for _, datacenter := range m.Survey.Datacenters {
		selection := census.Selection{Place: census.PlaceOf(service.Namespace, service.Name, datacenter)}
		group, read := m.Survey.Group(selection)
		if !read && datacenter == m.Survey.Home() {
			m.Load([]census.Selection{selection})
			group, _ = m.Survey.Group(selection)
		}
		if len(group.Mesh) > 0 {
			return group.Mesh
		}
	}
	return nil
}

// InMesh reports whether a service is known to have a sidecar or a native instance.
func (m *Mesh) InMesh(service traffic.Service) bool { return len(m.meshInstances(service)) > 0 }

// Limits returns the limit of each of a service's instances in the mesh that has one, and how many instances there are in all.
func (m *Mesh) Limits(service traffic.Service) (limits []census.Limit, instances int) {
	all := m.meshInstances(service)
	for _, instance := range all {
		if limit := m.Survey.LimitOf(instance); limit != "" {
			limits = append(limits, limit)
		}
	}
	return limits, len(all)
}

// IgnoresRoutes implements traffic.Proxies.
func (m *Mesh) IgnoresRoutes(service traffic.Service) bool {
	limits, instances := m.Limits(service)
	return instances > 0 && len(limits) == instances && !slices.Contains(limits, census.IsTCP)
}

// DeniesPermissions implements traffic.Proxies.
func (m *Mesh) DeniesPermissions(service traffic.Service) bool {
	limits, instances := m.Limits(service)
	return instances > 0 && len(limits) == instances
}

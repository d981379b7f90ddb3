package consul

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/census"
)

// Census implements Server. Federated datacenters share their config entries but not their catalogs, so it asks each.
func (c *Client) Census(ctx context.Context, services []census.Service) census.Census {
	datacenters, err := c.Datacenters(ctx)
	if err != nil {
		return census.Uniform(services, census.Hidden)
	}
	byNamespace := map[string][]census.Service{}
	for _, service := range services {
		byNamespace[service.Namespace] = append(byNamespace[service.Namespace], service)
	}
	found := census.Uniform(services, census.Absent)
	for _, datacenter := range datacenters {
		for namespace, asked := range byNamespace {
			for i, presence := range c.presences(ctx, asked, c.catalogOptions(namespace, datacenter)) {
				if found[asked[i]] != census.Running && presence != census.Absent {
					found[asked[i]] = presence
				}
			}
		}
	}
	return found
}

// Datacenters returns the agent's own, and then those that are federated with it.
func (c *Client) Datacenters(ctx context.Context) ([]string, error) {
	datacenters, _, err := read[[]string](ctx, c, "/v1/catalog/datacenters", api.QueryOptions{})
	if err == nil && len(datacenters) == 0 {
		return nil, errors.New("the server knows of no datacenter")
	}
	return datacenters, err
}

// presences returns the presence of each service in one namespace of one datacenter.
func (c *Client) presences(ctx context.Context, services []census.Service, options api.QueryOptions) []census.Presence {
	tags, meta, err := read[map[string][]string](ctx, c, servicesPath, options)
	if err != nil {
		return slices.Repeat([]census.Presence{census.Hidden}, len(services))
	}
	listed := sets.New[string]()
	for name := range tags {
		listed.Insert(strings.ToLower(name))
	}
	presences := make([]census.Presence, len(services))
	inParallel(len(services), func(i int) error {
		switch {
		case listed.Has(services[i].Name):
			presences[i] = census.Running
		case !c.mayHide(meta) || c.provesAbsent(ctx, services[i].Name, options):
			presences[i] = census.Absent
		}
		return nil
	})
	return presences
}

// provesAbsent asks for one service that a filtered list lacks, since the list may have hidden only others.
func (c *Client) provesAbsent(ctx context.Context, service string, options api.QueryOptions) bool {
	instances, meta, err := read[[]json.RawMessage](ctx, c, "/v1/catalog/service/"+service, options)
	return err == nil && len(instances) == 0 && !c.mayHide(meta)
}

// mayHide reports whether ACLs may have filtered an answer. Consul does not tell that to a request without a token.
func (c *Client) mayHide(meta *api.QueryMeta) bool {
	return meta.ResultsFilteredByACLs || c.anonymous && meta.DefaultACLPolicy == "deny"
}

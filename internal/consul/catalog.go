package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	// longestCatalogWait is how long a change to only a node or a check goes unnoticed. A change to an instance ends the wait.
	longestCatalogWait = 10 * time.Second
	// restPerService bounds the requests that a busy catalog causes, since a listing takes one for each service.
	restPerService = 10 * time.Millisecond
	servicesPath   = "/v1/catalog/services"
)

// catalog is the backend for registrations: the instances on nodes that have no agent.
type catalog struct{ *Client }

func serviceOf(key entry.Key) entry.Key {
	return entry.Key{Kind: key.Kind, Namespace: key.Namespace, Name: key.Service()}
}

func (c catalog) Get(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	// The instances that the token may read count, whatever else of the service is hidden.
	instances, err := c.instances(ctx, serviceOf(key))
	if found := named(instances, key.Name); found != nil {
		return found, nil
	}
	return nil, err
}

// instances returns a service's registrations. If ACLs hide any instance, it returns the others and an error.
func (c catalog) instances(ctx context.Context, service entry.Key) ([]*entry.Entry, error) {
	path := servicePath + service.Name
	instances, meta, err := read[[]instance](ctx, c.Client, path, api.QueryOptions{Namespace: c.namespace(service)})
	if err != nil {
		return nil, err
	}
	var entries []*entry.Entry
	for i := range instances {
		if found := &instances[i]; found.external() {
			entries = append(entries, fromInstance(found, entry.Scope{Namespace: service.Namespace}))
		}
	}
	if meta.ResultsFilteredByACLs {
		return entries, hidden(path)
	}
	return entries, nil
}

func (c catalog) List(ctx context.Context, query Query) (Listing, error) {
	if query.Keys == nil {
		return c.listAll(ctx)
	}
	index, err := c.index(ctx, servicesPath, api.QueryOptions{})
	if err != nil {
		return Listing{}, err
	}
	return c.listIfMoved(ctx, query, index, Listing{pace: newPace(longestCatalogWait)})
}

func (c catalog) Wait(ctx context.Context, query Query, last Listing) (Listing, error) {
	var index uint64
	err := last.block(func(options api.QueryOptions) (err error) {
		index, err = c.index(ctx, servicesPath, options)
		return err
	})
	if err != nil {
		return Listing{}, err
	}
	return c.listIfMoved(ctx, query, index, last)
}

// index returns the index of the table behind a query.
func (c catalog) index(ctx context.Context, path string, options api.QueryOptions) (uint64, error) {
	meta, err := c.query(ctx, path, &json.RawMessage{}, options)
	if err != nil {
		return 0, err
	}
	return meta.LastIndex, nil
}

// listIfMoved reads the query's entries, unless no instance, node or check has changed since the last listing.
func (c catalog) listIfMoved(ctx context.Context, query Query, ofInstances uint64, last Listing) (Listing, error) {
	// These two queries find next to nothing, and have the index of their whole table all the same.
	ofNodes, err := c.index(ctx, "/v1/catalog/nodes", api.QueryOptions{NodeMeta: map[string]string{ownerKey: "nobody"}})
	if err != nil {
		return Listing{}, err
	}
	ofChecks, err := c.index(ctx, "/v1/health/state/"+api.HealthWarning, api.QueryOptions{})
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Index: max(ofInstances, ofNodes, ofChecks), Sparse: true, pace: last.pace}
	// Each Consul namespace has indexes of its own, so with namespaces these tell too little.
	if listing.Index == last.Index && !c.config.Namespaced {
		listing.Unchanged = true
		return listing, nil
	}

	keys := sets.New(query.Keys()...)
	services := sets.New[entry.Key]()
	for key := range keys {
		services.Insert(serviceOf(key))
	}
	// What cannot be read is left out. Get then fails for those entries alone.
	entries, _ := c.instancesOfEach(ctx, services.UnsortedList())
	listing.Items = ItemsOf(slices.DeleteFunc(entries, func(e *entry.Entry) bool { return !keys.Has(e.Key) }))
	listing.Rest = time.Duration(len(services)) * restPerService
	return listing, ctx.Err()
}

// instancesOfEach returns all that can be read, and the first failure.
func (c catalog) instancesOfEach(ctx context.Context, services []entry.Key) ([]*entry.Entry, error) {
	found := make([][]*entry.Entry, len(services))
	errs := inParallel(len(services), func(i int) (err error) {
		found[i], err = c.instances(ctx, services[i])
		return err
	})
	return slices.Concat(found...), cmp.Or(errs...)
}

// listAll reads the whole catalog, for a command.
func (c catalog) listAll(ctx context.Context) (Listing, error) {
	namespaces := []api.Namespace{{}}
	if c.config.Namespaced {
		var err error
		namespaces, err = readWhole[[]api.Namespace](ctx, c.Client, "/v1/namespaces", api.QueryOptions{})
		if err != nil {
			return Listing{}, err
		}
	}
	services := sets.New[entry.Key]()
	for _, namespace := range namespaces {
		tags, err := readWhole[map[string][]string](ctx, c.Client, servicesPath, api.QueryOptions{Namespace: namespace.Name})
		if err != nil {
			return Listing{}, err
		}
		for name := range tags {
			services.Insert(entry.NewKey(kinds.Registration, namespace.Name, name))
		}
	}
	entries, err := c.instancesOfEach(ctx, slices.SortedFunc(maps.Keys(services), entry.Key.Compare))
	if err != nil {
		return Listing{}, err
	}
	return Listing{Items: ItemsOf(entries), pace: newPace(longestCatalogWait)}, nil
}

// BareNodes returns the nodes without an agent on which none of some registrations is. No object can declare such a node.
func (c *Client) BareNodes(ctx context.Context, registrations []*entry.Entry) ([]string, error) {
	nodes, _, err := read[[]api.Node](ctx, c, "/v1/catalog/nodes", api.QueryOptions{})
	if err != nil {
		return nil, err
	}
	agents, _, err := read[api.HealthChecks](ctx, c, "/v1/health/state/any", api.QueryOptions{Filter: "CheckID == " + agentCheck})
	if err != nil {
		return nil, err
	}
	used := sets.New[string]()
	for _, check := range agents {
		used.Insert(check.Node)
	}
	for _, e := range registrations {
		used.Insert(e.Body.(*v1beta1.RegistrationEntry).Node)
	}
	var bare []string
	for i := range nodes {
		if external(&nodes[i], used.Has(nodes[i].Node)) {
			bare = append(bare, nodes[i].Node)
		}
	}
	return bare, nil
}

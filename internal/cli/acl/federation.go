package acl

import (
	"context"
	"fmt"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/consul"
)

// Federation says how the addressed datacenter stands to others. The operator's credentials are all the primary's.
type Federation struct {
	// Primary is empty unless the addressed datacenter is a secondary.
	Primary string
	// Federated is set if there are several datacenters.
	Federated bool
}

// FindFederation asks Consul.
func FindFederation(ctx context.Context, connection *api.Client) (Federation, error) {
	primary, err := consul.PrimaryOf(ctx, connection.ACL())
	if err != nil {
		return Federation{}, fmt.Errorf("asking for the primary datacenter: %w", err)
	}
	var datacenters []string
	if _, err := connection.Raw().Query("/v1/catalog/datacenters", &datacenters, (&api.QueryOptions{}).WithContext(ctx)); err != nil {
		return Federation{}, fmt.Errorf("listing the datacenters: %w", err)
	}
	return Federation{Primary: primary, Federated: primary != "" || len(datacenters) > 1}, nil
}

func (f Federation) query(ctx context.Context) *api.QueryOptions {
	return (&api.QueryOptions{Datacenter: f.Primary, RequireConsistent: true}).WithContext(ctx)
}

func (f Federation) write(ctx context.Context) *api.WriteOptions {
	return (&api.WriteOptions{Datacenter: f.Primary}).WithContext(ctx)
}

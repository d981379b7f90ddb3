package consul

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Settings are those of the agent that bear on calls.
type Settings struct {
	// DefaultPolicy is allow or deny, for a call that no intention decides. It is empty if it is not known.
	DefaultPolicy string
	// NoEnvoyOn is the agent's node, if it has no port at which Envoy could get its configuration.
	NoEnvoyOn census.Node
}

type agentSettings struct {
	Config      struct{ Datacenter, NodeName string }
	DebugConfig struct {
		ACLsEnabled             *bool
		ACLResolverSettings     struct{ ACLDefaultPolicy string }
		DefaultIntentionPolicy  string
		GRPCAddrs, GRPCTLSAddrs *[]json.RawMessage
	}
}

// Settings reads the agent's, as far as the token may. It does not use Consul's intention check, which from 1.18 to
// 2.0 ignores default_intention_policy although the proxies obey it.
func (c *Client) Settings(ctx context.Context) (settings Settings) {
	agent, _, err := read[agentSettings](ctx, c, "/v1/agent/self", api.QueryOptions{})
	config := agent.DebugConfig
	if ClassOf(err) == Denied {
		return Settings{DefaultPolicy: c.policyOfOldServer(ctx)}
	}
	if err != nil || config.ACLsEnabled == nil {
		return Settings{}
	}
	byACLs := "allow"
	if *config.ACLsEnabled {
		byACLs = config.ACLResolverSettings.ACLDefaultPolicy
	}
	settings.DefaultPolicy = cmp.Or(config.DefaultIntentionPolicy, byACLs)
	if config.GRPCAddrs != nil && config.GRPCTLSAddrs != nil && len(*config.GRPCAddrs)+len(*config.GRPCTLSAddrs) == 0 {
		settings.NoEnvoyOn = census.Node{Datacenter: agent.Config.Datacenter, Name: agent.Config.NodeName}
	}
	return settings
}

// policyOfOldServer returns the default policy of the ACLs, which every answer has, if the server is too old to have
// another for intentions. One that lacks JWT providers is from before 1.16.
func (c *Client) policyOfOldServer(ctx context.Context) string {
	if listing, err := c.List(ctx, kinds.JWTProvider); err != nil || !listing.Lacking {
		return ""
	}
	_, meta, err := configEntries{c}.list(ctx, kinds.ProxyDefaults, api.QueryOptions{})
	if err != nil {
		return ""
	}
	return meta.DefaultACLPolicy
}

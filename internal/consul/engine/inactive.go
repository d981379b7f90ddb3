package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// inactivePeers adds to a status message the peers that the claim's entry names and whose peering is not active.
func (a *attempt) inactivePeers(ctx context.Context, note string) string {
	peers := slices.DeleteFunc(graph.Uses(a.claim.Entry), func(key entry.Key) bool { return key.Kind.API != kinds.PeeringAPI })
	if len(peers) == 0 {
		return note
	}
	if err := a.need(ctx, kinds.PeeringAPI); err != nil {
		// The token may have no right to read peerings. That must not fail the entry.
		return note
	}
	a.awaits = append(a.awaits, peers...)
	var inactive []string
	for _, key := range peers {
		state := "missing"
		for _, kind := range kinds.In(kinds.PeeringAPI) {
			key.Kind = kind
			if peering := a.mirror.Get(key); peering != nil {
				state = peering.Live.State
			}
		}
		if state != plan.PeeringActive {
			inactive = append(inactive, fmt.Sprintf("%s is %s", key.Name, state))
		}
	}
	if len(inactive) == 0 {
		return note
	}
	return strings.TrimPrefix(note+". ", ". ") + "It names a peering that is not active: " + entry.Summarize(inactive)
}

package plan

import (
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// These are the states of a peering that Lictor acts on. A dialer's is pending until a token has been accepted.
const (
	PeeringPending    = "PENDING"
	PeeringActive     = "ACTIVE"
	PeeringTerminated = "TERMINATED"
)

// Issued returns the credential in the answer to a write, if that is the only time that Consul tells it.
func (c *Claim) Issued(answer *entry.Entry) (Credential, bool) {
	if answer == nil || answer.Key.Kind != kinds.PeeringAcceptor {
		return Credential{}, false
	}
	return Credential{ID: c.offerID(answer), Value: answer.Live.Secret, Place: c.Secret.Place}, true
}

// offerID identifies the token that the claim asks of an acceptor.
func (c *Claim) offerID(stored *entry.Entry) string {
	addresses := c.Entry.Body.(*v1beta1.PeeringAcceptorEntry).ServerExternalAddresses
	return strings.Join(append([]string{stored.Live.ID, c.Secret.Version}, addresses...), " ")
}

// offer issues a token unless the Secret has one for this very peering, or is about to.
func (c *Claim) offer(stored *entry.Entry, undelivered Credential) Upkeep {
	switch {
	case stored.Live.State == PeeringTerminated:
		// The dialer has ended the peering, and no token that Consul issues for it would work.
		return Upkeep{Chore: Recreate, What: "Replaced %s, which its peer had ended,"}
	case c.Secret.Delivered == c.offerID(stored):
		// The token is forgotten once it is delivered. It works only once, so a Secret that loses it needs a new one.
		return Upkeep{Outcome: Synced}
	case undelivered.ID == c.offerID(stored) && undelivered.Place == c.Secret.Place:
		return Upkeep{Outcome: Synced, Credential: undelivered}
	}
	return Upkeep{Chore: Renew, What: "Issued a token for %s"}
}

// dial uses the Secret's token, unless it has been used or the peering works without. stored may be nil, and failed is
// set if that token has just been tried and did not work.
func (c *Claim) dial(stored *entry.Entry, failed bool) Upkeep {
	live := entry.Live{State: PeeringPending}
	if stored != nil {
		live = *stored.Live
	}
	peerID := c.Secret.Token.PeerID()
	used := live.Version == c.Secret.Token.Fingerprint()
	another := peerID != "" && stored != nil && live.PeerID != peerID
	switch {
	case another && live.State == PeeringActive:
		return Upkeep{Outcome: Because(v1beta1.ReasonConflict,
			"the Secret's token is for another acceptor than the one that this peering is active with, so it is not used")}
	case another:
		// Consul never moves a peering to another acceptor.
		return Upkeep{Chore: Recreate, What: "Replaced %s, whose acceptor was made anew,"}
	case live.State == PeeringTerminated:
		return Upkeep{Outcome: Because(v1beta1.ReasonWaitingForDependency,
			"the acceptor has ended the peering, and the Secret needs a new token")}
	case live.State == PeeringPending && peerID == "":
		return Upkeep{Outcome: Because(v1beta1.ReasonWaitingForDependency, "the Secret has no peering token yet")}
	case live.State == PeeringPending:
	// The peering has yet to be made, so the token is used.
	case peerID == "", live.State == PeeringActive && (used || live.Version == ""), used && !failed:
		// An adopted peering has no version, so nothing tells whether it was made with this token. It is left alone while
		// active.
		return Upkeep{Outcome: Synced}
	}
	return Upkeep{Chore: Redial, What: "Dialled %s again"}
}

// Peers returns the subjects of the peerings that an entry names.
func Peers(e *entry.Entry) []entry.Key {
	return slices.DeleteFunc(graph.Uses(e), func(key entry.Key) bool { return key.Kind.API != kinds.PeeringAPI })
}

// InactivePeers adds to a status message those of some Peers whose peering is not active.
func InactivePeers(message string, state graph.View, peers []entry.Key) string {
	var inactive []string
	for _, key := range peers {
		found := "missing"
		for _, kind := range kinds.In(kinds.PeeringAPI) {
			key.Kind = kind
			if peering := state.Get(key); peering != nil {
				found = peering.Live.State
			}
		}
		if found != PeeringActive {
			inactive = append(inactive, fmt.Sprintf("%s is %s", key.Name, found))
		}
	}
	if len(inactive) == 0 {
		return message
	}
	return strings.TrimPrefix(message+". ", ". ") + "It names a peering that is not active: " + entry.Summarize(inactive)
}

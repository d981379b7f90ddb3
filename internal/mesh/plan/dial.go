package plan

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// These are the states of a peering that Lictor acts on. A dialer's is pending until a token has been accepted.
const (
	PeeringPending    = "PENDING"
	PeeringActive     = "ACTIVE"
	PeeringTerminated = "TERMINATED"
)

// DialStep is what a dialer does next.
type DialStep int

// The steps. Replace deletes the peering, since Consul never moves one to another acceptor.
const (
	StayPut DialStep = iota
	UseToken
	Replace
)

// Dial decides the next step for a dialer, whose stored peering may be nil. peerID and fingerprint are those of the
// token in its Secret, and peerID is empty if there is no token. failed is set if that token has just been tried and
// did not work. The outcome is set only with StayPut.
func Dial(stored *entry.Entry, peerID, fingerprint string, failed bool) (DialStep, Outcome) {
	live := entry.Live{State: PeeringPending}
	if stored != nil {
		live = *stored.Live
	}
	used := live.Version == fingerprint
	another := peerID != "" && stored != nil && live.PeerID != peerID
	switch {
	case another && live.State == PeeringActive:
		return StayPut, Because(v1beta1.ReasonConflict,
			"the Secret's token is for another acceptor than the one that this peering is active with, so it is not used")
	case another:
		return Replace, Outcome{}
	case live.State == PeeringTerminated:
		return StayPut, Because(v1beta1.ReasonWaitingForDependency, "the acceptor has ended the peering, and the Secret needs a new token")
	case live.State == PeeringPending && peerID == "":
		return StayPut, Because(v1beta1.ReasonWaitingForDependency, "the Secret has no peering token yet")
	case live.State == PeeringPending:
	// The peering has yet to be made, so the token is used.
	case peerID == "", live.State == PeeringActive && (used || live.Version == ""), used && !failed:
		// An adopted peering has no version, so nothing tells whether it was made with this token. It is left alone while
		// active.
		return StayPut, Synced
	}
	return UseToken, Outcome{}
}

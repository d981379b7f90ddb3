package plan

import (
	"strings"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
)

// Chore is a write that changes none of an entry's settings. Its zero value is none.
type Chore int

// The chores.
const (
	// Renew has Consul issue a new credential: an ACL token, or an acceptor's.
	Renew Chore = iota + 1
	// Redial connects a dialer with the token in its Secret.
	Redial
	// Resupply gives an auth method the secret that its Secret holds.
	Resupply
	// Retire deletes what an entry has replaced.
	Retire
	// Recreate deletes an entry that can no longer work, so that it is made anew.
	Recreate
	// GivePolicy and TakePolicy change whether a role has a gateway's policy.
	GivePolicy
	TakePolicy
)

// Upkeep is what an entry needs beside its settings, and how that stands.
type Upkeep struct {
	// Chore is due, unless it is zero. What describes it once it is done, with one %s for the entry.
	Chore Chore
	What  string
	// Retired lists the IDs of what Retire deletes.
	Retired []string
	// Tokens and RuleID are what the record is to say.
	Tokens []v1beta1.IssuedToken
	RuleID string
	// Outcome is zero where the entry is of no use before the chore is done.
	Outcome Outcome
	// Credential, unless zero, is what the object's Secret is to hold. PeeringState is that of its peering.
	Credential   Credential
	PeeringState string
	// Next is how long until a chore becomes due by itself, or zero.
	Next time.Duration
}

// History is what upkeep needs to know of earlier writes, and cannot read from Consul.
type History struct {
	// Credential is the last one that the Secret was to hold.
	Credential Credential
	// FailedWith is the token of the last write, if that failed.
	FailedWith entry.Secret
	// Created is the ID of what was last created. WasRevoked is set if Consul's newest token is one that Lictor has seen end.
	Created    string
	WasRevoked bool
}

// Upkeep says what is due for the claim's entry, which Consul holds as stored. asDeclared is set if its settings are right.
func (c *Claim) Upkeep(stored *entry.Entry, recorded record.Item, asDeclared bool, history History, now time.Time) Upkeep {
	upkeep := Upkeep{Outcome: Synced}
	switch {
	case stored.Protected() != "", c.Key.Anonymous():
	case c.Key.Kind == kinds.ACLToken:
		return c.keepToken(stored, c.Rotate(stored, recorded.Tokens, history, now), asDeclared)
	case stored == nil || stored.Live == nil:
	case c.Key.Kind == kinds.PeeringAcceptor:
		return c.offer(stored, history.Credential).inState(stored.Live.State)
	case c.Key.Kind == kinds.PeeringDialer:
		return c.dial(stored, history.FailedWith == c.Secret.Token).inState(stored.Live.State)
	case asDeclared && c.hasOtherSecret(stored):
		upkeep.Chore = Resupply
		upkeep.What = "Gave %s the secret in its Secret"
	case len(stored.Live.Retired) > 0:
		upkeep = upkeep.retiring(stored.Live.Retired)
	}
	if c.Key.Kind == kinds.ACLBindingRule && stored != nil {
		upkeep.RuleID = stored.Live.ID
	}
	return upkeep
}

func (c *Claim) keepToken(stored *entry.Entry, due Rotation, asDeclared bool) Upkeep {
	upkeep := Upkeep{Tokens: due.Tokens, Next: due.Next}
	if due.Deliver {
		upkeep.Outcome = Synced
		upkeep.Credential = Credential{ID: stored.Live.ID, Value: stored.Live.Secret, Place: c.Secret.Place}
	}
	switch {
	case len(due.Revoke) > 0:
		return upkeep.retiring(due.Revoke)
	case due.Issue && asDeclared:
		upkeep.Chore = Renew
		upkeep.What = "Rotated %s"
	}
	return upkeep
}

func (u Upkeep) retiring(ids []string) Upkeep {
	u.Chore = Retire
	u.What = "Deleted what %s has replaced"
	u.Retired = ids
	return u
}

func (u Upkeep) inState(state string) Upkeep {
	u.PeeringState = state
	if u.Outcome.OK() {
		u.Outcome.Message = "The peering is " + state
	}
	return u
}

// MayCreate says whether the claim has all that it takes to create its entry.
func (c *Claim) MayCreate() Outcome {
	if c.Key.Kind == kinds.PeeringDialer {
		if upkeep := c.dial(nil, false); upkeep.Chore == 0 {
			return upkeep.Outcome
		}
	}
	return Synced
}

// BelongsIn refuses an entry that would end up in another datacenter than the one it is meant for. here is the datacenter
// that the cluster addresses. Either may be unknown, and so empty.
func (c *Claim) BelongsIn(here, primary string) Outcome {
	switch body := c.Entry.Body.(type) {
	case *v1beta1.RegistrationEntry:
		if body.Datacenter != "" && here != "" && !strings.EqualFold(body.Datacenter, here) {
			return Because(v1beta1.ReasonRejected, "its datacenter is %s, but the ConsulCluster addresses %s", body.Datacenter, here)
		}
	case *v1beta1.ACLTokenEntry:
		if body.Local && primary != "" && !strings.EqualFold(primary, here) {
			return Because(v1beta1.ReasonUnsupported,
				"Lictor makes tokens in the primary datacenter, %s, so a local one would not work in %s", primary, here)
		}
	}
	return Synced
}

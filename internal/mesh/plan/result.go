package plan

import (
	"cmp"
	"slices"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Result is how a claim stands.
type Result struct {
	// Outcome is zero while work on the claim is under way.
	Outcome
	// Tried is set once an attempt at the claim has finished. Only then do Recorded and Cleared count.
	Tried bool
	// Recorded is what the object's record is to say of the claim's key. It is Current if the object has that entry.
	Recorded record.Item
	// Cleared lists the leftovers that the object no longer has.
	Cleared []entry.Key
	// Credential, unless zero, is what the object's Secret is to hold. PeeringState is that of its peering.
	Credential   Credential
	PeeringState string
	// RightsRevoked is set once a gateway that names no role is known to have no ACL policy.
	RightsRevoked bool
	// Unconfirmed is set where a removal is due, and waits to be confirmed against the API server.
	Unconfirmed bool
	// Contributions holds the outcome of each contribution in the claim.
	Contributions map[entry.Owner]Contributed
}

// Contributed is how one contribution stands.
type Contributed struct {
	Outcome
	// Digest is that of the contribution's entry, unless it is frozen.
	Digest entry.Digest
	// InForce is set if Consul holds any of its parts, and Written if it holds the entry as it was merged with them.
	InForce, Written bool
}

// Pending reports whether work on the claim is under way.
func (r Result) Pending() bool { return r.Reason == "" }

// Contributed says how each of the claim's contributions stands after a write. sent has the contributions as they
// were sent, and refusals says why some of them were frozen. stored is the claim's OwnedEntry, and ok is set if the write
// has succeeded.
func (c *Claim) Contributed(
	sent []Contribution, refusals map[entry.Owner]Outcome, stored *entry.Entry, ok bool,
) map[entry.Owner]Contributed {
	merged := Merge(c.Entry, sent, stored)
	inConsul := sharing.ByKey(stored)
	results := map[entry.Owner]Contributed{}
	for _, contribution := range c.Contributions {
		result := Contributed{Outcome: cmp.Or(refusals[contribution.From], Synced), Written: ok}
		if clashes := merged.Clashes[contribution.From]; result.OK() && len(clashes) > 0 {
			result.Outcome = Clash(clashes)
		}
		if contribution.Entry != nil {
			result.Digest = contribution.Entry.Digest
		}
		result.InForce = slices.ContainsFunc(merged.Added[contribution.From], func(key string) bool { return inConsul[key].ID != "" })
		results[contribution.From] = result
	}
	return results
}

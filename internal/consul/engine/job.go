package engine

import (
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// job is one object's claim on one cluster, and how far it has come. The cluster's mutex guards it.
type job struct {
	ref   entry.Ref
	claim *plan.Claim
	lane  *lane
	// rights is the second job of an entry that grants rights, and main leads back from there. behind is set on the second
	// until it has run after the main job's last news.
	rights, main *job
	behind       bool
	// submittedAt is when the claim last changed. It is zero once the claim has been met.
	submittedAt time.Time
	progress
	outcome       plan.Outcome
	contributions map[entry.Owner]plan.Contributed
	changes       []Change
	// tried is set once an attempt at this claim has ended, and cleared lists the leftovers that it dealt with.
	tried   bool
	cleared []entry.Key
	// A job with a removal to make first waitsToAsk for a confirmation, and from when it has asked it is unconfirmed.
	// confirmed is the time of the last confirmation.
	waitsToAsk, unconfirmed bool
	asked, confirmed        time.Time
	// setback is the last failure of this claim as a step in a plan.
	setback setback

	queued, dropped bool
	// awaits lists the subjects whose change may let the job go on.
	awaits   []entry.Key
	retry    *time.Timer
	failures int
}

// restart gives the job a new claim, and forgets how the last one stood.
func (j *job) restart(claim *plan.Claim) {
	j.claim = claim
	j.submittedAt = time.Now()
	j.outcome = plan.Outcome{}
	j.failures = 0
	j.setback = setback{}
	j.tried = false
	j.cleared = nil
	j.waitsToAsk = false
	j.unconfirmed = false
	j.confirmed = time.Time{}
}

// isNew reports whether the job is to write an entry that its object does not own yet.
func (j *job) isNew() bool { return j.main == nil && j.claim.Entry != nil && !j.recorded.Current }

// progress is what one attempt leaves for the next.
type progress struct {
	// recorded is what the object's record is to say of the claim's key.
	recorded record.Item
	// settled is the digest of the entry that Consul was last seen to have. If that has to be written again, it has
	// drifted.
	settled entry.Digest
	// differsAt, unless zero, is the ModifyIndex at which Consul has accepted the settled entry and still differs from it.
	differsAt uint64
	// createdAt is when this process put the entry in Consul, if it did.
	createdAt time.Time
	// unlinked is set while a detour has the entry's links out.
	unlinked bool
	// own is the digest of the claim's own entry, without contributions, when Consul last had it.
	own entry.Digest
	// history has the credential that the object's Secret is to hold, and peering is the state of its peering.
	history plan.History
	peering string
	// held is what Consul had when the entry was last written or found in order. Its rights follow this, and not the mirror,
	// which may show someone's edit that is about to be undone.
	held *entry.Entry
	// revoked is set by a job for rights, once it knows that an entry which names no role has no policy.
	revoked bool
}

// startOf returns the progress that work on a claim starts from.
func startOf(claim *plan.Claim) progress {
	if claim.Entry == nil || !claim.Recorded.Current {
		return progress{recorded: record.Item{Key: claim.Key}}
	}
	p := progress{recorded: claim.Recorded}
	if claim.Settled {
		p.settled = claim.Entry.Digest
		p.own = claim.Entry.Digest
	}
	return p
}

// owns reports whether the object is known to have the entry at key.
func (p *progress) owns(key entry.Key) bool { return p.recorded.Current && p.recorded.Key == key }

// continues reports whether two claims want an entry at the same key, so that progress on one carries over to the
// other.
func continues(a, b *plan.Claim) bool { return a.Key == b.Key && a.Entry != nil && b.Entry != nil }

package engine

import (
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// job is one object's claim on one cluster, and how far it has come. The link's mutex guards it.
type job struct {
	ref   entry.Ref
	claim *plan.Claim
	// filed is when the claim last changed. It is zero once the claim has been met.
	filed time.Time
	progress
	outcome       plan.Outcome
	contributions map[entry.Owner]Contributed
	changes       []Change
	// tried is set once an attempt at this claim has ended, and cleared lists the leftovers that it dealt with.
	tried   bool
	cleared []entry.Key
	// unconfirmed is set while a removal waits to be confirmed, and confirmed is when one last was.
	unconfirmed bool
	confirmed   time.Time
	// setback is the last failure of this claim as a step in a plan.
	setback setback

	queued bool
	// awaits lists the subjects whose change may let the job go on.
	awaits   []entry.Key
	retry    *time.Timer
	failures int
}

// isNew reports whether the job is to write an entry that its object does not own yet.
func (j *job) isNew() bool { return j.claim.Entry != nil && j.owns == entry.Key{} }

// progress is what one attempt leaves for the next.
type progress struct {
	// owns is the entry that the object owns, in the store ownsIn.
	owns   entry.Key
	ownsIn string
	// settled is the digest that Consul was last seen to agree with. Having to write it again is drift.
	settled entry.Digest
	// respelled is the ModifyIndex at which Consul holds settled in a form of its own, if it does.
	respelled uint64
	// createdAt is when this process put the entry in Consul, if it did.
	createdAt time.Time
	// unadopted is set if a claim that was free to adopt found no entry.
	unadopted bool
	// linked is when Lictor made the entry's links, and unlinked is set while a detour has them out.
	linked   time.Time
	unlinked bool
	// own is the digest of the claim's own entry, without contributions, when Consul last held it.
	own entry.Digest
	// unclaimed lists the sources that the entry keeps although no object declares them.
	unclaimed []string
	// credential is what the object's Secret is to hold, and peering is the state of its peering.
	credential plan.Credential
	peering    string
	dialed     failedDial
}

// progressOf returns what a claim starts from.
func progressOf(claim *plan.Claim, history History) progress {
	if claim.Entry == nil || history.Owns.Name == "" {
		return progress{}
	}
	p := progress{owns: claim.Key, ownsIn: history.Owns.Store, linked: history.Owns.Linked.Time, unadopted: history.Owns.Created}
	if claim.Sharing != nil {
		p.unclaimed = claim.Sharing.Unclaimed
	}
	if history.Settled {
		p.settled, p.own = claim.Entry.Digest, claim.Entry.Digest
	}
	return p
}

// continues reports whether two claims want an entry in the same place, so that progress on one holds for the other.
func continues(a, b *plan.Claim) bool { return a.Key == b.Key && a.Entry != nil && b.Entry != nil }

package engine

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// History is what an object's record says of the entry that it claims.
type History struct {
	Owns v1beta1.OwnedEntry
	// Settled is set if that entry was equal to the present claim.
	Settled bool
}

// Result is how a claim stands.
type Result struct {
	// Outcome is zero while work on the claim is under way.
	plan.Outcome
	// Tried is set once the claim has been. Owns is then its entry, if the object has that, and Cleared lists the
	// leftovers that it no longer has.
	Tried   bool
	Owns    v1beta1.OwnedEntry
	Cleared []entry.Key
	// Unclaimed lists the sources that Owns keeps although no object declares them.
	Unclaimed []string
	// Credential, unless zero, is what the object's Secret is to hold. PeeringState is that of its peering.
	Credential   plan.Credential
	PeeringState string
	// Unconfirmed is set where a removal is due, and waits for Confirm.
	Unconfirmed bool
	// Contributions holds the outcome of each contribution in the claim.
	Contributions map[entry.Owner]Contributed
}

// Contributed is how one contribution stands.
type Contributed struct {
	plan.Outcome
	// Digest is that of the contribution's entry, unless it is frozen.
	Digest entry.Digest
	// InForce is set if Consul holds any of its parts.
	InForce bool
}

// Pending reports whether work on the claim is under way.
func (r Result) Pending() bool { return r.Reason == "" }

// Change is something that was done in Consul, for an Event.
type Change struct {
	// Action is one of the constants below.
	Action  string
	Message string
}

// The actions of a Change.
const (
	Created       = "Created"
	Updated       = "Updated"
	Adopted       = "Adopted"
	Deleted       = "Deleted"
	Released      = "Released"
	Unlinked      = "Unlinked"
	Bridged       = "Bridged"
	DriftRepaired = "DriftRepaired"
	Rotated       = "Rotated"
)

// Submit records what an object wants of the cluster, and returns at once with how that stands and what was
// done since the last call. Submitting an equal claim again causes no work.
func (l *Cluster) Submit(ref entry.Ref, claim *plan.Claim, history History) (Result, []Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	j, queued := l.file(ref, claim, history)
	if queued {
		l.signal()
	}
	changes := j.changes
	j.changes = nil
	return l.resultOf(j), changes
}

// Result returns how an object's claim stands, and the claim. That is nil if there is none.
func (l *Cluster) Result(ref entry.Ref) (Result, *plan.Claim) {
	l.mu.Lock()
	defer l.mu.Unlock()
	j := l.jobs[ref]
	if j == nil {
		return Result{}, nil
	}
	return l.resultOf(j), j.claim
}

func (l *Cluster) resultOf(j *job) Result {
	result := Result{Outcome: j.outcome, Contributions: j.contributions, Tried: j.tried, Cleared: j.cleared, Unconfirmed: j.unconfirmed}
	if j.owns != (entry.Key{}) {
		result.Owns = v1beta1.OwnedEntry{Name: j.owns.Name, Namespace: j.owns.Namespace, Store: j.ownsIn, Linked: metav1.NewTime(j.linked), Created: j.unadopted}
		result.Unclaimed, result.Credential, result.PeeringState = j.unclaimed, j.credential, j.peering
	}
	if why, held := l.obstacle(); held {
		result.Outcome, result.Unconfirmed = why, false
	}
	return result
}

// Withdraw drops an object's claim, and leaves Consul as it is. It returns what was done since the last Submit.
func (l *Cluster) Withdraw(ref entry.Ref) (changes []Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if j := l.jobs[ref]; j != nil {
		changes = j.changes
	}
	l.drop(ref)
	return changes
}

// Confirm lets the removals of a claim go ahead, for a short while. It does nothing if that is no longer the claim.
func (l *Cluster) Confirm(ref entry.Ref, claim *plan.Claim) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if j := l.jobs[ref]; j != nil && j.claim.Equal(claim) {
		j.unconfirmed, j.confirmed = false, time.Now()
		l.wakeAround(j)
		l.signal()
	}
}

// confirmationLife is how long a removal may follow its confirmation. One that had to wait longer, as for
// Consul to come back, may no longer be wanted.
const confirmationLife = 5 * time.Second

// isConfirmed reports whether a job may remove its leftovers now, and if not asks for that. The mutex is held.
func (l *Cluster) isConfirmed(j *job) bool {
	if time.Since(j.confirmed) < confirmationLife {
		return true
	}
	if !j.unconfirmed {
		j.unconfirmed = true
		l.pool.OnResult(j.ref)
	}
	return false
}

// Obstacle returns what keeps the link from changing Consul, which is zero while it first connects. It is
// false if nothing does.
func (l *Cluster) Obstacle() (plan.Outcome, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.obstacle()
}

func (l *Cluster) obstacle() (plan.Outcome, bool) {
	if l.settings.Paused.Reason != "" {
		return l.settings.Paused, true
	}
	return l.health.Outcome, !l.health.OK()
}

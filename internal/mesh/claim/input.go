// Package claim turns an object, its record and the world into a claim on each cluster, and folds the results back
// into the record and the status. It does no I/O.
//
// The operator and the commands that foretell its work go through the same steps:
//
//	decision, err := claim.Decide(input)
//	for _, on := range decision.Clusters {
//		decision.Absorb(on, submit(on.Claim))
//	}
//	status := decision.Status(changed, now)
package claim

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Input is all that decides about one object.
type Input struct {
	removal.Facts
	// Installation is the first part of each owner mark.
	Installation string
	// DefaultID is as in a plan.Claim.
	DefaultID string
	Checked   *Checked
	// Reported is the object's latest status, which may be newer than the one in the object.
	Reported *v1beta1.EntryStatus
	// Paths lead to the object's fields as a message is to name them.
	Paths rules.Paths
	Env   Environment
}

// Environment answers the questions that come up only for some objects. The operator answers from Kubernetes and the
// engine, and a simulation from memory. If an answer fails, the caller has to discard the decision.
type Environment interface {
	// Object returns another object, or nil.
	Object(entry.Ref) v1beta1.ConfigEntry
	// Siblings returns the objects of the same kind that the object's Application has.
	Siblings() []v1beta1.ConfigEntry
	// User returns who wrote an object's present spec, or nothing.
	User(metav1.Object) string
	// CRDGoing reports whether the object's CRD is being deleted.
	CRDGoing() bool
	// NamespaceGone reports whether a namespace that is not among the facts has been forced away, rather than being new.
	NamespaceGone(name string) bool

	// Obstacle returns what keeps a cluster from being changed, if anything does.
	Obstacle(*v1beta1.ConsulCluster) (plan.Outcome, bool)
	// Result returns the last claim of an object on a cluster, which may be nil, and how that stands.
	Result(*v1beta1.ConsulCluster, entry.Ref) (plan.Result, *plan.Claim)
	// GuardVerdict returns what a cluster's removal guard says of one of the object's entries.
	GuardVerdict(*v1beta1.ConsulCluster, removal.Pending) removal.Verdict
	// ReadSecret returns what a key of the Secret of a claim's entry holds, and whether that Secret can serve.
	ReadSecret(*v1beta1.ConsulCluster, *plan.Claim, v1beta1.LocalSecretKey) (plan.SecretState, plan.Outcome)
}

// Checked is what follows from an object's spec alone. It takes some work, so callers keep it while the spec stays.
type Checked struct {
	// Invalid says why the object fails validation, if it does.
	Invalid  string
	Warnings []rules.Warning
	// consentIsUnclear is set if shareWith itself is invalid.
	consentIsUnclear bool
	// entries has one element for each scope, and so nearly always one.
	entries []scopedEntry
}

type scopedEntry struct {
	scope entry.Scope
	entry *entry.Entry
}

// Check validates an object. The zero Checked is that of an object which is known to be valid.
func Check(object v1beta1.ConfigEntry) *Checked {
	findings := rules.Entry(object, placement.StoredPaths)
	checked := &Checked{Warnings: findings.Warnings, consentIsUnclear: !rules.ConsentIsClear(object, findings)}
	if len(findings.Errors) > 0 {
		checked.Invalid = rules.Brief(findings.Errors).ToAggregate().Error()
	}
	return checked
}

// Declared returns the checked object's own entry on a cluster.
func (c *Checked) Declared(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) *entry.Entry {
	scope := placement.ScopeOf(object, cluster)
	for _, known := range c.entries {
		// A gateway's name can change with its record, and so within a generation.
		if known.scope == scope && known.entry.Name == entry.NameOf(object) {
			return known.entry
		}
	}
	declared := entry.Declared(object, scope)
	c.entries = append(c.entries, scopedEntry{scope, declared})
	return declared
}

package removal

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// namesShown is how many entries a hold names.
const namesShown = 5

// Has reports whether a hold, which may be nil, has a reason. One from before 0.3.0 has none, and was for MostEntries.
func Has(hold *v1beta1.HeldRemoval, reason v1beta1.HoldReason) bool {
	return hold != nil && (slices.Contains(hold.Reasons, reason) || len(hold.Reasons) == 0 && reason == v1beta1.HoldMostEntries)
}

// complete returns the hold of some removals, given its figures and reasons.
func complete(cluster *v1beta1.ConsulCluster, hold v1beta1.HeldRemoval, held []Pending, now time.Time) *v1beta1.HeldRemoval {
	slices.SortFunc(held, func(a, b Pending) int {
		return cmp.Or(a.Key.Compare(b.Key), cmp.Compare(a.Object.Namespace, b.Object.Namespace), cmp.Compare(a.Object.Name, b.Object.Name))
	})
	var lines []string
	for i, p := range held {
		lines = append(lines, fmt.Sprintf("%q %q", p.Object.Namespace+"/"+p.Object.Name, p.Key))
		if i < namesShown {
			hold.Entries = append(hold.Entries, p.Key.String())
		}
	}
	hold.Count = int32(len(held))
	hold.Total = max(hold.Total, hold.Count+hold.Earlier)
	hold.Cause = describe(held)
	return identified(cluster, hold, lines, now)
}

// OtherConsul returns the hold of a cluster whose spec now leads to the Consul with that ID, while Lictor has some entries
// in the first. It keeps the figures of a hold that it interrupts, for when the edit is undone.
func OtherConsul(cluster *v1beta1.ConsulCluster, consulID string, entries int, now time.Time) *v1beta1.HeldRemoval {
	hold := v1beta1.HeldRemoval{Total: int32(entries)}
	if before := cluster.Status.HeldRemoval; before != nil && !before.Approved {
		hold = *before
	}
	if !slices.Contains(hold.Reasons, v1beta1.HoldOtherConsul) {
		hold.Reasons = append(slices.Clone(hold.Reasons), v1beta1.HoldOtherConsul)
	}
	hold.Count = int32(entries)
	hold.Entries = nil
	hold.Cause = fmt.Sprintf("%s is another Consul than %s", placement.PlaceOf(cluster), cmp.Or(cluster.Status.StoreAt, "the one before"))
	return identified(cluster, hold, []string{consulID}, now)
}

// identified gives a hold its time and its ID, which stands for some lines of text, and says whether it is approved.
func identified(cluster *v1beta1.ConsulCluster, hold v1beta1.HeldRemoval, lines []string, now time.Time) *v1beta1.HeldRemoval {
	hold.Since = plan.Stamp(now)
	switch before := cluster.Status.HeldRemoval; {
	case before == nil:
	case !before.Approved:
		hold.Since = before.Since
	case before.ID == identify(lines, before.Since):
		return before
	}
	hold.ID = identify(lines, hold.Since)
	hold.Approved = cluster.Annotations[v1beta1.ApproveRemovalAnnotation] == hold.ID
	return &hold
}

// identify returns the ID of a hold. It includes the time, so that an old approval does not match the same mistake
// again.
func identify(lines []string, since metav1.MicroTime) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\n%s\n", since.UnixMicro(), strings.Join(lines, "\n")))
	// The letter keeps YAML from reading it as a number.
	return fmt.Sprintf("r%x", sum[:6])
}

func describe(pending []Pending) string {
	counts := map[Cause]int{}
	for _, p := range pending {
		counts[p.Cause]++
	}
	var parts []string
	for cause, count := range counts {
		part := cause.String()
		if len(counts) > 1 {
			part += fmt.Sprintf(" (%d)", count)
		}
		parts = append(parts, part)
	}
	// The text is stored in a status, so its order must not depend on the numbers of the causes.
	slices.Sort(parts)
	return strings.Join(parts, "; ")
}

// doubts words each reason of a hold, to follow "because".
var doubts = map[v1beta1.HoldReason]string{
	v1beta1.HoldRunningServices: "too many are for services that still have instances",
	v1beta1.HoldMostEntries:     "that exceeds the limits of spec.removalGuard",
	v1beta1.HoldEmptiedCluster:  "that would empty the cluster",
	v1beta1.HoldNoClusterLeft:   "the target now selects no cluster",
	v1beta1.HoldStillRunning:    "a label may be mistyped, and a service with instances would be affected",
	v1beta1.HoldUnknownService:  "the old name leads to instances and the new one has none",
	v1beta1.HoldDeclaredTokens:  "that would revoke a token which is still declared",
	v1beta1.HoldLostRights:      "the namespace has lost the right to the entry",
	v1beta1.HoldContributions:   "other namespaces contribute to the entry",
}

// Doubts words why a hold waits, to follow "because".
func Doubts(hold *v1beta1.HeldRemoval) string {
	var parts []string
	for reason, words := range doubts {
		if Has(hold, reason) {
			parts = append(parts, words)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", and ")
}

// Explain returns the outcome that describes a hold in the status of its cluster.
func Explain(cluster string, hold *v1beta1.HeldRemoval) plan.Outcome {
	approve := fmt.Sprintf("Undo that, or carry it out with `lictor approve %s %s`", cluster, hold.ID)
	if Has(hold, v1beta1.HoldOtherConsul) {
		return plan.Because(v1beta1.ReasonRemovalHeld,
			"nothing is written through ConsulCluster %q: %s, which has %d of Lictor's entries. %s", cluster, hold.Cause, hold.Count, approve)
	}
	return plan.Because(v1beta1.ReasonRemovalHeld, "the removal of %d of %d entries is held, because %s. The cause: %s. %s. Among them are %s",
		hold.Count, hold.Total, Doubts(hold), hold.Cause, approve, strings.Join(hold.Entries, ", "))
}

// Verdict is what a guard says of one removal. The zero value is for one that it has yet to look at.
type Verdict struct {
	Allowed bool
	// Held, unless empty, says why the removal waits for an approval.
	Held v1beta1.HoldReason
}

// VerdictOn returns what a judgement means for one removal.
func (j Judgement) VerdictOn(id ID) Verdict {
	if reason := j.Held[id]; reason != "" && !j.Hold.Approved {
		return Verdict{Held: reason}
	}
	return Verdict{Allowed: true}
}

// Guarded returns the decision that stands, given the verdict of the cluster's guard.
func (d Decision) Guarded(item record.Item, verdict Verdict) Decision {
	if !d.Removes() || verdict.Allowed {
		return d
	}
	kept := Decision{}
	if verdict.Held != "" {
		kept = keep(v1beta1.ReasonRemovalHeld, item, "although %s: ConsulCluster %q holds its removal because %s, and says how to go on",
			d.Cause, item.Cluster, doubts[verdict.Held])
	}
	kept.Cause = d.Cause
	kept.Doubt = d.Doubt
	return kept
}

package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/suspension"
)

const notRunning = "see that an operator pod runs and leads, and read its log"

func (e *exam) clusters(ctx context.Context) error {
	var list v1beta1.ConsulClusterList
	if err := e.client.List(ctx, &list); err != nil {
		return err
	}
	if len(list.Items) == 0 {
		e.report(report.Warning, "there is no ConsulCluster, so no entry has anywhere to go", `create one; entries without a target go to the one named "default"`)
	}
	for _, cluster := range list.Items {
		switch ready := meta.FindStatusCondition(cluster.Status.Conditions, v1beta1.ConditionReady); {
		case ready == nil || cluster.Status.ObservedGeneration < cluster.Generation:
			if e.overdue(lastChange(&cluster)) {
				e.report(report.Error, fmt.Sprintf("the operator has not looked at ConsulCluster %s since it changed", cluster.Name), notRunning)
			}
		case ready.Reason == string(v1beta1.ReasonRemovalHeld):
			e.report(report.Error, fmt.Sprintf("ConsulCluster %s: %s", cluster.Name, ready.Message), fixes[v1beta1.ReasonRemovalHeld])
		case e.isForgotten(&cluster):
			e.report(report.Warning, fmt.Sprintf("perhaps forgotten: ConsulCluster %s is suspended, so nothing is written there", cluster.Name), "unset its spec.suspend")
		case ready.Status != metav1.ConditionTrue && !cluster.Spec.Suspend:
			e.report(report.Error, fmt.Sprintf("ConsulCluster %s at %s is unreachable or unusable (%s): %s", cluster.Name, cluster.Spec.Address, ready.Reason, ready.Message),
				"see that Consul has a leader and that the operator's pods can reach spec.address; then check spec.tls and the token, which `lictor acl init` makes")
		}
	}
	return nil
}

var fixes = map[v1beta1.Reason]string{
	v1beta1.ReasonWaitingForDependency: "apply what the message names; `lictor graph` shows how the entries link",
	v1beta1.ReasonBlockedByDependent:   "first change or delete what the message names; deletionPolicy: Orphan lets the object go and leaves the entry in Consul",
	v1beta1.ReasonNotOwned:             "`lictor diff` shows how Consul's entry differs; take it over with spec.adopt: IfEqual or Overwrite",
	v1beta1.ReasonConflict:             "delete or rename one of the two objects that claim this entry",
	v1beta1.ReasonRejected:             "correct the spec as the message says; `lictor validate` gives the line",
	v1beta1.ReasonUnsupported:          "remove that field or kind, or upgrade Consul",
	v1beta1.ReasonClusterUnavailable:   "fix the ConsulCluster, or spec.target; to delete the object without Consul, set deletionPolicy: Orphan",
	v1beta1.ReasonRemovalHeld:          "undo the change that caused it, or see every entry with `lictor approve CONSULCLUSTER --dry-run` and approve that",
	v1beta1.ReasonSuspended:            "run `lictor resume`, or unset suspend on the object, its Application or its ConsulCluster",
}

func (e *exam) entries(ctx context.Context) error {
	stuck := &stuckObjects{e.group("stuck: ")}
	defer stuck.report()
	forgotten := e.group("perhaps forgotten: ")
	defer forgotten.report()
	// An Application has no rows of its own, so it is given the former installation that its objects report.
	formerByApplication := map[client.ObjectKey]string{}
	for _, kind := range kinds.All() {
		if slices.Contains(e.missingCRDs, kind.CRDName()) {
			continue
		}
		list := kind.NewList()
		if err := e.client.List(ctx, list, client.InNamespace(e.Namespace)); err != nil {
			return err
		}
		for _, object := range list.Entries() {
			former := formerInstallationIn(object.GetStatus())
			if former != "" {
				formerByApplication[client.ObjectKey{Namespace: object.GetNamespace(), Name: rollout.ParentOf(object)}] = former
			}
			stuck.examine(kind.Name, object, object.GetStatus().Observation, former)
			if e.isForgotten(object) {
				forgotten.add(forgottenSuspension(suspension.OfEntry(object, nil)), kind.Name, object)
			}
			if unclaimed := object.GetStatus().UnclaimedSources; len(unclaimed) > 0 {
				stuck.add(unclaimedSources(unclaimed), kind.Name, object)
			}
		}
	}
	var applications v1beta1.ApplicationList
	err := e.client.List(ctx, &applications, client.InNamespace(e.Namespace))
	for _, application := range applications.Items {
		former := formerByApplication[client.ObjectKeyFromObject(&application)]
		stuck.examine(kinds.Application.Name, &application, application.Status.Observation, former)
		if e.isForgotten(&application) {
			forgotten.add(forgottenSuspension(suspension.OfApplication(&application)), kinds.Application.Name, &application)
		}
	}
	return err
}

// isForgotten reports whether an object has been suspended for long, with no end set.
func (e *exam) isForgotten(object client.Object) bool {
	since := lastChange(object)
	if note, _ := suspension.NoteOn(object); !note.Since.IsZero() {
		since = note.Since.Time
	}
	return suspension.Endless(object) && e.overdue(since)
}

func forgottenSuspension(why string) report.Finding {
	return report.Finding{
		Severity: report.Warning,
		Message:  "nothing is written or repaired: " + why,
		Fix:      "see with `lictor inventory` what would be written; then run `lictor resume`, or unset spec.suspend",
	}
}

// stuckObjects finds the objects that wait for someone.
type stuckObjects struct{ *groupedFindings }

func (s *stuckObjects) examine(kind string, object client.Object, status v1beta1.Observation, formerInstallation string) {
	s.foreignFinalizers(kind, object)
	ready := meta.FindStatusCondition(status.Conditions, v1beta1.ConditionReady)
	deleted := object.GetDeletionTimestamp()
	finding := report.Finding{Severity: report.Error}
	switch {
	case deleted != nil && (!s.overdue(deleted.Time) || !slices.Contains(object.GetFinalizers(), v1beta1.Finalizer)):
		return
	case deleted != nil && (ready == nil || ready.Status == metav1.ConditionTrue):
		finding.Message, finding.Fix = "deleted, but still held by Lictor's finalizer", notRunning+"; if Lictor is gone for good, run `lictor uninstall`"
	case deleted == nil && (ready == nil || status.ObservedGeneration < object.GetGeneration()):
		if !s.overdue(lastChange(object)) {
			return
		}
		finding.Message, finding.Fix = "not looked at by the operator since the last change", notRunning
	case ready.Status == metav1.ConditionTrue:
		return
	default:
		reason := v1beta1.Reason(ready.Reason)
		meant := reason == v1beta1.ReasonSuspended || reason == v1beta1.ReasonProgressing
		if deleted == nil && (meant || !reason.Stalls() && !s.overdue(ready.LastTransitionTime.Time)) {
			return
		}
		finding.Message, finding.Fix = ready.Reason+": "+ready.Message, cmp.Or(fixes[reason], "`kubectl describe` gives its events")
		if reason == v1beta1.ReasonNotOwned && formerInstallation != "" {
			finding = s.formerInstallation(formerInstallation)
		}
	}
	s.add(finding, kind, object)
}

func (e *exam) overdue(since time.Time) bool { return time.Since(since) >= e.StuckAfter }

// lastChange is when anything but the status was last written.
func lastChange(object client.Object) time.Time {
	last := object.GetCreationTimestamp().Time
	for _, write := range object.GetManagedFields() {
		if write.Subresource == "" && write.Time != nil && write.Time.After(last) {
			last = write.Time.Time
		}
	}
	return last
}

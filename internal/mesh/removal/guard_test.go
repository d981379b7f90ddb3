package removal_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/removal"
)

func leaving(count, total int, cause removal.Cause) removal.Tally {
	t := removal.Tally{Total: total}
	for i := range count {
		t.Pending = append(t.Pending, removal.Pending{Key: entry.NewKey(kinds.ServiceDefaults, "", fmt.Sprint(i)), Cause: cause})
	}
	return t
}

func TestGuardHoldsPastBothLimits(t *testing.T) {
	for _, c := range []struct {
		count, total, earlier int
		cause                 removal.Cause
		held                  bool
	}{
		{10, 10, 0, removal.Relabelled, false}, {11, 22, 0, removal.Relabelled, false}, {11, 21, 0, removal.Relabelled, true},
		{2, 2, 9, removal.Deleted, true}, {2, 2, 9, removal.Relabelled, false},
	} {
		held := removal.GuardHold(&v1beta1.ConsulCluster{}, leaving(c.count, c.total, c.cause), c.earlier, time.Now()) != nil
		NewWithT(t).Expect(held).To(Equal(c.held), "%+v", c)
	}
}

func TestGuardHoldEndsOnlyWithItsOwnApproval(t *testing.T) {
	g, cluster, now := NewWithT(t), &v1beta1.ConsulCluster{}, time.Unix(1e9, 0)
	hold := func(count, total int) *v1beta1.HeldRemoval {
		now = now.Add(time.Hour)
		return removal.GuardHold(cluster, leaving(count, total, removal.Relabelled), 0, now)
	}
	first := hold(11, 11)
	cluster.Status.HeldRemoval = first
	g.Expect(hold(11, 1000)).To(Equal(first), "after time, and with new entries")

	cluster.Annotations = map[string]string{v1beta1.ApproveRemovalAnnotation: first.ID}
	g.Expect(hold(12, 12).Approved).To(BeFalse(), "a larger set")
	cluster.Status.HeldRemoval = hold(11, 11)
	g.Expect(cluster.Status.HeldRemoval.Approved).To(BeTrue())
	g.Expect(hold(12, 12).Approved).To(BeFalse(), "a set that grows once it is approved")

	cluster.Status.HeldRemoval = nil
	g.Expect(hold(11, 11).Approved).To(BeFalse(), "the same mistake again")
}

func TestGuardCountsNoRevocation(t *testing.T) {
	g, strict := NewWithT(t), &v1beta1.ConsulCluster{Spec: v1beta1.ConsulClusterSpec{RemovalGuard: &v1beta1.RemovalGuard{DeletedObjects: true}}}
	g.Expect(removal.Counts(strict, kinds.ACLPolicy, removal.Deleted)).To(BeTrue())
	g.Expect(removal.Counts(strict, kinds.ACLToken, removal.Deleted)).To(BeFalse())
	g.Expect(removal.Counts(&v1beta1.ConsulCluster{}, kinds.ACLPolicy, removal.Deleted)).To(BeFalse())
}

func TestAHoldGivesItsCausesInWords(t *testing.T) {
	tally := leaving(20, 20, removal.Renamed)
	for i, cause := range []removal.Cause{removal.Deleted, removal.Retargeted, removal.Relabelled, removal.Pruned} {
		tally.Pending[i].Cause = cause
	}
	const want = "the Application no longer declares it here (1); the cluster's labels no longer match the target (1); " +
		"the object now names another entry (16); the object was deleted (1); the object's target changed (1)"
	hold := removal.GuardHold(&v1beta1.ConsulCluster{}, tally, 0, time.Now())
	if hold == nil || hold.Cause != want {
		t.Errorf("got %+v", hold)
	}
}

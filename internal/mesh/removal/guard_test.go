package removal_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/removal"
)

// leaving returns removals of one kind from a namespace, for services whose names begin with a prefix.
func leaving(kind *kinds.Kind, namespace, prefix string, count int, cause removal.Cause) (pending []removal.Pending) {
	for i := range count {
		name := fmt.Sprint(prefix, i)
		id := removal.ID{Object: entry.Ref{Kind: kind, Namespace: namespace, Name: name}, Key: entry.NewKey(kind, "", name)}
		pending = append(pending, removal.Pending{ID: id, Cause: cause})
	}
	return pending
}

func defaults(prefix string, count int, cause removal.Cause) []removal.Pending {
	return leaving(kinds.ServiceDefaults, "team", prefix, count, cause)
}

// catalog has instances of the services whose names begin with "run", and hides those that begin with "hid".
func catalog(services []census.Service) census.Census {
	runs := census.Uniform(services, census.Absent)
	for _, service := range services {
		switch service.Name[:3] {
		case "run":
			runs[service] = census.Running
		case "hid":
			runs[service] = census.Hidden
		}
	}
	return runs
}

func renamed(from, to string) []removal.Pending {
	pending := defaults(from, 1, removal.Renamed)
	pending[0].NewNames = []entry.Key{entry.NewKey(kinds.ServiceDefaults, "", to)}
	return pending
}

func doubted(kind *kinds.Kind, cause removal.Cause, doubt v1beta1.HoldReason) []removal.Pending {
	pending := leaving(kind, "team", "off", 1, cause)
	pending[0].Doubt = doubt
	return pending
}

func judge(cluster *v1beta1.ConsulCluster, total int, pending []removal.Pending, earlier ...removal.Pending) removal.Judgement {
	count := removal.Count{Cluster: cluster, Tally: removal.Tally{Total: total, Pending: pending}, Now: time.Now()}
	for _, gone := range earlier {
		count.Earlier = append(count.Earlier, gone.Key)
	}
	return count.Judge(catalog(count.Services()))
}

func TestWhatTheGuardHolds(t *testing.T) {
	const deleted, relabelled, pruned = removal.Deleted, removal.Relabelled, removal.Pruned
	for name, c := range map[string]struct {
		settings         string
		pending, earlier []removal.Pending
		total, held      int
		reason           v1beta1.HoldReason
	}{
		"ten running":             {pending: defaults("run", 10, deleted), total: 10},
		"eleven among many":       {pending: defaults("run", 11, deleted), total: 1000, held: 11, reason: v1beta1.HoldRunningServices},
		"only the running":        {pending: slices.Concat(defaults("run", 11, pruned), defaults("off", 5, pruned)), total: 16, held: 11, reason: v1beta1.HoldRunningServices},
		"none that runs":          {pending: defaults("off", 30, deleted), total: 30},
		"hidden":                  {pending: defaults("hid", 11, deleted), total: 99, held: 11, reason: v1beta1.HoldRunningServices},
		"mesh-wide":               {pending: leaving(kinds.ACLPolicy, "team", "off", 11, deleted), total: 99, held: 11, reason: v1beta1.HoldRunningServices},
		"deleted tokens":          {settings: "maxEntries: 0, deletedObjects: true", pending: leaving(kinds.ACLToken, "team", "off", 30, deleted), total: 30},
		"after earlier ones":      {pending: defaults("run-b", 2, deleted), earlier: defaults("run-a", 9, deleted), total: 99, held: 2, reason: v1beta1.HoldRunningServices},
		"after stopped ones":      {pending: defaults("run", 2, deleted), earlier: defaults("off", 9, deleted), total: 99},
		"an edit after deletions": {pending: defaults("run-b", 2, pruned), earlier: defaults("run-a", 9, deleted), total: 99},

		"emptied":          {pending: defaults("off", 1, relabelled), total: 1, held: 1, reason: v1beta1.HoldEmptiedCluster},
		"nearly emptied":   {pending: defaults("off", 30, relabelled), total: 31},
		"a mistyped label": {pending: slices.Concat(defaults("run", 1, relabelled), defaults("off", 1, relabelled)), total: 9, held: 1, reason: v1beta1.HoldStillRunning},
		"a mistyped name":  {pending: renamed("run", "typo"), total: 9, held: 1, reason: v1beta1.HoldUnknownService},
		"a hidden name":    {pending: renamed("run", "hidden"), total: 9, held: 1, reason: v1beta1.HoldUnknownService},
		"a running name":   {pending: renamed("run", "runs-too"), total: 9},
		"a typo put right": {pending: renamed("typo", "other"), total: 9},

		"maxEntries raised":         {settings: "maxEntries: 30", pending: defaults("run", 30, relabelled), total: 30},
		"maxEntries and most":       {settings: "maxEntries: 10", pending: defaults("off", 11, pruned), total: 21, held: 11, reason: v1beta1.HoldMostEntries},
		"maxEntries and half":       {settings: "maxEntries: 10", pending: defaults("off", 11, pruned), total: 22},
		"maxEntries and a typo":     {settings: "maxEntries: 30", pending: renamed("run", "typo"), total: 9, held: 1, reason: v1beta1.HoldUnknownService},
		"maxEntries and a label":    {settings: "maxEntries: 10", pending: defaults("run", 1, relabelled), total: 9},
		"maxPercent and a label":    {settings: "maxPercent: 50", pending: defaults("run", 1, relabelled), total: 9},
		"within maxPercent":         {settings: "maxPercent: 50", pending: defaults("run", 30, pruned), total: 60},
		"deletedObjects off":        {settings: "deletedObjects: false", pending: defaults("run", 30, deleted), total: 30},
		"deletedObjects on":         {settings: "deletedObjects: true", pending: defaults("off", 2, deleted), earlier: defaults("off-a", 9, deleted), total: 2, held: 2, reason: v1beta1.HoldMostEntries},
		"deletedObjects, many more": {settings: "deletedObjects: true", pending: defaults("run", 30, deleted), total: 70, held: 30, reason: v1beta1.HoldRunningServices},
		"off":                       {settings: "maxPercent: 100", pending: slices.Concat(defaults("run", 30, relabelled), renamed("run-x", "typo")), total: 31},
		"off, a relabelled token":   {settings: "maxPercent: 100", pending: doubted(kinds.ACLToken, relabelled, v1beta1.HoldDeclaredTokens), total: 9},
		"off, without rights": {
			settings: "maxPercent: 100", pending: doubted(kinds.ServiceDefaults, deleted, v1beta1.HoldLostRights), total: 9, held: 1, reason: v1beta1.HoldLostRights,
		},
	} {
		g := NewWithT(t)
		j := judge(parse("spec: {removalGuard: {"+c.settings+"}}", &v1beta1.ConsulCluster{}), c.total, c.pending, c.earlier...)
		g.Expect(j.Held).To(HaveLen(c.held), name)
		if c.held == 0 {
			g.Expect(j.Hold).To(BeNil(), name)
		} else {
			g.Expect(j.Hold.Reasons).To(ConsistOf(c.reason), name)
		}
	}
}

func TestConsulIsAskedOnlyWhereItMatters(t *testing.T) {
	count := removal.Count{Cluster: &v1beta1.ConsulCluster{}, Tally: removal.Tally{Total: 99, Pending: defaults("run", 10, removal.Deleted)}}
	NewWithT(t).Expect(count.Services()).To(BeEmpty())
}

func TestAHoldKeepsTheRestAsServicesStop(t *testing.T) {
	g, cluster := NewWithT(t), &v1beta1.ConsulCluster{}
	cluster.Status.HeldRemoval = judge(cluster, 99, defaults("run", 30, removal.Deleted)).Hold
	rest := defaults("run", 2, removal.Deleted)
	g.Expect(judge(cluster, 71, rest).Held).To(HaveLen(2))

	elsewhere := leaving(kinds.ServiceIntentions, "other", "run", 1, removal.Deleted)
	g.Expect(judge(cluster, 71, slices.Concat(rest, elsewhere)).Held).To(And(HaveLen(2), Not(HaveKey(elsewhere[0].ID))), "another team's deletion")

	cluster.Spec.RemovalGuard = &v1beta1.RemovalGuard{MaxEntries: new(int32(30))}
	g.Expect(judge(cluster, 71, rest).Hold).To(BeNil(), "with a higher limit")
}

func TestGuardHoldEndsOnlyWithItsOwnApproval(t *testing.T) {
	g, cluster := NewWithT(t), &v1beta1.ConsulCluster{}
	hold := func(count, total int) *v1beta1.HeldRemoval {
		time.Sleep(2 * time.Microsecond)
		return judge(cluster, total, defaults("run", count, removal.Relabelled)).Hold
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

// Such a hold has no reasons, and was made with no setting and whatever ran.
func TestAHoldOfRelease020LastsThroughTheUpgrade(t *testing.T) {
	g := NewWithT(t)
	cluster := parse(`status: {heldRemoval: {id: r1, count: 11, total: 12, since: "2001-09-09T01:46:40.000000Z"}}`, &v1beta1.ConsulCluster{})
	for range 2 {
		j := judge(cluster, 500, defaults("off", 11, removal.Relabelled))
		g.Expect(j.Held).To(HaveLen(11))
		cluster.Status.HeldRemoval = j.Hold
	}
}

func TestAHoldGivesItsCausesInWords(t *testing.T) {
	pending := defaults("run", 20, removal.Renamed)
	for i, cause := range []removal.Cause{removal.Deleted, removal.Retargeted, removal.Relabelled, removal.Pruned} {
		pending[i].Cause = cause
	}
	const want = "the Application no longer declares it here (1); the cluster's labels no longer match the target (1); " +
		"the object now names another entry (16); the object was deleted (1); the object's target changed (1)"
	NewWithT(t).Expect(judge(&v1beta1.ConsulCluster{}, 20, pending).Hold.Cause).To(Equal(want))
}

func TestADeletionUnderArgoCDWaitsLongerInALargerApp(t *testing.T) {
	var tally removal.Tally
	for range 200 {
		s := sceneAfter("deleted")
		s.object.Annotations = map[string]string{"argocd.argoproj.io/tracking-id": "mesh:lictor.dev/ServiceIntentions:team/all"}
		s.decide()
		tally.Add(&s.Facts, &s.clusters[0])
	}
	NewWithT(t).Expect(tally.QuietOf(tally.Pending[0].Batch)).To(Equal(30 * time.Second))
}

func TestAnUnwrittenEntryWaitsOnlyWithManyOthers(t *testing.T) {
	for name, c := range map[string]struct {
		beside []removal.Pending
		reason v1beta1.HoldReason
	}{
		"too many":           {defaults("run", 11, removal.Deleted), v1beta1.HoldRunningServices},
		"another namespace":  {beside: leaving(kinds.ServiceDefaults, "other", "run", 11, removal.Deleted)},
		"another cause":      {beside: defaults("run", 11, removal.Pruned)},
		"a doubt about one":  {beside: doubted(kinds.ServiceIntentions, removal.Deleted, v1beta1.HoldContributions)},
		"ten, and it itself": {beside: defaults("run", 10, removal.Deleted)},
	} {
		unwritten := leaving(kinds.JWTProvider, "team", "login", 1, removal.Deleted)[0]
		unwritten.Unwritten = true
		j := judge(&v1beta1.ConsulCluster{}, 99, append(c.beside, unwritten))
		NewWithT(t).Expect(j.Held[unwritten.ID]).To(Equal(c.reason), name)
	}
}

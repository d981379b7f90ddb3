package removal

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// The defaults of a ConsulCluster's removalGuard.
const (
	DefaultMaxEntries = 10
	DefaultMaxPercent = 50
)

// Count is all that a cluster's guard judges by, apart from what runs.
type Count struct {
	Cluster *v1beta1.ConsulCluster
	Tally
	// Earlier lists the entries of deleted objects that have gone within the Window.
	Earlier []entry.Key
	// Now is when a new hold begins.
	Now time.Time
}

// Window returns how long the entries of deleted objects still count on a cluster after they have gone. A loop that waits
// for each deletion would otherwise get past the guard.
func Window(cluster *v1beta1.ConsulCluster) time.Duration {
	if ptr.Deref(settingsOf(cluster).DeletedObjects, false) {
		return 5 * time.Minute
	}
	return time.Minute
}

func settingsOf(cluster *v1beta1.ConsulCluster) v1beta1.RemovalGuard {
	return ptr.Deref(cluster.Spec.RemovalGuard, v1beta1.RemovalGuard{})
}

// Judgement is what a guard holds.
type Judgement struct {
	// Hold is for the cluster's status. It is nil if nothing is held.
	Hold *v1beta1.HeldRemoval
	// Held has a reason for each removal that waits.
	Held map[ID]v1beta1.HoldReason
}

// Services returns those whose instances decide what is held. Mostly there are none, and Consul need not be asked.
func (c Count) Services() []census.Service {
	worst := c.Judge(nil).Hold
	if !Has(worst, v1beta1.HoldRunningServices) && !Has(worst, v1beta1.HoldStillRunning) && !Has(worst, v1beta1.HoldUnknownService) {
		return nil
	}
	keys := slices.Clone(c.Earlier)
	for _, p := range c.Pending {
		keys = append(append(keys, p.Key), p.NewNames...)
	}
	services := sets.New[census.Service]()
	for _, key := range keys {
		if service, single := census.ServiceOf(key); single {
			services.Insert(service)
		}
	}
	return services.UnsortedList()
}

// Judge says which removals wait for an approval, given what runs.
//
// A hold in the cluster's status keeps the figures that it began with. So it does not end merely because time passes,
// entries are added, or some of its services stop.
func (c Count) Judge(runs census.Census) Judgement {
	j := &judge{
		Count:    c,
		settings: settingsOf(c.Cluster),
		runs:     runs,
		held:     map[ID]v1beta1.HoldReason{},
		reasons:  sets.New[v1beta1.HoldReason](),
	}
	j.written = slices.DeleteFunc(slices.Clone(c.Pending), func(p Pending) bool { return p.Unwritten })
	if before := c.Cluster.Status.HeldRemoval; before != nil && !before.Approved {
		j.before = before
	}
	j.next.Total = int32(c.Total + len(c.Earlier))
	if Has(j.before, v1beta1.HoldRunningServices) || Has(j.before, v1beta1.HoldMostEntries) {
		j.next.Total = j.before.Total
	}

	j.holdDoubtful()
	if !j.off() {
		j.holdRenamed()
		j.holdEmptying()
		j.holdRunning()
		j.holdMost()
		j.holdRelabelled()
	}
	return j.conclude()
}

// judge is one judgement in the making.
type judge struct {
	Count
	settings v1beta1.RemovalGuard
	runs     census.Census
	// written are the pending removals that count. before is the hold that waits for an approval, or nil.
	written []Pending
	before  *v1beta1.HeldRemoval

	held    map[ID]v1beta1.HoldReason
	reasons sets.Set[v1beta1.HoldReason]
	next    v1beta1.HeldRemoval
}

func (j *judge) off() bool { return ptr.Deref(j.settings.MaxPercent, 0) >= 100 }

// where returns the written removals that meet a condition.
func (j *judge) where(meets func(Pending) bool) []Pending {
	return slices.DeleteFunc(slices.Clone(j.written), func(p Pending) bool { return !meets(p) })
}

// hold holds some removals. Each is explained by the first reason that it gets.
func (j *judge) hold(reason v1beta1.HoldReason, removals ...Pending) {
	for _, p := range removals {
		j.reasons.Insert(reason)
		if j.held[p.ID] == "" {
			j.held[p.ID] = reason
		}
	}
}

// holdMany holds removals that are too many together. An unwritten entry may be one of them, so it waits too if it is
// from the same namespace and has the same cause.
func (j *judge) holdMany(reason v1beta1.HoldReason, removals []Pending) {
	j.hold(reason, removals...)
	for _, p := range j.Pending {
		alike := func(held Pending) bool { return held.Cause == p.Cause && held.Object.Namespace == p.Object.Namespace }
		if p.Unwritten && slices.ContainsFunc(removals, alike) {
			j.hold(reason, p)
		}
	}
}

// exceeds reports whether a count is above maxEntries, and above maxPercent or the default given for that.
func (j *judge) exceeds(count int, defaultPercent int32) bool {
	total := max(count, int(j.next.Total))
	return count > int(ptr.Deref(j.settings.MaxEntries, DefaultMaxEntries)) &&
		100*count > total*int(ptr.Deref(j.settings.MaxPercent, defaultPercent))
}

// counts reports whether a removal counts towards the limits. byDefault says so for a deletion, unless the settings do.
// Whoever deletes a token's object may be revoking a leaked token, so that never waits.
func (j *judge) counts(key entry.Key, cause Cause, byDefault bool) bool {
	return cause != Deleted || key.Kind != kinds.ACLToken && ptr.Deref(j.settings.DeletedObjects, byDefault)
}

// earlier counts the entries that have gone, as far as they count with some removals.
func (j *judge) earlier(with []Pending, counts func(entry.Key) bool) (count int) {
	if !slices.ContainsFunc(with, func(p Pending) bool { return p.Cause == Deleted }) {
		return 0
	}
	for _, key := range j.Earlier {
		if counts(key) {
			count++
		}
	}
	return count
}

// holdDoubtful holds what Decide has doubts about. Some of those remain with the guard off, since nothing else would keep
// a namespace without rights or a deleted ConsulCluster from removing entries.
func (j *judge) holdDoubtful() {
	for _, p := range j.written {
		optional := p.Doubt == v1beta1.HoldContributions || p.Doubt == v1beta1.HoldDeclaredTokens && p.Cause == Relabelled
		if p.Doubt != "" && (!optional || !j.off()) {
			j.hold(p.Doubt, p)
		}
	}
}

// holdRenamed holds a rename from a running service to one that is not known to run. A registration brings its own instance.
func (j *judge) holdRenamed() {
	j.hold(v1beta1.HoldUnknownService, j.where(func(p Pending) bool {
		unknown := slices.ContainsFunc(p.NewNames, func(key entry.Key) bool { return j.runs.Of(key) != census.Running })
		return unknown && p.Key.Kind.API == kinds.ConfigAPI && j.runs.MayRun(p.Key)
	})...)
}

// holdEmptying holds a relabelling that would leave nothing, unless a maxEntries that was set allows that many.
func (j *judge) holdEmptying() {
	relabelled := j.where(func(p Pending) bool { return p.Cause == Relabelled })
	empties := len(j.written) >= j.Total || Has(j.before, v1beta1.HoldEmptiedCluster)
	if empties && j.settings.MaxEntries == nil || empties && j.exceeds(len(relabelled), 0) {
		j.holdMany(v1beta1.HoldEmptiedCluster, relabelled)
	}
}

// holdRunning holds too many removals for services that may run. A hold covers only the namespaces that it began with, so
// that one team's slip does not keep another from revoking an allow.
func (j *judge) holdRunning() {
	counts := func(key entry.Key, cause Cause) bool { return j.counts(key, cause, true) && j.runs.MayRun(key) }
	covered := sets.New[string]()
	if Has(j.before, v1beta1.HoldRunningServices) && j.exceeds(int(j.before.Running), 0) {
		covered.Insert(j.before.Namespaces...)
	}
	held := j.where(func(p Pending) bool { return counts(p.Key, p.Cause) && covered.Has(p.Object.Namespace) })
	if len(held) > 0 {
		j.next.Running = max(j.before.Running, int32(len(held)))
	}
	others := j.where(func(p Pending) bool { return counts(p.Key, p.Cause) && !covered.Has(p.Object.Namespace) })
	earlier := j.earlier(others, func(key entry.Key) bool { return counts(key, Deleted) })
	if len(others) > 0 && j.exceeds(len(others)+earlier, 0) {
		held = append(held, others...)
		j.next.Running = max(j.next.Running, int32(len(held)+earlier))
	}

	j.holdMany(v1beta1.HoldRunningServices, held)
	namespaces := sets.New[string]()
	for _, p := range held {
		namespaces.Insert(p.Object.Namespace)
	}
	j.next.Namespaces = slices.Concat(sets.List(namespaces))
}

// holdMost holds all removals that exceed both limits, whatever runs. A guard without settings only goes on with such a hold.
func (j *judge) holdMost() {
	if j.settings == (v1beta1.RemovalGuard{}) && !Has(j.before, v1beta1.HoldMostEntries) {
		return
	}
	counted := j.where(func(p Pending) bool { return j.counts(p.Key, p.Cause, false) })
	earlier := j.earlier(counted, func(key entry.Key) bool { return j.counts(key, Deleted, false) })
	if Has(j.before, v1beta1.HoldMostEntries) && slices.ContainsFunc(counted, func(p Pending) bool { return p.Cause == Deleted }) {
		earlier = int(j.before.Earlier)
	}
	if j.exceeds(len(counted)+earlier, DefaultMaxPercent) {
		j.holdMany(v1beta1.HoldMostEntries, counted)
		j.next.Earlier = int32(earlier)
	}
}

// holdRelabelled holds what else a relabelling would take from services that may run, since a mistyped label looks like
// any other. A limit that was set says how many may go instead.
func (j *judge) holdRelabelled() {
	if j.settings.MaxEntries != nil || j.settings.MaxPercent != nil {
		return
	}
	j.holdMany(v1beta1.HoldStillRunning, j.where(func(p Pending) bool {
		return p.Cause == Relabelled && j.held[p.ID] == "" && j.runs.MayRun(p.Key)
	}))
}

// conclude returns the judgement. Its hold names only the written entries.
func (j *judge) conclude() Judgement {
	held := j.where(func(p Pending) bool { return j.held[p.ID] != "" })
	if len(held) == 0 {
		return Judgement{}
	}
	j.next.Reasons = sets.List(j.reasons)
	return Judgement{complete(j.Cluster, j.next, held, j.Now), j.held}
}

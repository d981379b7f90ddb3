package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// attempt is one run of a job. It works on a copy of the job, so that the cluster's mutex is free during I/O.
type attempt struct {
	*session
	job         *job
	ref         entry.Ref
	claim       *plan.Claim
	submittedAt time.Time
	progress
	namespacePolicy string

	// awaits lists the subjects whose change is to wake the job again.
	awaits        []entry.Key
	contributions map[entry.Owner]plan.Contributed
	// contributed is how the contributions stood before this attempt.
	contributed map[entry.Owner]plan.Contributed
	// authors are those who asked for what is about to be written.
	authors []plan.Author
	changes []Change
	cleared []entry.Key
	// stepping is set if the attempt is one step of a detour.
	stepping bool
	// detour is set if the attempt has found that its change needs one.
	detour *detour
	// backoff is set if trying again later may give another outcome, even though nothing changes in the mirror.
	backoff backoff
	// due, unless zero, is how soon the job must run again although nothing has failed, for example to rotate a token.
	due time.Duration
}

// begin starts an attempt at a job's present claim.
func (s *session) begin(j *job) *attempt {
	c := s.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	a := &attempt{
		session:         s,
		job:             j,
		ref:             j.ref,
		claim:           j.claim,
		submittedAt:     j.submittedAt,
		progress:        j.progress,
		namespacePolicy: c.settings.NamespacePolicy,
		contributed:     j.contributions,
		authors:         []plan.Author{j.claim.Author},
	}
	if a.recorded.ConsulID != s.consulID {
		// The address leads to another Consul now, where an unmarked entry of the same name is someone else's.
		a.progress = progress{recorded: record.Item{Key: a.claim.Key, ConsulID: s.consulID}}
	}
	return a
}

// run tries a job once. An error ends the session.
func (s *session) run(ctx context.Context, j *job) error {
	a := s.begin(j)
	outcome, err := a.try(ctx)
	if err != nil {
		outcome = a.explain(err)
	}

	s.cluster.mu.Lock()
	s.cluster.finish(a, outcome)
	s.cluster.mu.Unlock()
	if outcome.Reason == v1beta1.ReasonClusterUnavailable && err != nil && !errors.Is(err, consul.ErrChanged) {
		// Probe now to find out whether the whole cluster is down. Otherwise every queued job would have to fail in turn.
		return s.probe(ctx)
	}
	if a.detour != nil {
		s.follow(ctx, a.detour)
	}
	return nil
}

// try writes the claim's entry, carries out its revocations, and then clears its leftovers.
func (a *attempt) try(ctx context.Context) (outcome plan.Outcome, err error) {
	if err := a.need(ctx, a.ref.Kind.API); err != nil {
		return outcome, err
	}
	switch {
	case a.claim.Entry == nil:
		outcome = plan.Synced
	case a.lacking[a.ref.Kind]:
		outcome = a.tooOld("kind " + a.ref.Kind.Name + " (" + a.ref.Kind.ConsulKind + ")")
	default:
		outcome, err = a.write(ctx)
		if err == nil && outcome.OK() {
			outcome.Message = a.inactivePeers(ctx, outcome.Message)
		}
	}
	revokeErr := a.revokeParts(ctx, a.claim.Entry != nil && err == nil && outcome.OK())
	if err := cmp.Or(revokeErr, err); err != nil {
		return outcome, err
	}
	cleared, err := a.clear(ctx)
	if outcome.OK() && !cleared.OK() {
		outcome = cleared
	}
	return outcome, err
}

// tooOld returns the outcome for a kind or a field that this version of Consul lacks.
func (a *attempt) tooOld(what string) plan.Outcome {
	return plan.Because(v1beta1.ReasonUnsupported, "%s does not support %s", strings.TrimSpace("Consul "+a.identity.Version), what)
}

// explain turns a failed request into an outcome, and chooses when to try again.
func (a *attempt) explain(err error) plan.Outcome {
	failure, ok := errors.AsType[*consul.Error](err)
	if !ok {
		failure = &consul.Error{Message: err.Error()}
	}
	outcome := plan.Outcome{Message: failure.Message}
	switch failure.Class {
	case consul.Unavailable:
		outcome.Reason = v1beta1.ReasonClusterUnavailable
		a.backoff = retryTransient
	case consul.Denied:
		outcome.Reason = v1beta1.ReasonRejected
		a.backoff = retryDenied
	case consul.Invalid:
		outcome.Reason = v1beta1.ReasonRejected
		a.backoff = retryInvalid
	case consul.Inconsistent:
		// Consul saw something that the mirror does not show, or not yet.
		outcome.Reason = v1beta1.ReasonBlockedByDependent
		a.backoff = retryDenied
		for _, key := range a.claim.Keys() {
			a.awaits = append(a.awaits, graph.Subject(key))
		}
		if a.claim.Entry != nil {
			outcome.Reason = v1beta1.ReasonWaitingForDependency
			a.awaits = append(a.awaits, graph.Refs(a.claim.Entry)...)
		}
	case consul.Unsupported:
		outcome.Reason = v1beta1.ReasonUnsupported
		a.backoff = retryUnsupported
		if len(failure.Keys) > 0 {
			fields := make([]string, len(failure.Keys))
			for i, key := range failure.Keys {
				fields[i] = entry.FieldPath(a.ref.Kind.NewBody(), key)
			}
			outcome = a.tooOld(fmt.Sprintf("field %s (%s)", strings.Join(fields, ", "), failure.Message))
		}
	}
	return outcome
}

// saveProgress copies what an attempt has done to its job, and reports whether the object needs to be told. The caller
// holds the mutex.
func (c *Cluster) saveProgress(a *attempt) bool {
	j := a.job
	news := len(a.changes) > 0 || j.credential != a.credential || j.peering != a.peering ||
		j.recorded.Current != a.recorded.Current || j.recorded.ConsulID != a.recorded.ConsulID ||
		!slices.Equal(j.recorded.Unclaimed, a.recorded.Unclaimed)
	if j.ref.Kind == kinds.ServiceIntentions && a.createdAt != j.createdAt {
		c.queue.wroteIntentions()
	}
	// Repairs of drift do not count towards a burst. Watches slow down in a bulk change, so drift would then last longer.
	if slices.ContainsFunc(a.changes, func(change Change) bool { return change.Action != DriftRepaired }) {
		c.burst.note()
	}
	j.changes = append(j.changes, a.changes...)
	if j.claim == a.claim || continues(j.claim, a.claim) {
		j.progress = a.progress
	}
	return news
}

// finish saves an attempt's results, and arranges for the job to run again if it has to. The caller holds the mutex.
func (c *Cluster) finish(a *attempt, outcome plan.Outcome) {
	j := a.job
	announce := c.saveProgress(a)
	if j.claim != a.claim || c.jobs[j.ref] != j {
		// The claim was replaced or withdrawn during the attempt, so the outcome is out of date.
		return
	}
	announce = announce || !j.tried || !slices.Equal(j.cleared, a.cleared)
	j.tried = true
	j.cleared = a.cleared
	// A single lost request or lost race is retried without a status write.
	quiet := outcome.Reason == v1beta1.ReasonClusterUnavailable && j.failures == 0
	if !quiet && (outcome != j.outcome || !maps.Equal(j.contributions, a.contributions)) {
		j.outcome = outcome
		j.contributions = a.contributions
		announce = true
	}
	if outcome.OK() && !j.submittedAt.IsZero() {
		if len(a.changes) > 0 {
			metrics.ObserveSyncDelay(j.ref.Kind.Name, time.Since(j.submittedAt))
		}
		j.submittedAt = time.Time{}
	}
	if announce {
		c.pool.OnResult(j.ref)
	}
	if a.backoff == (backoff{}) {
		j.failures = 0
	} else {
		j.failures++
	}
	if j.queued {
		return
	}
	c.await(j, a.awaits)
	again := a.due
	if a.backoff != (backoff{}) {
		retry := a.backoff.after(j.failures - 1)
		again = min(cmp.Or(again, retry), retry)
	}
	if again > 0 {
		j.retry = time.AfterFunc(again, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.wake(j)
			c.signal()
		})
	}
}

// put writes over stored, which may be nil, and returns what Consul then holds.
func (a *attempt) put(ctx context.Context, e *entry.Entry, meta map[string]string, stored *entry.Entry) (*entry.Entry, error) {
	var index uint64
	if stored != nil {
		index = stored.ModifyIndex
	} else if a.cluster.late.pending(e.Key) {
		// An earlier create may still arrive. Consul accepts a create that equals the entry it has, so after a second one
		// nothing would tell which of the two took effect.
		current, err := a.refresh(ctx, e.Key)
		if err != nil {
			return nil, err
		}
		if current != nil {
			return nil, consul.ErrChanged
		}
	}
	a.writes.underWay.Store(true)
	defer a.writes.underWay.Store(false)
	err := a.client.Put(ctx, e, meta, index, a.claim.Replaced...)
	a.countWrite(err)
	if err != nil && !errors.Is(err, consul.ErrChanged) {
		if stored == nil {
			a.cluster.late.note(e.Key, err)
		}
		return nil, err
	}
	a.written = e.Key
	defer func() { a.written = entry.Key{} }()
	current, readErr := a.refresh(ctx, e.Key)
	if err == nil && current != nil && e.Key.Kind.API == kinds.ConfigAPI {
		a.writes.saw(current.ModifyIndex)
	}
	return current, errors.Join(err, readErr)
}

// countWrite counts a write in the metrics, by its result.
func (a *attempt) countWrite(err error) {
	result := metrics.WriteAccepted
	switch {
	case errors.Is(err, consul.ErrChanged):
		result = metrics.WriteRaced
	case err != nil && consul.ClassOf(err) == consul.Unavailable:
		result = metrics.WriteFailed
	case err != nil:
		result = metrics.WriteRefused
	}
	metrics.CountWrite(a.cluster.name, result)
}

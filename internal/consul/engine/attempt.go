package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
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
	// ignored lists the fields of the entry that Consul has accepted but does not keep.
	ignored []string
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
		outcome = a.tooOld(plan.Lacks(a.claim.Entry, a.lacking))
	default:
		outcome, err = a.write(ctx)
		if err == nil && outcome.OK() {
			outcome.Message = a.inactivePeers(ctx, outcome.Message)
		}
	}
	written := a.claim.Entry != nil && err == nil && outcome.OK()
	if written && len(a.ignored) > 0 {
		outcome = a.tooOld("field " + entry.Summarize(a.ignored) + ": it accepts the entry, but does not keep that as declared")
	}
	revokeErr := a.revokeParts(ctx, written)
	if err := cmp.Or(revokeErr, err); err != nil {
		return outcome, err
	}
	cleared, err := a.clear(ctx)
	if outcome.OK() && !cleared.OK() {
		outcome = cleared
	}
	return outcome, err
}

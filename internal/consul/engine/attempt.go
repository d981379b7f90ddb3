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
	"lictor.dev/lictor/internal/panics"
)

// attempt is one run of a job. It works on a copy of the job, so that the cluster's mutex is free during I/O.
type attempt struct {
	*worker
	job         *job
	ref         entry.Ref
	claim       *plan.Claim
	submittedAt time.Time
	progress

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
	// unsettled is set if Consul does not hold what it has just accepted. Only another attempt can tell whether it ignores
	// something, or someone else has written since.
	unsettled bool
	// stepping is set if the attempt is one step of a detour.
	stepping bool
	// detour is set if the attempt has found that its change needs one.
	detour *detour

	// again is set if the attempt has taken one of several steps, so that the job is to run again at once.
	again bool
	// backoff is set if trying again later may give another outcome, even though nothing changes in the mirror.
	backoff backoff
	// due, unless zero, is how soon the job must run again although nothing has failed, for example to rotate a token.
	due time.Duration
}

// begin starts an attempt at a job's present claim.
func (w *worker) begin(j *job) *attempt {
	c := w.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	a := &attempt{
		worker:      w,
		job:         j,
		ref:         j.ref,
		claim:       j.claim,
		submittedAt: j.submittedAt,
		progress:    j.progress,
		contributed: j.contributions,
		authors:     []plan.Author{j.claim.Author},
	}
	if a.recorded.ConsulID != w.consulID {
		// The address leads to another Consul now, where an unmarked entry of the same name is someone else's.
		a.progress = progress{recorded: record.Item{Key: a.claim.Key, ConsulID: w.consulID}}
	}
	if !a.recorded.Current {
		a.recorded.Meta = a.claim.Recorded.Meta
	}
	if len(a.recorded.IDs()) == 0 {
		// These count whoever had the entry before, and in whichever Consul.
		a.recorded.Tokens = a.claim.Recorded.Tokens
		a.recorded.RuleID = a.claim.Recorded.RuleID
	}
	return a
}

// run tries a job once. An error ends the session.
func (w *worker) run(ctx context.Context, j *job) error {
	a := w.begin(j)
	try := a.try
	if j.main != nil {
		try = a.tryRights
	}
	outcome, err := a.guarded(func() (plan.Outcome, error) { return try(ctx) })
	w.cluster.finish(a, outcome)
	if outcome.Reason == v1beta1.ReasonClusterUnavailable && err != nil && !errors.Is(err, consul.ErrChanged) {
		// Probe now to find out whether the whole cluster is down. Otherwise every queued job would have to fail in turn.
		return w.probe(ctx)
	}
	if a.detour != nil {
		w.follow(ctx, a.detour)
	}
	return nil
}

// guarded runs the attempt's work. A failure or a panic becomes the outcome, and is also returned.
func (a *attempt) guarded(work func() (plan.Outcome, error)) (outcome plan.Outcome, err error) {
	err = panics.Catch(a.ref.String()+" on cluster "+a.cluster.name, func() (err error) {
		outcome, err = work()
		return err
	})
	if err != nil {
		outcome = a.explain(err)
	}
	return outcome, err
}

// try writes the claim's entry, carries out its revocations, and then clears its leftovers.
func (a *attempt) try(ctx context.Context) (outcome plan.Outcome, err error) {
	if trouble := a.troubleWith(a.ref.Kind); trouble != nil {
		return a.unlisted(trouble), nil
	}
	if err := a.recallAll(ctx); err != nil {
		return outcome, err
	}
	switch {
	case a.claim.Entry == nil:
		outcome = plan.Synced
	case a.lacking[a.ref.Kind]:
		outcome = a.tooOld(plan.Lacks(a.claim.Entry, a.lacking))
	default:
		outcome, err = a.write(ctx)
	}
	written := a.claim.Entry != nil && err == nil && outcome.OK()
	revokeErr := a.revokeParts(ctx, written)
	expireErr := a.expire(ctx)
	if err := cmp.Or(revokeErr, expireErr, err); err != nil {
		return outcome, err
	}
	cleared, err := a.clear(ctx)
	switch {
	case !outcome.OK():
		return outcome, err
	case a.unsettled:
		return plan.Outcome{}, err
	case written && len(a.ignored) > 0:
		return a.tooOld("field " + entry.Summarize(a.ignored) + ": it accepts the entry, but does not keep that as declared"), err
	case !cleared.OK():
		return cleared, err
	case written:
		return a.notePeers(outcome), err
	}
	return outcome, err
}

// notePeers adds to an outcome the peers that the claim's entry names and whose peering is not active.
func (a *attempt) notePeers(outcome plan.Outcome) plan.Outcome {
	peers := plan.Peers(a.claim.Entry)
	if len(peers) == 0 {
		return outcome
	}
	peerings := a.workers[peers[0].Kind.API]
	peerings.need()
	a.awaits = append(a.awaits, readability(peers[0].Kind))
	a.awaits = append(a.awaits, peers...)
	switch {
	case !peerings.loaded.Load():
		// The entry is written, and only its status waits.
		return plan.Outcome{}
	case !peerings.troubled.Load():
		// The token may have no right to read peerings. That must not fail the entry.
		outcome.Message = plan.InactivePeers(outcome.Message, a.mirror, peers)
	}
	return outcome
}

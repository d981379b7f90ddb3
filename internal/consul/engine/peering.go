package engine

import (
	"context"
	"errors"
	"strings"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// writePeering is writeEntry for a peering, which has no settings: it is made by issuing a token, or by using one.
func (a *attempt) writePeering(ctx context.Context) (plan.Outcome, error) {
	declared := a.claim.Entry
	stored := a.mirror.Get(declared.Key)
	recorded := a.owns(declared.Key)
	if outcome := a.claim.MayWrite(stored, declared, recorded); !outcome.OK() {
		a.recorded.Current = false
		return outcome, nil
	}
	if stored == nil {
		outcome, waits := a.mustWait(ctx, declared.Key, declared)
		if waits {
			return outcome, nil
		}
	} else {
		a.recorded.Current = true
		if !a.claim.Owns(stored, recorded) {
			a.report(stored, declared, false, false)
		}
	}

	write := a.dial
	if a.ref.Kind == kinds.PeeringAcceptor {
		write = a.offer
	}
	outcome, err := write(ctx, stored)
	a.peering = ""
	if now := a.mirror.Get(declared.Key); now != nil && a.claim.Owns(now, a.owns(declared.Key)) {
		if stored == nil && !recorded {
			a.recorded.Created = a.claim.Adopt.Policy != v1beta1.AdoptNever
		}
		a.recorded.Current = true
		a.peering = now.Live.State
		if outcome.OK() {
			outcome.Message = "The peering is " + a.peering
		}
	}
	return outcome, err
}

func indexOf(stored *entry.Entry) uint64 {
	if stored == nil {
		return 0
	}
	return stored.ModifyIndex
}

// offer issues a token unless the Secret has one for this very peering, or is about to.
func (a *attempt) offer(ctx context.Context, stored *entry.Entry) (plan.Outcome, error) {
	declared := a.claim.Entry
	idOf := func(peering *entry.Entry) string {
		parts := []string{peering.Live.ID, a.claim.Secret.Version}
		return strings.Join(append(parts, declared.Body.(*v1beta1.PeeringAcceptorEntry).ServerExternalAddresses...), " ")
	}
	change := audit{action: Created, what: "Created %s"}
	switch {
	case stored == nil:
	case stored.Live.State == plan.PeeringTerminated:
		// The dialer has ended the peering, and no token that Consul issues for it would work. Delete it and start again.
		err := a.client.Delete(ctx, stored)
		change = audit{action: DriftRepaired, what: "Replaced %s, which its peer had ended,"}
		return plan.Outcome{}, a.noteChange(ctx, stored, change, err)
	case a.claim.Secret.Delivered == idOf(stored):
		// Forget the token once it is delivered. It works only once, so a Secret that loses it needs a new one.
		a.credential = plan.Credential{}
		return plan.Synced, nil
	case a.credential.ID == idOf(stored):
		return plan.Synced, nil
	default:
		change = audit{action: Rotated, what: "Issued a token for %s"}
	}
	a.credential = plan.Credential{}
	token, err := a.client.Offer(ctx, declared, a.claim.Owner, indexOf(stored))
	if stored == nil {
		a.cluster.late.note(declared.Key, err)
	}
	if err := a.noteChange(ctx, declared, change, err); err != nil {
		return plan.Outcome{}, err
	}
	if now := a.mirror.Get(declared.Key); now != nil {
		a.credential = plan.Credential{ID: idOf(now), Value: token}
	}
	return plan.Synced, nil
}

// dial uses the Secret's token, unless it has been used or the peering works without.
func (a *attempt) dial(ctx context.Context, stored *entry.Entry) (plan.Outcome, error) {
	token := a.claim.Secret.Token
	if a.dialed.token != token {
		a.dialed = failedDial{}
	}
	step, why := plan.Dial(stored, consul.PeerIDOf(token), consul.Fingerprint(token), a.dialed.failures > 0)
	switch {
	case step == plan.StayPut:
		a.dialed = failedDial{}
		return why, nil
	case step == plan.Replace:
		err := a.client.Delete(ctx, stored)
		change := audit{action: DriftRepaired, what: "Replaced %s, whose acceptor was made anew,"}
		return plan.Outcome{}, a.noteChange(ctx, stored, change, err)
	case time.Now().Before(a.dialed.retryAt):
		a.due = time.Until(a.dialed.retryAt)
		return a.dialed.outcome, nil
	}

	declared := a.claim.Entry
	change := audit{action: Updated, what: "Dialled %s again"}
	err := a.client.Dial(ctx, declared, a.claim.Owner, indexOf(stored), token)
	if stored == nil {
		change = audit{action: Created, what: "Created %s"}
		a.cluster.late.note(declared.Key, err)
	}
	err = a.noteChange(ctx, declared, change, err)
	class := consul.ClassOf(err)
	if err == nil || errors.Is(err, consul.ErrChanged) || class == consul.Denied || class == consul.Inconsistent {
		a.dialed = failedDial{}
		return plan.Synced, err
	}
	a.due = retryDenied.after(a.dialed.failures)
	a.dialed = failedDial{
		token:    token,
		failures: a.dialed.failures + 1,
		retryAt:  time.Now().Add(a.due),
		outcome: plan.Because(v1beta1.ReasonWaitingForDependency,
			"cannot connect to the acceptor: %v. A token works once; a new value of the annotation %s "+
				"on its PeeringAcceptor issues another", err, v1beta1.PeeringVersionAnnotation),
	}
	return a.dialed.outcome, nil
}

// failedDial is a dialer's last try, if that failed. Consul stores the peering before it dials, and that change wakes
// the job at once. So an ordinary backoff would never get to wait, and the time of the next try is kept here.
type failedDial struct {
	token    entry.Secret
	outcome  plan.Outcome
	failures int
	retryAt  time.Time
}

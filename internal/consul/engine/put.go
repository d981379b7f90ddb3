package engine

import (
	"context"
	"errors"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
)

// put writes an entry's settings over stored, which may be nil. It returns what Consul then holds, as far as is known.
func (a *attempt) put(ctx context.Context, e *entry.Entry, meta map[string]string, stored *entry.Entry) (*entry.Entry, error) {
	if stored == nil && a.lane.late.pending(e.Key) {
		// An earlier create may still arrive. Consul accepts a create that equals the entry it has, so after a second one
		// nothing would tell which of the two took effect.
		current, err := a.reread(ctx, e.Key)
		if err != nil {
			return nil, err
		}
		if current != nil {
			return current, consul.ErrChanged
		}
	}
	current, err := a.send(ctx, consul.Write{Entry: e, Meta: meta, ModifyIndex: stored.Index()}, stored == nil)
	if err == nil && !current.Survived(stored) && (!current.Equal(e.Over(current)) || current.Meta[entry.OwnerMeta] != meta[entry.OwnerMeta]) {
		a.unsettled = true
		a.backoff = retryTransient
	}
	return current, err
}

// send is the one place that writes to Consul. creates is set if the write makes something new there. It returns what
// Consul then holds, as far as is known.
func (a *attempt) send(ctx context.Context, write consul.Write, creates bool) (*entry.Entry, error) {
	key := write.Entry.Key
	write.Replaced = a.claim.Replaced
	write.Token = a.claim.Secret.Token
	current, err := a.backend.Put(ctx, write)
	a.countWrite(err)
	if err != nil {
		a.history.FailedWith = write.Token
		if creates {
			a.lane.late.note(key, err)
		}
		return a.afterFailure(ctx, key, err)
	}
	a.history.FailedWith = entry.Secret{}
	if creates {
		a.history.Created = current.ID()
	}
	a.cluster.pool.Removed.lift(graveOf(a.consulID, key, ""))
	if credential, issued := a.claim.Issued(current); issued {
		a.history.Credential = credential
	}
	a.store(key, current, a.awake())
	return current, nil
}

// afterFailure reads an entry again, since a part of a write may have taken effect, or someone else's instead. A watch would
// take that for news, and end the job's backoff. It returns the write's error.
func (a *attempt) afterFailure(ctx context.Context, key entry.Key, writeErr error) (*entry.Entry, error) {
	current, readErr := a.reread(ctx, key)
	return current, errors.Join(writeErr, readErr)
}

// reread reads one entry into the mirror.
func (a *attempt) reread(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	return a.refresh(ctx, key, a.awake())
}

// awake returns the job that needs no waking for the attempt's own changes to the mirror. A step of a detour gives its job
// no outcome, so that one does.
func (a *attempt) awake() *job {
	if a.stepping {
		return nil
	}
	return a.job
}

// countWrite counts a write in the metrics, by its result.
func (w *worker) countWrite(err error) {
	result := metrics.WriteAccepted
	switch {
	case errors.Is(err, consul.ErrChanged):
		result = metrics.WriteRaced
	case err != nil && consul.ClassOf(err) == consul.Unavailable:
		result = metrics.WriteFailed
	case err != nil:
		result = metrics.WriteRefused
	}
	metrics.CountWrite(w.cluster.name, result)
}

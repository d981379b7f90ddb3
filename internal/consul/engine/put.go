package engine

import (
	"context"
	"errors"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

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

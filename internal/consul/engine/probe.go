package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// probeEvery and probeTimeout add up to how long a server that hangs goes unnoticed.
const (
	probeEvery   = 5 * time.Second
	probeTimeout = 5 * time.Second
)

// checkIndex fails if Consul's index has gone back, as after a restore. All kinds share one index, and the list of
// proxy defaults is the shortest to read it from.
func (s *session) checkIndex(ctx context.Context, seen uint64) error {
	list, err := s.client.List(ctx, kinds.ProxyDefaults)
	if err == nil && list.Index < seen {
		return errReplaced
	}
	return err
}

// probeOften notices what a blocking query cannot: a server that hangs, a revoked token, another cluster
// behind the address, or a restore between two queries.
func (s *session) probeOften(ctx context.Context) error {
	for {
		if err := sleep(ctx, probeEvery); err != nil {
			return err
		}
		if err := s.probe(ctx); err != nil {
			return err
		}
	}
}

func (s *session) probe(ctx context.Context) error {
	highest := s.highest.Load()
	identity, err := s.identify(ctx)
	if failure, ok := errors.AsType[*consul.Error](err); ok && failure.TimedOut && time.Since(s.client.Heard()) < probeTimeout/2 {
		// The server is still sending, so the probe was only stuck behind a long list on a slow network.
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errUnresponsive, err)
	}
	if identity != s.identity {
		return errReplaced
	}
	return s.checkIndex(ctx, highest)
}

func (s *session) identify(ctx context.Context) (consul.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return consul.Identify(ctx, s.client, s.config)
}

package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/hashicorp/consul/api"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"

	"lictor.dev/lictor/internal/panics"
)

const (
	// RequestTimeout is how long Consul may be silent during a request, on top of any time that it was asked to block.
	RequestTimeout = 10 * time.Second
	// readTries is how often a read is sent before its failure counts, so that one lost request fails nothing else.
	readTries = 4
	// parallelReads is how many requests one listing has under way. Consul allows a client 200 connections.
	parallelReads = 16
	// writeLife is how long a write is waited for in the background, and strayLife how long one may still be on its
	// way after its connection has ended. That is as long as Consul queues a write for Raft.
	writeLife = 5 * time.Minute
	strayLife = 30 * time.Second
)

func (c *Client) query(ctx context.Context, path string, into json.Unmarshaler, options api.QueryOptions) (meta *api.QueryMeta, err error) {
	// A new leader answers other reads before it has replayed its log, and an entry that seems to be gone would
	// release its finalizer. A blocking query only says where to look, and would pay for this on every wake-up.
	options.RequireConsistent = options.WaitIndex == 0
	backoff := wait.Backoff{Duration: 5 * time.Millisecond, Factor: 3, Jitter: 1, Steps: readTries}
	for try := 1; ; try++ {
		// Consul adds up to a sixteenth to a wait.
		request, cancel := untilSilent(ctx, RequestTimeout+options.WaitTime+options.WaitTime/16)
		meta, err = c.api.Raw().Query(path, into, options.WithContext(request))
		if err != nil {
			err = classify(cmp.Or(context.Cause(request), err))
		}
		cancel()
		// A watch is its caller's to repeat, with a shorter wait.
		if !worthRepeating(err) || options.WaitIndex != 0 || try == readTries || ctx.Err() != nil {
			return meta, err
		}
		time.Sleep(backoff.Step())
	}
}

// read decodes the answer to a query, from which ACLs may have filtered something.
func read[T any](ctx context.Context, c *Client, path string, options api.QueryOptions) (answer T, meta *api.QueryMeta, err error) {
	var raw json.RawMessage
	meta, err = c.query(ctx, path, &raw, options)
	if err != nil {
		return answer, nil, err
	}
	if err := json.Unmarshal(raw, &answer); err != nil {
		return answer, nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return answer, meta, nil
}

// readWhole is like read, but an answer that ACLs have filtered is an error, since it would make things look deleted.
func readWhole[T any](ctx context.Context, c *Client, path string, options api.QueryOptions) (T, error) {
	answer, meta, err := read[T](ctx, c, path, options)
	if err == nil && meta.ResultsFilteredByACLs {
		err = hidden(path)
	}
	return answer, err
}

func hidden(path string) error {
	return &Error{Class: Denied, Status: http.StatusForbidden, Message: "Consul hides a part of " + path + " from the token"}
}

// inParallel runs count reads, a few at a time, and returns the error of each. One that fails stops no other.
func inParallel(count int, readOne func(i int) error) []error {
	errs := make([]error, count)
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for i := range count {
		group.Go(func() error {
			errs[i] = panics.Catch("a read from Consul", func() error { return readOne(i) })
			return nil
		})
	}
	_ = group.Wait()
	return errs
}

// send runs a write, and classifies its failure. The write may outlive the call, so what it sets counts only after success.
func (c *Client) send(ctx context.Context, write func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Hanging up does not stop a write, so the request outlives both ctx and this call, to learn when it has ended.
	result := make(chan error, 1)
	settled := make(chan struct{})
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeLife)
		defer cancel()
		var sent atomic.Bool
		ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})
		err := panics.Catch("a write to Consul", func() error { return classify(write(ctx)) })
		if failure, ok := errors.AsType[*Error](err); ok && sent.Load() && failure.inconclusive {
			time.AfterFunc(strayLife, func() { close(settled) })
			err = &LateError{failure, settled}
		} else {
			close(settled)
		}
		result <- err
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(RequestTimeout):
		return &LateError{classify(context.DeadlineExceeded), settled}
	}
}

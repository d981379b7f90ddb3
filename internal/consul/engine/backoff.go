package engine

import (
	"context"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// backoff is a wait that doubles with each failure.
type backoff struct{ first, last time.Duration }

var (
	// retryTransient is for failures that pass by themselves.
	retryTransient = backoff{50 * time.Millisecond, 10 * time.Second}
	// retryDenied is for what someone may fix in Consul without any watch noticing, such as an ACL policy.
	retryDenied = backoff{2 * time.Second, time.Minute}
	// retryInvalid is for an entry that passed Lictor's rules but that Consul calls invalid. It is still retried, because
	// only the error's text distinguishes that from a passing failure, and Lictor may not know the text.
	retryInvalid = backoff{10 * time.Second, time.Hour}
	// retryUnsupported is for refusals that only an edit or an upgrade can fix. Either of those causes a retry anyway.
	retryUnsupported = backoff{5 * time.Minute, time.Hour}
	// retryWatch is for a kind that cannot be listed.
	retryWatch = backoff{50 * time.Millisecond, 30 * time.Second}
	// reconnecting has a low limit, because no drift is repaired while the cluster is disconnected.
	reconnecting = backoff{100 * time.Millisecond, 3 * time.Second}
)

// steps returns the sequence of waits. Jitter keeps jobs that failed together from trying again together.
func (b backoff) steps() wait.Backoff {
	return wait.Backoff{Duration: b.first, Cap: b.last, Factor: 2, Jitter: 0.25, Steps: math.MaxInt}
}

// after returns the wait that follows so many earlier failures. It keeps no state, because a job's backoff may differ
// from one failure to the next.
func (b backoff) after(failures int) time.Duration {
	steps := b.steps()
	for ; failures > 0 && steps.Steps > 0; failures-- {
		steps.Step()
	}
	return steps.Step()
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

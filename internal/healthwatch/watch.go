package healthwatch

import (
	"context"
	"sync"
	"time"

	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/panics"
)

const (
	// rest is the least time between two readings of one check.
	rest = 200 * time.Millisecond
	// slack is how much longer than intended a pause may last before it counts as time that nobody watched.
	slack = 2 * time.Second
)

// source is where one check's readings come from.
type source interface {
	read(ctx context.Context) health.Reading
	// pause returns when the next reading is due, after interval at the latest, or when ctx ends.
	pause(ctx context.Context)
	interval() time.Duration
}

// Watch is one check that is running on one cluster.
type Watch struct {
	source   source
	kind     string
	limits   health.Limits
	stop     context.CancelFunc
	onChange func()

	mu    sync.Mutex
	track health.Track
	// wanted, unless zero, is a time at or after which a reading is to be reported. interrupt ends the present pause.
	wanted    time.Time
	interrupt context.CancelFunc
}

// Track returns what the watch has seen.
func (w *Watch) Track() health.Track {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.track
}

// ReadAt asks for a reading as soon as a deadline has come, and for a call of OnChange after it.
func (w *Watch) ReadAt(deadline time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if deadline.Equal(w.wanted) {
		return
	}
	if !w.track.At.Before(deadline) {
		// It was taken since the caller looked.
		w.onChange()
		return
	}
	w.wanted = deadline
	if w.interrupt != nil && time.Until(deadline) < w.source.interval() {
		w.interrupt()
	}
}

func (w *Watch) run(ctx context.Context) {
	defer func() { metrics.MoveCheck(w.kind, string(w.Track().State), "") }()
	for gap := false; ; {
		asked := time.Now()
		reading := w.read(ctx)
		if ctx.Err() != nil {
			return
		}
		answered := time.Now()
		if w.note(reading, asked, gap) {
			return
		}
		w.pause(ctx)
		sleep(ctx, rest-time.Since(answered))
		gap = time.Since(answered) > w.source.interval()+slack
	}
}

// read takes one reading. After a panic that has no data, like any other that could not be taken.
func (w *Watch) read(ctx context.Context) (reading health.Reading) {
	err := panics.Catch("a health check", func() error {
		reading = w.source.read(ctx)
		return nil
	})
	if err != nil {
		return health.NoData(err.Error())
	}
	return reading
}

// note adds a reading, and reports whether it is the last.
func (w *Watch) note(reading health.Reading, asked time.Time, gap bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	before := w.track
	w.track = before.Note(reading, asked, gap, w.limits)
	metrics.MoveCheck(w.kind, string(before.State), string(w.track.State))
	awaited := !w.wanted.IsZero() && !asked.Before(w.wanted)
	if awaited {
		w.wanted = time.Time{}
	}
	if awaited || gap || w.track.Failed || reading != before.Reading {
		w.onChange()
	}
	return w.track.Failed
}

func (w *Watch) pause(ctx context.Context) {
	w.mu.Lock()
	// The source bounds the pause itself, unless its server hangs.
	longest := w.source.interval() + slack/2
	if deadline, limited := w.track.FailsAt(w.limits); limited {
		longest = min(longest, time.Until(deadline))
	}
	if !w.wanted.IsZero() {
		longest = min(longest, time.Until(w.wanted))
	}
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	w.interrupt = cancel
	w.mu.Unlock()
	w.source.pause(ctx)
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

package engine

import (
	"context"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
)

// In a bulk change three things are cheaper later: new intentions (see queue), listing a kind again (see watch and poll), and
// the status of an object that waits for another.
const (
	// bulkSize is the number of changes in a row that make a bulk change. A few edits by hand stay below it.
	bulkSize = 20
	// A row ends when the worker is idle after shortestPause, and pausePerChange for each change in it: the larger an
	// apply, the longer the API server may stall in it, and the more it costs to take that for its end.
	shortestPause  = 100 * time.Millisecond
	pausePerChange = 250 * time.Microsecond
	// LongestDeferral keeps an endless bulk change from holding anything back for ever.
	LongestDeferral = 5 * time.Minute
)

// burst is a link's row of changes, which are new claims and its own writes.
type burst struct {
	changes int
	last    time.Time
	// ended is closed at the end of the row.
	ended chan struct{}
}

func (l *burst) note() {
	if l.changes == 0 {
		l.ended = make(chan struct{})
	}
	l.changes, l.last = l.changes+1, time.Now()
}

func (l *burst) bulk() bool { return l.changes >= bulkSize }

// idle ends the row if its pause has passed. Otherwise it returns what is left of that.
func (l *burst) idle() time.Duration {
	if l.changes == 0 {
		return 0
	}
	if left := shortestPause + time.Duration(l.changes)*pausePerChange - time.Since(l.last); left > 0 {
		return left
	}
	close(l.ended)
	*l = burst{}
	return 0
}

func (l *Cluster) currentBurst() *burst {
	l.mu.Lock()
	defer l.mu.Unlock()
	return new(l.burst)
}

// outlastBulk waits for the end of a bulk change, up to a limit, and reports whether there was one.
func (l *Cluster) outlastBulk(ctx context.Context, limit time.Duration) bool {
	now := l.currentBurst()
	if !now.bulk() {
		return false
	}
	select {
	case <-now.ended:
	case <-time.After(limit):
	case <-ctx.Done():
	}
	return true
}

// InBulk reports whether an object's claim is part of a bulk change. If so, OnResult is called for it at the end.
func (p *Pool) InBulk(ref entry.Ref) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, link := range p.clusters {
		if link.inBulk(ref) {
			return true
		}
	}
	return false
}

func (l *Cluster) inBulk(ref entry.Ref) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, held := l.obstacle(); held || !l.burst.bulk() || l.jobs[ref] == nil {
		return false
	}
	l.unreported.Insert(ref)
	return true
}

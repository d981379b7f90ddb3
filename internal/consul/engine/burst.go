package engine

import (
	"context"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
)

// During a bulk change three things are put off, because they are cheaper afterwards: writing new intentions (see
// queue), listing a kind again (see watch), and writing the status of an object that waits for another.
const (
	// bulkSize is the length from which a burst is a bulk change. A few edits by hand stay below it.
	bulkSize = 20
	// A burst ends when the worker is idle and nothing has changed for shortestPause, plus pausePerChange for each change
	// so far. The larger an apply is, the longer the API server may stall during it, and the more it costs to mistake a
	// stall for the end.
	shortestPause  = 100 * time.Millisecond
	pausePerChange = 250 * time.Microsecond
	// LongestDeferral is the longest that anything is put off, in case a bulk change never ends.
	LongestDeferral = 5 * time.Minute
)

// burst counts a lane's consecutive changes, to detect a bulk change. New claims and the worker's own writes count.
type burst struct {
	changes int
	last    time.Time
	// ended is closed when the burst ends.
	ended chan struct{}
}

func (b *burst) note() {
	if b.changes == 0 {
		b.ended = make(chan struct{})
	}
	b.changes++
	b.last = time.Now()
}

func (b *burst) bulk() bool { return b.changes >= bulkSize }

// idle ends the burst if its pause has passed. Otherwise it returns what is left of the pause.
func (b *burst) idle() time.Duration {
	if b.changes == 0 {
		return 0
	}
	if left := shortestPause + time.Duration(b.changes)*pausePerChange - time.Since(b.last); left > 0 {
		return left
	}
	close(b.ended)
	*b = burst{}
	return 0
}

// outlastBulk waits for the end of a lane's bulk change, up to a limit, and returns how long it has waited.
func (c *Cluster) outlastBulk(ctx context.Context, l *lane, limit time.Duration) time.Duration {
	c.mu.Lock()
	now := l.burst
	c.mu.Unlock()
	if !now.bulk() {
		return 0
	}
	began := time.Now()
	select {
	case <-now.ended:
	case <-time.After(limit):
	case <-ctx.Done():
	}
	return time.Since(began)
}

// InBulk reports whether an object's claim is part of a bulk change. If so, OnResult is called for it at the end.
func (p *Pool) InBulk(ref entry.Ref) bool {
	for _, c := range p.all() {
		inBulk := c.inBulk(ref)
		if inBulk {
			return true
		}
	}
	return false
}

func (c *Cluster) inBulk(ref entry.Ref) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	j := c.jobs[ref]
	if _, obstructed := c.obstacle(); obstructed || j == nil || !j.lane.burst.bulk() {
		return false
	}
	j.lane.unreported.Insert(ref)
	return true
}

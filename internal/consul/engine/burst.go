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

func (b *burst) note() {
	if b.changes == 0 {
		b.ended = make(chan struct{})
	}
	b.changes, b.last = b.changes+1, time.Now()
}

func (b *burst) bulk() bool { return b.changes >= bulkSize }

// idle ends the row if its pause has passed. Otherwise it returns what is left of that.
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

func (c *Cluster) currentBurst() *burst {
	c.mu.Lock()
	defer c.mu.Unlock()
	return new(c.burst)
}

// outlastBulk waits for the end of a bulk change, up to a limit, and reports whether there was one.
func (c *Cluster) outlastBulk(ctx context.Context, limit time.Duration) bool {
	now := c.currentBurst()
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
	for _, c := range p.clusters {
		if c.inBulk(ref) {
			return true
		}
	}
	return false
}

func (c *Cluster) inBulk(ref entry.Ref) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, obstructed := c.obstacle(); obstructed || !c.burst.bulk() || c.jobs[ref] == nil {
		return false
	}
	c.unreported.Insert(ref)
	return true
}

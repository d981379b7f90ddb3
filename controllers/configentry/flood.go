package configentry

import (
	"sync"
	"time"

	"lictor.dev/lictor/internal/consul/engine"
)

// A status that is about to be overtaken is not worth an API call. So word of a wait is held back for a
// moment, and for longer during a bulk change, since what it waits for is likely part of that.
const (
	patience        = 500 * time.Millisecond
	patienceInFlood = 5 * time.Minute
	// floodRate is the steps within patience that make a flood.
	floodRate = 10
)

// flood tells whether a bulk change is under way, and calls back those that wait for its end.
type flood struct {
	wake func(engine.Ref)

	mu      sync.Mutex
	recent  int
	waiting map[engine.Ref]struct{}
}

// step notes that an object was created or deleted, or that its entry was written.
func (f *flood) step() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.recent++
	time.AfterFunc(patience, f.expire)
}

func (f *flood) expire() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.recent--; f.recent >= floodRate {
		return
	}
	for ref := range f.waiting {
		f.wake(ref)
	}
	f.waiting = nil
}

// await reports whether there is a flood, and if so wakes the object at its end.
func (f *flood) await(ref engine.Ref) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.recent < floodRate {
		return false
	}
	if f.waiting == nil {
		f.waiting = map[engine.Ref]struct{}{}
	}
	f.waiting[ref] = struct{}{}
	return true
}

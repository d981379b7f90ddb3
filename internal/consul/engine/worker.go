package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// worker does all of a session's I/O with one API. It alone changes that API's part of the mirror.
type worker struct {
	*session
	api     kinds.API
	backend consul.Backend
	lane    *lane
	watches map[*kinds.Kind]*watch

	// needed is closed by need.
	needed chan struct{}
	need   func()
	// loaded is set once each kind has been listed or has failed to be, and troubled while any fails.
	loaded, troubled atomic.Bool

	// turn is held to run a job or to take in a listing, so that the two never overlap. It guards the fields below.
	turn chan struct{}
	// deleted holds the keys that a listing from before our own delete could bring back.
	deleted sets.Set[entry.Key]
	// doubted holds the keys that the mirror has although they are not listed and cannot be read.
	doubted sets.Set[entry.Key]
	// partial holds the kinds that are not listed in full, and lacking those that the server does not have.
	partial, lacking map[*kinds.Kind]bool
	// troubles says why a kind cannot be listed.
	troubles map[*kinds.Kind]error
}

func newWorker(s *session, api kinds.API) *worker {
	w := &worker{
		session:  s,
		api:      api,
		backend:  s.server.Backend(api),
		lane:     s.cluster.lanes[api],
		watches:  map[*kinds.Kind]*watch{},
		needed:   make(chan struct{}),
		turn:     make(chan struct{}, 1),
		deleted:  sets.New[entry.Key](),
		doubted:  sets.New[entry.Key](),
		partial:  map[*kinds.Kind]bool{},
		lacking:  map[*kinds.Kind]bool{},
		troubles: map[*kinds.Kind]error{},
	}
	w.need = sync.OnceFunc(func() { close(w.needed) })
	for _, kind := range kinds.In(api) {
		w.watches[kind] = newWatch(w, kind)
	}
	return w
}

// work follows the API from when it is first needed, and runs its jobs one at a time.
func (w *worker) work(ctx context.Context) error {
	if !w.loaded.Load() {
		if err := w.awaitNeed(ctx); err != nil {
			return err
		}
		if err := w.load(ctx); err != nil {
			return err
		}
	}
	for _, watch := range w.watches {
		w.start(func() error { return watch.follow(ctx) })
	}
	for {
		if err := w.step(ctx); err != nil {
			return err
		}
	}
}

// awaitNeed returns once the API has a job, or another worker wants to read its part of the mirror.
func (w *worker) awaitNeed(ctx context.Context) error {
	for !w.cluster.hasJobs(w.lane) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.needed:
			return nil
		case <-w.lane.poke:
		}
	}
	return nil
}

// load lists each kind for the first time. It fails only if the whole cluster does.
func (w *worker) load(ctx context.Context) error {
	for _, kind := range kinds.In(w.api) {
		if err := w.watches[kind].read(ctx); err != nil {
			return err
		}
	}
	w.loaded.Store(true)
	w.cluster.wakeUsersOf(kinds.In(w.api))
	return nil
}

// step runs the next job, or waits until there may be one.
func (w *worker) step(ctx context.Context) error {
	var j *job
	var wait time.Duration
	err := w.inTurn(ctx, func() error {
		j, wait = w.take()
		if j == nil {
			return nil
		}
		return w.run(ctx, j)
	})
	if err != nil || j != nil {
		return err
	}
	var due <-chan time.Time
	if wait > 0 {
		due = time.After(wait)
	}
	select {
	case <-ctx.Done():
	case <-w.lane.poke:
	case <-due:
	}
	return nil
}

func (w *worker) inTurn(ctx context.Context, work func() error) error {
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return work()
}

// take returns the next job, as scheduler.next does. It returns none while the cluster is paused, or while its
// settings do not allow writes through this session.
func (w *worker) take() (*job, time.Duration) {
	c := w.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	if !w.allowedBy(c.settings) {
		return nil, 0
	}
	return c.next(w.lane)
}

func (w *worker) mayWrite() bool {
	w.cluster.mu.Lock()
	defer w.cluster.mu.Unlock()
	return w.allowedBy(w.cluster.settings)
}

func (s *session) allowedBy(settings Settings) bool {
	return settings.Paused.Reason == "" && settings.ConsulID == s.consulID && settings.Config == s.config
}

// affected returns the kinds that cannot be written while one cannot be listed. Consul itself checks a config entry against
// the others. In any other API only the mirror does, so there the kinds stand and fall together.
func (w *worker) affected(kind *kinds.Kind) []*kinds.Kind {
	if w.api == kinds.ConfigAPI {
		return []*kinds.Kind{kind}
	}
	return kinds.In(w.api)
}

// troubleWith returns why a kind cannot be written, as far as listing goes.
func (w *worker) troubleWith(kind *kinds.Kind) error {
	if len(w.troubles) == 0 {
		return nil
	}
	for _, other := range w.affected(kind) {
		if err := w.troubles[other]; err != nil {
			return err
		}
	}
	return nil
}

// setReadable notes whether the server has a kind, and why that cannot be listed, if it cannot.
func (w *worker) setReadable(kind *kinds.Kind, lacking bool, trouble error) {
	before := w.troubles[kind]
	changed := w.lacking[kind] != lacking || (before == nil) != (trouble == nil) || consul.ClassOf(before) != consul.ClassOf(trouble)
	w.lacking[kind] = lacking
	w.troubles[kind] = trouble
	if trouble == nil {
		delete(w.troubles, kind)
	}
	w.troubled.Store(len(w.troubles) > 0)
	if w.api == kinds.ConfigAPI {
		w.mirror.setRecent(kinds.Recent(w.lacking))
	}
	if changed && w.loaded.Load() {
		w.cluster.wakeUsersOf(w.affected(kind))
	}
}

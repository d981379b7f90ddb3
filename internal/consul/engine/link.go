package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Settings configure a link.
type Settings struct {
	// Config is the connection. The zero value makes none.
	Config consul.Config
	// NamespacePolicy is the ACL policy for Consul namespaces that have to be created.
	NamespacePolicy string
	// Store is the store that the link may write to, as Health reported it. Waiting for this answer keeps
	// two links from ever working on one store.
	Store string
	// Hold, unless zero, stops all changes and is every claim's outcome.
	Hold plan.Outcome
}

// Health is the state of a link's connection. It is zero until the first attempt ends.
type Health struct {
	plan.Outcome
	consul.Identity
	// Store identifies the set of entries behind the connection. It is empty unless the connection works.
	Store string
}

// Link is the connection to one cluster, and the claims on it.
type Link struct {
	pool      *Pool
	name, uid string
	stop      context.CancelFunc
	// poke tells the worker that there may be something to do.
	poke chan struct{}

	mu         sync.Mutex
	settings   Settings
	health     Health
	endSession context.CancelFunc
	board
}

func newLink(pool *Pool, name, uid string, stop context.CancelFunc) *Link {
	return &Link{pool: pool, name: name, uid: uid, stop: stop, poke: make(chan struct{}, 1), endSession: func() {}, board: newBoard()}
}

func (l *Link) close() {
	l.stop()
	metrics.ForgetCluster(l.name)
}

func (l *Link) signal() {
	select {
	case l.poke <- struct{}{}:
	default:
	}
}

// Configure changes the link's settings. A new Config reconnects.
func (l *Link) Configure(settings Settings) {
	l.mu.Lock()
	defer l.mu.Unlock()
	old := l.settings
	l.settings = settings
	if settings.Config != old.Config {
		l.health = Health{}
		l.endSession()
	}
	if settings.Hold != old.Hold || settings.Config != old.Config {
		l.announceAll()
	}
	l.signal()
}

// Health returns the state of the connection that config describes.
func (l *Link) Health(config consul.Config) Health {
	l.mu.Lock()
	defer l.mu.Unlock()
	if config != l.settings.Config {
		return Health{}
	}
	return l.health
}

func (l *Link) announceAll() {
	for ref := range l.jobs {
		l.pool.OnResult(ref)
	}
}

// History is what an object's status recalls of a cluster, from before this process.
type History struct {
	Owns v1beta1.OwnedEntry
	// Settled is set if that entry was equal to the present claim.
	Settled bool
}

// Result is how a claim stands.
type Result struct {
	// Outcome is zero while the claim has yet to be tried.
	plan.Outcome
	// Owns is the entry that the object owns on the cluster, if any.
	Owns v1beta1.OwnedEntry
	// Contributions holds the outcome of each contribution in the claim.
	Contributions map[entry.Owner]Contributed
}

// Contributed is how one contribution stands.
type Contributed struct {
	plan.Outcome
	// Digest is that of the contribution's entry.
	Digest entry.Digest
}

// Pending reports whether the claim has yet to be tried.
func (r Result) Pending() bool { return r.Reason == "" }

// Change is something that was done in Consul, for an Event.
type Change struct {
	// Action is one of the constants below.
	Action  string
	Message string
}

// The actions of a Change.
const (
	Created       = "Created"
	Updated       = "Updated"
	Adopted       = "Adopted"
	Deleted       = "Deleted"
	Released      = "Released"
	Unlinked      = "Unlinked"
	DriftRepaired = "DriftRepaired"
)

// Submit records what an object wants of the cluster, and returns at once with how that stands and what was
// done since the last call. Submitting an equal claim again causes no work.
func (l *Link) Submit(ref Ref, claim *plan.Claim, history History) (Result, []Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	j, queued := l.file(ref, claim, history)
	if queued {
		l.signal()
	}
	changes := j.changes
	j.changes = nil
	return l.resultOf(j), changes
}

// Result returns how an object's claim stands, and the claim. That is nil if there is none.
func (l *Link) Result(ref Ref) (Result, *plan.Claim) {
	l.mu.Lock()
	defer l.mu.Unlock()
	j := l.jobs[ref]
	if j == nil {
		return Result{}, nil
	}
	return l.resultOf(j), j.claim
}

func (l *Link) resultOf(j *job) Result {
	result := Result{Outcome: j.outcome, Contributions: j.contributions}
	if j.owns != (entry.Key{}) {
		result.Owns = v1beta1.OwnedEntry{Name: j.owns.Name, Namespace: j.owns.Namespace, Store: j.ownsIn}
	}
	switch {
	case l.settings.Hold.Reason != "":
		result.Outcome = l.settings.Hold
	case l.health.Reason == "":
		result.Outcome = plan.Outcome{}
	case !l.health.OK():
		result.Outcome = l.health.Outcome
	}
	return result
}

func (l *Link) has(ref Ref) bool {
	_, claim := l.Result(ref)
	return claim != nil
}

// Withdraw drops an object's claim, and leaves Consul as it is.
func (l *Link) Withdraw(ref Ref) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.drop(ref)
}

// The waits between attempts to connect.
const (
	firstReconnect = 100 * time.Millisecond
	lastReconnect  = 3 * time.Second
)

// run keeps a session going until ctx ends.
func (l *Link) run(ctx context.Context) {
	wait := firstReconnect
	for ctx.Err() == nil {
		sessionCtx, end := context.WithCancel(ctx)
		l.mu.Lock()
		config := l.settings.Config
		l.endSession = end
		l.mu.Unlock()

		if config == (consul.Config{}) {
			<-sessionCtx.Done()
			continue
		}
		began := time.Now()
		err := runSession(sessionCtx, l, config)
		if time.Since(began) > lastReconnect && !errors.Is(err, errNeverConnected) {
			wait = firstReconnect
		}
		// One broken watch is not worth a status write on every entry, so it gets a quiet second try.
		if wait > firstReconnect || errors.Is(err, errUnresponsive) {
			l.setHealth(sessionCtx, Health{Outcome: outage(err)})
		}
		select {
		case <-time.After(wait):
			wait = min(2*wait, lastReconnect)
		case <-sessionCtx.Done():
			wait = firstReconnect
		}
		end()
	}
}

func outage(err error) plan.Outcome {
	if failure, ok := errors.AsType[*consul.Error](err); ok {
		err = failure
	}
	if consul.ClassOf(err) == consul.Unsupported {
		return plan.Because(v1beta1.ReasonUnsupported, "the ConsulCluster's spec.namespaces and spec.partition need Consul Enterprise: %v", err)
	}
	return plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: err.Error()}
}

// setHealth does nothing for a session that has been replaced.
func (l *Link) setHealth(session context.Context, health Health) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if session.Err() != nil || health == l.health {
		return
	}
	l.health = health
	metrics.SetClusterUp(l.name, health.OK())
	l.pool.OnHealth(l.name)
	l.announceAll()
}

// Package staging takes an Application through its stages: it has each sync policy's objects written in turn, prunes those
// that are no longer declared, and judges each stage's health. It does no I/O, so the operator and the commands that
// foretell its work share it.
package staging

import (
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/suspension"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// refusedRetry is how often an object that admission refused is offered again. Whatever stood in its way,
// such as another claim, sends the Application no event when it goes.
const refusedRetry = 10 * time.Second

// Input is an Application and what surrounds it.
type Input struct {
	App     *v1beta1.Application
	Desired *rollout.Desired
	World   *placement.World
	// Children are the objects that it has. They are not changed.
	Children []v1beta1.ConfigEntry
	// User wrote its spec, and Installation is the first part of each owner mark.
	User, Installation string
	Now                time.Time
	// RollbackBegan is since when this process has worked on the present rollback, if there is one.
	RollbackBegan time.Time

	Objects Objects
	// Held returns the config entries that a cluster holds, or why they are not known. That outcome is zero while the
	// cluster first connects. Held is nil where only the end of a rollout matters, and no stage then has steps.
	Held func(*v1beta1.ConsulCluster) (graph.View, plan.Outcome)
	// Checks is nil in a simulation, where every stage is taken to be healthy and need not wait.
	Checks Checks
}

// Objects changes an Application's objects. Each method returns why the change was refused, or the zero outcome.
type Objects interface {
	// Write gives an object the spec of want. have is nil if the Application has no such object.
	Write(have, want v1beta1.ConfigEntry) (plan.Outcome, error)
	Delete(v1beta1.ConfigEntry) (plan.Outcome, error)
}

// Checks runs health checks.
type Checks interface {
	// Watch keeps a check running, and with start begins it if need be. It returns nil for one that is not running.
	Watch(subject health.Subject, check v1beta1.HealthCheck, limits health.Limits, start bool) Watch
	// Count counts an endpoint's instances once, and reports whether it could.
	Count(*v1beta1.ConsulCluster, traffic.Endpoint) (health.Count, bool)
}

// Watch is one health check that is running.
type Watch interface {
	Track() health.Track
	// ReadAt asks for a reading at that time.
	ReadAt(time.Time)
}

// Result is how an Application stands after a pass.
type Result struct {
	plan.Outcome
	// Status is the Application's next status, without its conditions and its deleted objects.
	Status v1beta1.ApplicationStatus
	// Again, unless zero, is how soon another pass is due.
	Again time.Duration
}

// RollOut takes each policy as far as it can go, forwards or back.
func RollOut(in Input) (Result, error) {
	p := newPass(in)
	outcome, err := p.rollOut()
	return Result{outcome, p.next, p.again}, err
}

// PruneAll deletes every object of an Application that is being deleted. Its outcome is OK once nothing is left.
func PruneAll(in Input) (Result, error) {
	p := newPass(in)
	p.next.Progress = "deleting"
	if why := suspension.OfApplication(in.App); why != "" && len(p.children) > 0 {
		return Result{plan.Because(v1beta1.ReasonSuspended, "%s. To finish the deletion, end that", why), p.next, 0}, nil
	}
	outcome, err := p.prune(p.children)
	return Result{outcome, p.next, refusedRetry}, err
}

// pass is one look at one Application.
type pass struct {
	Input
	children map[childKey]v1beta1.ConfigEntry
	// leftovers holds what is to go, by the stage that removes it, and deletions how each delete of this pass went.
	leftovers map[*rollout.Stage][]rollout.Leftover
	deletions map[childKey]plan.Outcome
	next      v1beta1.ApplicationStatus
	again     time.Duration
}

func newPass(in Input) *pass {
	p := &pass{Input: in, children: map[childKey]v1beta1.ConfigEntry{}, deletions: map[childKey]plan.Outcome{}}
	p.next.History = in.App.Status.History
	p.next.Failure = in.App.Status.Failure
	for _, child := range in.Children {
		p.children[keyOf(child)] = child
	}
	return p
}

// comeBackIn asks for another pass, at the latest after wait.
func (p *pass) comeBackIn(wait time.Duration) { p.again = plan.Sooner(p.again, wait) }

func (p *pass) history() rollout.History { return p.next.History }

type childKey struct{ kind, name string }

func keyOf(object v1beta1.ConfigEntry) childKey { return childKey{object.KindName(), object.GetName()} }

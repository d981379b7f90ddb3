package simulate

import (
	"cmp"
	"maps"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// application is an Application and its objects. Its waits and its checks of health are taken to pass.
type application struct {
	source.Application
	desired *rollout.Desired
	// entries are as written, and children as delivered, both by rollout.NameOf.
	entries  map[string]*source.Declaration
	children map[string]*object
	// conflicts has the policies that claim an entry of another's, by index.
	conflicts map[int]plan.Outcome
}

func (a *application) ref() v1beta1.ObjectRef {
	return v1beta1.ObjectRef{Namespace: a.Namespace, Name: a.Name}
}

func (s *system) putApplication(app *application) {
	app.children, app.conflicts = map[string]*object{}, s.conflicts(app.desired.Stages)
	app.Generation, app.DeletionTimestamp, app.Status = 1, nil, v1beta1.ApplicationStatus{}
	if i := slices.IndexFunc(s.apps, func(other *application) bool { return other.ref() == app.ref() }); i >= 0 {
		app.children, s.apps[i] = s.apps[i].children, app
	} else {
		s.apps = append(s.apps, app)
	}
	for _, child := range app.children {
		child.Application, child.Desired = app.Application.Application, app.desired
	}
	s.busy = true
}

func (s *system) conflicts(stages []rollout.Stage) map[int]plan.Outcome {
	type claim struct {
		cluster *Cluster
		key     entry.Key
	}
	claimed, conflicts := map[claim]int{}, map[int]plan.Outcome{}
	for i, stage := range stages {
		for _, c := range s.resolve(stage.Target) {
			for _, embedded := range stage.Entries {
				at := claim{c, placement.KeyOf(embedded.Object, c.ConsulCluster)}
				if first, taken := claimed[at]; taken {
					why := plan.Because(v1beta1.ReasonConflict, "policies %s and %s both claim %s on cluster %s", stages[first].Policy.Name, stage.Policy.Name, at.key, c.Name)
					conflicts[first], conflicts[i] = cmp.Or(conflicts[first], why), cmp.Or(conflicts[i], why)
				} else {
					claimed[at] = i
				}
			}
		}
	}
	return conflicts
}

// rollOut takes each policy as far as it can go, and deletes the objects whose turn has come.
func (s *system) rollOut(app *application) {
	if app.DeletionTimestamp != nil {
		return
	}
	before := rollout.Turns(app.Application.Application)
	app.Status.ObservedGeneration, app.Status.SyncPolicies = app.Generation, nil
	holder, behind := "", false
	for i, stage := range app.desired.Stages {
		behind = behind || stage.Policy.Suspend
		state, phase := app.conflicts[i], v1beta1.PhasePending
		switch _, missing := s.world.Resolve(stage.Target); {
		case state.Reason != "":
		case holder != "":
			state = plan.Because(v1beta1.ReasonWaitingForDependency, "it waits for policy %s", holder)
		case stage.Policy.Suspend && !s.guessing:
			state = plan.Because(v1beta1.ReasonSuspended, "the policy is suspended")
		case missing != "":
			state = plan.Because(v1beta1.ReasonClusterUnavailable, "%s", missing)
		default:
			if state = s.advance(app, stage, behind); !state.OK() {
				break
			}
			if phase = v1beta1.PhasePassed; s.pruning(app, i) {
				state, phase = plan.Outcome{Reason: v1beta1.ReasonProgressing}, v1beta1.PhaseWritten
			}
		}
		if !state.OK() {
			holder = cmp.Or(holder, stage.Policy.Name)
			s.holdStage(app, stage, state)
		}
		app.Status.SyncPolicies = append(app.Status.SyncPolicies, v1beta1.PolicyStatus{Name: stage.Policy.Name, Step: stage.Step, Phase: phase})
	}
	s.busy = s.busy || before != rollout.Turns(app.Application.Application)
	for _, name := range slices.Sorted(maps.Keys(app.children)) {
		child := app.children[name]
		if app.entries[name] == nil && (holder == "" || slices.ContainsFunc(s.leftovers(app, child), func(l rollout.Leftover) bool {
			return app.desired.Due(app.Application.Application, s.world, l)
		})) {
			s.delete(child)
		}
	}
}

// leftovers returns what one of an Application's objects has where no policy has it any more.
func (s *system) leftovers(app *application, child *object) (all []rollout.Leftover) {
	for _, item := range child.Record {
		l := rollout.Leftover{Object: child.Object, Cluster: s.world.Cluster(item.Cluster), Key: item.Key}
		if l.Cluster != nil && len(app.desired.Assigned(l.Cluster, l.Key)) == 0 && app.desired.Stray(s.world, l) == "" {
			all = append(all, l)
		}
	}
	return all
}

// pruning reports whether a stage waits for a removal. It does not where a later stage may yet unblock that.
func (s *system) pruning(app *application, stage int) bool {
	stages := app.desired.Stages
	for _, child := range app.children {
		for _, l := range s.leftovers(app, child) {
			later := slices.ContainsFunc(stages[stage+1:], func(other rollout.Stage) bool { return placement.Selects(other.Target, l.Cluster) })
			if app.desired.Remover(l) == &stages[stage] && (!later || s.cluster(l.Cluster.Name).guard.hold != nil) {
				return true
			}
		}
	}
	return false
}

// advance delivers a policy whose turn it is, and says how it stands.
func (s *system) advance(app *application, stage rollout.Stage, behind bool) plan.Outcome {
	outcome := plan.Synced
	if nowhere := s.world.Nowhere(stage.Target); nowhere != "" {
		outcome = plan.Because(v1beta1.ReasonClusterUnavailable, "%s", nowhere)
	}
	for _, embedded := range stage.Entries {
		name := rollout.NameOf(embedded.Object)
		child := app.children[name]
		if child == nil || child.source != app.entries[name] {
			child = s.put(app.entries[name], app)
			app.children[name], child.behind = child, behind
		}
		for _, c := range child.selected {
			if !child.outcomes[c].OK() && outcome.OK() {
				outcome = plan.Outcome{Reason: v1beta1.ReasonProgressing}
			}
		}
	}
	return outcome
}

// holdStage notes the changes of a policy that has not had its turn.
func (s *system) holdStage(app *application, stage rollout.Stage, why plan.Outcome) {
	clusters := s.resolve(stage.Target)
	if len(clusters) == 0 {
		clusters = []*Cluster{s.nowhere}
	}
	for _, embedded := range stage.Entries {
		name := rollout.NameOf(embedded.Object)
		d, child := app.entries[name], app.children[name]
		if child != nil && child.source == d {
			continue
		}
		for _, c := range clusters {
			e := entry.Declared(d.Entry, placement.ScopeOf(d.Entry, c.ConsulCluster))
			if c.Entries.Get(e.Key).Equal(e) || c == s.nowhere && child != nil && sameSpec(child.Object, d.Entry) {
				continue
			}
			c.hold(d, e.Key, e, why)
			c.notes[e.Key] = append(c.notes[e.Key], Note{Text: describe(d) + " is held back: " + why.Message, Doubt: true})
		}
	}
}

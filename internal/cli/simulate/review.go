package simulate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Nowhere stands for a cluster's name where a target selects none.
const Nowhere = "no cluster"

// Review is what going from one set of manifests to another does.
type Review struct {
	// Targets has every cluster by name, and then Nowhere.
	Targets []*Target
	// Warnings are consequences that are no step on one cluster. Assumptions are what the files left open.
	Warnings, Assumptions []string
	// Fleet is set if the targets are members of one, so that even the default cluster has to be named.
	Fleet bool
}

// Target is what happens on one cluster.
type Target struct {
	Name string
	// Changes are in the order in which they would be made, and then those held back.
	Changes []*Change
	// Hold, unless nil, is the removal guard's. MayHold is set where timing decides whether there is one.
	Hold    *v1beta1.HeldRemoval
	MayHold bool
	traffic.Effect
	// Breaks is set only where a live Consul has told which calls there are.
	Breaks []Break
}

// Break is a running call that a change would break.
type Break struct {
	Source      string `json:"source"`
	Destination string `json:"destination"`
	// Why says what would become of it.
	Why string `json:"why"`
}

// Differs reports whether anything would happen, or be held back.
func (r *Review) Differs() bool {
	return len(r.Warnings) > 0 || slices.ContainsFunc(r.Targets, func(t *Target) bool { return len(t.Changes) > 0 })
}

// Settled returns the clusters that valid manifests have anything for, as applying them to empty ones would leave
// them. It returns at least one.
func Settled(set *source.Set) ([]*Cluster, error) {
	m, err := read(set)
	if err != nil {
		return nil, err
	}
	only, _ := settings(m, m)
	s, err := built(only, m)
	if err != nil {
		return nil, err
	}
	inUse := slices.DeleteFunc(s.clusters, func(c *Cluster) bool { return len(c.writers)+len(c.notes) == 0 })
	if len(inUse) == 0 {
		return []*Cluster{s.newCluster(&v1beta1.ConsulCluster{}, nil)}, nil
	}
	return inUse, nil
}

// built returns a simulation in which manifests have been applied to empty clusters.
func built(in *setting, m *manifests) (*simulation, error) {
	s := newSimulation(assumed)
	s.guessing = true
	s.enter(in)
	if err := s.apply(m); err != nil {
		return nil, err
	}
	s.stopGuessing()
	return s, s.conclude()
}

// Compare applies valid manifests over a base, and then deletes the objects that only the base has.
func Compare(baseSet, nextSet *source.Set, defaultPolicy traffic.Verdict) (*Review, error) {
	base, err := read(baseSet)
	if err != nil {
		return nil, err
	}
	next, err := read(nextSet)
	if err != nil {
		return nil, err
	}
	before, after := settings(base, next)
	s, err := built(before, base)
	if err != nil {
		return nil, err
	}
	review := &Review{Warnings: settingWarnings(before, after, base, next)}
	s.enter(after)
	if err := s.apply(next); err != nil {
		return nil, err
	}
	review.Warnings = slices.Concat(review.Warnings, s.secondClaims(next), s.protected(next))
	if err := s.prune(next); err != nil {
		return nil, err
	}
	if err := s.conclude(); err != nil {
		return nil, err
	}

	for _, c := range append(s.clusters, s.nowhere) {
		target, keys := s.targetOf(c)
		if c != s.nowhere {
			was := cmp.Or(c.was, &Cluster{Entries: graph.NewSet(c.Entries.Namespaced())})
			target.Effect = traffic.Compare(traffic.New(was.Entries, defaultPolicy), traffic.New(c.Entries, defaultPolicy), keys)
			review.Assumptions = append(review.Assumptions, c.doubts(keys)...)
		}
		review.Targets = append(review.Targets, target)
	}
	review.Assumptions = distinct(append(assumptions(s, base, review.Targets), review.Assumptions...))
	return review, nil
}

// pending identifies a change that has yet to be made.
type pending struct {
	key    entry.Key
	object entry.Ref
	next   entry.Digest
	reason v1beta1.Reason
}

func (s step) pending() pending {
	return pending{s.Key, s.object, cmp.Or(s.Next, &entry.Entry{}).Digest, s.Held.Reason}
}

// targetOf lists what is new on a cluster, and the keys of the steps that were taken.
func (s *simulation) targetOf(c *Cluster) (target *Target, keys []entry.Key) {
	target = &Target{Name: cmp.Or(c.Name, Nowhere), Hold: c.guard.Hold, MayHold: c.inDoubt()}
	was := cmp.Or(c.was, &Cluster{})
	for _, taken := range c.steps {
		target.Changes, keys = append(target.Changes, taken.Change), append(keys, taken.Key)
	}
	stepped := sets.New(keys...)
	for _, key := range slices.SortedFunc(maps.Keys(was.notes), entry.Key.Compare) {
		if resumed := c.resumed(key); resumed != nil && !stepped.Has(key) {
			stored := c.Entries.Get(key)
			change := stepOf(resumed, plan.Step{Key: key, Entry: stored}, stored)
			change.Action = Resume
			target.Changes = append(target.Changes, change.Change)
		}
	}

	// What was held back before, and still is, is no news.
	old := sets.New[pending]()
	for _, held := range was.held {
		old.Insert(held.pending())
		o := s.byRef[held.object]
		dropped := (o == nil || o.gone) && !s.stillDeclares(held.object)
		if dropped && (!stepped.Has(held.Key) || held.Action == Contribute) {
			forgotten := &Change{Entry: held.Entry, Source: held.Source, Line: held.Line, Action: Forget}
			forgotten.Why = fmt.Sprintf("since it was held back, %s: %s", held.Held.Reason, held.Held.Message)
			target.Changes = append(target.Changes, forgotten)
		}
	}
	for _, held := range c.held {
		if !old.Has(held.pending()) {
			old.Insert(held.pending())
			target.Changes = append(target.Changes, held.Change)
		}
	}
	return target, keys
}

// stillDeclares reports whether an Application has an entry whose object it has yet to make.
func (s *simulation) stillDeclares(ref entry.Ref) bool {
	return slices.ContainsFunc(s.apps, func(app *application) bool {
		return app.Namespace == ref.Namespace && app.DeletionTimestamp == nil && app.entries[ref.Kind.Name+"/"+ref.Name] != nil
	})
}

// resumed returns an object that was suspended and now has its way at key, or nil.
func (c *Cluster) resumed(key entry.Key) *object {
	for _, note := range c.was.notes[key] {
		o := note.pause
		if o == nil || o.deleting() || c.Entries.Get(key) == nil {
			continue
		}
		paused := slices.ContainsFunc(c.notes[key], func(n Note) bool { return n.pause == o })
		if on := o.decision.On(c.Name); on.Selected && on.Outcome.OK() && !paused {
			return o
		}
	}
	return nil
}

// doubts returns those about the entries that change, from before and after.
func (c *Cluster) doubts(keys []entry.Key) (texts []string) {
	for _, key := range keys {
		for _, note := range c.notes[key] {
			if note.Doubt && note.pause == nil {
				texts = append(texts, note.Text+".")
			}
		}
		if c.was == nil {
			continue
		}
		for _, note := range c.was.notes[key] {
			if note.pause != nil {
				texts = append(texts, "In the base, "+note.Text+".")
			}
		}
	}
	return texts
}

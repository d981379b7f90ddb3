package simulate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/preview"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// round gives every Application, object and cluster one turn.
func (s *system) round() {
	s.nowhere.begin()
	for _, c := range s.clusters {
		c.begin()
	}
	for _, app := range s.apps {
		s.rollOut(app)
	}
	live := slices.DeleteFunc(slices.Clone(s.objects), func(o *object) bool { return o.gone })
	for _, o := range live {
		if o.deleting() {
			continue
		}
		for _, c := range o.selected {
			s.deliver(o, c)
		}
		if len(o.selected) == 0 {
			e := o.declared(placement.ScopeOf(o.Object, s.nowhere.ConsulCluster))
			s.nowhere.hold(o.source, e.Key, e, plan.Because(v1beta1.ReasonClusterUnavailable, "%s", s.world.Nowhere(o.Object.GetOptions().Target)))
		}
	}
	s.sortOut(live)
	for _, c := range s.clusters {
		s.carryOut(c)
	}
	for _, o := range live {
		for _, c := range o.selected {
			if o.contributes() && !o.deleting() {
				s.hearFromOwner(o, c)
			}
		}
		if o.deleting() && len(o.Record) == 0 {
			o.gone, s.busy = true, true
		}
	}
}

// carryOut plans what is wanted of a cluster, and takes the steps.
func (s *system) carryOut(c *Cluster) {
	made := plan.MakeByGroup(c.Entries, c.wants)
	for _, taken := range made.Steps {
		var o *object
		if w := c.writers[taken.Key]; w != nil {
			o = w.object
		} else {
			o = c.leaving[taken.Key].object
		}
		stored := c.Entries.Get(taken.Key)
		if s.busy = true; !s.guessing {
			c.steps = append(c.steps, s.explain(c, o, stepOf(o.source, taken, stored)))
		}
		c.write(taken.Key, taken.Entry, entry.Mark(nil, o.owner()))
	}
	for _, key := range slices.SortedFunc(maps.Keys(c.wants), entry.Key.Compare) {
		why, held := made.Blocked[key]
		if w := c.writers[key]; w != nil && held {
			s.refuse(w, c, why)
		} else if w != nil {
			s.own(w, c)
		} else if left := c.leaving[key]; held {
			c.hold(left.source, key, nil, why)
		} else if c.Entries.Get(key) == nil {
			s.setRecord(left.object, left.Record.Without(left.item))
		}
	}
}

// explain adds to a step why an entry goes, or whose contributions change it.
func (s *system) explain(c *Cluster, o *object, taken step) step {
	if left, leaves := c.leaving[taken.key]; leaves && taken.next == nil {
		return taken.because("because " + string(left.cause))
	}
	var authors []string
	before, after := sharing.ByKey(c.Entries.Get(taken.key)), sharing.ByKey(taken.next)
	changes := func(id string) bool { return !before[strings.ToLower(id)].Same(after[strings.ToLower(id)]) }
	for _, peer := range s.named[taken.key.Name] {
		if !peer.edited || !peer.contributes() || peer.source.OwnerRef() != o.source.Ref() {
			continue
		}
		recorded, _ := peer.Record.Contribution(c.Name, taken.key)
		if slices.ContainsFunc(slices.Concat(recorded.Sources, record.Declared(peer.Object, c.ConsulCluster).Sources), changes) {
			authors = append(authors, describe(peer.source))
		}
	}
	if len(authors) > 0 {
		return taken.because("for " + entry.Summarize(authors))
	}
	return taken
}

// own records that Consul holds a writer's entry.
func (s *system) own(w *writer, c *Cluster) {
	key := w.next.Key
	if stored := c.Entries.Get(key); stored.Owner() != w.owner() {
		adopted := stepOf(w.source, plan.Step{Key: key, Entry: stored}, stored)
		adopted.Action = preview.Adopt
		c.steps = append(c.steps, adopted.because(fmt.Sprintf("from %s/%s", stored.Owner().Namespace, stored.Owner().Name)))
		c.write(key, stored, entry.Mark(nil, w.owner()))
		s.busy = true
	}
	item := w.item
	item.Current, item.ConsulID, item.From = true, store, nil
	s.record(w.object, item)
	s.report(w.object, c, plan.Synced)
	if status := w.Object.GetStatus(); status.LastSyncedTime == nil {
		status.LastSyncedTime = &metav1.Time{}
	}
}

// refuse notes why a writer's entry is not written.
func (s *system) refuse(w *writer, c *Cluster, why plan.Outcome) {
	key := w.next.Key
	if len(w.contributors) > 0 && c.writers[key] == w && !c.careful[key] {
		c.careful[key], s.busy = true, true
	}
	s.report(w.object, c, why)
	before := len(c.held)
	if c.hold(w.source, key, w.next, why); len(c.held) > before {
		c.held[before] = s.explain(c, w.object, c.held[before])
	}
	if why.Reason != v1beta1.ReasonSuspended {
		// Entries that the manifests lack may meet a need, and a cluster that they lack may grant a right.
		doubt := why.Reason == v1beta1.ReasonWaitingForDependency || why.Reason == v1beta1.ReasonRejected && c.IsStandIn()
		c.notes[key] = append(c.notes[key], Note{Text: heldBack(w.object, why), Doubt: doubt})
	}
}

func heldBack(o *object, why plan.Outcome) string {
	return fmt.Sprintf("%s is held back, %s: %s", describe(o.source), why.Reason, strings.TrimSuffix(why.Message, "."))
}

func (s *system) report(o *object, c *Cluster, outcome plan.Outcome) {
	if o.outcomes[c].Reason != outcome.Reason {
		s.busy = true
	}
	o.outcomes[c] = outcome
}

// record puts an item in an object's record, unless it is there as it is.
func (s *system) record(o *object, item record.Item) {
	known, found := o.Record.Find(item)
	if !found || known.Current != item.Current || known.SelectedBy != item.SelectedBy ||
		!slices.Equal(known.From, item.From) || !slices.Equal(known.Sources, item.Sources) {
		s.setRecord(o, o.Record.With(item))
	}
}

func (s *system) setRecord(o *object, items record.Record) { o.Record, s.busy = items, true }

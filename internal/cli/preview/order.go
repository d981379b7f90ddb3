package preview

import (
	"cmp"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// order plans the changes as the operator does.
func (p *preview) order(wanted []want, changes []*Change) []*Change {
	wants, sources, byKey := map[entry.Key]plan.Want{}, map[entry.Key]*source.Origin{}, map[entry.Key]*Change{}
	for _, w := range wanted {
		if key := w.entry.Key; !p.suspended(w) {
			mayUnlink := w.Entry.GetAnnotations()[v1beta1.AllowUnlinkAnnotation] == "true"
			wants[key], sources[key] = plan.Want{Key: key, Entry: w.entry, MayUnlink: mayUnlink, Consenter: w.Object}, w.Origin
		}
	}
	for _, c := range changes {
		if byKey[c.key], sources[c.key] = c, c.Source; c.Held.Reason != "" {
			delete(wants, c.key)
		}
	}

	// A removal joins the plan once what replaces it is in.
	var ordered []*Change
	for more := true; more; {
		made := plan.MakeByGroup(p.live, wants)
		for _, step := range made.Steps {
			ordered = append(ordered, p.take(step, byKey[step.Key], sources[step.Key]))
		}
		more = false
		for _, c := range changes {
			if _, planned := wants[c.key]; planned {
				c.Held = made.Blocked[c.key]
			} else if c.Action == Delete && c.Held.Reason == "" && (c.replacement == nil || c.replacement.Held.Reason == "" && p.holds(c.replacement)) {
				wants[c.key], more = plan.Want{Key: c.key}, true
			}
		}
	}
	var held []*Change
	for _, c := range changes {
		if r := c.replacement; r != nil && r.Held.Reason != "" && c.Held.Reason == "" {
			c.Held = plan.Because(v1beta1.ReasonWaitingForDependency, "it stays until %s is in Consul", r.Entry)
		}
		if c.Held.Reason != "" {
			held = append(held, c)
		} else if c.Action == Adopt || c.Action == Release {
			ordered = append(ordered, c)
		}
	}
	return append(ordered, held...)
}

func (p *preview) holds(c *Change) bool { return p.live.Get(c.key).Equal(c.next) }

// take makes a step on the copy of Consul, and returns it as a change. declared is nil for an entry that ends as it began.
func (p *preview) take(step plan.Step, declared *Change, source *source.Origin) *Change {
	stored := p.live.Get(step.Key)
	if p.live.Delete(step.Key); step.Entry != nil {
		p.live.Put(step.Entry)
	}
	change := Of(step, stored, source)
	if change.Action == Create || change.Action == Delete {
		change.Action = Update
	}
	if change.Action == Update && declared != nil && declared.Action != Adopt && (stored == nil) == (declared.Action == Create) {
		change.Action = declared.Action
	}
	return change
}

// Of returns the change that a step makes to stored, which may be nil.
func Of(step plan.Step, stored *entry.Entry, source *source.Origin) *Change {
	change := &Change{Entry: cmp.Or(step.Entry, stored).String(), Source: source, Action: Update, Fields: differences(stored, step.Entry)}
	switch {
	case step.Interrupts:
		change.Action = Unlink
	case step.Interim:
		change.Action = Bridge
	case stored == nil:
		change.Action = Create
	case step.Entry == nil:
		change.Action = Delete
	}
	return change
}

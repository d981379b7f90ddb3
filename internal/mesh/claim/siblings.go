package claim

import (
	"cmp"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// An Application changes its objects one at a time, and makes a new one for a rename. This file hides both, so that its
// entries behave as the same objects would alone.

// awaitSiblings postpones the intentions of a stage until those that decide a call with them have their new spec too.
// The planner can only find a safe order for changes that it knows of.
func (d *Decision) awaitSiblings() plan.Outcome {
	if d.Application == nil || kinds.Of(d.Object) != kinds.ServiceIntentions {
		return plan.Outcome{}
	}
	stage := d.Desired.StageOf(d.Object)
	if stage == nil || stage.Phase(d.Application) != v1beta1.PhaseWriting || !d.hasDesiredSpec(d.Object) {
		return plan.Outcome{}
	}
	for _, desired := range stage.PairedIntentions(d.Object) {
		if sibling := d.Env.Object(entry.RefOf(desired)); sibling == nil || !entry.SameSpec(sibling, desired) {
			return plan.Because(v1beta1.ReasonWaitingForDependency,
				"its Application has yet to write the intentions for %q, which decide calls together with these", entry.NameOf(desired))
		}
	}
	return plan.Outcome{}
}

func (d *Decision) hasDesiredSpec(object v1beta1.ConfigEntry) bool {
	desired := d.Desired.Object(object)
	return desired != nil && entry.SameSpec(object, desired)
}

// replaced returns the objects that the Application has dropped, for the kinds that have more than their entry.
func (d *Decision) replaced(declared *entry.Entry) []entry.Owner {
	_, hasSecret := entry.SecretOf(declared.Name, declared.Body)
	if d.Application == nil || d.Desired.Object(d.Object) == nil || !hasSecret && declared.Key.Kind != kinds.Registration {
		return nil
	}
	var dropped []entry.Owner
	for _, sibling := range slices.Concat(d.Env.Siblings(), rollout.AllDeleted(d.Application)) {
		if kinds.Of(sibling) == declared.Key.Kind && d.Desired.Object(sibling) == nil {
			dropped = append(dropped, d.OwnerOf(sibling))
		}
	}
	slices.SortFunc(dropped, func(a, b entry.Owner) int { return cmp.Compare(a.Name, b.Name) })
	return dropped
}

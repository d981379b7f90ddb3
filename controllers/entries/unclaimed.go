package entries

import (
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

func (p *pass) shares() bool { return entry.SharesWith(p.object) != nil }

// sharing is nil unless the object takes contributions.
func (p *pass) sharing(item record.Item) *plan.Sharing {
	if !p.shares() {
		return nil
	}
	sharing := &plan.Sharing{Unclaimed: item.Unclaimed}
	for id := range strings.SplitSeq(p.object.GetAnnotations()[v1beta1.DropSourcesAnnotation], ",") {
		sharing.Dropped = append(sharing.Dropped, strings.TrimSpace(id))
	}
	return sharing
}

// withUnclaimed names the sources that only wait for their contributors. The object is Ready all the same, or a
// tool that restores one namespace after another would never get to those.
func withUnclaimed(result engine.Result) plan.Outcome {
	if !result.OK() || len(result.Unclaimed) == 0 {
		return result.Outcome
	}
	return plan.Because(v1beta1.ReasonSynced,
		"It keeps sources that no object declares, for contributors that have yet to be restored; to remove them, set the annotation %s: %q",
		v1beta1.DropSourcesAnnotation, strings.Join(result.Unclaimed, ","))
}

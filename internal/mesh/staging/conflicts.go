package staging

import (
	"cmp"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// conflicts finds the policies that claim one entry on one cluster. Both halt, since neither is more right.
func (p *pass) conflicts(stages []rollout.Stage) map[int]plan.Outcome {
	type claim struct {
		cluster string
		key     entry.Key
	}
	claimed := map[claim]int{}
	conflicts := map[int]plan.Outcome{}
	for i, stage := range stages {
		clusters, _ := p.World.Resolve(stage.Target)
		for _, cluster := range clusters {
			for _, embedded := range stage.Entries {
				at := claim{cluster.Name, placement.KeyOf(embedded.Object, cluster)}
				first, taken := claimed[at]
				if !taken {
					claimed[at] = i
					continue
				}
				outcome := plan.Because(v1beta1.ReasonConflict, "stages %s and %s both claim %s on cluster %s",
					stages[first].Policy.Name, stage.Policy.Name, at.key, at.cluster)
				conflicts[first] = cmp.Or(conflicts[first], outcome)
				conflicts[i] = cmp.Or(conflicts[i], outcome)
			}
		}
	}
	return conflicts
}

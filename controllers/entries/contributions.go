package entries

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Other namespaces decide what is in an owner's list of contributions, so each part of the list is bounded.
const (
	listedOfEachSort    = 50
	asksOfEachNamespace = 5
	longestListedText   = 300
	longestListedGrant  = 1000
)

// listContributions fills in the owner's view of who contributes, and who asks to.
func (p *pass) listContributions(ctx context.Context, next *v1beta1.EntryStatus) error {
	contributors, err := index.Contributors(ctx, p.Client, p.object)
	if err != nil || len(contributors) == 0 {
		return err
	}
	clusters, _ := p.world.Resolve(p.object.GetOptions().Target)
	var contributing, asking []v1beta1.ConfigEntry
	for _, object := range slices.SortedFunc(slices.Values(contributors), placement.BySeniority) {
		namespace, err := p.world.Namespace(ctx, object.GetNamespace())
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		switch {
		case p.inForce(object):
			contributing = append(contributing, object)
		case object.GetDeletionTimestamp() == nil && slices.ContainsFunc(clusters, func(cluster *v1beta1.ConsulCluster) bool {
			return access.Writer{World: p.world.World, Cluster: cluster, Namespace: namespace}.Allowed()
		}):
			asking = append(asking, object)
		}
	}
	listed := slices.Concat(inTurn(contributing, listedOfEachSort), inTurn(asking, asksOfEachNamespace))
	next.MoreContributions = len(listed) < len(contributing)+len(asking)
	for _, object := range listed {
		next.Contributions = append(next.Contributions, p.describeContribution(ctx, object))
	}
	return nil
}

// inTurn takes one object from each namespace, then a second, and so on, so that no namespace crowds out another.
func inTurn(objects []v1beta1.ConfigEntry, turns int) []v1beta1.ConfigEntry {
	taken := map[string]int{}
	turn := map[v1beta1.ConfigEntry]int{}
	for _, object := range objects {
		turn[object] = taken[object.GetNamespace()]
		taken[object.GetNamespace()]++
	}
	chosen := slices.DeleteFunc(slices.Clone(objects), func(object v1beta1.ConfigEntry) bool { return turn[object] >= turns })
	slices.SortStableFunc(chosen, func(a, b v1beta1.ConfigEntry) int { return cmp.Compare(turn[a], turn[b]) })
	return chosen[:min(len(chosen), listedOfEachSort)]
}

func (p *pass) describeContribution(ctx context.Context, object v1beta1.ConfigEntry) v1beta1.ContributionStatus {
	row := v1beta1.ContributionStatus{Namespace: object.GetNamespace(), Name: object.GetName(), InForce: p.inForce(object)}
	// The same lookup has succeeded earlier in this pass, so it cannot fail.
	namespace, _ := p.world.Namespace(ctx, row.Namespace)
	row.AdmittedBy, _ = access.AdmittedBy(p.object, object, namespace)
	if row.AdmittedBy == "" {
		if parts := sharing.Parts(object.GetBody()); len(parts) < longestListedGrant {
			// API types always encode.
			if grant, _ := json.Marshal(sharing.GrantFor(row.Namespace, parts)); len(grant) <= longestListedGrant {
				row.Grant = string(grant)
			}
		}
	}
	if ready := conditions.Ready(object.GetStatus().Observation); ready.Reason != "" && ready.Reason != string(v1beta1.ReasonSynced) {
		row.Message = fmt.Sprintf("%s: %.*s", ready.Reason, longestListedText, ready.Message)
	}
	return row
}

// wakeContributors queues an owner's contributors, so that their statuses follow the owner's.
func (p *pass) wakeContributors(ctx context.Context) {
	if entry.ContributesTo(p.object) != nil {
		return
	}
	// The same lookup has succeeded earlier in this pass, so it cannot fail.
	contributors, _ := index.Contributors(ctx, p.Client, p.object)
	for _, contributor := range contributors {
		p.enqueue(entry.RefOf(contributor))
	}
}

func (p *pass) inForce(contributor v1beta1.ConfigEntry) bool {
	return p.decision.InForce.Has(p.decision.OwnerOf(contributor))
}

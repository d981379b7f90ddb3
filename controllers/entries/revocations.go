package entries

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// revocations holds each shared entry that the object has on a cluster to its shareWith. That goes through while the
// object is suspended, invalid or waiting, since an owner who shuts a team out cannot wait for those to end.
func (p *pass) revocations(cluster *v1beta1.ConsulCluster) (revocations []plan.Revocation) {
	_, shareable := v1beta1.SharingOf(p.object)
	if !shareable || p.deleting() || entry.ContributesTo(p.object) != nil || !p.memo.consentIsClear {
		return nil
	}
	writer := access.Writer{World: p.world.World, Cluster: cluster, Namespace: p.facts.Namespace}
	for _, item := range p.facts.Record.On(cluster.Name) {
		// A namespace that has lost the service has no say in who calls it.
		if item.Contributed() || len(writer.MayRemove(item.Key, false, p.object, placement.StoredPaths)) > 0 {
			continue
		}
		revocation := p.revocationOf(item)
		bounded := slices.ContainsFunc(revocation.Shared, func(c plan.Contribution) bool { return len(c.Grants) > 0 })
		if bounded || len(revocation.Unshared) > 0 {
			revocation.Own = sharing.PartIDs(p.declared(cluster))
			revocations = append(revocations, revocation)
		}
	}
	return revocations
}

// revocationOf goes by the contributors' records, which tell whose each part of the entry is.
func (p *pass) revocationOf(item record.Item) plan.Revocation {
	revocation := plan.Revocation{Key: item.Key, Store: item.ConsulID}
	for _, peer := range p.facts.Peers(item.Key) {
		contributed, found := peer.Record.Contribution(item.Cluster, item.Key)
		// A namespace that the cache has yet to show has no labels to judge it by.
		if !found || peer.Namespace.UID == "" {
			continue
		}
		grants, shares := access.Consent(p.object, peer.Namespace)
		if shares {
			revocation.Shared = append(revocation.Shared, plan.Contribution{From: p.ownerOf(peer.Object), Kept: contributed.Sources, Grants: grants})
		} else {
			revocation.Unshared = append(revocation.Unshared, contributed.Sources...)
		}
	}
	return revocation
}

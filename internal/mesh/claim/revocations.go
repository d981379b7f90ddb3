package claim

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// revocations holds each shared entry that the object has on a cluster to its shareWith. That goes through while the
// object is suspended, invalid or waiting, since an owner who shuts a team out cannot wait for those to end.
func (d *Decision) revocations(cluster *v1beta1.ConsulCluster) (revocations []plan.Revocation) {
	_, shareable := v1beta1.SharingOf(d.Object)
	if !shareable || d.Deleting() || d.contributes() || d.Checked.consentIsUnclear {
		return nil
	}
	writer := access.Writer{World: d.World, Cluster: cluster, Namespace: d.Namespace}
	for _, item := range d.Record.On(cluster.Name) {
		// A namespace that has lost the service has no say in who calls it.
		if item.Contributed() || len(writer.MayRemove(item.Key, false, d.Object, placement.StoredPaths)) > 0 {
			continue
		}
		revocation := d.revocationOf(item)
		bounded := slices.ContainsFunc(revocation.Shared, func(c plan.Contribution) bool { return len(c.Grants) > 0 })
		if bounded || len(revocation.Unshared) > 0 {
			revocation.Own = sharing.PartIDs(d.Checked.Declared(d.Object, cluster))
			revocations = append(revocations, revocation)
		}
	}
	return revocations
}

// revocationOf goes by the contributors' records, which tell whose each part of the entry is.
func (d *Decision) revocationOf(item record.Item) plan.Revocation {
	revocation := plan.Revocation{Item: item}
	for _, peer := range d.Peers(item.Key) {
		contributed, found := peer.Record.Contribution(item.Cluster, item.Key)
		// A namespace that the cache has yet to show has no labels to judge it by.
		if !found || peer.Namespace.UID == "" {
			continue
		}
		grants, shares := access.Consent(d.Object, peer.Namespace)
		if shares {
			frozen := plan.Contribution{From: d.OwnerOf(peer.Object), Kept: contributed.Sources, Grants: grants}
			revocation.Shared = append(revocation.Shared, frozen)
		} else {
			revocation.Unshared = append(revocation.Unshared, contributed.Sources...)
		}
	}
	return revocation
}

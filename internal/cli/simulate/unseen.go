package simulate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// A tenant may read only the objects of their own namespace. What the other namespaces have in a shared entry is then
// taken from Consul, and is taken to stay as it is.

// assumeUnseen makes up for the objects that the user may not read. declared are the manifests that are about to be applied.
func (s *simulation) assumeUnseen(c *Cluster, sight source.Sight, declared []*source.Declaration) {
	if !sight.Limited {
		return
	}
	for _, kind := range kinds.All() {
		for _, stored := range c.Entries.All(kind) {
			ref := source.MarkedFor(stored)
			if ref.Name == "" || stored.Owner().Installation != s.installation {
				continue
			}
			if owner := s.byRef[ref]; owner != nil {
				c.keepUnseenParts(owner, stored)
			} else if !sight.Covers(ref.Namespace) && !c.assumeOwner(ref, stored, declared) {
				c.guard.unseen++
			}
		}
	}
}

// seenContributors returns the stored objects that contribute to an entry, and the keys of the parts that they have there.
func (c *Cluster) seenContributors(owner entry.Ref, stored *entry.Entry) (contributors []*object, inForce sets.Set[string]) {
	inForce = sets.New[string]()
	for _, o := range c.sim.named[stored.Key.Name] {
		if !o.contributes() || entry.OwnerRefOf(o.Object) != owner {
			continue
		}
		contributors = append(contributors, o)
		for _, item := range o.Record.On(c.Name) {
			for _, id := range item.Sources {
				if item.Written() && item.Key.Name == stored.Key.Name {
					inForce.Insert(strings.ToLower(id))
				}
			}
		}
	}
	return contributors, inForce
}

// keepUnseenParts has an owner keep what other namespaces contribute, as one does that was restored before its contributors.
func (c *Cluster) keepUnseenParts(owner *object, stored *entry.Entry) {
	if entry.SharesWith(owner.Object) == nil || owner.Object.GetBody() == nil {
		return
	}
	_, seen := c.seenContributors(owner.ref(), stored)
	own := sharing.ByKey(stored.With(owner.Object.GetBody()))
	contributed := sharing.Noted(stored.Meta)
	var kept []string
	for _, part := range sharing.PartsOf(stored) {
		if _, isOwn := own[part.Key()]; !isOwn && !seen.Has(part.Key()) && contributed(part) {
			kept = append(kept, part.ID)
		}
	}
	for i, item := range owner.Record {
		if item.Cluster == c.Name && item.Key == stored.Key {
			owner.Record[i].Unclaimed = kept
		}
	}
	owner.Record.WriteTo(owner.Object.GetStatus())
}

// assumeOwner adds a stand-in for an entry's owner, if anything in sight contributes to it. The stand-in declares all that
// those contributors do not have there. It grants what they have, and what the manifests newly ask for.
func (c *Cluster) assumeOwner(ref entry.Ref, stored *entry.Entry, declared []*source.Declaration) bool {
	if _, shared := v1beta1.SharingOf(ref.Kind.New()); !shared {
		return false
	}
	contributors, inForce := c.seenContributors(ref, stored)
	held := slices.DeleteFunc(sharing.PartsOf(stored), func(part sharing.Part) bool { return !inForce.Has(part.Key()) })
	share := &v1beta1.ShareWith{}
	for _, o := range contributors {
		share.Grants = appendGrant(share.Grants, o.Object.GetNamespace(), held)
	}
	asked := false
	for _, d := range declared {
		if entry.ContributesTo(d.Entry) == nil || d.OwnerRef() != ref {
			continue
		}
		asked = true
		// The status of a contribution that the manifests leave as it is already tells how it fares.
		if before := c.sim.byRef[d.Ref()]; before == nil || !equality.Semantic.DeepEqual(before.Object.GetBody(), d.Entry.GetBody()) {
			share.Grants = appendGrant(share.Grants, d.Entry.GetNamespace(), sharing.Parts(d.Entry.GetBody()))
		}
	}
	if !asked && len(contributors) == 0 {
		return false
	}

	standIn := ref.Kind.New()
	standIn.SetNamespace(ref.Namespace)
	standIn.SetName(ref.Name)
	standIn.SetBody(sharing.Without(stored.Spec(), inForce))
	if ref.Kind != kinds.ServiceIntentions {
		standIn.GetOptions().Name = stored.Name
	}
	standIn.GetOptions().Target = &v1beta1.Target{Cluster: c.Name}
	if c.Fleet() != noFleet {
		// A made-up member of a fleet has a name that no target could have.
		standIn.GetOptions().Target = &v1beta1.Target{Fleet: c.Fleet()}
	}
	if len(share.Grants) > 0 {
		entry.SetShareWith(standIn, share)
	}
	o := c.sim.add(source.AsStored(standIn), standIn)
	o.unseen = true
	o.recordEntry(c, stored.Key)
	return true
}

// inStoredOrder gives a stand-in's entry, which may be nil, the order that Consul has. The real owner's own parts come
// first, and the stand-in does not know which those are.
func (c *Cluster) inStoredOrder(o *object, e *entry.Entry) *entry.Entry {
	if !o.unseen || e == nil {
		return e
	}
	return sharing.InOrderOf(e, c.Entries.Get(e.Key))
}

func appendGrant(grants []v1beta1.Grant, namespace string, parts []sharing.Part) []v1beta1.Grant {
	if len(parts) == 0 {
		return grants
	}
	return append(grants, sharing.GrantFor(namespace, parts))
}

package plan

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Revocation limits a shared entry to what its owner's present shareWith admits, while the owner's own spec cannot be
// written.
type Revocation struct {
	// Item is the entry as the owner's record has it.
	record.Item
	// Own names the parts that the owner declares. They stay even if a contributor's record names them too.
	Own []string
	// Unshared names the parts that came from namespaces which may no longer contribute.
	Unshared []string
	// Shared are the other contributions, all frozen.
	Shared []Contribution
}

func (r Revocation) equal(other Revocation) bool {
	return r.Key == other.Key && r.ConsulID == other.ConsulID && slices.Equal(r.Own, other.Own) && slices.Equal(r.Unshared, other.Unshared) &&
		slices.EqualFunc(r.Shared, other.Shared, Contribution.equal)
}

// Apply returns a stored entry without the contributed parts that nothing admits any more, and with the others within
// their grants. All else stays as it is.
func (r Revocation) Apply(stored *entry.Entry) *entry.Entry {
	contributed := sets.New[string]()
	for _, id := range r.Unshared {
		contributed.Insert(strings.ToLower(id))
	}
	for _, contribution := range r.Shared {
		for _, id := range contribution.Kept {
			contributed.Insert(strings.ToLower(id))
		}
	}
	for _, id := range r.Own {
		contributed.Delete(strings.ToLower(id))
	}
	return Merge(stored.With(sharing.Without(stored.Body, contributed)), r.Shared, stored).Entry
}

// Narrowed returns stored, which may be nil, as one of the claim's revocations leaves it. It returns nil if there is
// nothing to write.
func (c *Claim) Narrowed(revocation Revocation, stored *entry.Entry, consulID string) *entry.Entry {
	if !c.MayRemove(stored, revocation.Item, consulID) {
		return nil
	}
	narrowed := revocation.Apply(stored)
	if sharing.SameParts(stored, narrowed) {
		return nil
	}
	return narrowed
}

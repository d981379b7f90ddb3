package plan

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Twin returns the token or binding rule that a new claim is to adopt, although it does not give its ID: the one that
// equals the claim's entry and has no owner. A copy would leave that one in force when the object is deleted.
// It returns nil if there is none, and an outcome that is not OK if there are several.
func (c *Claim) Twin(in Situation) (*entry.Entry, Outcome) {
	if !c.Key.Kind.ByID || !c.Adopt.Possible() || in.HasEntry() || hasIDs(in.Recorded) || in.Entries.Get(c.Key) != nil {
		return nil, Synced
	}
	// Equal rights alone do not show that a token is the same holder's.
	if token, isToken := c.Entry.Body.(*v1beta1.ACLTokenEntry); isToken && (token.Description == "" || c.Key.Anonymous()) {
		return nil, Synced
	}
	var twin *entry.Entry
	for _, stored := range in.Entries.All(c.Key.Kind) {
		free := stored.Name == stored.ID() && stored.Owner() == entry.Owner{} && stored.Protected() == ""
		if !free || !stored.Named(c.Entry.Name).Equal(c.Entry) {
			continue
		}
		if twin != nil {
			return nil, Because(v1beta1.ReasonNotOwned, "Consul has several that equal %s: set spec.name to the ID of the one to adopt", c.Entry)
		}
		twin = stored
	}
	return twin, Synced
}

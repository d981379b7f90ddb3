package plan

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// An object records each token that it is issued, before its Secret gets it. Only the last in the record is ever handed
// out, and every other lasts for its own overlap. So what Consul holds after a restore or an edit decides nothing.

// Rotation is what is due for a token.
type Rotation struct {
	// Tokens is what the record is to say.
	Tokens []v1beta1.IssuedToken
	// Deliver is set if Consul's newest token is the one for the Secret.
	Deliver bool
	// Issue asks for a new token, and Revoke for the end of those with these accessors.
	Issue  bool
	Revoke []string
	// Next is how long until the answer changes by itself, or zero.
	Next time.Duration
}

// Rotate says what is due for the claim's token. stored is what Consul holds, and may be nil.
func (c *Claim) Rotate(stored *entry.Entry, recorded []v1beta1.IssuedToken, history History, now time.Time) Rotation {
	want := c.Entry.Body.(*v1beta1.ACLTokenEntry)
	r := Rotation{Tokens: slices.Clone(recorded)}
	if stored != nil {
		r.takeIn(stored.Live, c.Secret.Place, history)
	}
	r.beginOverlaps(c.Secret)
	r.dropGone(stored.IDs())

	for _, id := range stored.IDs() {
		i := r.index(id)
		if i < 0 || r.Tokens[i].Revoked || r.due(OverlapEnd(r.Tokens[i], entry.OverlapOf(want)), now) {
			r.Revoke = append(r.Revoke, id)
		}
	}
	if len(r.Tokens) == 0 || stored == nil {
		return r
	}
	current := &r.Tokens[len(r.Tokens)-1]
	switch {
	case current.Accessor != stored.Live.ID || !inUse(*current):
		r.Issue = true
	case slices.ContainsFunc(r.Tokens[:len(r.Tokens)-1], inUse):
		// The newest token has yet to reach a Secret. Issuing more would only pile up tokens that nobody gets.
		current.Secret = c.Secret.Place
		r.Deliver = true
	default:
		aged := r.due(entry.NextRotation(want, stored.Live.Created), now)
		r.Deliver = current.Secret == c.Secret.Place
		r.Issue = aged || !r.Deliver || stored.Live.Version != want.Rotation.ID
	}
	return r
}

// OverlapEnd returns when a token is to be revoked. It is zero while the token has not been replaced.
func OverlapEnd(token v1beta1.IssuedToken, overlap time.Duration) time.Time {
	if token.Replaced.IsZero() {
		return time.Time{}
	}
	return token.Replaced.Add(overlap)
}

// Stamp returns a time as a status keeps it.
func Stamp(t time.Time) metav1.MicroTime { return metav1.NewMicroTime(t.Truncate(time.Microsecond)) }

func inUse(token v1beta1.IssuedToken) bool { return token.Replaced.IsZero() && !token.Revoked }

func (r *Rotation) index(accessor string) int {
	return slices.IndexFunc(r.Tokens, func(token v1beta1.IssuedToken) bool { return token.Accessor == accessor })
}

// takeIn records Consul's newest token, unless that is one which a restore has brought back.
func (r *Rotation) takeIn(live *entry.Live, place string, history History) {
	created := Stamp(live.Created)
	switch {
	case r.index(live.ID) >= 0, history.WasRevoked:
		return
	case len(r.Tokens) == 0:
		// The object was restored without its status, or has adopted the token. The older ones may still be in use.
		for _, id := range slices.Backward(live.Retired) {
			r.Tokens = append(r.Tokens, v1beta1.IssuedToken{Accessor: id})
		}
	case live.ID != history.Created && !created.After(r.Tokens[len(r.Tokens)-1].Created.Time):
		return
	}
	r.Tokens = append(r.Tokens, v1beta1.IssuedToken{Accessor: live.ID, Created: created, Secret: place})
}

// beginOverlaps notes the time for each token that the Secret has a newer one than.
func (r *Rotation) beginOverlaps(secret SecretState) {
	for i := range max(0, r.index(secret.Delivered)) {
		if inUse(r.Tokens[i]) {
			r.Tokens[i].Replaced = Stamp(secret.Since)
		}
	}
}

// dropGone forgets the tokens that Consul lacks. The last stays as revoked, since it tells which others are older.
func (r *Rotation) dropGone(present []string) {
	if len(r.Tokens) == 0 {
		return
	}
	last := r.Tokens[len(r.Tokens)-1]
	last.Revoked = last.Revoked || !slices.Contains(present, last.Accessor)
	older := slices.DeleteFunc(r.Tokens[:len(r.Tokens)-1], func(token v1beta1.IssuedToken) bool {
		return !slices.Contains(present, token.Accessor)
	})
	r.Tokens = slices.Concat(older, []v1beta1.IssuedToken{last})
}

// due reports whether a time has come, which the zero time never does. If not, it makes sure that r.Next is no later.
func (r *Rotation) due(at, now time.Time) bool {
	if at.IsZero() {
		return false
	}
	left := at.Sub(now)
	if left > 0 {
		r.Next = Sooner(r.Next, left)
	}
	return left <= 0
}

// Expiry is the end of a replaced token's overlap, for a token that its object does not claim now.
type Expiry struct {
	Key      entry.Key
	Accessor string
	At       time.Time
}

func (e Expiry) equal(other Expiry) bool {
	return e.Key == other.Key && e.Accessor == other.Accessor && e.At.Equal(other.At)
}

package plan

import (
	"cmp"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// SecretState is what the Secret of a token or a peering holds for one cluster.
type SecretState struct {
	// Delivered identifies the credential that Lictor has put there, and Since is when it did.
	Delivered string
	Since     time.Time
	// Version asks for another peering token whenever it changes.
	Version string
	// Token is what a dialer found there.
	Token entry.Secret
}

// Credential is something for a Secret to hold.
type Credential struct {
	// ID identifies the value, and is not secret.
	ID    string
	Value entry.Secret
}

// Rotation is what is due for a token.
type Rotation struct {
	// Issue asks for a new token, and Revoke for the end of those that it has replaced.
	Issue, Revoke bool
	// Next is how long until the answer changes by itself, or zero.
	Next time.Duration
}

// Rotate says what is due for a stored token. A replaced token lasts until the Secret has had the new one for the
// whole overlap.
func Rotate(stored, declared *entry.Entry, secret SecretState, now time.Time) (r Rotation) {
	want := declared.Body.(*v1beta1.ACLTokenEntry)
	live := stored.Live
	// due reports whether a time has come. If not, it makes sure that r.Next is no later.
	due := func(at time.Time) bool {
		if left := at.Sub(now); left > 0 {
			r.Next = min(cmp.Or(r.Next, left), left)
			return false
		}
		return true
	}
	if len(live.Retired) > 0 {
		if secret.Delivered != live.ID {
			// The newest token has not reached the Secret. Issuing more would only pile up tokens that nobody gets.
			return r
		}
		r.Revoke = due(secret.Since.Add(entry.OverlapOf(want)))
	}
	r.Issue = live.Version != want.Rotation.ID
	for _, age := range []time.Duration{entry.Duration(want.Rotation.Every), entry.Duration(want.ExpirationTTL) / 3 * 2} {
		if age <= 0 {
			continue
		}
		expired := due(live.Created.Add(age))
		r.Issue = r.Issue || expired
	}
	return r
}

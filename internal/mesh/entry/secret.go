package entry

import (
	"cmp"
	"strings"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
)

// SecretOf returns the Secret that an entry's credential goes to or comes from, with its defaults, and whether there is one.
func SecretOf(name string, body v1beta1.Body) (v1beta1.LocalSecretKey, bool) {
	var at v1beta1.LocalSecretKey
	switch body := body.(type) {
	case *v1beta1.ACLTokenEntry:
		if strings.EqualFold(name, AnonymousName) {
			return at, false
		}
		at = v1beta1.LocalSecretKey{Name: cmp.Or(body.Secret.Name, name), Key: body.Secret.Key}
	case *v1beta1.ACLAuthMethodEntry:
		if body.SecretRef.Name == "" {
			return at, false
		}
		at = body.SecretRef
	case *v1beta1.PeeringAcceptorEntry:
		at = body.Peer.Secret.LocalSecretKey
	case *v1beta1.PeeringDialerEntry:
		at = body.Peer.Secret.LocalSecretKey
	default:
		return at, false
	}
	at.Key = cmp.Or(at.Key, "token")
	return at, true
}

// NeedsNewToken reports whether a change is to a token's fields that Consul fixes when it makes one.
func NeedsNewToken(stored, declared *Entry) bool {
	held, isToken := stored.Body.(*v1beta1.ACLTokenEntry)
	if !isToken {
		return false
	}
	want := declared.Body.(*v1beta1.ACLTokenEntry)
	return held.Local != want.Local || held.ExpirationTTL != want.ExpirationTTL
}

// OverlapOf returns how long a replaced token lasts. The default leaves room for a mounted Secret, which is updated
// within about two minutes.
func OverlapOf(token *v1beta1.ACLTokenEntry) time.Duration {
	overlap, err := time.ParseDuration(string(token.Rotation.Overlap))
	if err != nil {
		return 10 * time.Minute
	}
	return overlap
}

// NextRotation returns when a token that was created at some time is replaced for its age. It is zero if that is never.
func NextRotation(token *v1beta1.ACLTokenEntry, created time.Time) (next time.Time) {
	for _, age := range []time.Duration{Duration(token.Rotation.Every), Duration(token.ExpirationTTL) / 3 * 2} {
		if at := created.Add(age); age > 0 && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	return next
}

// Duration reads one that has passed validation.
func Duration(text v1beta1.Duration) time.Duration {
	parsed, _ := time.ParseDuration(string(text))
	return parsed
}

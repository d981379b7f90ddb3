package entry

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"reflect"
	"time"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// Live is what Consul says of an ACL object, a registration or a peering, beside its settings.
type Live struct {
	// ID is Consul's. For a token it is the accessor. The anonymous token has none here, since it never ends.
	ID      string
	Created time.Time
	// Protected, unless empty, says why the entry is never changed. It follows the entry's name.
	Protected string
	// Retired lists what this entry has replaced and Consul still has: older tokens or binding rules, or an instance's checks.
	Retired []string
	// Secret is a token's, or the one in an auth method's config. An acceptor has one only in the answer to the write that issued it.
	Secret Secret
	// Version is the rotation id that a token was made for, or the fingerprint of what a peering was last dialled with.
	Version string
	// GatewayPolicies lists the policies that a role has on a terminating gateway's account.
	GatewayPolicies []string
	// NodeOwner is the object that decides the fields of a registration's node.
	NodeOwner Owner
	// State is a peering's, and PeerID the ID of its other side.
	State, PeerID string
}

// Secret is a credential. It prints as a placeholder, so that no message or log can have it by accident.
type Secret struct{ value string }

// NewSecret wraps a credential.
func NewSecret(value string) Secret { return Secret{value} }

// Reveal returns the credential.
func (s Secret) Reveal() string { return s.value }

func (Secret) String() string { return "(secret)" }

// GoString implements fmt.GoStringer.
func (s Secret) GoString() string { return s.String() }

// Fingerprint tells credentials apart without revealing one.
func (s Secret) Fingerprint() string {
	sum := sha256.Sum256([]byte(s.value))
	return hex.EncodeToString(sum[:8])
}

// PeerID returns the ID of the acceptor's peering that a peering token is for, or nothing for any other value.
func (s Secret) PeerID() string {
	var token struct{ PeerID, EstablishmentSecret string }
	data, err := base64.StdEncoding.DecodeString(s.value)
	if err != nil || json.Unmarshal(data, &token) != nil || token.EstablishmentSecret == "" {
		return ""
	}
	return token.PeerID
}

// Index returns the ModifyIndex of an entry, and zero for nil.
func (e *Entry) Index() uint64 {
	if e == nil {
		return 0
	}
	return e.ModifyIndex
}

// ID returns Consul's ID of an entry, which may be nil. A config entry has none.
func (e *Entry) ID() string {
	if e == nil || e.Live == nil {
		return ""
	}
	return e.Live.ID
}

// IDs returns Consul's ID of an entry, which may be nil, and then those of what the entry has replaced.
func (e *Entry) IDs() []string {
	if e == nil || e.Live == nil {
		return nil
	}
	return append([]string{e.Live.ID}, e.Live.Retired...)
}

// Protected says why an entry, which may be nil, is never changed, if that is so.
func (e *Entry) Protected() string {
	if e == nil || e.Live == nil {
		return ""
	}
	return e.Live.Protected
}

// SameReading reports whether two readings of an entry, which may be nil, show the same. Only a config entry's
// index changes whenever it does.
func (e *Entry) SameReading(other *Entry) bool {
	if e == nil || other == nil {
		return e == other
	}
	return e.ModifyIndex == other.ModifyIndex && (e.Live == nil || e.Equal(other) && reflect.DeepEqual(e.Live, other.Live))
}

// Survived reports whether a write has left an entry as it was before. Either may be nil. Only a config entry's index stays
// whenever its content does.
func (e *Entry) Survived(before *Entry) bool {
	if e == nil || before == nil {
		return false
	}
	return e.ModifyIndex == before.ModifyIndex || e.Live != nil && e.Equal(before) && e.Owner() == before.Owner()
}

// Identical is Equal, and also goes by the fields that only Lictor reads.
func (e *Entry) Identical(other *Entry) bool {
	return e.Equal(other) && (e == nil || e.Key.Kind.API == kinds.ConfigAPI || reflect.DeepEqual(e.Body, other.Body))
}

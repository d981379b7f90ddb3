package plan

import (
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
)

// SecretState is what the Secret of a token or a peering holds for one cluster.
type SecretState struct {
	// Place is the Secret and its key, as name/key.
	Place string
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
	// Place is the only one that it may go to, as in SecretState.
	Place string
}

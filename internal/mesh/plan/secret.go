package plan

import (
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// SecretState is what the Secret of an entry holds for one cluster.
type SecretState struct {
	// Place is the Secret and its key, as name/key.
	Place string
	// Delivered identifies the credential that Lictor has put there, and Since is when it did.
	Delivered string
	Since     time.Time
	// Version asks for another peering token whenever it changes.
	Version string
	// Token is what a dialer or an auth method found there.
	Token entry.Secret
}

// hasOtherSecret reports whether the claim is for an auth method, and its Secret is known to differ from what Consul has.
func (c *Claim) hasOtherSecret(stored *entry.Entry) bool {
	return c.Key.Kind == kinds.ACLAuthMethod && c.Secret.Token != entry.Secret{} && c.Secret.Token != stored.Live.Secret
}

// lacksSecretOf reports whether adopting an auth method would change its secret, or leave the object without it.
func (c *Claim) lacksSecretOf(stored *entry.Entry) bool {
	return c.hasOtherSecret(stored) || c.Key.Kind == kinds.ACLAuthMethod && c.Secret.Place == "" && stored.Live.Secret != entry.Secret{}
}

// Credential is something for a Secret to hold.
type Credential struct {
	// ID identifies the value, and is not secret.
	ID    string
	Value entry.Secret
	// Place is the only one that it may go to, as in SecretState.
	Place string
}

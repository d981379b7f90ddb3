package consul

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// dialledKey in a peering's Meta has the Fingerprint of the last token that it was dialled with.
const dialledKey = entry.CatalogMetaPrefix + "dialled-with"

// peerings is the backend for both sides of peerings.
type peerings struct{ *Client }

func (p peerings) read(ctx context.Context, kind *kinds.Kind, _ []entry.Key) (entries []*entry.Entry, _ error) {
	all, err := ask[[]api.Peering](ctx, p.Client, "/v1/peerings", api.QueryOptions{})
	for _, peering := range all {
		dials := len(peering.PeerServerAddresses) > 0
		if dials == (kind == kinds.PeeringDialer) && peering.DeletedAt == nil {
			live := entry.Live{ID: peering.ID, State: string(peering.State), PeerID: peering.PeerID, Version: peering.Meta[dialledKey]}
			entries = append(entries, asRead(entry.New(peering.Name, entry.Scope{}, kind.NewBody()), peering.Meta[ownerKey], peering.ModifyIndex, live))
		}
	}
	return entries, err
}

// put has nothing to do: Offer and Dial make a peering, and nothing of it can be edited.
func (peerings) put(context.Context, *entry.Entry, writer, *entry.Entry) error { return nil }

func (p peerings) remove(ctx context.Context, stored *entry.Entry) error {
	_, err := p.api.Peerings().Delete(ctx, stored.Name, nil)
	return err
}

// Offer makes a peering unless it exists, and returns a new token for it. That ends any earlier one which is unused.
func (c *Client) Offer(ctx context.Context, acceptor *entry.Entry, owner entry.Owner, modifyIndex uint64) (entry.Secret, error) {
	// The request may outlive this call.
	issued := make(chan string, 1)
	err := c.ifUnchanged(ctx, acceptor.Key, modifyIndex, func(ctx context.Context, _ *entry.Entry) error {
		answer, _, err := c.api.Peerings().GenerateToken(ctx, api.PeeringGenerateTokenRequest{
			PeerName: acceptor.Name, Meta: map[string]string{ownerKey: owner.String()},
			ServerExternalAddresses: acceptor.Body.(*v1beta1.PeeringAcceptorEntry).ServerExternalAddresses,
		}, nil)
		if err == nil {
			issued <- answer.PeeringToken
		}
		return err
	})
	if err != nil {
		return entry.Secret{}, err
	}
	// Consul also issues a token for a peering that it is still deleting, and then keeps neither.
	if made, err := c.readOne(ctx, acceptor.Key); err != nil || made == nil {
		return entry.Secret{}, cmp.Or[error](err, &Error{Class: Inconsistent, Message: "Consul is still deleting an earlier peering of that name"})
	}
	return entry.NewSecret(<-issued), nil
}

// Dial makes a peering with an acceptor's token, or connects it again. A token works once.
func (c *Client) Dial(ctx context.Context, dialer *entry.Entry, owner entry.Owner, modifyIndex uint64, token entry.Secret) error {
	return c.ifUnchanged(ctx, dialer.Key, modifyIndex, func(ctx context.Context, _ *entry.Entry) error {
		_, _, err := c.api.Peerings().Establish(ctx, api.PeeringEstablishRequest{
			PeerName: dialer.Name, PeeringToken: token.Reveal(), Meta: map[string]string{ownerKey: owner.String(), dialledKey: Fingerprint(token)},
		}, nil)
		return err
	})
}

// Fingerprint tells peering tokens apart without revealing one.
func Fingerprint(token entry.Secret) string {
	sum := sha256.Sum256([]byte(token.Reveal()))
	return fmt.Sprintf("%x", sum[:8])
}

// PeerIDOf returns the ID of the acceptor's peering that a token is for, or nothing if the value is no peering token.
func PeerIDOf(value entry.Secret) string {
	var token struct{ PeerID, EstablishmentSecret string }
	data, err := base64.StdEncoding.DecodeString(value.Reveal())
	if err != nil || json.Unmarshal(data, &token) != nil || token.EstablishmentSecret == "" {
		return ""
	}
	return token.PeerID
}

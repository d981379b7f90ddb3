package consul

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	// dialledKey in a peering's Meta has the fingerprint of the last token that it was dialled with.
	dialledKey = entry.CatalogMetaPrefix + "dialled-with"
	// longestPeeringWait is short because no index moves with a peering's state.
	longestPeeringWait = 5 * time.Second
	peeringsPath       = "/v1/peerings"
	// A peering's deletion is looked at every deletionPoll, for at most deletionWatch. By then the peer has been cut off.
	deletionPoll  = 20 * time.Millisecond
	deletionWatch = 2 * time.Second
)

// peerings is the backend for both sides of peerings. A peering has no settings: each Put issues a token, or uses one.
type peerings struct{ *Client }

func (p peerings) Get(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	peering, err := p.find(ctx, key.Name)
	if peering == nil {
		return nil, err
	}
	return fromPeering(peering, key.Kind), nil
}

// find returns nil if Consul has no peering of that name.
func (p peerings) find(ctx context.Context, name string) (*api.Peering, error) {
	peering, err := readWhole[api.Peering](ctx, p.Client, "/v1/peering/"+name, api.QueryOptions{})
	if failure, ok := errors.AsType[*Error](err); ok && failure.notFound && failure.Status == http.StatusNotFound {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &peering, nil
}

// fromPeering returns nil for the other side's kind, and for a peering that is being deleted.
func fromPeering(peering *api.Peering, kind *kinds.Kind) *entry.Entry {
	dials := len(peering.PeerServerAddresses) > 0
	if dials != (kind == kinds.PeeringDialer) || peering.DeletedAt != nil {
		return nil
	}
	live := entry.Live{ID: peering.ID, State: string(peering.State), PeerID: peering.PeerID, Version: peering.Meta[dialledKey]}
	e := entry.New(peering.Name, entry.Scope{}, kind.NewBody())
	e.Meta = withMeta(peering.Meta, nil)
	return asRead(e, peering.Meta[ownerKey], peering.ModifyIndex, live)
}

func (p peerings) List(ctx context.Context, query Query) (Listing, error) {
	return p.list(ctx, query.Kind, api.QueryOptions{}, newPace(longestPeeringWait))
}

func (p peerings) Wait(ctx context.Context, query Query, last Listing) (listing Listing, err error) {
	err = last.block(func(options api.QueryOptions) error {
		due := time.NewTimer(options.WaitTime)
		defer due.Stop()
		listing, err = p.list(ctx, query.Kind, options, last.pace)
		if err == nil && listing.Index == last.Index {
			// Some versions of Consul answer this query at once.
			select {
			case <-due.C:
			case <-ctx.Done():
			}
		}
		return err
	})
	return listing, err
}

func (p peerings) list(ctx context.Context, kind *kinds.Kind, options api.QueryOptions, pace *pace) (Listing, error) {
	all, meta, err := read[[]api.Peering](ctx, p.Client, peeringsPath, options)
	if err != nil {
		return Listing{}, err
	}
	var entries []*entry.Entry
	for i := range all {
		if e := fromPeering(&all[i], kind); e != nil {
			entries = append(entries, e)
		}
	}
	return Listing{Items: ItemsOf(entries), Index: meta.LastIndex, pace: pace}, nil
}

func (p peerings) Put(ctx context.Context, w Write) (*entry.Entry, error) {
	if err := p.finishDeletion(ctx, w.Entry.Name); err != nil {
		return nil, err
	}
	if err := p.unchanged(ctx, w.Entry.Key, w.ModifyIndex); err != nil {
		return nil, err
	}
	if w.Entry.Key.Kind == kinds.PeeringAcceptor {
		return p.offer(ctx, w)
	}
	if err := p.dial(ctx, w); err != nil {
		return nil, err
	}
	return p.Get(ctx, w.Entry.Key)
}

func (p peerings) Delete(ctx context.Context, stored *entry.Entry) error {
	if err := p.unchanged(ctx, stored.Key, stored.ModifyIndex); err != nil {
		return err
	}
	if err := p.beginDeletion(ctx, stored.Name); err != nil {
		return err
	}
	return p.finishDeletion(ctx, stored.Name)
}

func (p peerings) beginDeletion(ctx context.Context, name string) error {
	err := p.send(ctx, func(ctx context.Context) error {
		_, err := p.api.Peerings().Delete(ctx, name, nil)
		return err
	})
	if err == nil {
		return nil
	}
	// Consul fails the request if its own clean-up removes the peering at that moment.
	if peering, readErr := p.find(ctx, name); peering == nil && readErr == nil {
		return nil
	}
	return err
}

// finishDeletion sees a peering's deletion through, if one has begun. Consul deletes in the background, and gives that
// up if the peer ends the peering meanwhile. What is left would keep the name taken for good.
func (p peerings) finishDeletion(ctx context.Context, name string) error {
	for began := time.Now(); time.Since(began) < deletionWatch; time.Sleep(deletionPoll) {
		peering, err := p.find(ctx, name)
		if peering == nil || peering.DeletedAt == nil {
			return err
		}
		if peering.State != api.PeeringStateTerminated {
			continue
		}
		if err := p.beginDeletion(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (p peerings) unchanged(ctx context.Context, key entry.Key, modifyIndex uint64) error {
	stored, err := p.Get(ctx, key)
	if err != nil {
		return err
	}
	return mayChange(stored, modifyIndex)
}

// offer makes a peering unless it exists, and returns it with a new token. That ends any earlier one which is unused.
func (p peerings) offer(ctx context.Context, w Write) (*entry.Entry, error) {
	var issued *api.PeeringGenerateTokenResponse
	err := p.send(ctx, func(ctx context.Context) (err error) {
		issued, _, err = p.api.Peerings().GenerateToken(ctx, api.PeeringGenerateTokenRequest{
			PeerName:                w.Entry.Name,
			Meta:                    withMeta(entry.Unmark(w.Meta), map[string]string{ownerKey: w.mark()}),
			ServerExternalAddresses: w.Entry.Body.(*v1beta1.PeeringAcceptorEntry).ServerExternalAddresses,
		}, nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	made, err := p.Get(ctx, w.Entry.Key)
	if err != nil {
		return nil, err
	}
	if made == nil {
		// Consul also issues a token for a peering that it is still deleting, and then keeps neither.
		return nil, &Error{Class: Inconsistent, Message: "Consul is still deleting an earlier peering of that name"}
	}
	made.Live.Secret = entry.NewSecret(issued.PeeringToken)
	return made, nil
}

// dial makes a peering with an acceptor's token, or connects it again.
func (p peerings) dial(ctx context.Context, w Write) error {
	err := p.send(ctx, func(ctx context.Context) error {
		_, _, err := p.api.Peerings().Establish(ctx, api.PeeringEstablishRequest{
			PeerName:     w.Entry.Name,
			PeeringToken: w.Token.Reveal(),
			Meta:         withMeta(entry.Unmark(w.Meta), map[string]string{ownerKey: w.mark(), dialledKey: w.Token.Fingerprint()}),
		}, nil)
		return err
	})
	failure, failed := errors.AsType[*Error](err)
	if !failed || failure.Class == Denied || failure.Class == Inconsistent || failure.throttled {
		return err
	}
	// Any other failure is taken for the acceptor's, since the dialer's own Consul has just answered.
	unreachable := &Error{Class: Inconsistent, Message: fmt.Sprintf(
		"cannot connect to the acceptor: %v. A token works once; a new value of the annotation %s on its PeeringAcceptor issues another",
		err, v1beta1.PeeringVersionAnnotation)}
	if late, ok := errors.AsType[*LateError](err); ok {
		return &LateError{unreachable, late.Settled}
	}
	return unreachable
}

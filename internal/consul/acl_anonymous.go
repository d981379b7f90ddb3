package consul

import (
	"cmp"
	"context"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Consul's anonymous token can be neither created nor deleted. Its entry is its rights: with none there is no entry, and
// deleting the entry takes them away.

// anonymousEntry returns nil while the token has no rights and no owner.
func (t tokens) anonymousEntry(read *storedToken, own ownCredentials) *entry.Entry {
	body, unknown, mark := settingsOf(read)
	e := entry.NewLacking(entry.AnonymousName, entry.Scope{}, body, unknown)
	live := entry.Live{Protected: own.why(entry.AnonymousAccessor, "")}
	if t.anonymous && t.token != "" {
		// The operator itself syncs with these rights.
		live.Protected = ownUse
	}
	if mark.Owner == "" && live.Protected == "" && e.Equal(e.With(&v1beta1.ACLTokenEntry{Description: body.Description})) {
		return nil
	}
	return asRead(e, mark.Owner, read.typed.ModifyIndex, live)
}

func (t tokens) putAnonymous(ctx context.Context, w Write) error {
	body := *w.Entry.Body.(*v1beta1.ACLTokenEntry)
	body.Description = cmp.Or(body.Description, entry.AnonymousDescription)
	token, err := markedToken(body, entry.ACLMark{Owner: w.mark(), Accessor: entry.AnonymousAccessor})
	if err != nil {
		return err
	}
	_, _, err = t.api.ACL().TokenUpdate(token, t.options(ctx, kinds.ACLToken))
	return err
}

func (t tokens) clearAnonymous(options *api.WriteOptions) error {
	_, _, err := t.api.ACL().TokenUpdate(&api.ACLToken{AccessorID: entry.AnonymousAccessor, Description: entry.AnonymousDescription}, options)
	return err
}

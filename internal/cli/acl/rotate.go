package acl

import (
	"context"
	"fmt"

	"github.com/hashicorp/consul/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/consul"
)

// RevokeReplaced ends the overlap of a rotation. It revokes nothing unless the Secret still holds the new token, since a
// tool that keeps the Secret may have put the old one back.
func RevokeReplaced(ctx context.Context, acl *api.ACL, kube client.Client, o Options, rotated Result) error {
	now, err := read(ctx, acl, kube, o)
	if err != nil {
		return err
	}
	if now.token == nil || now.token.AccessorID != rotated.AccessorID || now.held(o) != now.token.SecretID {
		return fmt.Errorf("the Secret %s no longer holds the new token, so the old one stays; see what else writes that Secret", o.Secret)
	}
	options := o.write(ctx)
	if o.Rules == consul.ACLRules {
		// The command may be running with the old token, and Consul lets no token revoke itself.
		options = o.write(consul.WithToken(ctx, now.token.SecretID))
		options.Token = now.token.SecretID
	}
	for _, accessor := range rotated.Replaced {
		if _, err := acl.TokenDelete(accessor, options); err != nil {
			return fmt.Errorf("revoking the token with accessor %s: %w", accessor, err)
		}
	}
	return nil
}

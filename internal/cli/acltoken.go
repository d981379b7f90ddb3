package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/hashicorp/consul/api"
	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/acl"
)

func (c *aclInit) initToken(ctx context.Context, cmd *cobra.Command, acls *api.ACL, kube client.Client) error {
	result, err := acl.Init(ctx, acls, kube, c.Options)
	if err != nil {
		return c.consul.Explain(err)
	}
	if c.Rotate && !c.DryRun && len(result.Replaced) > 0 {
		printLine(cmd.ErrOrStderr(), "Secret %s has the new token. The old one works for another %s.", c.Secret, c.overlap)
		select {
		case <-time.After(c.overlap):
		case <-ctx.Done():
			return fmt.Errorf("the old token still works; the next --rotate revokes it too: %w", ctx.Err())
		}
		if err := acl.RevokeReplaced(ctx, acls, kube, c.Options, result); err != nil {
			return c.consul.Explain(err)
		}
	}
	if c.output.json() {
		return printJSON(cmd.OutOrStdout(), result)
	}
	c.printToken(cmd.OutOrStdout(), result)
	return nil
}

func (c *aclInit) printToken(out io.Writer, result acl.Result) {
	suffix := dryRunSuffix(c.DryRun)
	printLine(out, "policy %s %s%s", c.Policy, result.Policy, suffix)
	printLine(out, "token with accessor %s %s%s", cmp.Or(result.AccessorID, "(new)"), result.Token, suffix)
	printLine(out, "Secret %s %s%s", c.Secret, result.Secret, suffix)
	for _, accessor := range result.Replaced {
		if c.Rotate {
			printLine(out, "token with accessor %s revoked%s", accessor, suffix)
		} else {
			printLine(out, "The token with accessor %s is left from a rotation, and still works. --rotate revokes it too.", accessor)
		}
	}
	at := "spec"
	if c.forACLs {
		at = "spec.acl"
	}
	printLine(out, "In the ConsulCluster, set %s.tokenSecretRef: {name: %s, key: %s}", at, c.Secret.Name, c.Key)
}

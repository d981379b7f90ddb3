package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/acl"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/names"
)

func aclCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "acl", Short: "Give the operator access to a Consul that has ACLs", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(aclInitCommand())
	return cmd
}

func aclInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create the operator's Consul policy, its token and the Secret",
		Long: `Init creates whichever is missing of the operator's minimal policy, a token that has it, and the Secret that
holds the token. It is safe to run again, and never prints the token. Your own token needs acl = "write".

` + consulEnvironment,
		Example: "  CONSUL_HTTP_TOKEN_FILE=admin.token lictor acl init --secret prod-token",
		Args:    cobra.NoArgs,
	}
	kube := bindKube(cmd, "the operator's namespace (default: where its Deployment is, else "+names.SuggestedNamespace+")")
	live, output := bindConsul(cmd), bindOutput(cmd, "text", "json")
	var options acl.Options
	cmd.Flags().StringVar(&options.Policy, "policy", "lictor", "name of the policy in Consul")
	cmd.Flags().StringVar(&options.Secret.Name, "secret", "consul-token", "name of the Secret; each Consul cluster needs its own")
	cmd.Flags().StringVar(&options.Key, "key", consul.TokenKey, "the token's key in the Secret")
	cmd.Flags().BoolVar(&options.Replace, "replace", false, "overwrite a policy or a Secret's token that this command did not make")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "say what would be done")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(checkName("--secret", options.Secret.Name, validation.IsDNS1123Subdomain), checkName("--key", options.Key, validation.IsConfigMapKey)); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), time.Minute)
		defer cancel()
		cluster, _, err := kube.connect()
		if err != nil {
			return err
		}
		connection, err := live.api()
		if err != nil {
			return err
		}
		if options.Secret.Namespace = kube.givenNamespace(); options.Secret.Namespace == "" {
			if options.Secret.Namespace, err = operatorNamespace(ctx, cluster); err != nil {
				return err
			}
		}
		result, err := acl.Init(ctx, connection.ACL(), cluster, options)
		if err != nil {
			return live.explain(err)
		}
		if output.json() {
			return printJSON(cmd.OutOrStdout(), result)
		}
		out, suffix := cmd.OutOrStdout(), dryRunSuffix(options.DryRun)
		printLine(out, "policy %s %s%s", options.Policy, result.Policy, suffix)
		printLine(out, "token with accessor %s %s%s", cmp.Or(result.AccessorID, "(new)"), result.Token, suffix)
		printLine(out, "Secret %s %s%s", options.Secret, result.Secret, suffix)
		printLine(out, "In the ConsulCluster, set spec.tokenSecretRef: {name: %s, key: %s}", options.Secret.Name, options.Key)
		return nil
	}
	return cmd
}

func operatorNamespace(ctx context.Context, c client.Reader) (string, error) {
	deployments, err := installation.Deployments(ctx, c)
	switch {
	case err != nil:
		return "", fmt.Errorf("%w; name the operator's namespace with -n", err)
	case len(deployments) > 1:
		return "", errors.New("the operator is in several namespaces; name one with -n")
	case len(deployments) == 1:
		return deployments[0].Namespace, nil
	}
	return names.SuggestedNamespace, nil
}

func dryRunSuffix(dryRun bool) string {
	if dryRun {
		return " (dry run)"
	}
	return ""
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/acl"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/reach"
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

// aclInit holds the flags of that command.
type aclInit struct {
	live   *liveFlags
	consul *reach.Consul
	output *choice
	acl.Options
	forACLs bool
	overlap time.Duration

	method, account, audience, reviewerFile, host string
	discover, useKubernetes                       bool
}

func aclInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create the operator's Consul policy, with a token in a Secret or an auth method",
		Long: `Init creates whichever is missing of the operator's minimal policy, a token that has it, and the Secret that
holds the token. With --auth-method it creates a role, that method and its binding rule in place of the last two.
It prints the spec.login to use, whose audience follows from Consul's address, so that each Consul has its own.
With --rotate it puts a new token in the Secret, and revokes the old one after the overlap.
It is safe to run again, and never prints a token. Your own token needs acl = "write".

` + consulEnvironment,
		Example: "  CONSUL_HTTP_TOKEN_FILE=admin.token lictor acl init --secret prod-token\n" +
			"  lictor acl init --auth-method lictor --allow registrations,peering\n  lictor acl init --for-acls\n  lictor acl init --cluster prod --rotate",
		Args: cobra.NoArgs,
	}
	c := &aclInit{output: bindOutput(cmd, "text", "json")}
	c.live = bindLive(cmd, "the operator's namespace (default: where its Deployment is, else "+names.SuggestedNamespace+")")
	c.live.ForACLs = true
	flags := cmd.Flags()
	flags.StringVar(&c.Policy, "policy", "lictor", "name of the policy in Consul, and of the role; with --for-acls, lictor-acl")
	flags.StringSliceVar(&c.Allow, "allow", nil, "further rights for the policy: registrations, peering, and namespaces on Consul Enterprise")
	flags.StringVar(&c.Secret.Name, "secret", "consul-token", "name of the Secret, of which each Consul cluster needs its own; with --for-acls, consul-acl-token")
	flags.StringVar(&c.Key, "key", consul.TokenKey, "the token's key in the Secret")
	flags.BoolVar(&c.forACLs, "for-acls", false, `make the token for a ConsulCluster's spec.acl, with acl = "write"`)
	flags.StringVar(&c.method, "auth-method", "", "name of an auth method to log in through, in place of a token")
	flags.StringVar(&c.account, "service-account", "",
		"the ServiceAccount that logs in (default: "+v1beta1.DefaultLoginAccount+"; for a method of type kubernetes, one that is made for this Consul)")
	flags.StringVar(&c.audience, "audience", "", "the audience that the method demands (default: consul:// and Consul's address)")
	flags.BoolVar(&c.discover, "oidc-discovery", false, "have Consul fetch the cluster's keys from its issuer, in place of a copy of them")
	flags.StringVar(&c.reviewerFile, "reviewer-token-file", "", "make a method of type kubernetes, not jwt, which reviews tokens with this one")
	flags.BoolVar(&c.useKubernetes, "kubernetes-method", false, "use a method of type kubernetes that exists, such as consul-k8s's")
	flags.StringVar(&c.host, "kubernetes-host", "", "the API server's URL for that method (default: the kubeconfig's)")
	flags.BoolVar(&c.Replace, "replace", false, "overwrite a policy, an auth method or a Secret's token that this command did not make, or a login that is in use")
	flags.BoolVar(&c.Rotate, "rotate", false, "replace the token in the Secret by a new one")
	flags.DurationVar(&c.overlap, "overlap", 30*time.Second, "with --rotate, how long the old token goes on working; the command waits for that")
	flags.BoolVar(&c.DryRun, "dry-run", false, "say what would be done")
	for _, pair := range [][]string{
		{"for-acls", "auth-method"}, {"for-acls", "allow"}, {"secret", "auth-method"}, {"reviewer-token-file", "audience"}, {"reviewer-token-file", "oidc-discovery"},
		{"rotate", "auth-method"}, {"kubernetes-method", "reviewer-token-file"}, {"kubernetes-method", "audience"}, {"kubernetes-method", "oidc-discovery"},
	} {
		cmd.MarkFlagsMutuallyExclusive(pair...)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return c.run(cmd) }
	return cmd
}

// settle checks the flags, and fills in the defaults that depend on others.
func (c *aclInit) settle(flags *pflag.FlagSet) error {
	if c.Rules = consul.Policy; c.forACLs {
		c.Rules = consul.ACLRules
		if !flags.Changed("policy") {
			c.Policy = "lictor-acl"
		}
		if !flags.Changed("secret") {
			c.Secret.Name = "consul-acl-token"
		}
	}
	for _, name := range c.Allow {
		if c.Optional()[name] == "" {
			return fmt.Errorf("--allow %q: must be registrations, peering or namespaces", name)
		}
	}
	if flags.Changed("overlap") && (!c.Rotate || c.overlap < 0) {
		return errors.New("--overlap needs --rotate, and must not be negative")
	}
	for _, name := range []string{"service-account", "audience", "oidc-discovery", "reviewer-token-file", "kubernetes-method", "kubernetes-host"} {
		if flags.Changed(name) && c.method == "" {
			return fmt.Errorf("--%s needs --auth-method", name)
		}
	}
	if c.account == names.Operator {
		return errors.New("--service-account: the operator never logs in as itself, which would give Consul its rights in Kubernetes")
	}
	return errors.Join(checkName("--secret", c.Secret.Name, validation.IsDNS1123Subdomain), checkName("--key", c.Key, validation.IsConfigMapKey),
		checkName("--service-account", cmp.Or(c.account, v1beta1.DefaultLoginAccount), validation.IsDNS1123Subdomain))
}

func (c *aclInit) run(cmd *cobra.Command) error {
	if err := c.settle(cmd.Flags()); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), time.Minute+c.overlap)
	defer cancel()
	cluster, config, err := c.live.kube.connect()
	if err != nil {
		return err
	}
	c.Secret.Namespace = cmp.Or(c.live.kube.givenNamespace(), c.live.OperatorNamespace)
	if c.Secret.Namespace == "" {
		if c.Secret.Namespace, err = installation.Namespace(ctx, cluster); err != nil {
			return fmt.Errorf("%w; name the operator's namespace with -n", err)
		}
	}
	c.live.OperatorNamespace = c.Secret.Namespace
	if c.consul, err = c.live.openAlone(cmd); err != nil {
		return err
	}
	defer c.consul.Close()
	connection := c.consul.API()
	c.suitCluster(cmd.Flags())
	if c.Federation, err = acl.FindFederation(ctx, connection); err != nil {
		return c.consul.Explain(err)
	}
	if c.method != "" {
		return c.initLogin(ctx, cmd.OutOrStdout(), connection.ACL(), cluster, config)
	}
	return c.initToken(ctx, cmd, connection.ACL(), cluster)
}

// suitCluster follows the ConsulCluster of --cluster, where no flag says otherwise.
func (c *aclInit) suitCluster(flags *pflag.FlagSet) {
	if c.Partition = c.consul.Partition; c.Partition == "default" {
		c.Partition = ""
	}
	if len(c.consul.Clusters) == 0 {
		return
	}
	spec := c.consul.Clusters[0].Spec
	if spec.Namespaces != nil && !c.forACLs {
		c.Allow = append(c.Allow, "namespaces")
	}
	ref := spec.TokenSecretRef
	if c.forACLs {
		ref = cmp.Or(spec.ACL, &v1beta1.ClusterACL{}).TokenSecretRef
	}
	if ref == nil || flags.Changed("secret") {
		return
	}
	c.Secret.Name = ref.Name
	if !flags.Changed("key") {
		c.Key = cmp.Or(ref.Key, c.Key)
	}
}

func dryRunSuffix(dryRun bool) string {
	if dryRun {
		return " (dry run)"
	}
	return ""
}

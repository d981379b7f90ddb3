package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/hashicorp/consul/api"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/acl"
	"lictor.dev/lictor/internal/mesh/login"
)

func (c *aclInit) initLogin(ctx context.Context, out io.Writer, acls *api.ACL, kube client.Client, cluster *rest.Config) error {
	request := acl.Request{
		AuthMethod: c.method, Type: acl.TypeJWT, Address: c.consul.Address, Namespace: c.Secret.Namespace,
		Given: login.Identity{ServiceAccount: c.account, Audience: c.audience}, Federation: c.Federation,
	}
	if len(c.consul.Clusters) > 0 {
		// The login is for the address that the operator uses, whichever this command was given.
		request.Address = cmp.Or(c.consul.Clusters[0].Spec.Address, request.Address)
	}
	if c.useKubernetes || c.reviewerFile != "" {
		request.Type = acl.TypeKubernetes
	}
	choice, err := acl.Choose(ctx, acls, kube, request, c.Replace)
	if err != nil {
		return c.consul.Explain(err)
	}
	method, err := c.authMethod(ctx, kube, cluster, choice)
	if err != nil {
		return err
	}
	result, err := acl.InitLogin(ctx, acls, kube, c.Options, choice, method)
	if err != nil {
		return c.consul.Explain(err)
	}
	if c.output.json() {
		return printJSON(out, result)
	}
	c.printLogin(out, choice, result)
	return nil
}

func (c *aclInit) printLogin(out io.Writer, choice acl.Choice, result acl.LoginResult) {
	suffix, account := dryRunSuffix(c.DryRun), choice.Namespace+"/"+choice.ServiceAccount
	if result.ServiceAccount != "" {
		printLine(out, "ServiceAccount %s %s%s", account, result.ServiceAccount, suffix)
	}
	printLine(out, "policy %s %s%s", c.Policy, result.Policy, suffix)
	printLine(out, "role %s %s%s", c.Policy, result.Role, suffix)
	printLine(out, "auth method %s %s%s", c.method, result.AuthMethod, suffix)
	printLine(out, "binding rule for ServiceAccount %s %s%s", account, result.BindingRule, suffix)
	if result.KeptFor != "" {
		printLine(out, "The method lets ConsulCluster %s log in, and goes on doing so. For a new login, or if that is another Consul, run this with --replace.", result.KeptFor)
	}
	if result.Login == nil {
		return
	}
	fields := "authMethod: " + result.Login.AuthMethod
	if result.Login.ServiceAccountName != "" {
		fields += ", serviceAccountName: " + result.Login.ServiceAccountName
	}
	if result.Login.Audience != "" {
		fields += ", audience: " + strconv.Quote(result.Login.Audience)
	}
	printLine(out, "In the ConsulCluster, set spec.login: {%s}", fields)
}

func (c *aclInit) authMethod(ctx context.Context, kube client.Client, cluster *rest.Config, choice acl.Choice) (*api.ACLAuthMethod, error) {
	if c.useKubernetes {
		return &api.ACLAuthMethod{Name: c.method, Type: acl.TypeKubernetes}, nil
	}
	if c.reviewerFile == "" {
		return acl.JWTMethod(ctx, cluster, kube, choice, c.discover)
	}
	reviewer, err := os.ReadFile(c.reviewerFile)
	if err != nil {
		return nil, fmt.Errorf("--reviewer-token-file: %w", err)
	}
	return acl.KubernetesMethod(cluster, c.method, cmp.Or(c.host, cluster.Host), strings.TrimSpace(string(reviewer)))
}

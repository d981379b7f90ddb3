package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/go-logr/logr"
	"github.com/hashicorp/consul/api"
	"github.com/spf13/cobra"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // as kubectl has
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// kubeFlags are kubectl's connection flags.
type kubeFlags struct {
	rules     *clientcmd.ClientConfigLoadingRules
	overrides clientcmd.ConfigOverrides
}

// bindKube adds them. The command has -n only if it says what that means.
func bindKube(cmd *cobra.Command, namespaceUsage string) *kubeFlags {
	k := &kubeFlags{rules: clientcmd.NewDefaultClientConfigLoadingRules()}
	cmd.Flags().StringVar(&k.rules.ExplicitPath, "kubeconfig", "", "path of the kubeconfig file")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.Timeout.Default, names.Timeout.Description = "30s", "how long to wait for one answer from the API server"
	if names.ContextOverrideFlags.Namespace.Description = namespaceUsage; namespaceUsage == "" {
		names.ContextOverrideFlags.Namespace = clientcmd.FlagInfo{}
	}
	clientcmd.BindOverrideFlags(&k.overrides, cmd.Flags(), names)
	// They work as in kubectl, and would bury the command's own flags.
	for _, name := range []string{
		"as", "as-uid", "as-group", "certificate-authority", "client-certificate", "client-key", "cluster", "disable-compression",
		"insecure-skip-tls-verify", "password", "proxy-url", "server", "tls-server-name", "token", "user", "username",
	} {
		_ = cmd.Flags().MarkHidden(name)
	}
	return k
}

func (k *kubeFlags) loader() clientcmd.ClientConfig {
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(k.rules, &k.overrides)
}

// givenNamespace is the value of -n.
func (k *kubeFlags) givenNamespace() string { return k.overrides.Context.Namespace }

// namespace is where kubectl would put an object that names none. It needs no kubeconfig.
func (k *kubeFlags) namespace() string {
	current, _, _ := k.loader().Namespace()
	return cmp.Or(k.givenNamespace(), current, metav1.NamespaceDefault)
}

var errNoCluster = errors.New("no cluster is configured; set KUBECONFIG or --kubeconfig")

func (k *kubeFlags) connect() (client.Client, *rest.Config, error) {
	config, err := k.loader().ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, nil, errNoCluster
	} else if err != nil {
		return nil, nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	log.SetLogger(logr.Discard())

	types := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(scheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme, v1beta1.AddToScheme)
	if err := builder.AddToScheme(types); err != nil {
		return nil, nil, err
	}
	c, err := client.New(config, client.Options{Scheme: types})
	return c, config, err
}

// consulFlags add to the variables that the consul command reads.
type consulFlags struct {
	address, datacenter string
	// config is the whole of the settings, once api has been called.
	config *api.Config
}

const consulEnvironment = `Consul is reached as the consul command reaches it: by CONSUL_HTTP_ADDR, CONSUL_HTTP_TOKEN,
CONSUL_HTTP_TOKEN_FILE, CONSUL_CACERT, CONSUL_CLIENT_CERT, CONSUL_CLIENT_KEY and the like.`

func bindConsul(cmd *cobra.Command) *consulFlags {
	c := &consulFlags{}
	cmd.Flags().StringVar(&c.address, "consul-address", "", "Consul's address (default: $CONSUL_HTTP_ADDR, else 127.0.0.1:8500)")
	cmd.Flags().StringVar(&c.datacenter, "consul-datacenter", "", "the datacenter to ask (default: the agent's own)")
	return c
}

func (c *consulFlags) api() (*api.Client, error) {
	config := api.DefaultConfig()
	config.Address, config.Datacenter = cmp.Or(c.address, config.Address), c.datacenter
	connection, err := api.NewClient(config)
	if err != nil {
		return nil, fmt.Errorf("the settings for Consul: %w", err)
	}
	c.address, c.config = config.Address, config
	return connection, nil
}

// hasNamespaces reports whether the server is Consul Enterprise, since any other refuses a request that names a
// namespace. Other failures are left for the next request to meet.
func hasNamespaces(ctx context.Context, connection *api.Client) bool {
	_, err := consul.Wrap(connection, true).Get(ctx, entry.NewKey(kinds.ServiceDefaults, "lictor", "lictor"))
	return consul.ClassOf(err) != consul.Unsupported
}

// explain adds the address to a failure, since it may have come from a variable or a default.
func (c *consulFlags) explain(err error) error {
	return fmt.Errorf("%w (Consul at %s)", err, c.address)
}

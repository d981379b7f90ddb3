package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-logr/logr"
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
)

// kubeFlags are kubectl's connection flags.
type kubeFlags struct {
	rules     *clientcmd.ClientConfigLoadingRules
	overrides clientcmd.ConfigOverrides
}

// bindKube adds them. The command has -n only if it says what that means, and keeps a --cluster of its own.
func bindKube(cmd *cobra.Command, namespaceUsage string) *kubeFlags {
	k := &kubeFlags{rules: clientcmd.NewDefaultClientConfigLoadingRules()}
	cmd.Flags().StringVar(&k.rules.ExplicitPath, "kubeconfig", "", "path of the kubeconfig file")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.Timeout.Default, names.Timeout.Description = "30s", "how long to wait for one answer from the API server"
	if names.ContextOverrideFlags.Namespace.Description = namespaceUsage; namespaceUsage == "" {
		names.ContextOverrideFlags.Namespace = clientcmd.FlagInfo{}
	}
	// These work as in kubectl, and would bury the command's own flags.
	hidden := []string{
		"as", "as-uid", "as-group", "certificate-authority", "client-certificate", "client-key", "disable-compression",
		"insecure-skip-tls-verify", "password", "proxy-url", "server", "tls-server-name", "token", "user", "username",
	}
	if cmd.Flag("cluster") == nil {
		hidden = append(hidden, "cluster")
	} else {
		names.ContextOverrideFlags.ClusterName = clientcmd.FlagInfo{}
	}
	clientcmd.BindOverrideFlags(&k.overrides, cmd.Flags(), names)
	for _, name := range hidden {
		_ = cmd.Flags().MarkHidden(name)
	}
	k.completeFlags(cmd)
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

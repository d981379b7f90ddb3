package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
)

const consulEnvironment = `With --cluster, Consul is reached by that ConsulCluster's address and credentials, as far as you may read its Secrets.
Otherwise it is reached as the consul command reaches it: by CONSUL_HTTP_ADDR, CONSUL_HTTP_TOKEN, CONSUL_CACERT and the like.`

// kubernetesPatience is how long a command waits for the first answer of a Kubernetes cluster.
const kubernetesPatience = 5 * time.Second

// liveFlags say which Consul to ask.
type liveFlags struct {
	reach.Options
	cluster, fleet string
	kube           *kubeFlags

	// kubernetes and stored are nil unless Kubernetes has been read.
	kubernetes client.Client
	stored     *source.Set
}

// consulFlagNames are those that make no sense without a live Consul.
var consulFlagNames = []string{"cluster", "consul-address", "consul-datacenter", "consul-token-file", "consul-ca-file"}

// bindLive adds the flags, and then kubectl's. It follows the command's own, so that the shell completes those too.
func bindLive(cmd *cobra.Command, namespaceUsage string) *liveFlags {
	l := &liveFlags{}
	l.bind(cmd, namespaceUsage)
	return l
}

func (l *liveFlags) bind(cmd *cobra.Command, namespaceUsage string) {
	flags := cmd.Flags()
	flags.StringVar(&l.cluster, "cluster", "", "the ConsulCluster to ask, in place of the CONSUL_* variables")
	flags.StringVar(&l.Address, "consul-address", "", "Consul's address, such as a forwarded port (default: the cluster's, else $CONSUL_HTTP_ADDR, else 127.0.0.1:8500)")
	flags.StringVar(&l.Datacenter, "consul-datacenter", "", "the datacenter to ask (default: the cluster's, else the agent's own)")
	flags.StringVar(&l.TokenFile, "consul-token-file", "", "a file with the ACL token to use")
	flags.StringVar(&l.CAFile, "consul-ca-file", "", "a file with the certificates that verify Consul")
	flags.StringVar(&l.OperatorNamespace, "operator-namespace", "", "where the cluster's Secrets are (default: where the operator's Deployment is)")
	l.kube = bindKube(cmd, namespaceUsage)
}

// bindFleet is bindLive for a command that has --target, and can also ask every member of a fleet.
func bindFleet(cmd *cobra.Command, namespaceUsage string) *liveFlags {
	l := &liveFlags{}
	cmd.Flags().StringVar(&l.fleet, "fleet", "", "ask every ConsulCluster of this fleet, as --cluster asks one")
	l.bind(cmd, namespaceUsage)
	// One address or token cannot be every member's, and a token must not go to another Consul than its own.
	for _, name := range []string{"cluster", "target", "consul-address", "consul-datacenter", "consul-token-file"} {
		cmd.MarkFlagsMutuallyExclusive("fleet", name)
	}
	return l
}

// readKubernetes reads what a query asks for, with the user's own namespace among its homes.
func (l *liveFlags) readKubernetes(cmd *cobra.Command, query source.Query) error {
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	progress.Set("Reading Kubernetes")
	kubernetes, config, err := l.kube.connect()
	if err != nil {
		return err
	}
	impatient := rest.CopyConfig(config)
	impatient.Timeout = kubernetesPatience
	server, err := discovery.NewDiscoveryClientForConfig(impatient)
	if err != nil {
		return err
	}
	if _, err := server.ServerVersion(); err != nil {
		return err
	}
	if len(query.Homes) == 0 {
		query.Homes = []string{l.kube.namespace()}
	}
	stored, err := source.Stored(cmd.Context(), kubernetes, query)
	if err != nil {
		return err
	}
	l.kubernetes = kubernetes
	l.stored = stored
	return nil
}

// tryKubernetes is readKubernetes for a command that needs it only to find a ConsulCluster. It returns what was not seen.
func (l *liveFlags) tryKubernetes(cmd *cobra.Command, query source.Query) (gaps []string, _ error) {
	switch err := l.readKubernetes(cmd, query); {
	case err == nil:
		return l.stored.Sight.Gaps(), nil
	case l.cluster+l.fleet != "":
		return nil, err
	case errors.Is(err, errNoCluster):
		return nil, nil
	default:
		return []string{fmt.Sprintf("Objects are known by their marks in Consul alone, since Kubernetes did not answer: %v.", err)}, nil
	}
}

// openAlone is open for a command that needs Kubernetes only for --cluster.
func (l *liveFlags) openAlone(cmd *cobra.Command) (*reach.Consul, error) {
	if l.cluster != "" {
		if err := l.readKubernetes(cmd, source.Query{}); err != nil {
			return nil, err
		}
	}
	return l.open(cmd, "")
}

// open connects to the Consul, and says which it is. target, unless empty, is what the user says that it is.
func (l *liveFlags) open(cmd *cobra.Command, target string) (*reach.Consul, error) {
	return l.openCluster(cmd, l.cluster, target)
}

func (l *liveFlags) openCluster(cmd *cobra.Command, name, target string) (c *reach.Consul, err error) {
	if name == "" {
		c, err = reach.ByEnvironment(cmd.Context(), l.Options, l.stored)
	} else {
		c, err = reach.ByCluster(cmd.Context(), l.Options, l.kubernetes, l.stored, name)
	}
	if err != nil && name == "" && l.stored != nil && len(l.stored.Clusters) > 0 {
		return nil, fmt.Errorf("%w. --cluster asks a ConsulCluster's: %s", err, strings.Join(reach.NamesOf(l.stored.Clusters), ", "))
	}
	if err != nil {
		return nil, err
	}
	if err := l.expect(c, target); err != nil {
		c.Close()
		return nil, err
	}
	printLine(cmd.ErrOrStderr(), "%s", c)
	printNotes(cmd.ErrOrStderr(), c.Notes)
	return c, nil
}

// expect fails if Kubernetes knows that a Consul is not what --target says.
func (l *liveFlags) expect(c *reach.Consul, target string) error {
	selection, toFleet := strings.CutPrefix(target, "fleet/")
	fleet, _, _ := strings.Cut(selection, "/")
	switch {
	case target == "" || l.stored == nil:
		return nil
	case !toFleet && c.Name != "" && len(c.Clusters) == 0 && c.Name != target:
		return fmt.Errorf("--cluster %s and --target %s must be the same", c.Name, target)
	case !toFleet:
		return c.Expect(target)
	case len(c.Clusters) > 0 && !l.stored.Sight.NoClusters && c.Clusters[0].Fleet() != fleet:
		return fmt.Errorf("the Consul at %s is ConsulCluster %s, which is not in fleet %s", c.Address, c.Name, fleet)
	}
	return nil
}

// each calls ask for the one Consul, or for each member of the fleet. A member that fails stops no other.
func (l *liveFlags) each(cmd *cobra.Command, target string, ask func(*reach.Consul) error) error {
	members, err := l.members()
	if err != nil {
		return err
	}
	var failures []error
	for _, name := range members {
		c, err := l.openCluster(cmd, name, target)
		if err == nil {
			err = ask(c)
			c.Close()
		}
		if err != nil && l.fleet != "" {
			err = fmt.Errorf("on %s: %w", name, err)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (l *liveFlags) members() ([]string, error) {
	if l.fleet == "" {
		return []string{l.cluster}, nil
	}
	if l.stored.Sight.NoClusters {
		return nil, errors.New("--fleet: you may not read ConsulClusters; ask each member with --cluster and --consul-address")
	}
	members := slices.DeleteFunc(slices.Clone(l.stored.Clusters), func(cluster *v1beta1.ConsulCluster) bool { return cluster.Fleet() != l.fleet })
	if len(members) == 0 {
		return nil, fmt.Errorf("--fleet: no ConsulCluster is in fleet %q", l.fleet)
	}
	return reach.NamesOf(members), nil
}

// storedEntries returns the objects that were read, if any were.
func (l *liveFlags) storedEntries() []*source.Declaration {
	return cmp.Or(l.stored, &source.Set{}).Entries
}

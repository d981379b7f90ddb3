package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/livediff"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
)

// kubernetesPatience is how long diff waits for the first answer of a Kubernetes cluster that it can do without.
const kubernetesPatience = 5 * time.Second

// liveRequest is what diff compares with a Consul.
type liveRequest struct {
	set                  *source.Set
	target, installation string
}

// findChanges is diff without --base.
func findChanges(cmd *cobra.Command, request liveRequest, kube *kubeFlags, live *consulFlags) ([]*simulate.Change, error) {
	layouts := request.set.Layouts()
	if len(layouts) == 0 {
		printLine(cmd.ErrOrStderr(), "Found no entries to compare.%s", skipped(request.set))
		return nil, nil
	}
	connection, err := live.api()
	if err != nil {
		return nil, err
	}
	ctx := cmd.Context()
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	read := func(cluster *v1beta1.ConsulCluster, entries []*source.Declaration, stored *source.Set) (simulate.Consul, error) {
		reader := consul.Wrap(connection, cluster.Spec.Namespaces != nil)
		begin := func(kind string) { progress.Set("Reading %s", kind) }
		held, err := livediff.ReadConsul(ctx, reader, livediff.Request{Cluster: cluster, Entries: entries, Files: request.set, Stored: stored}, begin)
		if err != nil {
			return held, live.explain(err)
		}
		held.Installation = request.installation
		return held, nil
	}

	progress.Set("Reading the cluster")
	kubernetes, stored, kubeErr := readKubernetes(ctx, kube)
	var cluster *v1beta1.ConsulCluster
	if kubeErr == nil {
		config := consul.Config{Address: live.address, Partition: live.config.Partition}
		cluster = livediff.ClusterOf(ctx, consul.Wrap(connection, false), config, stored, request.target)
		kubeErr = errNoConsulCluster
	}
	if cluster != nil {
		entries := slices.DeleteFunc(slices.Clone(request.set.Entries), func(d *source.Declaration) bool {
			return !placement.Selects(d.Entry.GetOptions().Target, cluster)
		})
		if len(entries) == 0 {
			progress.Stop()
			printLine(cmd.ErrOrStderr(), "Note: this Consul is ConsulCluster %s, for which the manifests have nothing.", cluster.Name)
		}
		held, err := read(cluster, entries, stored)
		if err != nil {
			return nil, err
		}
		if held.Installation == "" {
			held.Installation, err = installation.OwnerID(ctx, kubernetes, stored.Installations(held.Entries, cluster.Status.Store))
		}
		if err != nil {
			return nil, err
		}
		return simulate.OverStored(request.set, stored, cluster.Name, held)
	}

	if len(layouts) > 1 && request.target == "" {
		return nil, fmt.Errorf("the manifests have several targets; say with --target which one this Consul is: %s", layoutNames(layouts))
	}
	layout, err := chooseLayout(layouts, request.target)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(layout.Entries, isShared) {
		return nil, fmt.Errorf("shared intentions need the cluster's other objects: %w", kubeErr)
	}
	held, err := read(layout.Cluster, layout.Entries, nil)
	if err != nil {
		return nil, err
	}
	progress.Stop()
	if !errors.Is(kubeErr, errNoCluster) {
		printLine(cmd.ErrOrStderr(), "Note: this goes by the owner marks in Consul alone: %v.", kubeErr)
	}
	if ids := livediff.Installations(held.Entries); request.installation == "" && len(ids) > 1 {
		printLine(cmd.ErrOrStderr(), "Note: several installations have entries here, and all count as yours. Give --owner-id: %s.", entry.Summarize(ids))
	}
	return simulate.OverMarks(layout, held)
}

var errNoConsulCluster = errors.New("no ConsulCluster in Kubernetes leads to this Consul")

func readKubernetes(ctx context.Context, kube *kubeFlags) (client.Reader, *source.Set, error) {
	kubernetes, config, err := kube.connect()
	if err != nil {
		return nil, nil, err
	}
	impatient := rest.CopyConfig(config)
	impatient.Timeout = kubernetesPatience
	server, err := discovery.NewDiscoveryClientForConfig(impatient)
	if err != nil {
		return nil, nil, err
	}
	if _, err := server.ServerVersion(); err != nil {
		return nil, nil, err
	}
	stored, err := source.StoredWhole(ctx, kubernetes)
	return kubernetes, stored, err
}

func isShared(d *source.Declaration) bool {
	return entry.SharesWith(d.Entry) != nil || entry.ContributesTo(d.Entry) != nil
}

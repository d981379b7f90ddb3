package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/source"
)

// completionPatience is how long a shell waits for each answer of the API server.
const completionPatience = "3s"

// completeFlags has the shell complete those of a command's flags that name something in Kubernetes.
func (k *kubeFlags) completeFlags(cmd *cobra.Command) {
	for flag, names := range map[string]func(*cobra.Command) []string{
		"context":            k.contextNames,
		"namespace":          k.namespaceNames,
		"operator-namespace": k.namespaceNames,
		"cluster":            k.clusterNames,
		"target":             k.clusterNames,
		"target-cluster":     k.clusterNames,
		"fleet":              k.fleetNames,
		"target-fleet":       k.fleetNames,
	} {
		if cmd.Flag(flag) != nil && !cmd.Flag(flag).Hidden {
			_ = cmd.RegisterFlagCompletionFunc(flag, completion(names)) // the flag exists
		}
	}
}

// completion offers those of some names that begin with what has been typed. A failure offers none.
func completion(names func(*cobra.Command) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		offered := slices.DeleteFunc(sets.List(sets.New(names(cmd)...)), func(name string) bool { return name == "" || !strings.HasPrefix(name, typed) })
		return offered, cobra.ShellCompDirectiveNoFileComp
	}
}

func (k *kubeFlags) contextNames(*cobra.Command) []string {
	config, _ := k.loader().RawConfig()
	return slices.Collect(maps.Keys(config.Contexts))
}

// namespaceNames has the namespaces of the kubeconfig's contexts for a user who may list none.
func (k *kubeFlags) namespaceNames(cmd *cobra.Command) (names []string) {
	k.overrides.Timeout = completionPatience
	var list corev1.NamespaceList
	if c, _, err := k.connect(); err == nil && c.List(cmd.Context(), &list) == nil {
		for _, namespace := range list.Items {
			names = append(names, namespace.Name)
		}
		return names
	}
	config, _ := k.loader().RawConfig()
	for _, context := range config.Contexts {
		names = append(names, context.Namespace)
	}
	return names
}

func (k *kubeFlags) clusterNames(cmd *cobra.Command) []string {
	return reach.NamesOf(k.knownClusters(cmd).Clusters)
}

func (k *kubeFlags) fleetNames(cmd *cobra.Command) (names []string) {
	for _, cluster := range k.knownClusters(cmd).Clusters {
		names = append(names, cluster.Fleet())
	}
	return names
}

func (k *kubeFlags) knownClusters(cmd *cobra.Command) *source.Set {
	k.overrides.Timeout = completionPatience
	c, _, err := k.connect()
	if err != nil {
		return &source.Set{}
	}
	stored, err := source.Stored(cmd.Context(), c, source.Query{Homes: []string{k.namespace()}})
	if err != nil {
		return &source.Set{}
	}
	return stored
}

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/apis/v1beta1"
)

func bindTarget(cmd *cobra.Command) *string {
	return cmd.Flags().String("target", "", "whose entries to take: a ConsulCluster's name, or like fleet/prod or fleet/prod/ring=canary")
}

// bindDefaultPolicy adds the flag for what decides the calls that no intention does.
func bindDefaultPolicy(cmd *cobra.Command) *choice {
	return bindChoice(cmd, "default-policy", "", "what Consul does with a call that no intention decides, in place of a live one's own setting", "unknown", "allow", "deny")
}

func bindOwnerID(cmd *cobra.Command) *string {
	return cmd.Flags().String("owner-id", "", "the operator's owner id (default: found in the cluster, or else that of any Lictor mark)")
}

// onTarget returns the clusters that --target names, which is all of them if it is empty. A fleet's name covers the
// members that were made up for it.
func onTarget[T any](clusters []T, nameOf func(T) string, target string) ([]T, error) {
	var exact, members []T
	var names []string
	for _, cluster := range clusters {
		name := nameOf(cluster)
		if names = append(names, name); name == target || target == "" {
			exact = append(exact, cluster)
		} else if strings.HasPrefix(name, target+"/") {
			members = append(members, cluster)
		}
	}
	if len(exact) > 0 || target == "" {
		return exact, nil
	} else if len(members) > 0 {
		return members, nil
	}
	return nil, fmt.Errorf("no entry is known to go to %s; the targets are %s", target, strings.Join(names, "; "))
}

// alike is some clusters of which there is the same to say.
type alike[T any] struct {
	names []string
	first T
	text  string
}

// groupAlike keeps a fleet's report as short as one cluster's. It leaves out those of which say has nothing to say.
func groupAlike[T any](clusters []T, nameOf, say func(T) string) (groups []*alike[T]) {
	byText := map[string]*alike[T]{}
	for _, cluster := range clusters {
		text := say(cluster)
		if text == "" {
			continue
		}
		if byText[text] == nil {
			byText[text] = &alike[T]{first: cluster, text: text}
			groups = append(groups, byText[text])
		}
		byText[text].names = append(byText[text].names, nameOf(cluster))
	}
	return groups
}

// needNames is false where all is about the default cluster, which goes without saying.
func needNames[T any](groups []*alike[T]) bool {
	return len(groups) > 1 || len(groups) == 1 && !slices.Equal(groups[0].names, []string{v1beta1.DefaultName})
}

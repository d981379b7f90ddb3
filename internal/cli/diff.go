package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/validate"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [--base PATH] -f PATH",
		Short: "Show what applying manifests would change in Consul",
		Long: `Diff compares manifests with one Consul, field by field. It prints the steps that the operator would take, in order,
and then the changes that it would hold back.
Where a ConsulCluster in Kubernetes leads to that Consul, it goes by the objects there. Otherwise it goes by the owner marks.

With --base it compares them with earlier manifests instead, and needs no cluster and no Consul. Objects that only the
base has count as deleted. After the steps it shows which calls become allowed or denied, and where traffic moves.

` + consulEnvironment + `

Exit code: 0 no differences, 1 differences, 2 could not run.`,
		Example: "  lictor diff -R -f mesh/\n  lictor diff -R --base ../main/mesh/ -f mesh/ -o markdown",
		Args:    noStrayPaths,
	}
	files, live, output := bindFiles(cmd, manifestExtensions...), bindConsul(cmd), bindOutput(cmd, "text", "json", "markdown")
	kube, target := bindKube(cmd, "namespace of objects that name none (default: the context's)"), bindTarget(cmd)
	base := cmd.Flags().StringArray("base", nil, "the manifests as they were: a file, a folder or -; may be repeated")
	policy := bindDefaultPolicy(cmd, "with --base, ")
	installation := cmd.Flags().String("owner-id", "", "the operator's owner id (default: found in the cluster, or else that of any Lictor mark)")
	for _, flag := range []string{"owner-id", "consul-address", "consul-datacenter"} {
		cmd.MarkFlagsMutuallyExclusive("base", flag)
	}

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case len(*base) == 0 && cmd.Flags().Changed("default-policy"):
			return errors.New("--default-policy needs --base")
		case slices.Contains(*base, manifest.Stdin) && slices.Contains(files.paths, manifest.Stdin):
			return errors.New("only one of --base and -f can be standard input")
		}
		set, err := files.loadValid(cmd, kube.namespace())
		if err != nil {
			return err
		}
		if len(*base) > 0 {
			earlier := *files
			earlier.paths = *base
			was, err := earlier.load(cmd, kube.namespace())
			if err != nil {
				return err
			}
			return review(cmd, was, set, *target, traffic.VerdictOf(policy.value), output)
		}
		changes, err := findChanges(cmd, liveRequest{set, *target, *installation}, kube, live)
		if err != nil {
			return err
		}
		switch out := cmd.OutOrStdout(); output.value {
		case "json":
			err = printJSON(out, map[string][]changeJSON{"changes": changesAsJSON(changes, "")})
		case "markdown":
			err = printMarkdown(out, &simulate.Review{Targets: []*simulate.Target{{Name: v1beta1.DefaultName, Changes: changes}}})
		default:
			printChanges(out, changes)
		}
		return cmp.Or(err, findingsIf(len(changes) > 0))
	}
	return cmd
}

// loadValid fails on manifests that admission would refuse. Consul may hold what an entry needs, so only the faults
// that it could not cure count.
func (f *fileFlags) loadValid(cmd *cobra.Command, namespace string) (*source.Set, error) {
	set, err := f.load(cmd, namespace)
	if err != nil {
		return nil, err
	}
	if err := validate.Across(set, report.Warning); err != nil {
		return nil, err
	}
	if faults := set.Findings.Sorted().Only(report.Error); len(faults) > 0 {
		printEach(cmd.ErrOrStderr(), faults)
		return nil, errors.New("these manifests would be refused")
	}
	return set, nil
}

package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/validate"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [--base PATH] -f PATH",
		Short: "Show what applying manifests would change in Consul",
		Long: `Diff compares manifests with one Consul or a fleet, field by field. It prints the steps that the operator would take, in
order, then the changes that it would hold back, and then the running calls that would break.
Where a ConsulCluster in Kubernetes leads to that Consul, it goes by the objects there. Otherwise it goes by the owner marks.

With --base it compares them with earlier manifests instead, and needs no cluster and no Consul. Objects that only the
base has count as deleted. After the steps it shows which calls become allowed or denied, and where traffic moves.

` + consulEnvironment + `

Exit code: 0 no differences, 1 differences, 2 could not run.`,
		Example: "  lictor diff -R -f mesh/ --cluster prod\n  lictor diff -R --base ../main/mesh/ -f mesh/ -o markdown",
		Args:    noStrayPaths,
	}
	files, output, target := bindFiles(cmd, manifestExtensions...), bindOutput(cmd, "text", "json", "markdown"), bindTarget(cmd)
	base := cmd.Flags().StringArray("base", nil, "the manifests as they were: a file, a folder or -; may be repeated")
	policy, ownerID := bindDefaultPolicy(cmd), bindOwnerID(cmd)
	live := bindFleet(cmd, "namespace of objects that name none (default: the context's)")
	kube := live.kube
	for _, flag := range append([]string{"owner-id", "fleet"}, consulFlagNames...) {
		cmd.MarkFlagsMutuallyExclusive("base", flag)
	}

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if slices.Contains(*base, manifest.Stdin) && slices.Contains(files.paths, manifest.Stdin) {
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
		return liveDiff(cmd, &overlay{liveFlags: live, files: set, target: *target, ownerID: *ownerID}, traffic.VerdictOf(policy.value), output)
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

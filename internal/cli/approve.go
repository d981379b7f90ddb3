package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/approve"
)

func approveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "approve CONSULCLUSTER [ID]",
		Short: "Carry out a removal that a cluster's guard holds",
		Long: `Approve carries out the held removal that a ConsulCluster's status gives this id, and no larger one.
Without an id it approves what is held now; --dry-run shows that first, with every entry.

Exit code: 0 approved, 2 could not run, or nothing is held under that id.`,
		Example:           "  lictor approve prod --dry-run\n  lictor approve prod r5be07c1d94a2",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	kube, output := bindKube(cmd, ""), bindOutput(cmd, "text", "json")
	dryRun := cmd.Flags().Bool("dry-run", false, "show the held removal and approve nothing")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, _, err := kube.connect()
		if err != nil {
			return err
		}
		cluster, err := approve.Find(cmd.Context(), c, args[0], strings.Join(args[1:], ""))
		if err != nil {
			return err
		}
		held := *cluster.Status.HeldRemoval
		if *dryRun {
			held.Entries, err = approve.Entries(cmd.Context(), c, cluster)
		} else {
			held.Approved, err = true, approve.Grant(cmd.Context(), c, cluster)
		}
		if err != nil {
			return err
		}
		if output.json() {
			return printJSON(cmd.OutOrStdout(), held)
		}
		out := cmd.OutOrStdout()
		printLine(out, "%s removes %d of %d entries from ConsulCluster %s: %s", held.ID, held.Count, held.Total, cluster.Name, held.Cause)
		for _, name := range held.Entries {
			printLine(out, "  %s", name)
		}
		if more := int(held.Count) - len(held.Entries); more > 0 {
			printLine(out, "  and %d more", more)
		}
		if *dryRun {
			printLine(out, "To carry it out: %s %s %s", cmd.CommandPath(), cluster.Name, held.ID)
		} else {
			printLine(out, "Approved.")
		}
		return nil
	}
	return cmd
}

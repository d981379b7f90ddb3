package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/approve"
	"lictor.dev/lictor/internal/mesh/removal"
)

func approveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "approve CONSULCLUSTER [ID]",
		Short: "Carry out what a ConsulCluster holds",
		Long: `Approve shows what a ConsulCluster holds, with every entry, and carries it out. With an id it approves that
hold and no larger one. Without one it asks first, and reads the answer from standard input.

Exit code: 0 approved, 2 could not run, was not told yes, or nothing is held under that id.`,
		Example: "  lictor approve prod\n  lictor approve prod r5be07c1d94a2",
		Args:    cobra.RangeArgs(1, 2),
	}
	kube, output := bindKube(cmd, ""), bindOutput(cmd, "text", "json")
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return completion(kube.clusterNames)(cmd, args, typed)
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "show the hold and approve nothing")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, _, err := kube.connect()
		if err != nil {
			return err
		}
		id := strings.Join(args[1:], "")
		cluster, err := approve.Find(cmd.Context(), c, args[0], id)
		if err != nil {
			return err
		}
		held := *cluster.Status.HeldRemoval
		if !removal.Has(&held, v1beta1.HoldOtherConsul) {
			// Whoever may not list the objects still sees the first few entries.
			all, err := approve.Entries(cmd.Context(), c, cluster)
			if err != nil && !apierrors.IsForbidden(err) {
				return err
			}
			if len(all) >= len(held.Entries) {
				held.Entries = all
			}
		}

		asks := id == "" && !*dryRun
		out := cmd.OutOrStdout()
		if !output.json() {
			printHold(out, cluster.Name, held)
		} else if asks {
			printHold(cmd.ErrOrStderr(), cluster.Name, held)
		}
		command := fmt.Sprintf("%s %s %s", cmd.CommandPath(), cluster.Name, held.ID)
		if asks && !confirmed(cmd) {
			return errors.New("nothing was approved. To approve this without being asked: " + command)
		}
		if !*dryRun {
			if err := approve.Grant(cmd.Context(), c, cluster); err != nil {
				return err
			}
			held.Approved = true
		}

		switch {
		case output.json():
			return printJSON(out, held)
		case *dryRun:
			printLine(out, "To carry it out: %s", command)
		default:
			printLine(out, "Approved.")
		}
		return nil
	}
	return cmd
}

func printHold(out io.Writer, cluster string, held v1beta1.HeldRemoval) {
	if removal.Has(&held, v1beta1.HoldOtherConsul) {
		printLine(out, "%s moves ConsulCluster %s: %s.", held.ID, cluster, held.Cause)
		printLine(out, "That one gets every entry. The first keeps its %d, tokens included, and Lictor no longer looks after them.", held.Count)
		return
	}
	printLine(out, "%s removes %d of %d entries from ConsulCluster %s: %s", held.ID, held.Count, held.Total, cluster, held.Cause)
	for _, name := range held.Entries {
		printLine(out, "  %s", name)
	}
	if more := int(held.Count) - len(held.Entries); more > 0 {
		printLine(out, "  and %d more", more)
	}
	printLine(out, "It is held because %s.", removal.Doubts(&held))
}

// confirmed asks whether to go on. Anything but a yes is a no, and so is the end of the input.
func confirmed(cmd *cobra.Command) bool {
	fmt.Fprint(cmd.ErrOrStderr(), "Approve? [y/N] ")
	answer, err := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr())
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

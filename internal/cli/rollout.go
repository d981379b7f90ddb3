package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/rollouts"
	"lictor.dev/lictor/internal/cli/terminal"
)

func rolloutCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rollout",
		Short: "Follow and steer an Application's rollout",
		// Without these a mistyped subcommand would print the help and exit 0, which a pipeline takes for success.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(rolloutStatusCommand(), rolloutHistoryCommand(), rolloutUndoCommand(), rolloutPromoteCommand(),
		rolloutAbortCommand(), rolloutRetryCommand())
	return cmd
}

// onApplication has a command run on the Application that its first argument names.
func onApplication(cmd *cobra.Command, run func(c client.Client, key client.ObjectKey, more []string) error) *cobra.Command {
	kube := bindKube(cmd, "the Application's namespace")
	if cmd.ValidArgsFunction = cobra.NoFileCompletions; cmd.Args == nil {
		cmd.Args = cobra.ExactArgs(1)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, _, err := kube.connect()
		if err != nil {
			return err
		}
		// kubectl rollout takes kind/name.
		name := args[0][strings.LastIndex(args[0], "/")+1:]
		if err := run(c, client.ObjectKey{Namespace: kube.namespace(), Name: name}, args[1:]); err != nil {
			return fmt.Errorf("%s/%s: %w", kube.namespace(), name, err)
		}
		return nil
	}
	return cmd
}

func rolloutStatusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status APPLICATION",
		Short: "Show each stage on each cluster, with its revision, checks and time left",
		Long: `Status shows each stage on each cluster, with its revision, its steps, its health checks and the time left.
With --watch it follows until the rollout is complete, has been rolled back, or needs someone to act.
A suspended stage is waited for.

Exit code: 0 complete, 1 failed or stalled, 2 still under way, or could not run.`,
		Example: "  lictor rollout status shop --watch --timeout 15m",
	}
	output := bindOutput(cmd, "text", "json")
	watch := cmd.Flags().BoolP("watch", "w", false, "follow the rollout until it is over")
	timeout := cmd.Flags().Duration("timeout", 0, "how long to follow; implies --watch (default: no limit)")
	show := func(view rollouts.View) error {
		if output.json() {
			return printJSON(cmd.OutOrStdout(), view)
		}
		return printRollout(cmd.OutOrStdout(), view)
	}
	return onApplication(cmd, func(c client.Client, key client.ObjectKey, _ []string) error {
		ctx, app := cmd.Context(), &v1beta1.Application{}
		err := c.Get(ctx, key, app)
		if err != nil {
			return err
		}
		if *timeout != 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, *timeout)
			defer cancel()
		}
		view := rollouts.ViewOf(app)
		if *watch || *timeout != 0 {
			view, err = rollouts.Follow(ctx, c, app, show)
		} else {
			err = show(view)
		}
		if err == nil && view.Verdict == rollouts.UnderWay {
			err = errors.New("the rollout is still under way")
		}
		return cmp.Or(err, findingsIf(view.Verdict == rollouts.Failed))
	})
}

func printRollout(out io.Writer, view rollouts.View) error {
	if len(view.Stages) == 0 {
		printLine(out, "%s: %s: %s", view.Application, view.Reason, view.Message)
		return nil
	}
	printLine(out, "%s, revision %d, %s stages: %s: %s", view.Application, view.Revision, view.Progress, view.Reason, view.Message)
	defer fmt.Fprintln(out)
	if err := printColumns(out, view.Table(time.Now())); err != nil {
		return err
	}
	for _, note := range view.Notes() {
		printLine(out, "%s", note)
	}
	return nil
}

func printColumns(out io.Writer, lines [][]string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, cells := range lines {
		for i, cell := range cells {
			cells[i] = terminal.Printable(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

func rolloutHistoryCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "history APPLICATION", Short: "List the last revisions, and how each ended"}
	output := bindOutput(cmd, "text", "json")
	return onApplication(cmd, func(c client.Client, key client.ObjectKey, _ []string) error {
		app := &v1beta1.Application{}
		if err := c.Get(cmd.Context(), key, app); err != nil {
			return err
		}
		history, lines := []v1beta1.ApplicationRevision{}, [][]string{{"REVISION", "DIGEST", "STARTED", "USER", "RESULT", "MESSAGE"}}
		for _, r := range app.Status.History {
			r.Spec = nil
			history = append(history, r)
			lines = append(lines, []string{
				fmt.Sprint(r.Number), r.Digest, r.Started.UTC().Format(time.RFC3339), cmp.Or(r.User, "-"), string(r.Result), cmp.Or(r.Message, "-"),
			})
		}
		if output.json() {
			return printJSON(cmd.OutOrStdout(), history)
		}
		return printColumns(cmd.OutOrStdout(), lines)
	})
}

// steering has a command edit an Application.
func steering(cmd *cobra.Command, edit func(more []string) rollouts.Edit) *cobra.Command {
	cmd.Long += "\n\nIt takes the rights to get and patch the Application, and says what a GitOps tool will do next."
	dryRun := cmd.Flags().Bool("dry-run", false, "say what would happen, and change nothing")
	return onApplication(cmd, func(c client.Client, key client.ObjectKey, more []string) error {
		if *dryRun {
			c = client.NewDryRunClient(c)
		}
		lines, err := rollouts.Apply(cmd.Context(), c, key, edit(more))
		if err != nil {
			return err
		}
		if *dryRun {
			lines = append(lines, "This was a dry run: nothing has changed.")
		}
		for _, line := range lines {
			printLine(cmd.OutOrStdout(), "%s", line)
		}
		return nil
	})
}

func rolloutUndoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "undo APPLICATION",
		Short: "Give the spec the stages of an earlier revision",
		Long:  "Undo gives the spec the stages of the last revision that completed with other entries, or of the one named.",
	}
	number := cmd.Flags().Int32("to-revision", 0, "the revision's number in the history")
	return steering(cmd, func([]string) rollouts.Edit { return rollouts.Undo(*number) })
}

func rolloutPromoteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "promote APPLICATION [STAGE]",
		Short: "Let the stage that holds the rollout go on",
		Long: `Promote lets the stage that holds the rollout go on. It clears its suspend or, if that is not set, has its present
step skip the health checks and minReadySeconds, also after a halt. Name the stage to be sure that no other is promoted.
With --all it sends a hot-fix through every stage now. Either counts once, for the revision that the spec has.`,
		Args: cobra.RangeArgs(1, 2),
	}
	all := cmd.Flags().Bool("all", false, "skip the steps, checks, waits and suspend of every stage")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if *all && len(args) > 1 {
			return errors.New("give either a stage or --all")
		}
		return nil
	}
	return steering(cmd, func(more []string) rollouts.Edit {
		if *all {
			return rollouts.PromoteAll
		}
		return rollouts.Promote(strings.Join(more, ""))
	})
}

func rolloutAbortCommand() *cobra.Command {
	return steering(&cobra.Command{
		Use:   "abort APPLICATION",
		Short: "Go back to the last revision that completed, now",
		Long: `Abort ends the revision that is under way or has halted, and has every stage go back to the last one that completed.
It leaves the spec as it is. It goes back whatever onFailure says, and even to instances that are failing.`,
	}, func([]string) rollouts.Edit { return rollouts.Abort })
}

func rolloutRetryCommand() *cobra.Command {
	return steering(&cobra.Command{
		Use:   "retry APPLICATION",
		Short: "Roll a revision that failed out again",
		Long:  "Retry rolls a revision that has halted, or was rolled back, out again, with its health checks.",
	}, func([]string) rollouts.Edit { return rollouts.Retry })
}

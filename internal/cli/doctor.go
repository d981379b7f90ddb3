package cli

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/doctor"
	"lictor.dev/lictor/internal/cli/terminal"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check an installation, and give the cause and the fix of each fault",
		Long: `Doctor checks the CRDs, the path from the API server to the webhooks, their certificate and policy, the Consul
clusters and the entries. It changes nothing, and works with the operator down.

Exit code: 0 healthy, 1 findings, 2 could not run.`,
		Args: cobra.NoArgs,
	}
	kube, output := bindKube(cmd, "check only this namespace's entries (default: all, or the context's for a user who may not read the installation)"), bindOutput(cmd, "text", "json")
	var options doctor.Options
	cmd.Flags().DurationVar(&options.StuckAfter, "stuck-after", 10*time.Second, "how long an object may wait before it counts as stuck")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cluster, _, err := kube.connect()
		if err != nil {
			return err
		}
		options.Namespace, options.Home = kube.givenNamespace(), kube.namespace()
		progress := terminal.StartProgress(cmd.ErrOrStderr())
		results, err := doctor.Examine(cmd.Context(), cluster, options, func(check string) { progress.Set("Checking %s", check) })
		progress.Stop()
		if err != nil {
			return err
		}
		if output.json() {
			if err := printJSON(cmd.OutOrStdout(), map[string][]doctor.Result{"checks": results}); err != nil {
				return err
			}
		} else {
			printResults(cmd, results)
		}
		return findingsIf(slices.ContainsFunc(results, func(r doctor.Result) bool { return len(r.Findings) > 0 }))
	}
	return cmd
}

func printResults(cmd *cobra.Command, results []doctor.Result) {
	out := cmd.OutOrStdout()
	for _, result := range results {
		switch {
		case result.Skipped != "":
			printLine(out, "skipped  %s: %s", result.Check, result.Skipped)
		case len(result.Findings)+len(result.Notes) == 0:
			printLine(out, "ok       %s", result.Check)
		}
		for _, note := range result.Notes {
			printLine(out, "note     %s: %s", result.Check, note)
		}
		for _, finding := range result.Findings {
			printLine(out, "%-8s %s: %s", finding.Severity, result.Check, finding.Message)
			printLine(out, "         fix: %s", finding.Fix)
		}
	}
}

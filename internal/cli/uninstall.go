package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/uninstall"
)

func uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the operator and its webhooks, and release its objects, without touching the mesh",
		Long: `Uninstall removes an operator that OLM, Helm or kustomize installed, and every webhook of it, then takes Lictor's
finalizer off all objects so that no namespace hangs. It works with the operator down, and is safe to run again.

Consul, the CRDs, your objects and your Secrets stay, and a reinstall picks them up.`,
		Args: cobra.NoArgs,
	}
	kube, output := bindKube(cmd, ""), bindOutput(cmd, "text", "json")
	dryRun := cmd.Flags().Bool("dry-run", false, "list the steps and take none")
	timeout := cmd.Flags().Duration("timeout", 5*time.Minute, "how long to keep trying")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, config, err := kube.connect()
		if err != nil {
			return err
		}
		cluster := uninstall.Cluster{Client: c, Config: config}
		ctx, cancel := context.WithTimeout(cmd.Context(), *timeout)
		defer cancel()

		steps := []uninstall.Step{}
		report := func(step uninstall.Step) {
			if steps = append(steps, step); !output.json() {
				printLine(cmd.OutOrStdout(), "%s %s%s", step.Action, step.Object, dryRunSuffix(*dryRun))
			}
		}
		if *dryRun {
			err = uninstall.Plan(ctx, cluster, report)
		} else {
			err = uninstall.Run(ctx, cluster, report)
		}
		switch {
		case err != nil:
			return err
		case output.json():
			return printJSON(cmd.OutOrStdout(), map[string][]uninstall.Step{"steps": steps})
		case len(steps) == 0:
			printLine(cmd.OutOrStdout(), "There is nothing to remove.")
		case !*dryRun:
			printLine(cmd.OutOrStdout(), "Lictor is removed. Consul, the CRDs and your objects are as they were.")
		}
		return nil
	}
	return cmd
}

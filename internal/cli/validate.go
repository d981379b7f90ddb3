package cli

import (
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/internal/cli/manifest"
)

type validateReport struct {
	Checked  int               `json:"checked"`
	Skipped  int               `json:"skipped"`
	Findings manifest.Findings `json:"findings"`
}

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate -f PATH",
		Short: "Check manifests, with no cluster",
		Long: `Validate applies the schema, the admission rules that need no cluster, and the checks across entries.
It takes the files to be all that Consul will hold, unless --partial is given.

Exit code: 0 clean, 1 findings, 2 could not run. Warnings count only with --strict.`,
		Example: "  lictor validate -R -f mesh/\n  kustomize build overlays/prod | lictor validate -f -",
		Args:    noStrayPaths,
	}
	files, output := bindFiles(cmd, manifestExtensions...), bindOutput(cmd, "text", "json")
	namespace := cmd.Flags().StringP("namespace", "n", metav1.NamespaceDefault, "namespace of objects that name none")
	strict := cmd.Flags().Bool("strict", false, "exit 1 on warnings too, and when there is nothing to check")
	partial := cmd.Flags().Bool("partial", false, "other entries exist elsewhere, so an unmet need is only a warning, as in admission")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		set, err := files.load(cmd, *namespace)
		if err != nil {
			return err
		}
		unmet := manifest.Error
		if *partial {
			unmet = manifest.Warning
		}
		set.CheckAcross(unmet)

		findings := set.Findings.Sorted()
		errors, warnings := len(findings.Only(manifest.Error)), len(findings.Only(manifest.Warning))
		summary := cmd.OutOrStdout()
		if output.json() {
			summary = cmd.ErrOrStderr()
			if err := printJSON(cmd.OutOrStdout(), validateReport{set.Objects, set.Skipped, findings}); err != nil {
				return err
			}
		} else {
			printEach(cmd.OutOrStdout(), findings)
		}
		if set.Objects == 0 && len(findings) == 0 {
			printLine(summary, "Found nothing to check: no object is in the group lictor.dev.%s", skipped(set))
		} else {
			printLine(summary, "Checked %s: %s, %s.%s", count(set.Objects, "object"), count(errors, "error"), count(warnings, "warning"), skipped(set))
		}
		return findingsIf(errors > 0 || *strict && (warnings > 0 || set.Objects == 0))
	}
	return cmd
}

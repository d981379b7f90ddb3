package cli

import (
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/validate"
)

type validateReport struct {
	Checked  int             `json:"checked"`
	Skipped  int             `json:"skipped"`
	Findings report.Findings `json:"findings"`
}

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate -f PATH",
		Short: "Check manifests, with no cluster",
		Long: `Validate applies the schema, the admission rules that need no cluster, and the checks across entries.
Beside manifests it reads Consul's and Terraform's files, as import does.
It takes the files to be all that Consul will hold, unless --partial is given.

Exit code: 0 clean, 1 findings, 2 could not run. Warnings count only with --strict.`,
		Example: "  lictor validate -R -f mesh/\n  kustomize build overlays/prod | lictor validate -f -",
		Args:    noStrayPaths,
	}
	files, output := bindFiles(cmd, manifestExtensions...), bindOutput(cmd, "text", "json", "sarif")
	namespace := cmd.Flags().StringP("namespace", "n", metav1.NamespaceDefault, "namespace of objects that name none")
	(&kubeFlags{rules: clientcmd.NewDefaultClientConfigLoadingRules()}).completeFlags(cmd)
	strict := cmd.Flags().Bool("strict", false, "exit 1 on warnings too, and when there is nothing to check")
	partial := cmd.Flags().Bool("partial", false, "other entries exist elsewhere, so an unmet need is only a warning, as in admission")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		set, err := files.load(cmd, *namespace)
		if err != nil {
			return err
		}
		unmet := report.Error
		if *partial {
			unmet = report.Warning
		}
		alone := set.Findings
		if err := validate.Across(set, unmet); err != nil {
			return err
		}

		findings := set.Findings.Sorted()
		errors, warnings := len(findings.Only(report.Error)), len(findings.Only(report.Warning))
		summary := cmd.ErrOrStderr()
		switch out := cmd.OutOrStdout(); output.value {
		case "json":
			err = printJSON(out, validateReport{set.Objects, set.Skipped, findings})
		case "sarif":
			err = printJSON(out, sarifReport(findings, alone))
		default:
			summary = out
			printFindings(out, findings)
		}
		if err != nil {
			return err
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

package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/kube/names"
)

func versionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version of this command and of the installed operator",
		Long: `Version prints this command's version and, if a cluster is configured, that of the operator there.

Exit code: 0, or 2 if the cluster could not be asked.`,
		Args: cobra.NoArgs,
	}
	kube, output := bindKube(cmd, ""), bindOutput(cmd, "text", "json")
	clientOnly := cmd.Flags().Bool("client", false, "ask no cluster")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		versions := struct {
			Client   string                `json:"client"`
			Operator *installation.Release `json:"operator,omitempty"`
		}{Client: names.Version}
		if !*clientOnly {
			versions.Operator, err = installedRelease(cmd, kube)
		}
		absent := "not installed"
		if errors.Is(err, errNoCluster) {
			absent, err = err.Error(), nil
		}
		if apierrors.IsForbidden(err) {
			absent, err = "not known, since you may not read its Deployment and webhooks", nil
		}
		out := cmd.OutOrStdout()
		if output.json() {
			return errors.Join(err, printJSON(out, versions))
		}
		printLine(out, "client:   %s", versions.Client)
		if operator := versions.Operator; operator != nil {
			printLine(out, "operator: %s", cmp.Or(operator.Version, "unknown"))
			if operator.Image != "" {
				printLine(out, "image:    %s, in namespace %s", operator.Image, operator.Namespace)
			}
		} else if err == nil && !*clientOnly {
			printLine(out, "operator: %s", absent)
		}
		return err
	}
	return cmd
}

func installedRelease(cmd *cobra.Command, kube *kubeFlags) (*installation.Release, error) {
	cluster, _, err := kube.connect()
	if err != nil {
		return nil, err
	}
	return installation.Installed(cmd.Context(), cluster)
}

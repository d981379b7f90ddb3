package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/importer"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/cli/terraform"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import (-f PATH | --from-consul)",
		Short: "Turn consul-k8s manifests, Consul's or Terraform's files or a live Consul into Lictor manifests",
		Long: `Import prints v1beta1 manifests, and changes nothing. It reads consul-k8s manifests; Consul's entries, legacy
intentions and agent configuration, in HCL or JSON; and Terraform's files, or what "terraform show -json" prints.
An entry that cannot be carried whole is reported and left out.

` + consulEnvironment + `

Exit code: 0 no error, 1 an entry is invalid or cannot be carried, or nothing found, 2 could not run.`,
		Example: "  lictor import -R -f consul-k8s/ > mesh.yaml\n  terraform show -json | lictor import -f -\n  lictor import --from-consul | kubectl apply -f -",
		Args:    noStrayPaths,
	}
	files, live, output := bindFiles(cmd, manifestExtensions...), bindConsul(cmd), bindOutput(cmd, "yaml", "json")
	fromConsul := cmd.Flags().Bool("from-consul", false, "read every entry of a live Consul")
	namespaced := cmd.Flags().Bool("consul-namespaces", false, "with --from-consul, read every Consul Enterprise namespace")
	configOnly := cmd.Flags().Bool("config-entries-only", false, "with --from-consul, leave out ACLs, registrations and peerings")
	adopt := bindChoice(cmd, "adopt", "", "spec.adopt", string(v1beta1.AdoptIfEqual), string(v1beta1.AdoptOverwrite), string(v1beta1.AdoptNever))
	deletion := bindChoice(cmd, "deletion-policy", "", "spec.deletionPolicy", string(v1beta1.DeletionDelete), string(v1beta1.DeletionOrphan))
	var options importer.Options
	var target v1beta1.Target
	cmd.Flags().StringVarP(&options.Namespace, "namespace", "n", "", "namespace of objects whose source names none")
	cmd.Flags().StringVar(&target.Cluster, "target-cluster", "", "spec.target.cluster")
	cmd.Flags().StringVar(&target.Fleet, "target-fleet", "", "spec.target.fleet")
	cmd.MarkFlagsOneRequired("filename", "from-consul")
	cmd.MarkFlagsMutuallyExclusive("filename", "from-consul")
	cmd.MarkFlagsMutuallyExclusive("target-cluster", "target-fleet")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(checkName("--namespace", options.Namespace, validation.IsDNS1123Label),
			checkName("--target-cluster", target.Cluster, validation.IsDNS1123Subdomain),
			checkName("--target-fleet", target.Fleet, validation.IsDNS1123Subdomain))
		if err != nil {
			return err
		}
		if options.Adopt = v1beta1.AdoptPolicy(adopt.value); deletion.value != string(v1beta1.DeletionDelete) {
			options.DeletionPolicy = v1beta1.DeletionPolicy(deletion.value)
		}
		if target != (v1beta1.Target{}) {
			options.Target = &target
		}
		result := importer.New(options)
		if *fromConsul {
			err = importLive(cmd, live, *configOnly, *namespaced, result)
		} else {
			err = files.read(cmd, result.Add)
		}
		if err == nil {
			err = result.Finish()
		}
		if err != nil {
			return err
		}
		return printImport(cmd, result, output.json(), files.others)
	}
	return cmd
}

func checkName(flag, value string, check func(string) []string) error {
	if problems := check(value); value != "" && len(problems) > 0 {
		return fmt.Errorf("%s %q: %s", flag, value, strings.Join(problems, "; "))
	}
	return nil
}

func importLive(cmd *cobra.Command, flags *consulFlags, configOnly, namespaced bool, result *importer.Import) error {
	connection, err := flags.api()
	if err != nil {
		return err
	}
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	wanted := kinds.All()
	if configOnly {
		wanted = kinds.ConfigEntries()
	}
	if err := result.AddLive(cmd.Context(), connection, wanted, namespaced, func(kind string) { progress.Set("Reading %s", kind) }); err != nil {
		return flags.explain(err)
	}
	return nil
}

func printImport(cmd *cobra.Command, result *importer.Import, asJSON bool, unread []string) error {
	manifests, err := result.Manifests()
	if err != nil {
		return err
	}
	if asJSON {
		err = printJSON(cmd.OutOrStdout(), struct {
			APIVersion string            `json:"apiVersion"`
			Kind       string            `json:"kind"`
			Items      []json.RawMessage `json:"items"`
		}{"v1", "List", manifests})
	} else {
		err = printYAML(cmd.OutOrStdout(), manifests)
	}
	if err != nil {
		return err
	}
	printEach(cmd.ErrOrStderr(), result.Findings.Sorted())
	printRemoved(cmd.ErrOrStderr(), result.Removable())
	adviseOfState(cmd, result)
	failed := len(result.Findings.Only(report.Error)) > 0
	summary := "Imported " + count(len(manifests), "entry") + "."
	if len(manifests) == 0 && !failed {
		summary = "Found nothing to import."
	}
	if result.LeftOut > 0 {
		summary += fmt.Sprintf(" Left out %d.", result.LeftOut)
	}
	if result.Skipped > 0 {
		summary += " Skipped " + count(result.Skipped, "document") + " of other kinds."
	}
	if len(result.Unread) > 0 {
		summary += " The token has no right to " + strings.Join(result.Unread, ", ") + "."
	}
	if len(unread) > 0 {
		summary += fmt.Sprintf(" Passed over %s with other extensions, such as %s; -f reads one by name.", count(len(unread), "file"), unread[0])
	}
	printLine(cmd.ErrOrStderr(), "%s", summary)
	return findingsIf(failed || len(manifests) == 0)
}

// printRemoved prints what makes Terraform forget resources without deleting their entries.
func printRemoved(out io.Writer, blocks []terraform.Block) {
	for n, block := range blocks {
		if n == 0 || block.Within != blocks[n-1].Within {
			printLine(out, "# For the Terraform of %s: put these in place of the resources and apply, before Lictor adopts the entries.", block.Within)
		}
		fmt.Fprintf(out, "removed {\n  from = %s\n  lifecycle {\n    destroy = false\n  }\n}\n", terminal.Printable(block.Address))
	}
}

func printYAML(out io.Writer, manifests []json.RawMessage) error {
	for _, object := range manifests {
		text, err := yaml.JSONToYAML(object)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "---\n%s", text); err != nil {
			return err
		}
	}
	return nil
}

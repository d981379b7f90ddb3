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
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/cli/terraform"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import (-f PATH | --from-consul | --from-upstreams)",
		Short: "Turn consul-k8s manifests, Consul's or Terraform's files or a live Consul into Lictor manifests",
		Long: `Import prints v1beta1 manifests, and changes nothing. It reads consul-k8s manifests; Consul's entries, legacy
intentions, ACL policies and agent configuration, in HCL or JSON; and Terraform's files, or what "terraform show -json" prints.
It names what it leaves out: an entry that cannot be carried whole, and one that another program keeps.
With --from-upstreams it prints the intentions that allow the calls which registered proxies declare, merged with those that exist.

` + consulEnvironment + `

Exit code: 0 no error, 1 an entry is invalid or cannot be carried, or nothing found, 2 could not run.`,
		Example: "  lictor import -R -f consul-k8s/ > mesh.yaml\n  terraform show -json | lictor import -f -\n  lictor import --from-consul | kubectl apply -f -",
		Args:    noStrayPaths,
	}
	files, output := bindFiles(cmd, manifestExtensions...), bindOutput(cmd, "yaml", "json")
	fromUpstreams := cmd.Flags().Bool("from-upstreams", false, "allow the calls that a live Consul's proxies declare")
	fromConsul := cmd.Flags().Bool("from-consul", false, "read every entry of a live Consul")
	namespaced := cmd.Flags().Bool("consul-namespaces", false, "with --from-consul, read every Consul Enterprise namespace")
	configOnly := cmd.Flags().Bool("config-entries-only", false, "with --from-consul, leave out ACLs, registrations and peerings")
	var options importer.Options
	cmd.Flags().BoolVar(&options.IncludeOthers, "include-others", false,
		"with --from-consul, also take what another program keeps, such as the consul-k8s chart's ACLs or Vault's leases")
	adopt := bindChoice(cmd, "adopt", "", "spec.adopt", string(v1beta1.AdoptIfEqual), string(v1beta1.AdoptOverwrite), string(v1beta1.AdoptNever))
	deletion := bindChoice(cmd, "deletion-policy", "", "spec.deletionPolicy", string(v1beta1.DeletionDelete), string(v1beta1.DeletionOrphan))
	var target v1beta1.Target
	cmd.Flags().StringVar(&target.Cluster, "target-cluster", "", "spec.target.cluster (default: that of --cluster)")
	cmd.Flags().StringVar(&target.Fleet, "target-fleet", "", "spec.target.fleet")
	live := bindLive(cmd, "namespace of objects whose source names none")
	cmd.MarkFlagsOneRequired("filename", "from-consul", "from-upstreams")
	cmd.MarkFlagsMutuallyExclusive("filename", "from-consul", "from-upstreams")
	cmd.MarkFlagsMutuallyExclusive("filename", "cluster")
	cmd.MarkFlagsMutuallyExclusive("target-cluster", "target-fleet")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options.Namespace = live.kube.givenNamespace()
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
		var result *importer.Import
		switch {
		case *fromUpstreams:
			result, err = importUpstreams(cmd, live, options)
		case *fromConsul:
			result, err = importLive(cmd, live, options, *configOnly, *namespaced)
		default:
			result = importer.New(options)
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

// backTo gives manifests that have no target the cluster that they are from, where that is not the default one.
func backTo(cluster string, options importer.Options) importer.Options {
	if options.Target == nil && cluster != "" && cluster != v1beta1.DefaultName {
		options.Target = &v1beta1.Target{Cluster: cluster}
	}
	return options
}

func importLive(cmd *cobra.Command, live *liveFlags, options importer.Options, configOnly, namespaced bool) (*importer.Import, error) {
	c, err := live.openAlone(cmd)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	wanted := kinds.All()
	if configOnly {
		wanted = kinds.ConfigEntries()
	}
	result := importer.New(backTo(c.Name, options))
	if err := result.AddLive(cmd.Context(), c.InNamespaces(namespaced), wanted, func(kind string) { progress.Set("Reading %s", kind) }); err != nil {
		return nil, c.Explain(err)
	}
	progress.Stop()
	if !configOnly {
		printLine(cmd.ErrOrStderr(), "Not read: the instances of agents and dataplanes, the tokens from logins, keys and prepared queries.")
	}
	for _, sentence := range result.NeverImported {
		printLine(cmd.ErrOrStderr(), "Not imported: %s.", sentence)
	}
	return result, nil
}

func importUpstreams(cmd *cobra.Command, live *liveFlags, options importer.Options) (*importer.Import, error) {
	gaps, err := live.tryKubernetes(cmd, source.Query{Kinds: []*kinds.Kind{kinds.ServiceIntentions}})
	if err != nil {
		return nil, err
	}
	c, err := live.open(cmd, "")
	if err != nil {
		return nil, err
	}
	defer c.Close()
	printNotes(cmd.ErrOrStderr(), append(gaps, running.Undeclared))
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	mesh, err := readMesh(cmd, c, traffic.Unknown, progress)
	if err != nil {
		return nil, err
	}
	var stored importer.Stored
	if len(c.Clusters) > 0 {
		stored = importer.StoredOn(live.stored, c.Clusters[0])
	}
	result := importer.New(backTo(c.Name, options))
	if err := result.AddUpstreams(mesh, stored); err != nil {
		return nil, c.Explain(err)
	}
	return result, nil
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
		summary += " Skipped " + count(result.Skipped, "document") + " of other kinds, as in " + result.FirstSkipped + "."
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

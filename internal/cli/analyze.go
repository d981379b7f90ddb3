package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/cli/analyze"
	"lictor.dev/lictor/internal/cli/livediff"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze [-f PATH]",
		Short: "Check configuration against the services that run",
		Long: `Analyze compares a Consul's entries, with any manifests laid over them, with its instances and their upstreams. It finds
calls that are denied, traffic that no instance takes, names that no service has, routes and permissions that never
match, and permissions that a proxy cannot apply. It changes nothing.

` + consulEnvironment + `

Exit code: 0 clean, 1 findings, 2 could not run.`,
		Example: "  lictor analyze --cluster prod\n  lictor analyze -f default-deny.yaml",
		Args:    noStrayPaths,
	}
	files, output, target := bindFiles(cmd, manifestExtensions...), bindOutput(cmd, "text", "json", "sarif"), bindTarget(cmd)
	policy, ownerID := bindDefaultPolicy(cmd), bindOwnerID(cmd)
	live := bindLive(cmd, "report only what concerns this namespace; it is also that of objects that name none")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o := &overlay{liveFlags: live, files: &source.Set{}, target: *target, ownerID: *ownerID, forAnalysis: true}
		gaps, err := o.readForAnalysis(cmd, files)
		if err != nil {
			return err
		}
		c, err := live.open(cmd, o.expected())
		if err != nil {
			return err
		}
		defer c.Close()
		result, err := analyzeOne(cmd, o, c, traffic.VerdictOf(policy.value))
		if err != nil {
			return err
		}
		result.Notes = append(gaps, result.Notes...)
		return cmp.Or(printAnalysis(cmd, output, c, result), findingsIf(len(result.Findings) > 0))
	}
	return cmd
}

func (o *overlay) readForAnalysis(cmd *cobra.Command, files *fileFlags) (gaps []string, err error) {
	if len(files.paths) == 0 {
		return o.tryKubernetes(cmd, source.Query{Kinds: running.Kinds})
	}
	if o.files, err = files.loadValid(cmd, o.kube.namespace()); err != nil {
		return nil, err
	}
	if len(o.files.Entries) == 0 {
		// A clean result would seem to be about the files.
		return nil, errors.New("found no entries under -f." + skipped(o.files))
	}
	return o.read(cmd)
}

func analyzeOne(cmd *cobra.Command, o *overlay, c *reach.Consul, policy traffic.Verdict) (_ *analyze.Result, err error) {
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	// The comparison goes first, so that its memory is free again before the mesh is read.
	comparison := &livediff.Comparison{}
	if len(o.files.Entries) > 0 {
		if comparison, err = o.compare(cmd, c, progress); err != nil {
			return nil, err
		}
	}
	mesh, err := readMesh(cmd, c, policy, progress)
	if err != nil {
		return nil, err
	}
	in := analyze.Input{
		Mesh:      mesh,
		Entries:   comparison.After(mesh.Entries(), true),
		Index:     source.NewIndex(o.storedEntries(), comparison.Entries, comparison.Cluster),
		Cluster:   c.Name,
		Coming:    sets.New[census.Service](),
		Namespace: o.kube.givenNamespace(),
	}
	for _, change := range comparison.Changes {
		if service, _ := census.ServiceOf(change.Key); change.Key.Kind == kinds.Registration && change.Next != nil {
			in.Coming.Insert(service)
		}
	}

	progress.Set("Checking")
	result, err := analyze.Run(in)
	if err != nil {
		return nil, c.Explain(err)
	}
	result.Notes = slices.Concat(comparison.Notes, heldNotes(comparison.Changes), result.Notes)
	return result, nil
}

// heldNotes says where the analysis is of something that the operator would not do.
func heldNotes(changes []*simulate.Change) (notes []string) {
	for _, change := range changes {
		taken := "It is analyzed as if it were made."
		if !change.WritesWhole() {
			taken = "It is left out."
		}
		if change.Held.Reason != "" && slices.Contains(running.Kinds, change.Key.Kind) {
			notes = append(notes, fmt.Sprintf("The change to %s (%s) would be held back, %s: %s. %s",
				change.Entry, change.Place(), change.Held.Reason, change.Held.Message, taken))
		}
	}
	return notes
}

func printAnalysis(cmd *cobra.Command, output *choice, c *reach.Consul, result *analyze.Result) (err error) {
	summary := cmd.ErrOrStderr()
	switch out := cmd.OutOrStdout(); output.value {
	case "json":
		err = printJSON(out, struct {
			Consul *reach.Consul `json:"consul"`
			*analyze.Result
		}{c, result})
	case "sarif":
		err = printJSON(out, sarifReport(result.Findings, nil))
		printNotes(summary, result.Notes)
	default:
		summary = out
		printFindings(out, result.Findings)
		printNotes(out, result.Notes)
	}
	elsewhere := ""
	if result.Elsewhere > 0 {
		elsewhere = fmt.Sprintf(" Left out %s of other namespaces.", count(result.Elsewhere, "finding"))
	}
	printLine(summary, "Checked %s against %s with %s and %s: %s, %s.%s",
		count(result.Entries, "entry"), count(result.Services, "service"), count(result.Instances, "instance"), count(result.Calls, "declared call"),
		count(len(result.Findings.Only(report.Error)), "error"), count(len(result.Findings.Only(report.Warning)), "warning"), elsewhere)
	return err
}

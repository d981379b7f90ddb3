package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/preview"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/cli/validate"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [--base PATH] -f PATH",
		Short: "Show what applying manifests would change in Consul",
		Long: `Diff compares manifests with one Consul, field by field. It prints the steps that the operator would take, in order,
and then the changes that it would hold back.
It reads Kubernetes only for entries that are shared between objects.

With --base it compares them with earlier manifests instead, and needs no cluster and no Consul. Objects that only the
base has count as deleted. After the steps it shows which calls become allowed or denied, and where traffic moves.

` + consulEnvironment + `

Exit code: 0 no differences, 1 differences, 2 could not run.`,
		Example: "  lictor diff -R -f mesh/\n  lictor diff -R --base ../main/mesh/ -f mesh/ -o markdown",
		Args:    noStrayPaths,
	}
	files, live, output := bindFiles(cmd, manifestExtensions...), bindConsul(cmd), bindOutput(cmd, "text", "json", "markdown")
	kube, target := bindKube(cmd, "namespace of objects that name none (default: the context's)"), bindTarget(cmd)
	base := cmd.Flags().StringArray("base", nil, "the manifests as they were: a file, a folder or -; may be repeated")
	policy := bindDefaultPolicy(cmd, "with --base, ")
	var request preview.Request
	cmd.Flags().StringVar(&request.Installation, "owner-id", "", "the operator's owner id (default: take every Lictor mark to be its own)")
	for _, flag := range []string{"owner-id", "consul-address", "consul-datacenter"} {
		cmd.MarkFlagsMutuallyExclusive("base", flag)
	}

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case len(*base) == 0 && cmd.Flags().Changed("default-policy"):
			return errors.New("--default-policy needs --base")
		case slices.Contains(*base, manifest.Stdin) && slices.Contains(files.paths, manifest.Stdin):
			return errors.New("only one of --base and -f can be standard input")
		}
		set, err := files.loadValid(cmd, kube.namespace())
		if err != nil {
			return err
		}
		if len(*base) > 0 {
			earlier := *files
			earlier.paths = *base
			was, err := earlier.load(cmd, kube.namespace())
			if err != nil {
				return err
			}
			return review(cmd, was, set, *target, traffic.VerdictOf(policy.value), output)
		}
		layouts := set.Layouts()
		if len(layouts) > 1 && *target == "" {
			return fmt.Errorf("the manifests have several targets; say with --target which one this Consul is: %s", layoutNames(layouts))
		}
		var changes []*preview.Change
		if len(layouts) == 0 {
			printLine(cmd.ErrOrStderr(), "Found no entries to compare.%s", skipped(set))
		} else if request.Layout, err = chooseLayout(layouts, *target); err != nil {
			return err
		} else if changes, err = findChanges(cmd, request, kube, live); err != nil {
			return err
		}
		switch out := cmd.OutOrStdout(); output.value {
		case "json":
			err = printJSON(out, map[string][]changeJSON{"changes": changesAsJSON(changes, "")})
		case "markdown":
			err = printMarkdown(out, &simulate.Review{Targets: []*simulate.Target{{Name: v1beta1.DefaultName, Changes: changes}}})
		default:
			printChanges(out, changes)
		}
		return cmp.Or(err, findingsIf(len(changes) > 0))
	}
	return cmd
}

// loadValid fails on manifests that admission would refuse. Consul may hold what an entry needs, so only the faults
// that it could not cure count.
func (f *fileFlags) loadValid(cmd *cobra.Command, namespace string) (*source.Set, error) {
	set, err := f.load(cmd, namespace)
	if err != nil {
		return nil, err
	}
	validate.Across(set, report.Warning)
	if faults := set.Findings.Sorted().Only(report.Error); len(faults) > 0 {
		printEach(cmd.ErrOrStderr(), faults)
		return nil, errors.New("these manifests would be refused")
	}
	return set, nil
}

func findChanges(cmd *cobra.Command, request preview.Request, kube *kubeFlags, live *consulFlags) ([]*preview.Change, error) {
	if preview.NeedsCluster(request.Layout) {
		cluster, _, err := kube.connect()
		if err == nil {
			request.Shared, err = preview.ReadShared(cmd.Context(), cluster)
		}
		if err != nil {
			return nil, fmt.Errorf("shared intentions need the cluster's other objects: %w", err)
		}
	}
	connection, err := live.api()
	if err != nil {
		return nil, err
	}
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	client := consul.Wrap(connection, request.Layout.Cluster.Spec.Namespaces != nil)
	changes, err := preview.Changes(cmd.Context(), client, request, func(kind string) { progress.Set("Reading %s", kind) })
	if err != nil {
		return nil, live.explain(err)
	}
	return changes, nil
}

func printChanges(out io.Writer, changes []*preview.Change) {
	for _, change := range changes {
		printLine(out, "%s", heading(change))
		for sign, text := range fieldLines(change) {
			printLine(out, "    %s %s", sign, text)
		}
	}
}

// heading is a change in one line, which begins with its sign.
func heading(change *preview.Change) string {
	sign, what := "~", string(change.Action)
	switch change.Action {
	case preview.Create, preview.Contribute:
		sign = "+"
	case preview.Delete:
		sign = "-"
	case preview.Adopt, preview.Release:
		what += ", changing only the owner mark"
	case preview.Bridge:
		what += ", to a form between the old and the new"
	case preview.Unlink:
		sign, what = "!", what+" for a moment, which interrupts traffic"
	case preview.Keep:
		sign, what = "=", what+" in Consul as it is"
	case preview.Resume:
		what += ", which undoes any change made in Consul meanwhile"
	case preview.Forget:
		sign, what = "=", what+", which changes nothing in Consul"
	}
	if change.EndsLegacy() {
		what = string(change.Action) + ", which ends the IDs and metadata of its legacy intentions, and `consul intention create` for this destination"
	}
	if change.Why != "" {
		what += ", " + change.Why
	}
	if change.Held.Reason != "" {
		what += fmt.Sprintf("; held back, %s: %s", change.Held.Reason, change.Held.Message)
	}
	return fmt.Sprintf("%s %s (%s): %s", sign, change.Entry, change.Place(), what)
}

// fieldLines yields each value that goes with a minus, and each that comes with a plus.
func fieldLines(change *preview.Change) iter.Seq2[string, string] {
	return func(yield func(sign, text string) bool) {
		for _, field := range change.Fields {
			if field.Stored != "" && !yield("-", field.Path+": "+field.Stored) || field.Declared != "" && !yield("+", field.Path+": "+field.Declared) {
				return
			}
		}
	}
}

type changeJSON struct {
	Cluster     string         `json:"cluster,omitempty"`
	Entry       string         `json:"entry"`
	Source      string         `json:"source"`
	Action      preview.Action `json:"action"`
	Why         string         `json:"why,omitempty"`
	HeldReason  string         `json:"heldReason,omitempty"`
	HeldMessage string         `json:"heldMessage,omitempty"`
	Fields      []fieldJSON    `json:"fields,omitempty"`
}

type fieldJSON struct {
	Path string          `json:"path"`
	From json.RawMessage `json:"from,omitempty"`
	To   json.RawMessage `json:"to,omitempty"`
}

func changesAsJSON(changes []*preview.Change, cluster string) []changeJSON {
	list := make([]changeJSON, len(changes))
	for i, c := range changes {
		list[i] = changeJSON{cluster, c.Entry, c.Place(), c.Action, c.Why, string(c.Held.Reason), c.Held.Message, nil}
		for _, field := range c.Fields {
			list[i].Fields = append(list[i].Fields, fieldJSON{field.Path, valueJSON(field.Stored), valueJSON(field.Declared)})
		}
	}
	return list
}

// valueJSON respells a quoted string, since Go has escapes that JSON lacks.
func valueJSON(text string) json.RawMessage {
	if unquoted, err := strconv.Unquote(text); err == nil {
		encoded, _ := json.Marshal(unquoted) // a string always encodes
		return encoded
	}
	return json.RawMessage(text)
}

package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/preview"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/consul"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff -f PATH",
		Short: "Show what applying manifests would change in Consul",
		Long: `Diff compares manifests with one Consul, field by field. It prints the steps that the operator would take, in order,
and then the changes that it would hold back.
It reads Kubernetes only for intentions that are shared between objects.

` + consulEnvironment + `

Exit code: 0 no differences, 1 differences, 2 could not run.`,
		Example: "  lictor diff -R -f mesh/",
		Args:    noStrayPaths,
	}
	files, live, output := bindFiles(cmd, manifestExtensions...), bindConsul(cmd), bindOutput(cmd, "text", "json")
	kube, target := bindKube(cmd, "namespace of objects that name none (default: the context's)"), bindTarget(cmd)
	var request preview.Request
	cmd.Flags().StringVar(&request.Installation, "owner-id", "", "the operator's owner id (default: take every Lictor mark to be its own)")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		set, err := files.load(cmd, kube.namespace())
		if err != nil {
			return err
		}
		// Consul may hold what an entry needs, so only the faults that it could not cure count here.
		set.CheckAcross(manifest.Warning)
		if faults := set.Findings.Sorted().Only(manifest.Error); len(faults) > 0 {
			printEach(cmd.ErrOrStderr(), faults)
			return errors.New("these manifests would be refused")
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
		if !output.json() {
			printChanges(cmd.OutOrStdout(), changes)
		} else if err := printJSON(cmd.OutOrStdout(), map[string][]changeJSON{"changes": changesAsJSON(changes)}); err != nil {
			return err
		}
		return findingsIf(len(changes) > 0)
	}
	return cmd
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
		sign, what := "~", string(change.Action)
		switch change.Action {
		case preview.Create:
			sign = "+"
		case preview.Delete:
			sign = "-"
		case preview.Adopt, preview.Release:
			what += ", changing only the owner mark"
		case preview.Bridge:
			what += ", to a form between the old and the new"
		case preview.Unlink:
			sign, what = "!", what+" for a moment, which interrupts traffic"
		}
		if change.EndsLegacy() {
			what = string(change.Action) + ", which ends the IDs and metadata of its legacy intentions, and `consul intention create` for this destination"
		}
		if change.Held.Reason != "" {
			what += fmt.Sprintf("; held back, %s: %s", change.Held.Reason, change.Held.Message)
		}
		printLine(out, "%s %s (%s): %s", sign, change.Entry, change.Source.Place(), what)
		for _, field := range change.Fields {
			if field.Stored != "" {
				printLine(out, "    - %s: %s", field.Path, field.Stored)
			}
			if field.Declared != "" {
				printLine(out, "    + %s: %s", field.Path, field.Declared)
			}
		}
	}
}

type changeJSON struct {
	Entry       string         `json:"entry"`
	Source      string         `json:"source"`
	Action      preview.Action `json:"action"`
	HeldReason  string         `json:"heldReason,omitempty"`
	HeldMessage string         `json:"heldMessage,omitempty"`
	Fields      []fieldJSON    `json:"fields,omitempty"`
}

type fieldJSON struct {
	Path string          `json:"path"`
	From json.RawMessage `json:"from,omitempty"`
	To   json.RawMessage `json:"to,omitempty"`
}

func changesAsJSON(changes []*preview.Change) []changeJSON {
	list := make([]changeJSON, len(changes))
	for i, c := range changes {
		list[i] = changeJSON{c.Entry, c.Source.Place(), c.Action, string(c.Held.Reason), c.Held.Message, nil}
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

package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/draw"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph [SERVICE...]",
		Short: "Draw routers, splits, subsets, failover and intentions",
		Long: `Graph draws the entries of the cluster, or with -f those of files, and marks what is not Ready or would not be.
Given services, it draws only them, what leads to them and from them, who may call them and what they may call.`,
		Example:           "  lictor graph api\n  lictor graph -f mesh/ -o dot | dot -Tsvg > mesh.svg",
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	files, output := bindFiles(cmd, manifestExtensions...), bindOutput(cmd, "tree", "mermaid", "dot", "json")
	target := bindTarget(cmd)
	cmd.Flags().StringVar(target, "cluster", "", "the ConsulCluster whose entries to draw")
	cmd.MarkFlagsMutuallyExclusive("cluster", "target")
	kube := bindKube(cmd, "read only this namespace (default: all that you may); with -f, the namespace of objects that name none")

	cmd.RunE = func(cmd *cobra.Command, services []string) error {
		set, items, err := graphSource(cmd, files, kube)
		if err != nil {
			return err
		}
		printEach(cmd.ErrOrStderr(), set.Findings.Sorted())
		drawing := draw.New(nil)
		if layouts := set.Layouts(); len(layouts) == 0 {
			printLine(cmd.ErrOrStderr(), "Found no entries to draw.%s", skipped(set))
		} else {
			layout, err := source.ChooseLayout(layouts, *target)
			if err != nil {
				return err
			}
			if len(layouts) > 1 && *target == "" {
				printLine(cmd.ErrOrStderr(), "Drawing %s. --target chooses among: %s", layout.Name, source.LayoutNames(layouts))
			}
			drawn, err := items(layout)
			if err != nil {
				return err
			}
			drawing = draw.New(drawn)
		}
		if len(services) > 0 {
			if unknown := drawing.Focus(services); len(unknown) > 0 {
				return fmt.Errorf("no entry names %s", strings.Join(unknown, " or "))
			}
		}
		if output.json() {
			return printJSON(cmd.OutOrStdout(), drawing)
		}
		draw := map[string]func() string{"tree": drawing.Tree, "mermaid": drawing.Mermaid, "dot": drawing.DOT}[output.value]
		_, err = fmt.Fprint(cmd.OutOrStdout(), draw())
		return err
	}
	return cmd
}

// graphSource reads the entries, and returns how to tell which of them are not Ready.
func graphSource(cmd *cobra.Command, files *fileFlags, kube *kubeFlags) (*source.Set, func(*source.Layout) ([]draw.Item, error), error) {
	if len(files.paths) > 0 {
		set, err := files.load(cmd, kube.namespace())
		return set, draw.Foreseen, err
	}
	cluster, _, err := kube.connect()
	if err != nil {
		return nil, nil, err
	}
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	progress.Set("Reading the cluster")
	query := source.Query{Kinds: kinds.ConfigEntries(), Homes: []string{kube.namespace()}, OnlyHomes: kube.givenNamespace() != ""}
	set, err := source.Stored(cmd.Context(), cluster, query)
	progress.Stop()
	if err != nil {
		return nil, nil, err
	}
	if len(set.Sight.Refused) > 0 {
		return nil, nil, errors.New(set.Sight.Gaps()[0])
	}
	printNotes(cmd.ErrOrStderr(), set.Sight.Gaps())
	return set, draw.Observed, nil
}

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/validate"
)

func bindTarget(cmd *cobra.Command) *string {
	return cmd.Flags().String("target", "", "whose entries to take: a ConsulCluster's name, or like fleet/prod or fleet/prod/ring=canary")
}

// chooseLayout returns the one with that name, or the first if none is given.
func chooseLayout(layouts []*validate.Layout, name string) (*validate.Layout, error) {
	i := slices.IndexFunc(layouts, func(l *validate.Layout) bool { return l.Name == name || name == "" })
	if i < 0 {
		return nil, fmt.Errorf("no entry is known to go to %s; the targets are %s", name, layoutNames(layouts))
	}
	return layouts[i], nil
}

func layoutNames(layouts []*validate.Layout) string {
	names := make([]string, len(layouts))
	for i, layout := range layouts {
		names[i] = layout.Name
	}
	return strings.Join(names, "; ")
}

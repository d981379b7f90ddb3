package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"lictor.dev/lictor/internal/cli/cancall"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/mesh/entry"
)

// callLists is the answer to a question with a * on every cluster that was asked about.
type callLists struct {
	Clusters []*cancall.List `json:"clusters"`
	// Consul is the one that answered, if one did.
	Consul *reach.Consul `json:"consul,omitempty"`
	Notes  []string      `json:"notes,omitempty"`
}

func printCallLists(out io.Writer, all callLists) {
	groups := groupAlike(all.Clusters, func(l *cancall.List) string { return l.Cluster }, callTable)
	for _, group := range groups {
		if needNames(groups) && all.Consul == nil && group.first.Cluster != "" {
			printLine(out, "On %s:", strings.Join(group.names, "; "))
		}
		fmt.Fprint(out, group.text)
	}
	printNotes(out, all.Notes)
}

func callTable(list *cancall.List) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "VERDICT\tSOURCE\tDESTINATION\tDECLARED\tBY")
	party := func(name string) string {
		if name == entry.Wildcard {
			return "* (any other)"
		}
		return terminal.Printable(name)
	}
	for _, row := range list.Calls {
		declared, by := "-", strings.Join(row.Rules, "; or ")
		if row.Declared {
			declared = "yes"
		}
		if !row.RestsOn.IsZero() && row.RestsOn.Text != by {
			by = strings.TrimSuffix("rests on "+row.RestsOn.Text+": "+by, ": ")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", row.Verdict, party(row.Source), party(row.Destination), declared, terminal.Printable(by))
	}
	_ = table.Flush() // a strings.Builder takes everything
	printNotes(&text, list.Notes)
	return text.String()
}

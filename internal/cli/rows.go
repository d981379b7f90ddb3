package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/inventory"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/mesh/entry"
)

// printForImport leaves out the entries of which import could make no object that admission takes.
func printForImport(cmd *cobra.Command, rows []*inventory.Row) error {
	entries := []json.RawMessage{}
	for _, row := range rows {
		switch {
		case row.Raw == nil:
			printLine(cmd.ErrOrStderr(), "Left out %s, which is %v.", row.Entry, entry.ErrUnknownKind)
		case row.KeptBy != "":
			printLine(cmd.ErrOrStderr(), "Left out %s, which %s keeps.", row.Entry, row.KeptBy)
		case row.WantedBy != "":
			printLine(cmd.ErrOrStderr(), "Left out %s, which %s already declares; see its spec.adopt.", row.Entry, row.WantedBy)
		default:
			entries = append(entries, row.Raw)
		}
	}
	return printJSON(cmd.OutOrStdout(), entries)
}

func printInventory(out io.Writer, rows []*inventory.Row) {
	// One long name should not widen every line.
	const widest = 60
	entries, objects := len("ENTRY"), len("OBJECT")
	for _, row := range rows {
		entries, objects = max(entries, min(len(row.Entry), widest)), max(objects, min(len(row.Object), widest))
	}
	line := func(state, name, object, notes string) {
		printLine(out, "%s", strings.TrimRight(fmt.Sprintf("%-9s  %-*s  %-*s  %s", state, entries, name, objects, object, notes), " "))
	}
	if len(rows) > 0 {
		line("STATE", "ENTRY", "OBJECT", "NOTES")
	}
	for _, row := range rows {
		var notes []string
		if row.WantedBy != "" {
			notes = append(notes, "declared by "+row.WantedBy+", which does not own it")
		} else if len(row.Drift) > 0 {
			notes = append(notes, "drifted")
		}
		if len(row.Contributors) > 0 {
			notes = append(notes, "with contributions of "+strings.Join(row.Contributors, ", "))
		}
		line(string(row.State), row.Entry, cmp.Or(row.Object, "-"), strings.Join(append(notes, row.Notes...), "; "))
		for _, d := range row.Drift {
			printLine(out, "    %s: %s in Consul, %s in the object", d.Path, cmp.Or(d.Stored, "unset"), cmp.Or(d.Declared, "unset"))
		}
	}
}

func tally(rows []*inventory.Row) string {
	counts, drifted := map[inventory.State]int{}, 0
	for _, row := range rows {
		if counts[row.State]++; row.State == inventory.Managed && len(row.Drift) > 0 {
			drifted++
		}
	}
	var parts []string
	for _, state := range []inventory.State{inventory.Managed, inventory.Marked, inventory.Orphaned, inventory.Foreign, inventory.Unmanaged} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprint(counts[state], " ", state))
		}
	}
	text := strings.TrimSuffix("Consul holds "+count(len(rows)-counts[inventory.Missing], "entry")+": "+strings.Join(parts, ", "), ": ") + "."
	if drifted+counts[inventory.Missing] > 0 {
		text += fmt.Sprintf(" %d drifted, %d missing.", drifted, counts[inventory.Missing])
	}
	return text
}

type inventoryJSON struct {
	Consul   *reach.Consul `json:"consul"`
	OwnerID  string        `json:"ownerID,omitempty"`
	Clusters []string      `json:"clusters,omitempty"`
	Entries  []rowJSON     `json:"entries"`
}

type rowJSON struct {
	Entry        string          `json:"entry"`
	State        inventory.State `json:"state"`
	Object       string          `json:"object,omitempty"`
	OwnerID      string          `json:"ownerID,omitempty"`
	Contributors []string        `json:"contributors,omitempty"`
	WantedBy     string          `json:"wantedBy,omitempty"`
	Notes        []string        `json:"notes,omitempty"`
	Drift        []driftJSON     `json:"drift,omitempty"`
}

type driftJSON struct {
	Path     string          `json:"path"`
	Stored   json.RawMessage `json:"stored,omitempty"`
	Declared json.RawMessage `json:"declared,omitempty"`
}

func inventoryAsJSON(c *reach.Consul, inv *inventory.Inventory) inventoryJSON {
	all := inventoryJSON{c, inv.Installation, inv.Clusters, make([]rowJSON, len(inv.Rows))}
	for i, row := range inv.Rows {
		all.Entries[i] = rowJSON{row.Entry, row.State, row.Object, row.Installation, row.Contributors, row.WantedBy, row.Notes, nil}
		for _, d := range row.Drift {
			all.Entries[i].Drift = append(all.Entries[i].Drift, driftJSON{d.Path, valueJSON(d.Stored), valueJSON(d.Declared)})
		}
	}
	return all
}

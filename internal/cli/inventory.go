package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/inventory"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
)

func inventoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inventory",
		Short: "List every entry of a Consul, with whose it is and its drift",
		Long: `Inventory lists what one Consul holds. An entry is managed by an object, orphaned by one, another installation's
(foreign), or unmanaged. Drift is how it differs from what its object declares. Entries that are declared and
not in Consul come last, as missing.

` + consulEnvironment + `

Exit code: 0 all listed, 1 the token hides some entries, 2 could not run.`,
		Example: "  lictor inventory\n  lictor inventory --unmanaged | lictor import -f - > rest.yaml",
		Args:    cobra.NoArgs,
	}
	live, kube, output := bindConsul(cmd), bindKube(cmd, ""), bindOutput(cmd, "text", "json")
	target := cmd.Flags().String("target", "", "the ConsulCluster that this Consul is (default: the one whose status says so)")
	installation := cmd.Flags().String("owner-id", "", "the operator's owner id (default: found in the cluster)")
	only := map[inventory.State]*bool{
		inventory.Unmanaged: cmd.Flags().Bool("unmanaged", false, "print the unmanaged entries in Consul's JSON, for lictor import -f -"),
		inventory.Orphaned:  cmd.Flags().Bool("orphaned", false, "print the orphaned entries in the same way"),
	}

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *installation != "" && !entry.ValidInstallation(*installation) {
			return fmt.Errorf("--owner-id %q %s", *installation, entry.InstallationRule)
		}
		var kubernetes client.Reader
		if cluster, _, err := kube.connect(); err == nil {
			kubernetes = cluster
		} else if !errors.Is(err, errNoCluster) || *target != "" || *only[inventory.Orphaned] {
			return err
		}
		connection, err := live.api()
		if err != nil {
			return err
		}
		progress := terminal.StartProgress(cmd.ErrOrStderr())
		defer progress.Stop()
		holdings, err := inventory.ReadConsul(cmd.Context(), connection, consul.Config{Address: live.address, Partition: live.config.Partition},
			hasNamespaces(cmd.Context(), connection), func(kind string) { progress.Set("Reading %s", kind) })
		if err != nil {
			return live.explain(err)
		}
		progress.Set("Reading the cluster")
		inv, err := inventory.Take(cmd.Context(), holdings, kubernetes, *target, *installation)
		if progress.Stop(); err != nil {
			return err
		}

		switch {
		case *only[inventory.Unmanaged] || *only[inventory.Orphaned]:
			err = printForImport(cmd, slices.DeleteFunc(slices.Clone(inv.Rows), func(row *inventory.Row) bool { return only[row.State] == nil || !*only[row.State] }))
		case output.json():
			err = printJSON(cmd.OutOrStdout(), inventoryAsJSON(inv))
		default:
			printInventory(cmd.OutOrStdout(), inv.Rows)
			printLine(cmd.ErrOrStderr(), "%s", tally(inv.Rows))
		}
		for _, note := range inv.Notes {
			printLine(cmd.ErrOrStderr(), "%s", note)
		}
		if len(holdings.Hidden) > 0 {
			printLine(cmd.ErrOrStderr(), "The token may not read every entry of these kinds, so some are not listed: %s.", strings.Join(holdings.Hidden, ", "))
		}
		return cmp.Or(err, findingsIf(len(holdings.Hidden) > 0))
	}
	return cmd
}

// printForImport leaves out the entries of which import could make no object that admission takes.
func printForImport(cmd *cobra.Command, rows []*inventory.Row) error {
	entries := []json.RawMessage{}
	for _, row := range rows {
		switch {
		case row.Raw == nil:
			printLine(cmd.ErrOrStderr(), "Left out %s, which is %v.", row.Entry, entry.ErrUnknownKind)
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
	OwnerID  string    `json:"ownerID,omitempty"`
	Clusters []string  `json:"clusters,omitempty"`
	Entries  []rowJSON `json:"entries"`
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

func inventoryAsJSON(inv *inventory.Inventory) inventoryJSON {
	all := inventoryJSON{inv.Installation, inv.Clusters, make([]rowJSON, len(inv.Rows))}
	for i, row := range inv.Rows {
		all.Entries[i] = rowJSON{row.Entry, row.State, row.Object, row.Installation, row.Contributors, row.WantedBy, row.Notes, nil}
		for _, d := range row.Drift {
			all.Entries[i].Drift = append(all.Entries[i].Drift, driftJSON{d.Path, valueJSON(d.Stored), valueJSON(d.Declared)})
		}
	}
	return all
}

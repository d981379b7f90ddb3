package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/inventory"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func inventoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inventory",
		Short: "List every entry of a Consul, with whose it is and its drift",
		Long: `Inventory lists what one Consul, or each of a fleet, holds. An entry is managed by an object, orphaned by one, another installation's
(foreign), or unmanaged. Drift is how it differs from what its object declares. Entries that are declared and
not in Consul come last, as missing.

` + consulEnvironment + `

Exit code: 0 all listed, 1 the token hides some entries, 2 could not run.`,
		Example: "  lictor inventory\n  lictor inventory --unmanaged | lictor import -f - > rest.yaml",
		Args:    cobra.NoArgs,
	}
	output, ownerID := bindOutput(cmd, "text", "json"), bindOwnerID(cmd)
	target := cmd.Flags().String("target", "", "the ConsulCluster that this Consul is (default: the one whose status says so)")
	only := map[inventory.State]*bool{
		inventory.Unmanaged: cmd.Flags().Bool("unmanaged", false, "print the unmanaged entries in Consul's JSON, for lictor import -f -"),
		inventory.Orphaned:  cmd.Flags().Bool("orphaned", false, "print the orphaned entries in the same way"),
	}
	live := bindFleet(cmd, "list only the entries that this namespace has, wants or contributes to")
	// What import is fed must be of one Consul.
	cmd.MarkFlagsMutuallyExclusive("fleet", "unmanaged")
	cmd.MarkFlagsMutuallyExclusive("fleet", "orphaned")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *ownerID != "" && !entry.ValidInstallation(*ownerID) {
			return fmt.Errorf("--owner-id %q %s", *ownerID, entry.InstallationRule)
		}
		needsKubernetes := *target+live.cluster+live.fleet != "" || *only[inventory.Orphaned]
		if err := live.readKubernetes(cmd, source.Query{Kinds: kinds.All(), Whole: true}); err != nil && (needsKubernetes || !errors.Is(err, errNoCluster)) {
			return err
		}
		if live.stored != nil {
			printNotes(cmd.ErrOrStderr(), live.stored.Sight.Gaps())
		}
		if *target != "" {
			if _, err := reach.Find(live.stored, *target); err != nil {
				return fmt.Errorf("--target: %w", err)
			}
		}
		taking := &stocktaking{cmd: cmd, live: live, ownerID: *ownerID, only: only, asJSON: output.json()}
		failure := live.each(cmd, *target, taking.take)
		var err error
		if taking.asJSON && live.fleet != "" {
			err = printJSON(cmd.OutOrStdout(), map[string][]inventoryJSON{"members": append([]inventoryJSON{}, taking.members...)})
		}
		return cmp.Or(failure, err, findingsIf(taking.hidden))
	}
	return cmd
}

// stocktaking is one run of inventory.
type stocktaking struct {
	cmd     *cobra.Command
	live    *liveFlags
	ownerID string
	only    map[inventory.State]*bool
	asJSON  bool

	// members has the result for each of a fleet, where it is to be JSON. hidden is set once a token has hidden entries.
	members []inventoryJSON
	hidden  bool
}

func (s *stocktaking) take(c *reach.Consul) error {
	ctx, notes := s.cmd.Context(), s.cmd.ErrOrStderr()
	progress := terminal.StartProgress(notes)
	defer progress.Stop()
	holdings, err := inventory.ReadConsul(ctx, c, func(kind string) { progress.Set("Reading %s", kind) })
	if err != nil {
		return c.Explain(err)
	}
	inv, err := inventory.Take(ctx, holdings, s.live.kubernetes, s.live.stored, s.ownerID)
	progress.Stop()
	if err != nil {
		return err
	}
	if err := s.print(c, inv); err != nil {
		return err
	}
	for _, note := range inv.Notes {
		printLine(notes, "%s", note)
	}
	if len(holdings.Hidden) > 0 {
		s.hidden = true
		printLine(notes, "The token may not read every entry of these kinds, so some are not listed: %s.", strings.Join(holdings.Hidden, ", "))
	}
	return nil
}

func (s *stocktaking) print(c *reach.Consul, inv *inventory.Inventory) error {
	out, namespace := s.cmd.OutOrStdout(), s.live.kube.givenNamespace()
	whole := tally(inv.Rows)
	forImport := *s.only[inventory.Unmanaged] || *s.only[inventory.Orphaned]
	inv.Rows = slices.DeleteFunc(inv.Rows, func(row *inventory.Row) bool {
		if forImport && (s.only[row.State] == nil || !*s.only[row.State]) {
			return true
		}
		// An unmanaged entry is no namespace's, and any may import it.
		return namespace != "" && !row.In(namespace) && (!forImport || row.State != inventory.Unmanaged)
	})
	switch {
	case forImport:
		return printForImport(s.cmd, inv.Rows)
	case s.asJSON && s.live.fleet != "":
		s.members = append(s.members, inventoryAsJSON(c, inv))
	case s.asJSON:
		return printJSON(out, inventoryAsJSON(c, inv))
	default:
		if s.live.fleet != "" {
			printLine(out, "On %s:", c.Name)
		}
		printInventory(out, inv.Rows)
		if namespace != "" {
			whole += fmt.Sprintf(" Listed the %d of namespace %s.", len(inv.Rows), namespace)
		}
		printLine(s.cmd.ErrOrStderr(), "%s", whole)
	}
	return nil
}

// Package inventory says whose each entry in a Consul is, and how it differs from what its object declares. It only reads.
package inventory

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/importer"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// State is how an entry stands to this installation.
type State string

// The states. Orphaned is marked for an object that no longer answers for it, and Foreign is another installation's.
// Missing is declared, but not in Consul. Marked is Managed or Orphaned, where its object cannot be read to tell which.
const (
	Managed   State = "managed"
	Orphaned  State = "orphaned"
	Foreign   State = "foreign"
	Unmanaged State = "unmanaged"
	Missing   State = "missing"
	Marked    State = "marked"
)

// Row is one entry.
type Row struct {
	Entry string
	State State
	// Object manages the entry, or is named in its mark together with Installation.
	Object, Installation string
	// Contributors are the other objects that have parts in it.
	Contributors []string
	// WantedBy is an object that declares the entry and does not own it.
	WantedBy string
	// KeptBy names another program that keeps the entry.
	KeptBy string
	Notes  []string
	// Drift is against what Object or WantedBy declares.
	Drift []entry.Difference
	// Raw is the entry as Consul sent it, if it is of a kind that Lictor has.
	Raw json.RawMessage

	// namespaces are those of the objects that it names.
	namespaces []string
}

// In reports whether an object of a namespace has the entry, wants it, or contributes to it.
func (r *Row) In(namespace string) bool { return slices.Contains(r.namespaces, namespace) }

// Inventory is the rows in order of kind and name, with the missing ones last.
type Inventory struct {
	Installation string
	Clusters     []string
	Rows         []*Row
	Notes        []string
}

func (inv *Inventory) note(format string, args ...any) {
	inv.Notes = append(inv.Notes, fmt.Sprintf(format, args...))
}

// Take compares a Consul with what a Kubernetes cluster has stored. That and the reader may be nil. The operator's
// owner id is found out if it is empty.
func Take(ctx context.Context, h *Holdings, kubernetes client.Reader, stored *source.Set, ownerID string) (*Inventory, error) {
	inv, claims := &Inventory{Installation: ownerID}, map[entry.Key][]claimant{}
	if stored == nil {
		inv.note("No Kubernetes cluster is configured, so entries are told apart by their owner marks alone.")
	} else if err := inv.findClaims(ctx, h, kubernetes, stored, claims); err != nil {
		return nil, err
	}

	if len(h.unread) > 0 {
		inv.note("The token has no right to %s.", strings.Join(h.unread, ", "))
	}
	var entries []*entry.Entry
	for _, kind := range kinds.All() {
		entries = append(entries, h.entries.All(kind)...)
	}
	keepers := importer.Keepers(entries)
	for _, item := range h.items {
		row := &Row{Entry: item.Key.String(), State: Unmanaged, Notes: []string{entry.ErrUnknownKind.Error()}}
		if e := h.entries.Get(item.Key); e != nil && !importer.Declarable(e) && len(claims[item.Key]) == 0 {
			continue
		} else if e != nil {
			row = inv.rowOf(e, claims[item.Key])
			unseen := stored == nil || !stored.Sight.Covers(e.Owner().Namespace) || slices.Contains(stored.Sight.Kinds, e.Key.Kind.Plural)
			if row.State == Orphaned && unseen {
				row.State = Marked
			}
			if row.KeptBy = keepers[e.Key]; row.KeptBy != "" {
				row.Notes = append(row.Notes, row.KeptBy+" keeps it")
			}
			var err error
			if row.Raw, err = item.Raw(); err != nil {
				return nil, err
			}
		}
		inv.Rows = append(inv.Rows, row)
	}
	for _, key := range slices.SortedFunc(maps.Keys(claims), entry.Key.Compare) {
		// Absence from a list that the token sees only part of proves nothing.
		if c := wanting(claims[key]); c != nil && h.entries.Get(key) == nil && !slices.Contains(slices.Concat(h.Hidden, h.unread), key.Kind.ConsulKind) {
			inv.Rows = append(inv.Rows, &Row{
				Entry: c.Wants.String(), State: Missing, Object: c.WithApplication(), Notes: c.status(), namespaces: []string{c.Entry.GetNamespace()},
			})
		}
	}
	return inv, nil
}

func (inv *Inventory) rowOf(e *entry.Entry, claimants []claimant) *Row {
	row, mark := &Row{Entry: e.String()}, e.Owner()
	row.namespaces = []string{mark.Namespace}
	for _, c := range claimants {
		row.namespaces = append(row.namespaces, c.Entry.GetNamespace())
		for _, contributor := range c.Contributors {
			namespace, _, _ := strings.Cut(contributor, "/")
			row.namespaces = append(row.namespaces, namespace)
		}
	}
	if c := inv.manager(e, claimants); c != nil {
		row.State, row.Object, row.Installation, row.Contributors = Managed, c.WithApplication(), inv.Installation, c.Contributors
		if c.Wants == nil {
			row.Notes = append(row.Notes, "no longer declared")
		} else {
			row.Drift = entry.Diff(e, c.Wants.Over(e))
		}
		if mark != c.owner(inv.Installation) && !e.FixedMark() {
			row.Notes = append(row.Notes, "lacks the object's owner mark")
		}
		if c.Unseen {
			row.State = Marked
		} else {
			row.Notes = append(row.Notes, c.status()...)
		}
		return row
	}

	switch row.Installation = mark.Installation; {
	case mark == entry.Owner{}:
		if row.State = Unmanaged; e.FromConsulK8s() {
			row.Notes = append(row.Notes, "written by consul-k8s")
		}
	case mark.Name == "" || inv.Installation != "" && mark.Installation != inv.Installation:
		row.State, row.Notes = Foreign, []string{"of another installation, " + mark.Installation}
	default:
		row.State = Orphaned
	}
	row.Object = source.DescribeMark(e)
	if c := wanting(claimants); c != nil {
		row.WantedBy, row.Drift = c.WithApplication(), entry.Diff(e, c.Wants.Over(e))
	}
	return row
}

// manager returns the claimant that the operator would take for the entry's owner, or nil.
func (inv *Inventory) manager(e *entry.Entry, claimants []claimant) *claimant {
	var rivals []plan.Rival
	for i, c := range claimants {
		if e.Owner() == c.owner(inv.Installation) {
			return &claimants[i]
		}
		rivals = append(rivals, plan.Rival{Owner: c.owner(inv.Installation)})
	}
	for i, c := range claimants {
		claim := plan.Claim{Owner: c.owner(inv.Installation), Rivals: rivals}
		handedOver := e.Owner().Installation == inv.Installation && slices.Contains(c.Item.From, e.Owner().Namespace+"/"+e.Owner().Name)
		if c.Recorded && (handedOver || claim.Owns(e, c.Item.Current)) {
			return &claimants[i]
		}
	}
	return nil
}

// wanting returns the oldest claimant that declares the entry, or nil.
func wanting(claimants []claimant) *claimant {
	if i := slices.IndexFunc(claimants, func(c claimant) bool { return c.Wants != nil }); i >= 0 {
		return &claimants[i]
	}
	return nil
}

func (c claimant) status() []string {
	if why := c.NotReady(c.cluster); why != "" {
		return []string{why}
	}
	return nil
}

package simulate

import (
	"cmp"
	"fmt"
	"slices"

	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Action is what would happen to an entry.
type Action string

// The actions. Adopt and Release change only the owner mark. Bridge and Unlink write an entry that nobody
// declared, on the way to one that someone did; Unlink interrupts traffic. Rotate issues a new token.
const (
	Create  Action = "create"
	Update  Action = "update"
	Adopt   Action = "adopt"
	Delete  Action = "delete"
	Release Action = "release"
	Bridge  Action = "bridge"
	Unlink  Action = "unlink"
	Rotate  Action = "rotate"
)

// The actions that write nothing. Keep leaves an entry in Consul without an object. Resume ends a suspension, after
// which Consul may hold anything. Contribute is only ever held back, and Forget ends a change that was.
const (
	Keep       Action = "keep"
	Resume     Action = "resume"
	Contribute Action = "contribute"
	Forget     Action = "forget"
)

// Change is what would happen to one entry.
type Change struct {
	// Entry is like service-defaults/web, and Source is where it is declared.
	Entry  string
	Source *source.Origin
	Action Action
	Fields []entry.Difference
	// EndsLegacy is set if the change writes over legacy intentions, whose IDs and metadata Consul then drops.
	EndsLegacy bool
	// Held is why the operator would not make the change. Its Reason is empty if it would.
	Held plan.Outcome
	// Why, unless empty, explains the change. Line, unless zero, is the entry's within a Source that has many.
	Why  string
	Line int

	// Key is the entry's, and Next is what Consul would hold there. It is nil for a removal.
	Key  entry.Key
	Next *entry.Entry
}

// WritesWhole reports whether the change writes an entry, rather than removing one or offering its owner a part.
func (c *Change) WritesWhole() bool { return c.Next != nil && c.Action != Contribute }

// Place returns the file and line of the declaration.
func (c *Change) Place() string {
	if c.Line > 0 {
		return fmt.Sprint(c.Source.File, ":", c.Line)
	}
	return c.Source.Place()
}

// changeOf returns the change that a step makes to stored, which may be nil.
func changeOf(made plan.Step, stored *entry.Entry) *Change {
	change := &Change{Entry: cmp.Or(made.Entry, stored).String(), Action: Update, Key: made.Key, Next: made.Entry}
	switch {
	case made.Interrupts:
		change.Action = Unlink
	case made.Interim:
		change.Action = Bridge
	case stored == nil:
		change.Action = Create
	case made.Entry == nil:
		change.Action = Delete
	case entry.NeedsNewToken(stored, made.Entry):
		change.Action = Rotate
	}
	// The heading has the name of an entry that comes or goes.
	change.Fields = slices.DeleteFunc(entry.Diff(stored, made.Entry), func(d entry.Difference) bool {
		return d.Path == "name" && (stored == nil || made.Entry == nil)
	})
	if stored != nil {
		change.EndsLegacy = made.Entry != nil && len(stored.Legacy) > 0
		for _, value := range stored.Legacy {
			change.Fields = append(change.Fields, entry.Difference{Path: value.Path, Stored: value.Text})
		}
	}
	return change
}

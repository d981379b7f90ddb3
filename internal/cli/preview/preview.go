// Package preview works out what the operator would do to one Consul if some manifests were applied. It only reads.
package preview

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Action is what would happen to an entry.
type Action string

// The actions. Adopt and Release change only the owner mark. Bridge and Unlink write an entry that nobody
// declared, on the way to one that someone did; Unlink interrupts traffic.
const (
	Create  Action = "create"
	Update  Action = "update"
	Adopt   Action = "adopt"
	Delete  Action = "delete"
	Release Action = "release"
	Bridge  Action = "bridge"
	Unlink  Action = "unlink"
)

// The actions that only a comparison with earlier manifests can show. Keep leaves an entry in Consul without an
// object. Resume writes one that was suspended, and so may hold anything. Contribute is only ever held back, and Forget
// ends a change that was.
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
	// Held is why the operator would not make the change. Its Reason is empty if it would.
	Held plan.Outcome
	// Why, unless empty, explains the change. Line, unless zero, is the entry's within a Source that has many.
	Why  string
	Line int

	key  entry.Key
	next *entry.Entry
	// replacement is the change that has to be made before this entry goes, if there is one.
	replacement *Change
}

// Place returns the file and line of the declaration.
func (c *Change) Place() string {
	if c.Line > 0 {
		return fmt.Sprint(c.Source.File, ":", c.Line)
	}
	return c.Source.Place()
}

// Request is what to preview.
type Request struct {
	Layout *source.Layout
	// Installation is the operator's owner id. If empty, every mark is taken to be this installation's.
	Installation string
	// Shared is what the cluster knows of shared intentions. It is needed only if NeedsCluster says so.
	Shared Shared
}

type preview struct {
	Request
	live *graph.Set
	// lacking holds the kinds that the server does not have, and filtered those of which the token sees only some.
	lacking, filtered map[*kinds.Kind]bool
	// marked holds the live entries by their kind and their owner's namespace and name.
	marked map[mark][]*entry.Entry
}

type mark struct {
	kind            *kinds.Kind
	namespace, name string
}

// Changes reads Consul and returns the changes in the order in which they would be made, and then those held back.
// It calls begin before reading each kind.
func Changes(ctx context.Context, client *consul.Client, request Request, begin func(kind string)) ([]*Change, error) {
	p := &preview{
		Request: request, live: graph.NewSet(request.Layout.Cluster.Spec.Namespaces != nil),
		lacking: map[*kinds.Kind]bool{}, filtered: map[*kinds.Kind]bool{}, marked: map[mark][]*entry.Entry{},
	}
	for _, kind := range kinds.All() {
		// The other APIs take further rights.
		if kind.API != kinds.ConfigAPI && !slices.ContainsFunc(request.Layout.Entries, func(d *source.Declaration) bool { return kinds.Of(d.Entry).API == kind.API }) {
			continue
		}
		begin(kind.ConsulKind)
		if err := p.read(ctx, client, kind); err != nil {
			return nil, fmt.Errorf("listing %s: %w", kind.ConsulKind, err)
		}
	}
	p.live.SetRecent(!p.lacking[kinds.JWTProvider])
	wanted := p.wanted()
	for i, w := range wanted {
		wanted[i].entry = w.entry.Over(p.live.Get(w.entry.Key))
	}
	claimed := map[entry.Key]bool{}
	probed := map[*kinds.Kind]bool{}
	for _, w := range wanted {
		key := w.entry.Key
		claimed[key] = true
		// Absence from a list proves nothing under ACLs, and a caller without a token is not told that it was filtered.
		if p.live.Get(key) == nil && !p.lacking[key.Kind] && (p.filtered[key.Kind] || !probed[key.Kind]) {
			probed[key.Kind] = true
			if _, err := client.Get(ctx, key); err != nil {
				return nil, fmt.Errorf("reading %s: %w", key, err)
			}
		}
	}

	var changes []*Change
	for _, w := range wanted {
		change := p.write(w)
		if change != nil {
			changes = append(changes, change)
		}
		changes = append(changes, p.leftovers(w, change, claimed)...)
	}
	slices.SortStableFunc(changes, func(a, b *Change) int { return a.key.Compare(b.key) })
	return p.order(wanted, changes), nil
}

func (p *preview) read(ctx context.Context, client *consul.Client, kind *kinds.Kind) error {
	listing, err := client.List(ctx, kind)
	p.lacking[kind], p.filtered[kind] = listing.Lacking, listing.Filtered
	for _, item := range listing.Items {
		e, err := item.Entry()
		if err != nil {
			return err
		}
		p.live.Put(e)
		if owner := e.Owner(); owner.Name != "" && !e.ForGateway() && cmp.Or(p.Installation, owner.Installation) == owner.Installation {
			id := mark{kind, owner.Namespace, owner.Name}
			p.marked[id] = append(p.marked[id], e)
		}
	}
	return err
}

// write returns the change that makes Consul hold an entry, or nil if it does.
func (p *preview) write(w want) *Change {
	object, stored := w.Entry, p.live.Get(w.entry.Key)
	claim := &plan.Claim{
		Owner: entry.Owner{Installation: p.Installation, Namespace: object.GetNamespace(), Name: object.GetName()},
		Key:   w.entry.Key, Entry: w.entry, Adopt: plan.Adoption{Policy: entry.AdoptPolicyOf(object)},
	}
	change := &Change{Entry: w.entry.String(), Source: w.Origin, Action: Create, Fields: differences(stored, w.entry), key: w.entry.Key, next: w.entry}
	if stored != nil {
		claim.Owner.Installation = cmp.Or(p.Installation, stored.Owner().Installation)
		switch change.Action = Update; {
		case stored.Equal(w.entry) && stored.MarkedFor(claim.Owner) && (stored.Owner() == claim.Owner || claim.Adopt.Policy != v1beta1.AdoptNever):
			return nil
		case stored.Equal(w.entry):
			change.Action = Adopt
		}
	}
	switch outcome := claim.MayWrite(stored, w.entry, false); {
	case p.suspended(w):
		change.Held = suspended
	case p.lacking[w.entry.Key.Kind]:
		change.Held = plan.Because(v1beta1.ReasonUnsupported, "this Consul has no kind %s", w.entry.Key.Kind.ConsulKind)
	case !outcome.OK():
		change.Held = outcome
	}
	return change
}

var suspended = plan.Because(v1beta1.ReasonSuspended, "the object or its cluster has suspend set")

func (p *preview) suspended(w want) bool {
	return w.Entry.GetOptions().Suspend || p.Layout.Cluster.Spec.Suspend
}

// leftovers returns the changes to the entries that an object owned under another name.
func (p *preview) leftovers(w want, replacement *Change, claimed map[entry.Key]bool) (changes []*Change) {
	for _, old := range p.marked[mark{w.entry.Key.Kind, w.Entry.GetNamespace(), w.Entry.GetName()}] {
		if claimed[old.Key] {
			continue
		}
		change := &Change{Entry: old.String(), Source: w.Origin, Action: Delete, Fields: differences(old, nil), key: old.Key, replacement: replacement}
		if w.Entry.GetOptions().DeletionPolicy == v1beta1.DeletionOrphan {
			change.Action, change.Fields = Release, nil
		}
		if p.suspended(w) {
			change.Held = suspended
		}
		changes = append(changes, change)
	}
	return changes
}

// differences leaves out the name of an entry that comes or goes, which its heading has.
func differences(stored, declared *entry.Entry) []entry.Difference {
	return slices.DeleteFunc(append(entry.Diff(stored, declared), legacyDifferences(stored)...), func(d entry.Difference) bool {
		return d.Path == "name" && (stored == nil || declared == nil)
	})
}

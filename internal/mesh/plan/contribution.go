package plan

import (
	"reflect"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Contribution is the parts that another object adds to an entry.
type Contribution struct {
	From entry.Owner
	// Entry holds the parts, in the owner's scope. If it is nil the contribution is frozen: it adds and changes nothing.
	Entry *entry.Entry
	// Kept names the parts of a frozen contribution. Those that Consul holds stay as they are there, as far as
	// Grants admit them.
	Kept []string
	// Grants are those of the contributor's namespace. Without any there are no bounds.
	Grants []v1beta1.Grant
	Author Author
}

// Frozen returns the contribution as one that adds and changes nothing.
func (c Contribution) Frozen() Contribution {
	if c.Entry != nil {
		c.Kept = sharing.PartIDs(c.Entry)
		c.Entry = nil
	}
	return c
}

func (c Contribution) equal(other Contribution) bool {
	return c.From == other.From && slices.Equal(c.Kept, other.Kept) && c.Entry.Equal(other.Entry) && reflect.DeepEqual(c.Grants, other.Grants)
}

func (c Contribution) mayKeep(part sharing.Part) bool {
	return part.Name != entry.Wildcard &&
		(c.Grants == nil || slices.ContainsFunc(c.Grants, func(grant v1beta1.Grant) bool { return sharing.Admits(grant, part) }))
}

// Merged is an owner's entry with its contributions.
type Merged struct {
	Entry *entry.Entry
	// Added has the keys of each contributor's parts in Entry. Clashes has the names that a contributor needed but that
	// were taken.
	Added, Clashes map[entry.Owner][]string
}

// Merge adds the contributed parts to the owner's entry, in order of precedence among contributions. A part that
// needs what is taken is left out, or stays as Consul has it. stored is what Consul holds, or nil.
func Merge(own *entry.Entry, contributions []Contribution, stored *entry.Entry) Merged {
	if len(contributions) == 0 && own.Key.Kind != kinds.IngressGateway {
		return Merged{Entry: own}
	}
	draft := sharing.NewDraft(own.Body)
	current := sharing.ByKey(stored)
	merged := Merged{Added: map[entry.Owner][]string{}, Clashes: map[entry.Owner][]string{}}
	add := func(c Contribution, part sharing.Part) {
		clash := draft.Add(part.Within(c.Grants))
		if clash != "" {
			merged.Clashes[c.From] = append(merged.Clashes[c.From], clash)
			// Fall back on the part as Consul has it.
			before, present := current[part.Key()]
			if !present || !c.mayKeep(before) {
				return
			}
			clash = draft.Add(before.Within(c.Grants))
			if clash != "" {
				return
			}
		}
		merged.Added[c.From] = append(merged.Added[c.From], part.Key())
	}
	// What is in Consul goes first, so that no edit takes a host or a port from another team.
	var newcomers []func()
	for _, c := range contributions {
		for _, part := range sharing.PartsOf(c.Entry) {
			if before, present := current[part.Key()]; present && part.TakesNoHost(before) {
				add(c, part)
			} else {
				newcomers = append(newcomers, func() { add(c, part) })
			}
		}
		for _, id := range c.Kept {
			if part, present := current[strings.ToLower(id)]; present && c.mayKeep(part) {
				add(c, part)
			}
		}
	}
	for _, add := range newcomers {
		add()
	}
	merged.Entry = own.With(draft.Body())
	return merged
}

// Clash returns the outcome of a contribution some of whose parts were left out.
func Clash(taken []string) Outcome {
	return Because(v1beta1.ReasonConflict,
		"the owner or an earlier contribution already names %s, which is left out", strings.Join(taken, ", "))
}

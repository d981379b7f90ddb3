package plan

import (
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Contribution is the sources that another object adds to an intentions entry.
type Contribution struct {
	From entry.Owner
	// Entry holds the sources, in the owner's scope. Without it, the contribution is frozen.
	Entry *entry.Entry
	// Kept names the sources of a frozen contribution. Those that Consul holds stay as they are there.
	Kept []string
}

// Frozen returns the contribution as one that adds and changes nothing.
func (c Contribution) Frozen() Contribution {
	if c.Entry != nil {
		c.Entry, c.Kept = nil, SourceIDs(c.Entry)
	}
	return c
}

// SourceIDs names the sources of an intentions entry.
func SourceIDs(e *entry.Entry) []string {
	var ids []string
	for _, source := range sourcesOf(e) {
		ids = append(ids, entry.SourceID(&source))
	}
	return ids
}

func (c Contribution) equal(other Contribution) bool {
	return c.From == other.From && slices.Equal(c.Kept, other.Kept) && c.Entry.Equal(other.Entry)
}

func sourcesOf(e *entry.Entry) []v1beta1.IntentionSource {
	if e == nil {
		return nil
	}
	return e.Body.(*v1beta1.ServiceIntentionsEntry).Sources
}

// sourceKey ignores case, so that a contribution cannot shadow a source by respelling it.
func sourceKey(source v1beta1.IntentionSource) string {
	return strings.ToLower(entry.SourceID(&source))
}

// Merge returns the owner's entry with the contributed sources added, in order of precedence among
// contributions. A source that is already named is left out, and listed under its contributor in clashes.
// stored is what Consul holds, or nil.
func Merge(own *entry.Entry, contributions []Contribution, stored *entry.Entry) (merged *entry.Entry, clashes map[entry.Owner][]string) {
	if len(contributions) == 0 {
		return own, nil
	}
	body := *own.Body.(*v1beta1.ServiceIntentionsEntry)
	body.Sources = slices.Clone(body.Sources)
	named := map[string]bool{}
	for _, source := range body.Sources {
		named[sourceKey(source)] = true
	}
	current := map[string]v1beta1.IntentionSource{}
	for _, source := range sourcesOf(stored) {
		current[sourceKey(source)] = source
	}
	clashes = map[entry.Owner][]string{}
	for _, contribution := range contributions {
		sources := sourcesOf(contribution.Entry)
		for _, id := range contribution.Kept {
			if source, present := current[strings.ToLower(id)]; present && source.Name != entry.Wildcard {
				sources = append(sources, source)
			}
		}
		for _, source := range sources {
			key := sourceKey(source)
			if named[key] {
				clashes[contribution.From] = append(clashes[contribution.From], entry.SourceID(&source))
				continue
			}
			named[key] = true
			body.Sources = append(body.Sources, source)
		}
	}
	return own.With(&body), clashes
}

// Clash returns the outcome of a contribution some of whose sources were left out.
func Clash(sources []string) Outcome {
	return Because(v1beta1.ReasonConflict, "the owner or an older contribution already names source %s, which is left out",
		strings.Join(sources, ", "))
}

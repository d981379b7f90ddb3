package draw

import (
	"cmp"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/validate"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Foreseen returns the items of manifests, marking those that would not be Ready.
func Foreseen(layout *source.Layout) ([]Item, error) {
	troubles, err := validate.Troubles(layout)
	if err != nil {
		return nil, err
	}
	first := map[*source.Declaration]source.Unready{}
	for _, t := range troubles {
		if !t.Unsure {
			first[t.Declaration] = cmp.Or(first[t.Declaration], source.Unready{Reason: t.Reason, Message: t.Message})
		}
	}
	return items(layout, func(d *source.Declaration) source.Unready {
		if d.Invalid {
			return source.Unready{Reason: v1beta1.ReasonRejected, Message: "see lictor validate"}
		}
		return first[d]
	}), nil
}

// Observed returns the items of a cluster's objects, marked by their status on the layout's Consul cluster.
func Observed(layout *source.Layout) ([]Item, error) {
	return items(layout, func(d *source.Declaration) source.Unready { return d.Unready(layout.Name) }), nil
}

// items merges the contributions that are in force into their owners' entries. One that is not, or not all of it, is
// an item of its own.
func items(layout *source.Layout, notReady func(*source.Declaration) source.Unready) (list []Item) {
	owners := map[entry.Ref]int{}
	for _, d := range layout.Entries {
		if entry.ContributesTo(d.Entry) == nil {
			owners[d.Ref()], list = len(list), append(list, Item{Entry: layout.Canonical(d), NotReady: notReady(d)})
		}
	}
	whole, partial := map[int][]plan.Contribution{}, map[int][]plan.Contribution{}
	for _, d := range layout.Entries {
		if entry.ContributesTo(d.Entry) == nil {
			continue
		}
		item := Item{layout.Canonical(d), notReady(d), d.Entry.GetNamespace() + "/" + d.Entry.GetName()}
		if i, found := owners[d.OwnerRef()]; found {
			// It goes to its owner's Consul namespace.
			item.Entry = entry.New(item.Entry.Name, list[i].Entry.Scope, item.Entry.Body)
			if item.NotReady.IsZero() {
				whole[i] = append(whole[i], plan.Contribution{Entry: item.Entry})
				continue
			} else if item.NotReady.Reason == v1beta1.ReasonConflict {
				partial[i] = append(partial[i], plan.Contribution{Entry: item.Entry})
			}
		}
		list = append(list, item)
	}
	for _, i := range owners {
		if parts := slices.Concat(whole[i], partial[i]); len(parts) > 0 {
			list[i].Entry = plan.Merge(list[i].Entry, parts, nil).Entry
			if body, ok := list[i].Entry.Body.(*v1beta1.ServiceIntentionsEntry); ok {
				// The owner's wildcard stands for the rest, so it goes last.
				slices.SortStableFunc(body.Sources, func(a, b v1beta1.IntentionSource) int {
					return strings.Count(a.Name, entry.Wildcard) - strings.Count(b.Name, entry.Wildcard)
				})
			}
		}
	}
	return list
}

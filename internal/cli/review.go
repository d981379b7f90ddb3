package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// review is diff with --base.
func review(cmd *cobra.Command, base, next *source.Set, target string, policy traffic.Verdict, output *choice) error {
	for i, set := range []*source.Set{base, next} {
		if flag := []string{"--base", "-f"}[i]; len(set.Entries) == 0 {
			printLine(cmd.ErrOrStderr(), "Found no entries under %s.%s", flag, skipped(set))
		} else if set.Importable > 0 {
			printLine(cmd.ErrOrStderr(), "Under %s:%s", flag, skipped(set))
		}
	}
	r, err := simulate.Compare(base, next, policy)
	if err != nil {
		return err
	}
	if r.Targets, err = onTarget(r.Targets, targetName, target); err != nil {
		return err
	}
	switch out := cmd.OutOrStdout(); output.value {
	case "json":
		err = printJSON(out, reviewAsJSON(r))
	case "markdown":
		err = printMarkdown(out, r)
	default:
		printReview(out, cmd.ErrOrStderr(), r)
	}
	return cmp.Or(err, findingsIf(r.Differs()))
}

func targetName(t *simulate.Target) string { return t.Name }

func printReview(out, notes io.Writer, r *simulate.Review) {
	groups := groupAlike(r.Targets, targetName, targetText)
	for i, group := range groups {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if r.Fleet || needNames(groups) {
			printLine(out, "On %s:", strings.Join(group.names, "; "))
		}
		fmt.Fprint(out, group.text)
	}
	for _, warning := range r.Warnings {
		printLine(out, "Warning: %s", warning)
	}
	printNotes(notes, r.Assumptions)
}

func targetText(t *simulate.Target) string {
	var out strings.Builder
	printChanges(&out, t.Changes)
	if guard := guardWords(t); guard != "" {
		printLine(&out, "%s", guard)
	}
	for _, list := range effectLists(t, func(text string) string { return text }) {
		fmt.Fprintf(&out, "\n%s:\n", list.title)
		for _, item := range list.items {
			printLine(&out, "%s%s", strings.Repeat("  ", 1+item.depth), item.text)
		}
	}
	return out.String()
}

// guardWords has none of users' text.
func guardWords(t *simulate.Target) string {
	switch {
	case t.MayHold:
		return "The removal guard may hold these removals. That depends on which services have instances, and on how many entries Consul has by then."
	case t.Hold != nil:
		return fmt.Sprintf("The removal guard holds the removal of %d of %d entries until it is approved, because %s: %s.",
			t.Hold.Count, t.Hold.Total, removal.Doubts(t.Hold), t.Hold.Cause)
	}
	return ""
}

type effectList struct {
	title string
	items []effectItem
}

type effectItem struct {
	depth int
	text  string
}

// effectLists words the effect on one cluster. All that may hold users' text goes through quote.
func effectLists(t *simulate.Target, quote func(string) string) (lists []effectList) {
	breaks := effectList{title: "Breaks running calls"}
	for _, b := range t.Breaks {
		breaks.items = append(breaks.items, effectItem{0, fmt.Sprintf("%s → %s: %s", quote(b.Source), quote(b.Destination), quote(b.Why))})
	}
	calls := effectList{title: "Calls"}
	for _, c := range t.Calls {
		calls.items = append(calls.items, effectItem{0, fmt.Sprintf("%s → %s: now %s (was %s)", quote(c.Source), quote(c.Destination), quote(c.After), quote(c.Before))})
		for _, r := range c.Requests {
			calls.items = append(calls.items, effectItem{1, fmt.Sprintf("%s: now %s (was %s)", quote(r.Request), quote(r.After), quote(r.Before))})
		}
	}
	moves := effectList{title: "Traffic"}
	for _, m := range t.Moves {
		text := quote(m.Service)
		if m.Requests != "" {
			text += ", " + quote(m.Requests)
		}
		switch {
		case m.To == "":
			text += ": no longer to " + quote(m.From)
		case m.From == "":
			text += ": now to " + quote(m.To)
		case m.From == m.To:
			text += ": still to " + quote(m.To)
		default:
			text += fmt.Sprintf(": now to %s (was %s)", quote(m.To), quote(m.From))
		}
		if m.Reordered {
			text += ", and now after a route that it came before"
		}
		moves.items = append(moves.items, effectItem{0, text})
	}
	for _, list := range []effectList{breaks, calls, moves} {
		if len(list.items) > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}

// reviewJSON has the changes where a comparison with Consul has them.
type reviewJSON struct {
	Changes      []changeJSON `json:"changes"`
	RemovalHolds []holdJSON   `json:"removalHolds"`
	Calls        []callJSON   `json:"calls"`
	Moves        []moveJSON   `json:"moves"`
	Warnings     []string     `json:"warnings,omitempty"`
	Assumptions  []string     `json:"assumptions,omitempty"`
}

type holdJSON struct {
	Cluster string `json:"cluster"`
	// Certain is false where timing decides.
	Certain bool   `json:"certain"`
	Count   int32  `json:"count,omitempty"`
	Total   int32  `json:"total,omitempty"`
	Cause   string `json:"cause,omitempty"`
}

type callJSON struct {
	Cluster string `json:"cluster"`
	traffic.CallChange
}

type moveJSON struct {
	Cluster string `json:"cluster"`
	traffic.Move
}

func reviewAsJSON(r *simulate.Review) reviewJSON {
	all := reviewJSON{[]changeJSON{}, []holdJSON{}, []callJSON{}, []moveJSON{}, r.Warnings, r.Assumptions}
	for _, t := range r.Targets {
		all.Changes = append(all.Changes, changesAsJSON(t.Changes, t.Name)...)
		if t.Hold != nil {
			all.RemovalHolds = append(all.RemovalHolds, holdJSON{t.Name, !t.MayHold, t.Hold.Count, t.Hold.Total, t.Hold.Cause})
		} else if t.MayHold {
			all.RemovalHolds = append(all.RemovalHolds, holdJSON{Cluster: t.Name})
		}
		for _, call := range t.Calls {
			all.Calls = append(all.Calls, callJSON{t.Name, call})
		}
		for _, move := range t.Moves {
			all.Moves = append(all.Moves, moveJSON{t.Name, move})
		}
	}
	return all
}

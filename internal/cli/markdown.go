package cli

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/terminal"
)

// Users' text goes only into code spans and fenced blocks. Escaping would not do: forges turn escaped text into
// mentions, links to issues and emoji all the same.

const (
	// maxComment is in bytes, and leaves some room within GitHub's 65,536 characters.
	maxComment = 60000
	// maxQuoted keeps one long value from filling a comment, in characters.
	maxQuoted = 500
)

// printMarkdown prints a review as a comment. If it is too long, the fields go first, and then the end of each list.
func printMarkdown(out io.Writer, r *simulate.Review) error {
	groups := groupAlike(r.Targets, targetName, targetText)
	text := (&comment{fields: true, room: maxComment}).render(r, groups)
	for room := maxComment; len(text) > maxComment; room /= 2 {
		text = (&comment{room: room}).render(r, groups)
	}
	_, err := io.WriteString(out, text)
	return err
}

// comment is one attempt at the text. room is how many items a list may have.
type comment struct {
	strings.Builder
	fields bool
	room   int
}

func (c *comment) render(r *simulate.Review, groups []*alike[*simulate.Target]) string {
	fmt.Fprintf(c, "### Consul configuration: %s\n", summary(r))
	c.list("Warnings", quoteEach(r.Warnings))
	for _, group := range groups[:min(len(groups), c.room)] {
		if r.Fleet || needNames(groups) {
			fmt.Fprintf(c, "\n#### On %s\n", codeSpan(strings.Join(group.names, "; ")))
		}
		c.target(group.first)
	}
	c.more(len(groups), "\n…and %d more groups of clusters.\n")
	c.list("Notes", quoteEach(r.Assumptions))
	if !c.fields {
		c.WriteString("\nShortened to fit a comment. Run `lictor diff` for all of it.\n")
	}
	return c.String()
}

func summary(r *simulate.Review) string {
	var steps, deletions, interruptions, held, broken int
	for _, t := range r.Targets {
		broken += len(t.Breaks)
		for _, change := range t.Changes {
			if change.Held.Reason != "" {
				held++
				continue
			}
			if steps++; change.Action == simulate.Delete {
				deletions++
			} else if change.Action == simulate.Unlink {
				interruptions++
			}
		}
	}
	if !r.Differs() {
		return "no changes"
	}
	text := count(steps, "step")
	if deletions > 0 {
		text += ", " + count(deletions, "deletion")
	}
	if interruptions > 0 {
		text += ", " + count(interruptions, "interruption") + " of traffic"
	}
	if held > 0 {
		text += fmt.Sprintf(", %d held back", held)
	}
	if broken > 0 {
		text += "; breaks running calls"
	}
	return text
}

func (c *comment) target(t *simulate.Target) {
	if guard := guardWords(t); guard != "" {
		fmt.Fprintf(c, "\n**%s**\n", guard)
	}
	var block strings.Builder
	for _, change := range t.Changes[:min(len(t.Changes), c.room)] {
		block.WriteString(oneLine(heading(change)) + "\n")
		for sign, text := range fieldLines(change) {
			if c.fields {
				// A forge colours a line by its first character.
				block.WriteString(sign + "     " + oneLine(text) + "\n")
			}
		}
	}
	if block.Len() > 0 {
		fence := "``" + longerBackticks(block.String())
		fmt.Fprintf(c, "\n%sdiff\n%s%s\n", fence, &block, fence)
	}
	c.more(len(t.Changes), "\n…and %d more.\n")
	for _, list := range effectLists(t, codeSpan) {
		c.list(list.title, list.items)
	}
}

func (c *comment) list(title string, items []effectItem) {
	if len(items) > 0 {
		fmt.Fprintf(c, "\n**%s**\n\n", title)
	}
	for _, item := range items[:min(len(items), c.room)] {
		fmt.Fprintf(c, "%s- %s\n", strings.Repeat("  ", item.depth), item.text)
	}
	c.more(len(items), "- …and %d more\n")
}

func (c *comment) more(items int, format string) {
	if items > c.room {
		fmt.Fprintf(c, format, items-c.room)
	}
}

func quoteEach(texts []string) (items []effectItem) {
	for _, text := range texts {
		items = append(items, effectItem{text: codeSpan(text)})
	}
	return items
}

func oneLine(text string) string {
	runes := []rune(terminal.Printable(text))
	if len(runes) > maxQuoted {
		return string(runes[:maxQuoted]) + "…"
	}
	return string(runes)
}

var backticks = regexp.MustCompile("`+")

// longerBackticks returns a run that nothing in text can close.
func longerBackticks(text string) string {
	longest := 0
	for _, run := range backticks.FindAllString(text, -1) {
		longest = max(longest, len(run))
	}
	return strings.Repeat("`", longest+1)
}

func codeSpan(text string) string {
	// GitHub's parser knows no span that is opened by more than 80 backticks.
	long := strings.Repeat("`", 64)
	text = strings.ReplaceAll(oneLine(text), long, long+" ")
	ticks := longerBackticks(text)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

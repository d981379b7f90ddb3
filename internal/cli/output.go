package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/terminal"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// bindChoice adds such a flag, whose default is the first word.
func bindChoice(cmd *cobra.Command, name, short, usage string, allowed ...string) *choice {
	c := &choice{allowed[0], allowed}
	cmd.Flags().VarP(c, name, short, usage+": "+strings.Join(allowed, ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return c
}

func bindOutput(cmd *cobra.Command, formats ...string) *choice {
	return bindChoice(cmd, "output", "o", "output format", formats...)
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("must be one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

func (c *choice) json() bool { return c.value == "json" }

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printLine prints one line, whatever users' text is in it.
func printLine(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, terminal.Printable(fmt.Sprintf(format, args...)))
}

func printNotes(out io.Writer, notes []string) {
	for _, note := range notes {
		printLine(out, "Note: %s", note)
	}
}

// printFindings puts each fix on a line of its own.
func printFindings(out io.Writer, findings report.Findings) {
	for _, finding := range findings {
		printLine(out, "%s", finding)
		if finding.Fix != "" {
			printLine(out, "    fix: %s", finding.Fix)
		}
	}
}

func printEach[T fmt.Stringer](out io.Writer, items []T) {
	for _, item := range items {
		printLine(out, "%s", item)
	}
}

// count gives a number with its noun.
func count(n int, noun string) string {
	switch stem, endsInY := strings.CutSuffix(noun, "y"); {
	case n == 1:
	case endsInY:
		noun = stem + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

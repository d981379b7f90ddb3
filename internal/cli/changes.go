package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"

	"lictor.dev/lictor/internal/cli/simulate"
)

func printChanges(out io.Writer, changes []*simulate.Change) {
	for _, change := range changes {
		printLine(out, "%s", heading(change))
		for sign, text := range fieldLines(change) {
			printLine(out, "    %s %s", sign, text)
		}
	}
}

// heading is a change in one line, which begins with its sign.
func heading(change *simulate.Change) string {
	sign, what := "~", string(change.Action)
	switch change.Action {
	case simulate.Create, simulate.Contribute:
		sign = "+"
	case simulate.Delete:
		sign = "-"
	case simulate.Adopt, simulate.Release:
		what += ", changing only the owner mark"
	case simulate.Bridge:
		what += ", to a form between the old and the new"
	case simulate.Unlink:
		sign, what = "!", what+" for a moment, which interrupts traffic"
	case simulate.Rotate:
		what += ", which issues a new token"
	case simulate.Keep:
		sign, what = "=", what+" in Consul as it is"
	case simulate.Resume:
		what += ", which undoes any change made in Consul meanwhile"
	case simulate.Forget:
		sign, what = "=", what+", which changes nothing in Consul"
	}
	if change.EndsLegacy {
		what = string(change.Action) + ", which ends the IDs and metadata of its legacy intentions, and `consul intention create` for this destination"
	}
	if change.Why != "" {
		what += ", " + change.Why
	}
	if change.Held.Reason != "" {
		what += fmt.Sprintf("; held back, %s: %s", change.Held.Reason, change.Held.Message)
	}
	return fmt.Sprintf("%s %s (%s): %s", sign, change.Entry, change.Place(), what)
}

// fieldLines yields each value that goes with a minus, and each that comes with a plus.
func fieldLines(change *simulate.Change) iter.Seq2[string, string] {
	return func(yield func(sign, text string) bool) {
		for _, field := range change.Fields {
			if field.Stored != "" && !yield("-", field.Path+": "+field.Stored) || field.Declared != "" && !yield("+", field.Path+": "+field.Declared) {
				return
			}
		}
	}
}

type changeJSON struct {
	Cluster     string          `json:"cluster,omitempty"`
	Entry       string          `json:"entry"`
	Source      string          `json:"source"`
	Action      simulate.Action `json:"action"`
	Why         string          `json:"why,omitempty"`
	HeldReason  string          `json:"heldReason,omitempty"`
	HeldMessage string          `json:"heldMessage,omitempty"`
	Fields      []fieldJSON     `json:"fields,omitempty"`
}

type fieldJSON struct {
	Path string          `json:"path"`
	From json.RawMessage `json:"from,omitempty"`
	To   json.RawMessage `json:"to,omitempty"`
}

func changesAsJSON(changes []*simulate.Change, cluster string) []changeJSON {
	list := make([]changeJSON, len(changes))
	for i, c := range changes {
		list[i] = changeJSON{cluster, c.Entry, c.Place(), c.Action, c.Why, string(c.Held.Reason), c.Held.Message, nil}
		for _, field := range c.Fields {
			list[i].Fields = append(list[i].Fields, fieldJSON{field.Path, valueJSON(field.Stored), valueJSON(field.Declared)})
		}
	}
	return list
}

// valueJSON respells a quoted string, since Go has escapes that JSON lacks.
func valueJSON(text string) json.RawMessage {
	if unquoted, err := strconv.Unquote(text); err == nil {
		encoded, _ := json.Marshal(unquoted) // a string always encodes
		return encoded
	}
	return json.RawMessage(text)
}

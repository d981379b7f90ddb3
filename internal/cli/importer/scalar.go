package importer

import (
	"encoding/base64"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"lictor.dev/lictor/internal/cli/manifest"
)

// Consul converts a value of nearly any type to that of its field. This file lets a conversion pass only where the
// result reads as the value was written.

// maxExact is the last whole number that survives the floats through which Consul reads JSON.
const maxExact = 1<<53 - 1

var octal = regexp.MustCompile(`^[-+]?0+[0-7]+$`)

func (s *shaper) scalar(node *manifest.Node, t reflect.Type, path string) *manifest.Node {
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return s.duration(node, path)
	case t.Kind() == reflect.String:
		return s.text(node, path)
	case t.Kind() == reflect.Bool:
		return s.boolean(node, path)
	case t.Kind() == reflect.Slice:
		return s.bytes(node, path)
	}
	return s.number(node, t, path)
}

func (s *shaper) text(node *manifest.Node, path string) *manifest.Node {
	var stored string
	switch {
	// Terraform converts as one would expect, and Meta goes into no manifest.
	case node.Type == manifest.String || s.dialect == providerBlocks || strings.HasPrefix(path, "Meta["):
		return manifest.NewString(node.Text, node.Line)
	case node.Text == "true":
		stored = "1"
	case node.Text == "false":
		stored = "0"
	default:
		value, _ := strconv.ParseFloat(node.Text, 64)
		if math.Abs(value) > maxExact {
			return s.fault(node.Line, path, "Consul may round %s on its way to a string; write %[1]q in quotes", node.Spelling)
		}
		stored = strconv.FormatFloat(value, 'f', -1, 64)
	}
	if stored != node.Spelling {
		return s.fault(node.Line, path, "Consul would store %s as %q; write %[1]q or %[2]q in quotes", node.Spelling, stored)
	}
	return manifest.NewString(stored, node.Line)
}

func (s *shaper) boolean(node *manifest.Node, path string) *manifest.Node {
	switch _, err := strconv.ParseBool(node.Text); {
	case err == nil:
		return node
	case node.Type == manifest.Number || node.Text == "":
		value, _ := strconv.ParseFloat(node.Text, 64)
		return s.fault(node.Line, path, "Consul would read %s as %t; write true or false", asWritten(node), value != 0)
	}
	return s.cannotHold(node, path)
}

func asWritten(node *manifest.Node) string {
	if node.Type == manifest.String {
		return strconv.Quote(node.Text)
	}
	return node.Spelling
}

func (s *shaper) number(node *manifest.Node, t reflect.Type, path string) *manifest.Node {
	whole := t.Kind() != reflect.Float32 && t.Kind() != reflect.Float64
	value, err := strconv.ParseFloat(node.Text, 64)
	switch {
	case node.Text == "true" && node.Type == manifest.Bool:
		return s.fault(node.Line, path, "Consul would read %s as 1; write a number", node.Spelling)
	case node.Type == manifest.Bool || node.Text == "":
		return s.fault(node.Line, path, "Consul would read %s as 0; write a number", asWritten(node))
	case node.Type == manifest.String && whole:
		var n int64
		n, err = strconv.ParseInt(node.Text, 0, 64)
		value = float64(n)
	}
	lowest, highest := bounds(t)
	switch {
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		return s.cannotHold(node, path)
	case readAsOctal(node, value):
		return s.fault(node.Line, path, "a leading zero makes %s octal, which is %v; remove the zero", asWritten(node), value)
	case whole && value != math.Trunc(value):
		return s.fault(node.Line, path, "Consul would cut %s to %.0f; write a whole number", node.Spelling, math.Trunc(value))
	case whole && (value < lowest || value > highest):
		return s.fault(node.Line, path, "Consul would not store %s as it is; write a number from %.0f to %.0f", asWritten(node), lowest, highest)
	}
	return &manifest.Node{Type: manifest.Number, Line: node.Line, Text: strconv.FormatFloat(value, 'f', -1, 64)}
}

// readAsOctal reports whether a leading zero has changed the value.
func readAsOctal(node *manifest.Node, value float64) bool {
	written := strings.Trim(asWritten(node), `"`)
	decimal, _ := strconv.ParseFloat(written, 64)
	return octal.MatchString(written) && decimal != value
}

func bounds(t reflect.Type) (lowest, highest float64) {
	if reflect.Zero(t).CanUint() {
		return 0, min(math.Exp2(float64(t.Bits()))-1, maxExact)
	}
	highest = min(math.Exp2(float64(t.Bits()-1))-1, maxExact)
	return -highest, highest
}

func (s *shaper) duration(node *manifest.Node, path string) *manifest.Node {
	value, _ := strconv.ParseFloat(node.Text, 64)
	switch {
	case node.Type == manifest.String && node.Text != "":
		return node // the rules say what is wrong with one
	case node.Type != manifest.Number:
		return s.fault(node.Line, path, `must be a duration, such as "2s", not %s`, asWritten(node))
	// Consul reads a number as nanoseconds, and writes some durations so. No one means less than a millisecond.
	case value != 0 && math.Abs(value) < float64(time.Millisecond):
		return s.fault(node.Line, path, `Consul would read %[1]s as nanoseconds; a duration needs a unit, such as "%[1]ss" or "%[1]sms"`, node.Spelling)
	}
	return s.number(node, reflect.TypeFor[int64](), path)
}

// bytes are base64 in what a server sends, but in what it is sent a string stands for its own characters.
func (s *shaper) bytes(node *manifest.Node, path string) *manifest.Node {
	_, err := base64.StdEncoding.DecodeString(node.Text)
	switch {
	case node.Type != manifest.String:
		return s.cannotHold(node, path)
	case s.dialect == dump || node.Text == "":
		return node
	case err == nil:
		return s.fault(node.Line, path, "Consul would not decode this base64, but store its characters; write the text itself")
	}
	return manifest.NewString(base64.StdEncoding.EncodeToString([]byte(node.Text)), node.Line)
}

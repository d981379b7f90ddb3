// Package pattern matches names against patterns with one "*", in any letter case.
package pattern

import (
	"slices"
	"strings"
)

// Pattern is a name, or the two ends of one.
type Pattern struct {
	prefix, suffix string
	wild           bool
}

// Parse reads a pattern. A second "*" would stand for itself.
func Parse(text string) Pattern {
	prefix, suffix, wild := strings.Cut(strings.ToLower(text), "*")
	return Pattern{prefix, suffix, wild}
}

// Wild reports whether the pattern matches more than one name.
func (p Pattern) Wild() bool { return p.wild }

// Matches reports whether a name fits.
func (p Pattern) Matches(name string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(name), p.prefix)
	return ok && (rest == "" && p.suffix == "" || p.wild && strings.HasSuffix(rest, p.suffix))
}

// Specificity orders the patterns that match one name. The name itself is the most specific.
func (p Pattern) Specificity() int {
	if p.wild {
		return 2 * (len(p.prefix) + len(p.suffix))
	}
	return 2*len(p.prefix) + 1
}

// Ambiguous returns a name that both patterns match, if there is one and neither pattern is the narrower.
func Ambiguous(a, b Pattern) (string, bool) {
	if !a.wild || !b.wild {
		return a.prefix, a == b
	}
	prefix, suffix := longer(a.prefix, b.prefix), longer(a.suffix, b.suffix)
	name, overlap := prefix+"x"+suffix, Pattern{prefix, suffix, true}
	return name, a.holds(overlap) && b.holds(overlap) && (a == b || a != overlap && b != overlap)
}

func (p Pattern) holds(other Pattern) bool {
	return strings.HasPrefix(other.prefix, p.prefix) && strings.HasSuffix(other.suffix, p.suffix)
}

func longer(a, b string) string {
	if len(b) > len(a) {
		return b
	}
	return a
}

// Any reports whether a name fits one of some patterns.
func Any(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(text string) bool { return Parse(text).Matches(name) })
}

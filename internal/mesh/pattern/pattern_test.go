package pattern

import (
	"testing"

	. "github.com/onsi/gomega"
)

func words(longest int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < longest; i++ {
		all = append(all, all[i]+"a", all[i]+"b")
	}
	return all
}

func TestMatches(t *testing.T) {
	g := NewWithT(t)
	for _, name := range []string{"pay-", "PAY-api"} {
		g.Expect(Parse("Pay-*").Matches(name)).To(BeTrue(), name)
	}
	for text, name := range map[string]string{"pay-*": "pay", "pay": "pay-api", "ab*ba": "aba", "*-api": "api"} {
		g.Expect(Parse(text).Matches(name)).To(BeFalse(), text)
	}
}

// Every short pair is checked against the sets of names that it matches.
func TestAmbiguousMeansOverlapWithNoNarrowerSide(t *testing.T) {
	g := NewWithT(t)
	names, patterns := words(4), words(3)[1:]
	for _, prefix := range words(2) {
		for _, suffix := range words(2) {
			patterns = append(patterns, prefix+"*"+suffix)
			names = append(names, prefix+"x"+suffix)
		}
	}
	for _, first := range patterns {
		for _, second := range patterns {
			a, b := Parse(first), Parse(second)
			var both, onlyA, onlyB bool
			for _, name := range names {
				inA, inB := a.Matches(name), b.Matches(name)
				both = both || inA && inB
				onlyA, onlyB = onlyA || inA && !inB, onlyB || inB && !inA
			}
			name, ambiguous := Ambiguous(a, b)
			g.Expect(ambiguous).To(Equal(both && onlyA == onlyB), "%s and %s", first, second)
			g.Expect(!ambiguous || a.Matches(name) && b.Matches(name)).To(BeTrue(), name)
			if both && !ambiguous {
				g.Expect(a.Specificity() < b.Specificity()).To(Equal(onlyA), "%s and %s", first, second)
			}
		}
	}
}

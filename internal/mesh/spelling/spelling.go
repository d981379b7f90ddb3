// Package spelling finds the name that a mistyped one was meant for.
package spelling

import "strings"

// Nearest returns the name that word is most likely a slip for, or "".
func Nearest(word string, names []string) (nearest string) {
	plain := withoutSeparators(word)
	least := min(3, 1+len(plain)/3)
	for _, name := range names {
		if len(plain) < len(name)+least {
			if d := distance(plain, strings.ToLower(name)); d < least {
				nearest, least = name, d
			}
		}
	}
	return nearest
}

// IsSlip reports whether word is likely a slip for a name, which may have dashes of its own.
func IsSlip(word, name string) bool { return Nearest(word, []string{withoutSeparators(name)}) != "" }

var separators = strings.NewReplacer("_", "", "-", "")

func withoutSeparators(word string) string { return strings.ToLower(separators.Replace(word)) }

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	// What both begin with costs nothing, and the names of services often share a long beginning.
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	// steps[i][j] is the distance between a[:i] and b[:j].
	steps := make([][]int, len(a)+1)
	for i := range steps {
		steps[i] = make([]int, len(b)+1)
		for j := range steps[i] {
			switch {
			case i == 0 || j == 0:
				steps[i][j] = i + j
			case a[i-1] == b[j-1]:
				steps[i][j] = steps[i-1][j-1]
			default:
				steps[i][j] = 1 + min(steps[i-1][j-1], steps[i-1][j], steps[i][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				steps[i][j] = min(steps[i][j], 1+steps[i-2][j-2])
			}
		}
	}
	return steps[len(a)][len(b)]
}

package entry

import (
	"path"
	"strings"
	"unicode"
)

// Addressable reports whether Consul's HTTP server leaves name as it is at the end of a URL.
func Addressable(name string) bool {
	trimmed := "/" + strings.TrimSuffix(name, "/")
	return name != "/" && path.Clean(trimmed) == trimmed &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
}

package rules

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Limits on all the different regular expressions of one object together.
const (
	// MaxRegexBytes bounds the parser's work, which grows with the square of the length where groups nest deeply.
	MaxRegexBytes = 256 << 10
	// MaxUnicodeClasses counts those such as \pL, each of which the parser expands into hundreds of ranges.
	MaxUnicodeClasses = 2_000
)

// regex refuses a pattern that does not compile. Consul would store it, and proxies would then refuse their configuration.
func (c *checker) regex(at *field.Path, pattern string) {
	if pattern == "" {
		return
	}
	spent := c.budget()
	err, known := spent.regexes[pattern]
	if !known {
		if !c.spend(at, &spent.regexBytes, len(pattern), MaxRegexBytes, "bytes in different regular expressions") {
			return
		}
		classes := strings.Count(pattern, `\p`) + strings.Count(pattern, `\P`)
		if !c.spend(at, &spent.unicodeClasses, classes, MaxUnicodeClasses, `Unicode classes, such as \pL, in regular expressions`) {
			return
		}
		err = parseRegex(pattern)
		spent.regexes[pattern] = err
	}
	if err != nil {
		c.add(field.Invalid(at, pattern, "is not a regular expression in RE2's syntax: "+err.Error()))
	}
}

var regexFlags = regexp.MustCompile(`\(\?[imsU-]+[:)]`)

// parseRegex finds all that compiling would, without building the program, which can be a thousand times the size of the text.
func parseRegex(pattern string) error {
	// Under the flag i the parser visits every letter of a range, which takes milliseconds for a wide one.
	// The flag U is valid in the same places, and costs nothing.
	caseSensitive := regexFlags.ReplaceAllStringFunc(pattern, func(flags string) string { return strings.ReplaceAll(flags, "i", "U") })
	_, err := syntax.Parse(caseSensitive, syntax.Perl)
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	if !strings.Contains(pattern, fault.Expr) {
		// The quotation would show the replaced flag.
		return errors.New(fault.Code.String())
	}
	return errors.New(fault.Code.String() + ": `" + fault.Expr + "`")
}

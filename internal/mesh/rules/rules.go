// Package rules validates one object at a time, without I/O. It refuses what Consul would refuse and plain
// mistakes that Consul would store, and reports everything that it finds at once.
package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
)

// Findings are the result of validation.
type Findings struct {
	Errors   field.ErrorList
	Warnings []Warning
	// TooLarge is set if the spec is over a limit of size. No other rule has then seen it, and nothing else should.
	TooLarge bool
}

// Warning is something that Consul stores but that will not work as meant.
type Warning struct{ Field, Message string }

func (w Warning) String() string { return w.Field + ": " + w.Message }

// bodyRules holds each kind's rules by its Kubernetes name.
var bodyRules = map[string]func(c *checker, path *field.Path, body v1beta1.Body){}

func register[B v1beta1.Body](check func(c *checker, path *field.Path, body B)) {
	var none B
	bodyRules[none.KindName()] = func(c *checker, path *field.Path, body v1beta1.Body) { check(c, path, body.(B)) }
}

// checker collects findings.
type checker struct {
	// shared is set for an entry that others add to.
	shared bool
	Findings
	// name is the name in Consul of the entry being checked.
	name string
	// spent is nil until budget is first called.
	spent *budget
}

func (c *checker) add(errs ...*field.Error) {
	for _, err := range errs {
		c.Errors = append(c.Errors, shortened(err))
	}
}

func (c *checker) warn(path *field.Path, format string, args ...any) {
	c.Warnings = append(c.Warnings, Warning{path.String(), clip(fmt.Sprintf(format, args...), longestDetail)})
}

func (c *checker) require(path *field.Path, set bool, why string) {
	if !set {
		c.add(field.Required(path, why))
	}
}

func (c *checker) forbid(path *field.Path, set bool, why string) {
	if set {
		c.add(field.Forbidden(path, why))
	}
}

// oneOf accepts an empty value too.
func (c *checker) oneOf(path *field.Path, value string, allowed ...string) {
	if value != "" && !slices.Contains(allowed, value) {
		c.add(field.NotSupported(path, value, allowed))
	}
}

func (c *checker) between(path *field.Path, value, least, most int64) {
	if value < least || value > most {
		c.add(field.Invalid(path, value, fmt.Sprintf("must be between %d and %d", least, most)))
	}
}

// count checks a number that Consul holds in 32 unsigned bits.
func (c *checker) count(path *field.Path, value int64) { c.between(path, value, 0, math.MaxUint32) }

// port accepts zero, which is unset.
func (c *checker) port(path *field.Path, value int64) {
	if value != 0 {
		c.between(path, value, 1, math.MaxUint16)
	}
}

func (c *checker) duration(path *field.Path, text v1beta1.Duration) time.Duration {
	if text == "" {
		return 0
	}
	duration, err := time.ParseDuration(string(text))
	if err != nil {
		c.add(field.Invalid(path, text, `must be a number with a unit, such as "500ms", "2s" or "1h30m"`))
	}
	return duration
}

func (c *checker) forwardDuration(path *field.Path, text v1beta1.Duration) time.Duration {
	duration := c.duration(path, text)
	if duration < 0 {
		c.add(field.Invalid(path, text, "must not be negative"))
	}
	return duration
}

// choice is a field that excludes others.
type choice struct {
	name string
	set  bool
}

// atMostOne faults each choice that is set after the first, and reports whether any is set.
func (c *checker) atMostOne(path *field.Path, choices ...choice) bool {
	first := slices.IndexFunc(choices, func(ch choice) bool { return ch.set })
	for _, later := range choices[first+1:] {
		if later.set {
			c.add(field.Forbidden(path.Child(later.name), "cannot be set together with "+choices[first].name))
		}
	}
	return first >= 0
}

func (c *checker) exactlyOne(path *field.Path, choices ...choice) {
	if c.atMostOne(path, choices...) {
		return
	}
	names := make([]string, len(choices))
	for i, ch := range choices {
		names[i] = ch.name
	}
	c.add(field.Required(path, "needs one of "+strings.Join(names, ", ")))
}

// seen finds duplicates.
type seen map[string]bool

func (s seen) once(c *checker, path *field.Path, id string) {
	if s[id] {
		c.add(field.Duplicate(path, id))
	}
	s[id] = true
}

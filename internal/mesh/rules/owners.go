package rules

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/pattern"
)

func (c *checker) patterns(at *field.Path, patterns []string) {
	for i, text := range patterns {
		c.require(at.Index(i), text != "", "")
		if strings.Count(text, "*") > 1 || strings.ContainsAny(text, "?[]^$|,") || text != strings.TrimSpace(text) {
			c.add(field.Invalid(at.Index(i), text, `must be one name, with at most one "*" and no other special character`))
		}
	}
}

// ownership refuses a list that gives one service to two of its items.
func (c *checker) ownership(at *field.Path, ownership v1beta1.ServiceOwnership) {
	type listed struct {
		pattern.Pattern
		item int
		path *field.Path
	}
	at = at.Child("serviceOwners")
	var names, patterns []listed
	for i, owner := range ownership.ServiceOwners {
		services := at.Index(i).Child("services")
		c.require(services, len(owner.Services) > 0, "")
		c.patterns(services, owner.Services)
		c.require(at.Index(i).Child("namespaceSelector"), owner.NamespaceSelector != nil, "{} selects every namespace")
		c.selector(at.Index(i).Child("namespaceSelector"), owner.NamespaceSelector)
		for j, text := range owner.Services {
			if l := (listed{pattern.Parse(text), i, services.Index(j)}); l.Wild() {
				patterns = append(patterns, l)
			} else {
				names = append(names, l)
			}
		}
	}
	if !c.within(at, len(names)+len(patterns), MaxOwnedNames) || !c.within(at, len(patterns), MaxPatterns) {
		return
	}
	check := func(earlier, later listed) bool {
		name, ambiguous := pattern.Ambiguous(earlier.Pattern, later.Pattern)
		if ambiguous = ambiguous && earlier.item != later.item; ambiguous {
			c.add(field.Invalid(later.path, field.OmitValueType{},
				fmt.Sprintf("is ambiguous: it and %s both match service %q, and neither is the more specific", earlier.path, name)))
		}
		return ambiguous
	}
	first := map[pattern.Pattern]listed{}
	for _, name := range names {
		if earlier, known := first[name.Pattern]; known {
			check(earlier, name)
		} else {
			first[name.Pattern] = name
		}
	}
	for i, later := range patterns {
		for _, earlier := range patterns[:i] {
			if check(earlier, later) {
				break
			}
		}
	}
}

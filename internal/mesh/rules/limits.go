package rules

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Limits on what one object declares. Each is far above what a mesh has, and keeps the work for it bounded.
const (
	MaxRoutes             = 10_000
	MaxSources            = 20_000
	MaxApplicationEntries = 5_000
	// MaxHealthChecks is for one sync policy, and MaxQueryBytes for one check.
	MaxHealthChecks = 10
	MaxQueryBytes   = 4_096
	// MaxOwnedNames is how many names and patterns one serviceOwners may list, and MaxPatterns how many of those may
	// be patterns, each of which is compared with every other.
	MaxOwnedNames = 10_000
	MaxPatterns   = 1_000
	MaxGrants     = 1_000
	// MaxContributors is how many objects may add to one entry. The oldest are taken.
	MaxContributors = 2_000
)

// within faults a list that is too long to look at.
func (c *checker) within(at *field.Path, count, limit int) bool {
	if count > limit {
		c.add(field.TooMany(at, count, limit))
	}
	return count <= limit
}

// errorsShown is how many errors fit a message that someone can read.
const errorsShown = 20

// Brief returns the first errors, and a last one that counts the rest.
func Brief(errs field.ErrorList) field.ErrorList {
	if len(errs) <= errorsShown {
		return errs
	}
	rest := errs[errorsShown:]
	more := field.Invalid(field.NewPath(rest[0].Field), field.OmitValueType{}, fmt.Sprintf("and %d more errors from here on, which `lictor validate` lists", len(rest)))
	return append(slices.Clone(errs[:errorsShown]), more)
}

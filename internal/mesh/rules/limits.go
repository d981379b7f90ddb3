package rules

import "k8s.io/apimachinery/pkg/util/validation/field"

// Limits on what one object declares. Each is far above what a mesh has, and keeps the work for it bounded.
const (
	MaxRoutes             = 10_000
	MaxSources            = 20_000
	MaxApplicationEntries = 5_000
	// MaxHealthChecks is for one sync policy.
	MaxHealthChecks = 10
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

package rules

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// budget counts the work that one object has caused, since many texts that are each within their limit can still
// cost too much together. An Application shares one with all its entries.
type budget struct {
	items, filterBytes, regexBytes, unicodeClasses int
	// filters and regexes hold what was already parsed, so that a text which repeats is paid for once.
	filters map[string]parsedFilter
	regexes map[string]error
}

func (c *checker) budget() *budget {
	if c.spent == nil {
		c.spent = &budget{filters: map[string]parsedFilter{}, regexes: map[string]error{}}
	}
	return c.spent
}

// spend adds to one of the budget's counts, and reports whether that is still within its limit.
// Only the field that passes the limit is faulted.
func (c *checker) spend(at *field.Path, count *int, amount, limit int, what string) bool {
	wasWithin := *count <= limit
	*count += amount
	if wasWithin && *count > limit {
		c.add(field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("takes the object past its limit of %d %s", limit, what)))
	}
	return *count <= limit
}

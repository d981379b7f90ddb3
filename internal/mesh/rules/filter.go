package rules

import (
	"errors"
	"fmt"

	"github.com/hashicorp/go-bexpr"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	// MaxFilterDepth is how deeply a filter's parentheses may nest. Consul's parser takes four times as long for each level.
	MaxFilterDepth = 7
	// MaxFilterBytes is for all the different filters and selectors of one object together.
	MaxFilterBytes = 64 << 10
)

// filter checks a subset's filter. Consul stores any that parses, and meets its selectors only when a proxy asks.
func (c *checker) filter(at *field.Path, filter string) {
	var later bexpr.Selector
	for _, comparison := range c.expression(at, filter) {
		if isLaterSelector(comparison.Selector) {
			later = comparison.Selector
			continue
		}
		if err := checkComparison(comparison); err != nil {
			c.add(field.Invalid(at, filter, "Consul would store it but could not apply it: "+err.Error()))
			return
		}
	}
	if later != nil {
		c.warn(at, "Consul 1.14's community edition cannot filter by %s: see that your servers can", later)
	}
}

// expression checks the syntax of a filter and of its regular expressions. If that is sound it returns the comparisons.
func (c *checker) expression(at *field.Path, filter string) []*bexpr.MatchExpression {
	if filter == "" {
		return nil
	}
	spent := c.budget()
	parsed, known := spent.filters[filter]
	if !known {
		if !c.spend(at, &spent.filterBytes, len(filter), MaxFilterBytes, "bytes in different filters and selectors") {
			return nil
		}
		parsed = parseFilter(filter)
		spent.filters[filter] = parsed
	}
	if parsed.err != nil {
		c.add(field.Invalid(at, filter, parsed.err.Error()))
		return nil
	}
	before := len(c.Errors)
	for _, comparison := range parsed.comparisons {
		if comparison.Operator == bexpr.MatchMatches || comparison.Operator == bexpr.MatchNotMatches {
			c.regex(at, comparison.Value.Raw)
		}
		if len(c.Errors) > before {
			return nil
		}
	}
	return parsed.comparisons
}

// parsedFilter has a filter's comparisons, or why it is invalid.
type parsedFilter struct {
	comparisons []*bexpr.MatchExpression
	err         error
}

func parseFilter(filter string) parsedFilter {
	groups, err := groupsOf(filter)
	if err != nil {
		return parsedFilter{err: err}
	}
	var parsed parsedFilter
	for _, group := range groups {
		tree, err := bexpr.Parse("", []byte(group))
		if err != nil {
			return parsedFilter{err: fmt.Errorf("is not a Consul filter expression: %w", err)}
		}
		parsed.collect(tree.(bexpr.Expression))
	}
	return parsed
}

func (p *parsedFilter) collect(tree bexpr.Expression) {
	switch node := tree.(type) {
	case *bexpr.UnaryExpression:
		p.collect(node.Operand)
	case *bexpr.BinaryExpression:
		p.collect(node.Left)
		p.collect(node.Right)
	case *bexpr.MatchExpression:
		p.comparisons = append(p.comparisons, node)
	}
}

// groupsOf returns the content of each pair of parentheses, and then the whole, each with a plain comparison in
// place of the content of its own pairs. A filter is valid if they all are, and they parse in linear time.
func groupsOf(filter string) ([]string, error) {
	var groups []string
	var quote byte
	open := [][]byte{nil}
	for _, char := range []byte(filter) {
		last := len(open) - 1
		switch {
		case quote != 0:
			if char == quote {
				quote = 0
			}
		case char == '"', char == '`':
			quote = char
		case char == '(' && last == MaxFilterDepth:
			return nil, fmt.Errorf("must not nest parentheses more than %d deep", MaxFilterDepth)
		case char == '(':
			open = append(open, nil)
			continue
		case char == ')' && last > 0:
			groups = append(groups, string(open[last]))
			open = open[:last]
			open[last-1] = append(open[last-1], "(Node.Node == x)"...)
			continue
		}
		open[last] = append(open[last], char)
	}
	if len(open) > 1 {
		// The parser would find that too, but takes several times as long for each one that is open.
		return nil, errors.New("is not a Consul filter expression: a parenthesis is not closed")
	}
	return append(groups, string(open[0])), nil
}

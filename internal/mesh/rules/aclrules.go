package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	hclparser "github.com/hashicorp/hcl/hcl/parser"
	"github.com/hashicorp/hcl/hcl/scanner"
	hclstrconv "github.com/hashicorp/hcl/hcl/strconv"
	"github.com/hashicorp/hcl/hcl/token"
	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// maxRuleFaults is where the check of one text stops, since a text can have a fault every few bytes.
const maxRuleFaults = 100

// maxRulesDepth allows for a rule in a namespace in a partition, as JSON's lists. HCL's parser recurses without limit.
const maxRulesDepth = 16

const nestedTooDeep = "blocks nest deeper than any rule does"

// ruleBlock says what may stand in a block of rules: settings with their values, and blocks that take a name.
type ruleBlock struct {
	settings map[string][]string
	blocks   map[string]*ruleBlock
	// needsPolicy is set where the setting "policy" is required.
	needsPolicy bool
}

var policyRules = func() *ruleBlock {
	levels := []string{"read", "write", "deny"}
	policy := map[string][]string{"policy": levels}
	plain := &ruleBlock{settings: policy, needsPolicy: true}
	with := func(blocks, more map[string]*ruleBlock) map[string]*ruleBlock {
		all := maps.Clone(blocks)
		for name, block := range more {
			all[name], all[name+"_prefix"] = block, block
		}
		return all
	}
	withIntentions := &ruleBlock{settings: map[string][]string{"policy": levels, "intentions": levels}, needsPolicy: true}
	resources := with(map[string]*ruleBlock{}, map[string]*ruleBlock{
		"agent": plain, "event": plain, "node": plain, "query": plain, "session": plain,
		"key":     {settings: map[string][]string{"policy": append([]string{"list"}, levels...)}, needsPolicy: true},
		"service": withIntentions,
		// Consul 1.17 has these, and consul-k8s writes them for every version. The others ignore them.
		"identity": withIntentions,
	})
	whole := map[string][]string{"acl": levels, "keyring": levels, "mesh": levels, "operator": levels, "peering": levels}
	scoped := maps.Clone(whole)
	maps.Copy(scoped, policy)
	// These two are Consul Enterprise's.
	namespaces := with(resources, map[string]*ruleBlock{"namespace": {settings: scoped, blocks: resources}})
	return &ruleBlock{settings: whole, blocks: with(namespaces, map[string]*ruleBlock{"partition": {settings: scoped, blocks: namespaces}})}
}()

// ruleItem is a key and what follows it: a text, or further items. A block's name is a key in its own right.
type ruleItem struct {
	key   string
	line  int
	text  *string
	items []ruleItem
}

type ruleFault struct {
	line    int
	message string
}

func faultOn(line int, format string, args ...any) ruleFault {
	return ruleFault{line, fmt.Sprintf(format, args...)}
}

// aclRules checks a policy's rules. Consul ignores a word that it does not know, which would leave out a deny.
func (c *checker) aclRules(at *field.Path, text string) {
	items, faults := parseRules(text)
	for _, fault := range append(faults, policyRules.check(ruleItem{items: items})...) {
		c.add(field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("line %d: %s", fault.line, fault.message)))
	}
}

func (b *ruleBlock) check(block ruleItem) (faults []ruleFault) {
	given := map[string]string{}
	for _, item := range block.items {
		if len(faults) >= maxRuleFaults {
			break
		}
		key := strings.ToLower(item.key)
		switch values, inner := b.settings[key], b.blocks[key]; {
		case values != nil && item.text != nil && *item.text == "":
			// Consul takes that for no value, as a template may leave it.
		case values != nil && (item.text == nil || !slices.Contains(values, strings.ToLower(*item.text))):
			faults = append(faults, faultOn(item.line, `%s must be one of "%s"`, key, strings.Join(values, `", "`)))
		case values != nil && given[key] != "" && !strings.EqualFold(given[key], *item.text):
			faults = append(faults, faultOn(item.line, "%s is set twice", key))
		case values != nil:
			given[key] = *item.text
		case inner != nil:
			faults = append(faults, inner.checkNamed(item)...)
		case key == "sentinel":
			// That is a language of its own.
		default:
			known := slices.Concat(slices.Collect(maps.Keys(b.settings)), slices.Collect(maps.Keys(b.blocks)))
			faults = append(faults, faultOn(item.line, "%.40q is none of %s", item.key, strings.Join(slices.Sorted(slices.Values(known)), ", ")))
		}
	}
	if b.needsPolicy && given["policy"] == "" && len(faults) == 0 {
		faults = append(faults, faultOn(block.line, "the rule for %.40q needs a policy", block.key))
	}
	return faults
}

// checkNamed checks all the rules of one resource, such as service.
func (b *ruleBlock) checkNamed(resource ruleItem) (faults []ruleFault) {
	if resource.text != nil || slices.ContainsFunc(resource.items, func(named ruleItem) bool { return named.text != nil }) {
		return []ruleFault{faultOn(resource.line, `%s needs a name and a block, as in %[1]s "web" { policy = "read" }`, resource.key)}
	}
	for _, named := range resource.items {
		if len(faults) >= maxRuleFaults {
			break
		}
		faults = append(faults, b.check(named)...)
	}
	return faults
}

func parseRules(text string) ([]ruleItem, []ruleFault) {
	if fault, found := scanRules(text); found {
		return nil, []ruleFault{fault}
	}
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return parseJSONRules(text)
	}
	file, err := hcl.Parse(text)
	if placed, ok := errors.AsType[*hclparser.PosError](err); ok {
		return nil, []ruleFault{faultOn(max(placed.Pos.Line, 1), "%v", placed.Err)}
	} else if err != nil {
		return nil, []ruleFault{faultOn(1+strings.Count(strings.TrimSpace(text), "\n"), "%v", err)}
	}
	return hclItems(file.Node), nil
}

// scanRules finds what the parser mishandles: deep nesting, and a last key that has no value.
func scanRules(text string) (ruleFault, bool) {
	// The parser drops carriage returns first, which can change where a heredoc ends.
	s := scanner.New([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	s.Error = func(token.Pos, string) {}
	depth, last := 0, token.Token{}
	for t := s.Scan(); ; t = s.Scan() {
		switch t.Type {
		case token.COMMENT:
			continue
		case token.LBRACE, token.LBRACK:
			if depth++; depth > maxRulesDepth {
				return faultOn(t.Pos.Line, nestedTooDeep), true
			}
		case token.RBRACE, token.RBRACK, token.EOF:
			if depth = max(depth-1, 0); last.Type == token.ASSIGN {
				return faultOn(last.Pos.Line, "no value follows ="), true
			} else if t.Type == token.EOF {
				return ruleFault{}, false
			}
		default:
		}
		last = t
	}
}

func hclItems(node ast.Node) (items []ruleItem) {
	switch node := node.(type) {
	case *ast.ObjectType:
		return hclItems(node.List)
	case *ast.ListType:
		for _, element := range node.List {
			items = append(items, hclItems(element)...)
		}
	case *ast.ObjectList:
		for _, written := range node.Items {
			item := ruleItem{line: written.Pos().Line, items: hclItems(written.Val)}
			if literal, ok := written.Val.(*ast.LiteralType); ok {
				item.text = new(unquoted(literal.Token))
			}
			// Four keys make a rule in a namespace already, so a longer row is wrong by then.
			keys := written.Keys[:min(len(written.Keys), maxRulesDepth)]
			for _, key := range slices.Backward(keys[1:]) {
				item.key = unquoted(key.Token)
				item = ruleItem{line: item.line, items: []ruleItem{item}}
			}
			item.key = unquoted(keys[0].Token)
			items = append(items, item)
		}
	}
	return items
}

func unquoted(t token.Token) string {
	if text, err := hclstrconv.Unquote(t.Text); err == nil {
		return text
	}
	return t.Text
}

// parseJSONRules reads the other form. HCL's own reader of JSON keeps no lines.
func parseJSONRules(text string) ([]ruleItem, []ruleFault) {
	lineAt := func(offset int) int { return 1 + strings.Count(text[:min(offset, len(text))], "\n") }
	var raw json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &raw)); ok {
		return nil, []ruleFault{faultOn(lineAt(int(syntax.Offset)-1), "%v", syntax)}
	}
	line, counted := 1, 0
	// HCL's scanner reads a string with "${" in it differently, so JSON can hide its nesting from scanRules.
	tooDeep := false
	var itemsOf func(gjson.Result, int) []ruleItem
	itemsOf = func(parent gjson.Result, depth int) (items []ruleItem) {
		if parent.Type != gjson.JSON {
			return nil
		}
		if depth > maxRulesDepth {
			tooDeep = true
			return nil
		}
		parent.ForEach(func(key, value gjson.Result) bool {
			if parent.IsArray() {
				items = append(items, itemsOf(value, depth+1)...)
				return true
			}
			line, counted = line+strings.Count(text[counted:key.Index], "\n"), key.Index
			item := ruleItem{key: key.Str, line: line}
			item.items = itemsOf(value, depth+1)
			if value.Type != gjson.JSON {
				item.text = new(value.String())
			}
			items = append(items, item)
			return true
		})
		return items
	}
	items := itemsOf(gjson.Parse(text), 1)
	if tooDeep {
		return nil, []ruleFault{faultOn(line, nestedTooDeep)}
	}
	return items, nil
}

package release

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
)

// schemaChanges lists the changes that would prune or invalidate an existing object, or that OLM v1's preflight
// refuses. Like that, it lets through only what it knows to be safe.
func schemaChanges(path string, old, next *apiextensionsv1.JSONSchemaProps) []Break {
	if old.Type != next.Type {
		return []Break{fatal("%s changes from %q to %q", path, old.Type, next.Type)}
	}
	var changes []Break
	for _, name := range next.Required {
		if !slices.Contains(old.Required, name) {
			changes = append(changes, Break{Name: path + "." + name + " becomes required"})
		}
	}
	changes = slices.Concat(changes, enumChanges(path, old.Enum, next.Enum), keywordChanges(path, old, next))
	was, kept := children(old), children(next)
	for _, step := range slices.Sorted(maps.Keys(was)) {
		if kept[step] == nil {
			// The API server prunes the stored values of a dropped field, unless its parent keeps unknown fields.
			changes = append(changes, Break{Name: path + step + " is gone", Fatal: !keepsUnknownFields(next)})
			continue
		}
		changes = append(changes, schemaChanges(path+step, was[step], kept[step])...)
	}
	return changes
}

func keepsUnknownFields(schema *apiextensionsv1.JSONSchemaProps) bool {
	return ptr.Deref(schema.XPreserveUnknownFields, false)
}

func keywordChanges(path string, old, next *apiextensionsv1.JSONSchemaProps) []Break {
	before, after := keywords(old), keywords(next)
	all := maps.Clone(before)
	maps.Copy(all, after)
	var changes []Break
	for _, keyword := range slices.Sorted(maps.Keys(all)) {
		if from, to := string(before[keyword]), string(after[keyword]); from != to && !loosens(keyword, from, to) {
			changes = append(changes, Break{
				Name:   fmt.Sprintf("%s: %s changes", cmp.Or(path, "."), keyword),
				Detail: fmt.Sprintf(" from %s to %s", cmp.Or(from, "none"), cmp.Or(to, "none")),
				// What was stored under a name that the schema lacks would be pruned.
				Fatal: keyword == "x-kubernetes-preserve-unknown-fields" && keepsUnknownFields(old),
			})
		}
	}
	return changes
}

// keywords returns those of a schema that are neither prose nor compared elsewhere.
func keywords(schema *apiextensionsv1.JSONSchemaProps) map[string]json.RawMessage {
	rest := *schema
	rest.Description, rest.Title, rest.Example, rest.ExternalDocs = "", "", nil, nil
	rest.Required, rest.Enum, rest.Properties, rest.Items = nil, nil, nil, nil
	if ptr.Deref(rest.AdditionalProperties, apiextensionsv1.JSONSchemaPropsOrBool{}).Schema != nil {
		rest.AdditionalProperties = nil
	}
	// A schema that was read from YAML is always a JSON object.
	text, _ := json.Marshal(rest)
	found := map[string]json.RawMessage{}
	_ = json.Unmarshal(text, &found)
	return found
}

// loosens reports whether a keyword is a bound that widens or goes.
func loosens(keyword, from, to string) bool {
	upper, lower := strings.HasPrefix(keyword, "max"), strings.HasPrefix(keyword, "min")
	if to == "" {
		return upper || lower
	}
	before, err := strconv.ParseFloat(from, 64)
	after, _ := strconv.ParseFloat(to, 64)
	return err == nil && (upper && after > before || lower && after < before)
}

func enumChanges(path string, old, next []apiextensionsv1.JSON) []Break {
	if len(next) == 0 {
		return nil
	}
	if len(old) == 0 {
		return []Break{{Name: path + " becomes limited to a list of values"}}
	}
	var changes []Break
	for _, value := range old {
		if !slices.ContainsFunc(next, func(v apiextensionsv1.JSON) bool { return slices.Equal(v.Raw, value.Raw) }) {
			changes = append(changes, Break{Name: fmt.Sprintf("%s no longer allows %s", path, value.Raw)})
		}
	}
	return changes
}

// children returns a schema's fields, list items and map values, by the step that leads to each.
func children(schema *apiextensionsv1.JSONSchemaProps) map[string]*apiextensionsv1.JSONSchemaProps {
	found := map[string]*apiextensionsv1.JSONSchemaProps{}
	for name, field := range schema.Properties {
		found["."+name] = &field
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		found["[*]"] = schema.Items.Schema
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		found[".*"] = schema.AdditionalProperties.Schema
	}
	return found
}

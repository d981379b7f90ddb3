package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type schema = apiextensionsv1.JSONSchemaProps

// table describes the fields that stand directly under one path.
type table struct {
	Path string
	// AlsoAt lists the other paths that have the same fields.
	AlsoAt []string
	Rows   []row
	fields map[string]schema
}

type row struct {
	Name, Type, Description string
}

// tables are those of one page.
type tables []*table

func tablesOf(spec, status schema) tables {
	var all tables
	all.add("spec", spec)
	if len(status.Properties) > 0 {
		all.add("status", status)
	}
	return all
}

// add returns the table of an object's fields. Unless the page has one already, it adds that and those below it.
func (all *tables) add(path string, object schema) *table {
	for _, known := range *all {
		if reflect.DeepEqual(known.fields, object.Properties) {
			known.AlsoAt = append(known.AlsoAt, path)
			return known
		}
	}
	added := &table{Path: path, fields: object.Properties}
	*all = append(*all, added)
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		field := object.Properties[name]
		description := "`" + name + "`" + markdown(strings.TrimPrefix(field.Description, name))
		if strings.HasPrefix(path, "spec") && slices.Contains(object.Required, name) {
			description += " It is required."
		}
		added.Rows = append(added.Rows, row{name, all.typeOf(path+"."+name, field), description})
	}
	return added
}

// typeOf names a field's type. For an object it adds a table and links to it, unless the type is Kubernetes' own.
func (all *tables) typeOf(path string, field schema) string {
	_, isSelector := field.Properties["matchExpressions"]
	switch {
	case isSelector:
		return "label selector"
	case strings.HasSuffix(path, ".conditions"):
		return "list of condition"
	case strings.HasSuffix(path, ".matchConditions"):
		return "list of match condition"
	case field.Items != nil:
		return "list of " + all.typeOf(path+"[]", *field.Items.Schema)
	case field.AdditionalProperties != nil:
		return "map of " + all.typeOf(path+".*", *field.AdditionalProperties.Schema)
	case len(field.Properties) > 0:
		return fmt.Sprintf("[object](#%s)", anchor(all.add(path, field).Path))
	case field.Type == "object":
		return "free-form object"
	case field.Format == "date-time":
		return "time"
	}
	return field.Type
}

// anchor returns what GitHub makes of a heading that is a path.
func anchor(path string) string {
	return strings.NewReplacer(".", "", "[]", "", "*", "").Replace(strings.ToLower(path))
}

// markdown puts a description on one line, and escapes what Markdown would take for markup.
func markdown(description string) string {
	return strings.NewReplacer("\n", " ", "|", `\|`, "<", `\<`, "*", `\*`, "$", `\$`).Replace(description)
}

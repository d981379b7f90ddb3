package entry

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
)

// This file shows entries and their changes as logs and Events may have them. Those are read more widely than the
// objects are, and the value of a header is often a credential.

// leftOut stands for a header's value.
const leftOut = "(left out)"

// Changes is Diff for a person to read. It pairs the elements of lists by their keys, so that one which is added does not
// seem to change those after it, and it leaves out the values of headers.
func Changes(before, after *Entry) []Difference {
	labels := byKey
	changes := differences(before.valuesBy(labels), after.valuesBy(labels))
	if len(changes) == 0 && !before.Equal(after) {
		// Only an order has changed.
		labels = byPosition
		changes = Diff(before, after)
	}
	shownBefore := textsByPath(before.withoutHeaderValues().valuesBy(labels))
	shownAfter := textsByPath(after.withoutHeaderValues().valuesBy(labels))
	for i, change := range changes {
		changes[i] = Difference{change.Path, shownBefore[change.Path], shownAfter[change.Path]}
	}
	return changes
}

func textsByPath(values []Value) map[string]string {
	texts := make(map[string]string, len(values))
	for _, value := range values {
		texts[value.Path] = value.Text
	}
	return texts
}

// keyFields are those that tell a list's elements apart, where they have any.
var keyFields = sets.New("name", "port", "service", "serviceName", "serviceSubset", "nodeName", "id",
	"namespace", "partition", "datacenter", "peer", "samenessGroup")

// byKey names a list's elements by their keyFields. Where those do not tell all of them apart, as for routes, it is
// byPosition.
func byKey(list reflect.Value) []string {
	labels := make([]string, list.Len())
	for i := range labels {
		element := list.Index(i)
		var parts []string
		for _, field := range fieldsOf(element.Type()) {
			value := element.FieldByIndex(field.index)
			switch {
			case !keyFields.Has(field.jsonName) || value.IsZero():
			case field.jsonName == "name":
				parts = slices.Insert(parts, 0, value.String())
			default:
				parts = append(parts, fmt.Sprint(field.jsonName, "=", reflect.Indirect(value)))
			}
		}
		labels[i] = strings.Join(parts, " ")
	}
	if distinct := sets.New(labels...); distinct.Has("") || distinct.Len() < len(labels) {
		return byPosition(list)
	}
	return labels
}

// ForLog returns the entry as Consul's API takes it, without the values of headers. What Lictor has no field for is under
// the key Unknown, by its path.
func (e *Entry) ForLog() json.RawMessage {
	shown := e.withoutHeaderValues()
	document := shown.document(e.Meta)
	if len(shown.Unknown) > 0 {
		document["Unknown"] = textsByPath(shown.Unknown)
	}
	return json.RawMessage(render(document))
}

// withoutHeaderValues returns an entry that is only fit to be shown. It may be nil.
func (e *Entry) withoutHeaderValues() *Entry {
	if e == nil {
		return nil
	}
	shown := *e
	shown.Body = e.Body.DeepCopyBody()
	hideHeaderValues(reflect.ValueOf(shown.Body))
	shown.Unknown = slices.Clone(e.Unknown)
	for i, value := range shown.Unknown {
		if mayHoldHeaders(value.Path) {
			shown.Unknown[i].Text = strconv.Quote(leftOut)
		}
	}
	return &shown
}

func hideHeaderValues(v reflect.Value) {
	v = reflect.Indirect(v)
	if v.Kind() == reflect.Slice && v.Type() != bytesType {
		for i := range v.Len() {
			hideHeaderValues(v.Index(i))
		}
	}
	if v.Kind() != reflect.Struct {
		return
	}
	switch value := v.Addr().Interface().(type) {
	case *runtime.RawExtension:
		value.Raw = []byte(render(hideInFreeForm(parseFreeForm(value), false)))
		return
	case *v1beta1.HeaderModifiers:
		for _, headers := range []map[string]string{value.Add, value.Set} {
			for name := range headers {
				headers[name] = leftOut
			}
		}
	case *v1beta1.HeaderMatch:
		hide(&value.Exact, &value.Prefix, &value.Suffix, &value.Regex)
	case *v1beta1.PermissionHeader:
		hide(&value.Contains)
	case *v1beta1.CheckDefinition:
		for name := range value.Header {
			value.Header[name] = []string{leftOut}
		}
	}
	for i := range v.NumField() {
		hideHeaderValues(v.Field(i))
	}
}

// hideInFreeForm hides the texts below any key that may hold headers, as in the arguments of Envoy's external authorization.
func hideInFreeForm(tree jsonTree, inHeaders bool) jsonTree {
	switch value := tree.(type) {
	case string:
		if inHeaders {
			return leftOut
		}
	case []jsonTree:
		for i, element := range value {
			value[i] = hideInFreeForm(element, inHeaders)
		}
	case map[string]jsonTree:
		for key, element := range value {
			if Fold(key) != "key" && Fold(key) != "name" {
				value[key] = hideInFreeForm(element, inHeaders || mayHoldHeaders(key))
			}
		}
	}
	return tree
}

// mayHoldHeaders goes by a field's name or path. Headers are called metadata in gRPC.
func mayHoldHeaders(name string) bool {
	return strings.Contains(Fold(name), "header") || strings.Contains(Fold(name), "initialmetadata")
}

func hide(values ...*string) {
	for _, value := range values {
		if *value != "" {
			*value = leftOut
		}
	}
}

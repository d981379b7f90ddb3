package entry

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// ErrUnknownKind is returned for a Consul entry of a kind that Lictor does not manage.
var ErrUnknownKind = errors.New("not a kind that Lictor manages")

// computedKeys are what Consul adds to an entry by itself, folded.
var computedKeys = []string{
	"createindex", "hash", "precedence", "type", "legacyid", "legacymeta", "legacycreatetime", "legacyupdatetime", "parsedfromcheck",
}

// Decode reads an entry in Consul's JSON. It is as lenient as Consul about the case of keys and about HCL's
// lists of one. A value that the body has no field for, or that its field cannot hold, goes to Unknown.
func Decode(data []byte) (*Entry, error) {
	var document map[string]jsonTree
	reader := json.NewDecoder(bytes.NewReader(data))
	reader.UseNumber()
	if err := reader.Decode(&document); err != nil {
		return nil, fmt.Errorf("reading a config entry: %w", err)
	}
	var header struct {
		Kind, Name, Namespace, Partition string
		Meta                             map[string]string
		ModifyIndex                      int64
	}
	var d decoder
	headerValue := reflect.ValueOf(&header).Elem()
	for key, value := range document {
		if f, ok := findField(headerValue.Type(), key); ok {
			d.decode(value, headerValue.FieldByIndex(f.index), key)
			delete(document, key)
		}
	}
	kind := kinds.ByConsulKind(header.Kind)
	if kind == nil {
		return nil, fmt.Errorf("kind %q: %w", header.Kind, ErrUnknownKind)
	}
	if header.Name == "" {
		header.Name = kind.FixedName
	}
	d.scope = Scope{header.Namespace, header.Partition}
	body := kind.NewBody()
	d.decode(document, reflect.ValueOf(body).Elem(), "")
	slices.SortFunc(d.unknown, Value.compare)
	e := build(header.Name, d.scope, body, d.unknown)
	e.Meta, e.ModifyIndex = header.Meta, uint64(max(header.ModifyIndex, 0))
	e.Legacy = legacyValues(body, document)
	return e, nil
}

// DecodePart reads Consul's JSON for an ACL object, or for a part of a registration, into the body or the part of it at
// path. It returns the values that have no field there, but for those under the keys in bookkeeping.
func DecodePart[T any](data []byte, into *T, path string, bookkeeping ...string) []Value {
	var tree jsonTree
	reader := json.NewDecoder(bytes.NewReader(data))
	reader.UseNumber()
	if err := reader.Decode(&tree); err != nil {
		return []Value{{path, strconv.Quote(err.Error())}}
	}
	d := decoder{bookkeeping: append([]string{"ModifyIndex", "Namespace", "Partition"}, bookkeeping...)}
	d.decode(tree, reflect.ValueOf(into).Elem(), path)
	slices.SortFunc(d.unknown, Value.compare)
	return d.unknown
}

type decoder struct {
	scope Scope
	// bookkeeping lists further keys that are no settings, as Consul spells them.
	bookkeeping []string
	unknown     []Value
}

func (d *decoder) decode(tree jsonTree, into reflect.Value, path string) {
	if tree != nil && !d.store(tree, into, path) {
		d.unknown = append(d.unknown, Value{path, render(tree)})
	}
}

func (d *decoder) store(tree jsonTree, into reflect.Value, path string) bool {
	list, isList := tree.([]jsonTree)
	switch {
	case into.Kind() == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.store(tree, into.Elem(), path)
	case into.Kind() == reflect.Slice && (isList || into.Type() != bytesType):
		if !isList {
			list = []jsonTree{tree}
		}
		into.Set(reflect.MakeSlice(into.Type(), len(list), len(list)))
		for i, element := range list {
			d.decode(element, into.Index(i), path+"["+strconv.Itoa(i)+"]")
		}
		return true
	case into.Kind() == reflect.Struct || into.Kind() == reflect.Map:
		object, ok := unwrap(tree).(map[string]jsonTree)
		if ok {
			d.storeObject(object, into, path)
		}
		return ok
	}
	return storeScalar(unwrap(tree), into)
}

func (d *decoder) storeObject(object map[string]jsonTree, into reflect.Value, path string) {
	switch {
	case into.Type() == freeFormType:
		into.Set(reflect.ValueOf(runtime.RawExtension{Raw: []byte(render(object))}))
	case into.Kind() == reflect.Map:
		into.Set(reflect.MakeMapWithSize(into.Type(), len(object)))
		for key, value := range object {
			element := reflect.New(into.Type().Elem()).Elem()
			d.decode(value, element, path+"["+key+"]")
			into.SetMapIndex(reflect.ValueOf(key), element)
		}
	default:
		for key, value := range object {
			if f, ok := findField(into.Type(), key); ok {
				d.decode(value, into.FieldByIndex(f.index), child(path, f.jsonName))
			} else if !d.saysNothing(key, value) {
				d.unknown = append(d.unknown, Value{child(path, key), render(value)})
			}
		}
	}
}

// saysNothing reports whether a key without a field holds only what Consul fills in by itself.
func (d *decoder) saysNothing(key string, tree jsonTree) bool {
	if slices.Contains(d.bookkeeping, key) || slices.Contains(computedKeys, Fold(key)) {
		return true
	}
	switch value := tree.(type) {
	case string:
		return value == "" || value == "0s" ||
			Fold(key) == "namespace" && tenancy(value) == tenancy(d.scope.Namespace) ||
			Fold(key) == "partition" && tenancy(value) == tenancy(d.scope.Partition)
	case bool:
		return !value
	case json.Number:
		return value == "0"
	case []jsonTree:
		return len(value) == 0
	case map[string]jsonTree:
		for key, element := range value {
			if !d.saysNothing(key, element) {
				return false
			}
		}
	}
	return true
}

func storeScalar(tree jsonTree, into reflect.Value) bool {
	var text string
	switch value := tree.(type) {
	case string:
		text = value
	case bool:
		text = strconv.FormatBool(value)
	case json.Number:
		text = value.String()
		// Consul gives some durations as nanoseconds.
		if nanoseconds, ok := parseInteger(text); ok && into.Type() == durationType {
			text = time.Duration(nanoseconds).String()
		}
	default:
		return false
	}
	switch into.Kind() {
	case reflect.String:
		into.SetString(text)
		return true
	case reflect.Bool:
		value, err := strconv.ParseBool(text)
		into.SetBool(value)
		return err == nil
	case reflect.Int64:
		value, ok := parseInteger(text)
		into.SetInt(value)
		return ok
	case reflect.Uint8:
		value, err := strconv.ParseUint(text, 10, 8)
		into.SetUint(value)
		return err == nil
	case reflect.Float64:
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return false
		}
		into.SetFloat(value)
		return true
	default:
		value, err := base64.StdEncoding.DecodeString(text)
		into.SetBytes(value)
		return err == nil
	}
}

// parseInteger also takes whole numbers such as 1e3.
func parseInteger(text string) (int64, bool) {
	if value, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value, true
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) >= math.MaxInt64 {
		return 0, false
	}
	return int64(value), true
}

// Spec returns the body as an object's spec.entry has it, which for intentions includes the destination.
func (e *Entry) Spec() v1beta1.Body {
	body := e.Body.DeepCopyBody()
	if intentions, ok := body.(*v1beta1.ServiceIntentionsEntry); ok {
		intentions.Destination = v1beta1.IntentionDestination{Name: e.Name, Namespace: e.Scope.Namespace}
	}
	return body
}

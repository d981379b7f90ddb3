package rules

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
)

// Limits on the size of a spec. They are checked before any other rule, so that no parser meets more.
const (
	// MaxNameBytes is for every name, every key of a map, and every text that longerTexts lacks.
	MaxNameBytes       = 1 << 10
	MaxExpressionBytes = 4 << 10
	MaxDocumentBytes   = 256 << 10
	// MaxItems is how many items all the lists and maps of one object may have together.
	MaxItems = 200_000
)

// longerTexts has the fields that may exceed MaxNameBytes, by their name in JSON. A field that is a list or a map
// has the limit for each of its values.
var longerTexts = map[string]int{
	"filter": MaxExpressionBytes, "selector": MaxExpressionBytes, "query": MaxExpressionBytes, "expression": MaxExpressionBytes,
	"regex": MaxExpressionBytes, "pathRegex": MaxExpressionBytes, "pathExact": MaxExpressionBytes, "pathPrefix": MaxExpressionBytes,
	"uri": MaxExpressionBytes, "http": MaxExpressionBytes, "description": MaxExpressionBytes,

	"rules": MaxDocumentBytes, "config": MaxDocumentBytes, "arguments": MaxDocumentBytes, "deployment": MaxDocumentBytes,
	"envoyClusterJSON": MaxDocumentBytes, "envoyListenerJSON": MaxDocumentBytes,
	"jsonFormat": MaxDocumentBytes, "textFormat": MaxDocumentBytes,
	"jwks": MaxDocumentBytes, "inlineString": MaxDocumentBytes, "inlineBytes": MaxDocumentBytes,
	"add": MaxDocumentBytes, "set": MaxDocumentBytes, "exact": MaxDocumentBytes, "header": MaxDocumentBytes,
	"body": MaxDocumentBytes, "notes": MaxDocumentBytes, "output": MaxDocumentBytes,
}

// entryField holds an entry's body. That is measured apart, since its path depends on where it was written.
const entryField = "entry"

// Sizes faults each text in a spec that is over its limit.
func Sizes[Spec any](at *field.Path, spec *Spec) field.ErrorList {
	var c checker
	c.fits(at, reflect.ValueOf(spec))
	return c.Errors
}

// specFits measures the spec of an object, and reports whether the other rules may look at it.
func (c *checker) specFits(at *field.Path, object runtime.Object) bool {
	return c.fits(at, reflect.ValueOf(object).Elem().FieldByName("Spec"))
}

// entryFits is specFits for an object that declares an entry.
func (c *checker) entryFits(paths Paths, object v1beta1.ConfigEntry) bool {
	c.specFits(paths.Options, object)
	return c.fits(paths.Entry, reflect.ValueOf(object.GetBody()))
}

func (c *checker) fits(at *field.Path, value reflect.Value) bool {
	before := len(c.Errors)
	c.measure(at, value, MaxNameBytes)
	if len(c.Errors) > before {
		c.TooLarge = true
	}
	return !c.TooLarge
}

// measure walks a value of an API type. It goes by the types alone, so a new field has a limit from the start.
func (c *checker) measure(at *field.Path, value reflect.Value, limit int) {
	switch value.Kind() {
	case reflect.Pointer:
		c.measure(at, value.Elem(), limit)
	case reflect.String:
		c.measureText(at, value.Len(), limit)
	case reflect.Struct:
		c.measureFields(at, value, limit)
	case reflect.Map:
		c.measureMap(at, value, limit)
	case reflect.Slice:
		if value.Type().Elem().Kind() == reflect.Uint8 {
			c.measureText(at, value.Len(), limit)
			return
		}
		if !c.countItems(at, value.Len()) {
			return
		}
		for i := range value.Len() {
			c.measure(at.Index(i), value.Index(i), limit)
		}
	default:
		// A number, a boolean or a nil pointer has no length.
	}
}

func (c *checker) measureText(at *field.Path, length, limit int) {
	if length > limit {
		c.add(field.TooLong(at, "", limit))
	}
}

func (c *checker) measureFields(at *field.Path, value reflect.Value, limit int) {
	if value.Type() == reflect.TypeFor[runtime.RawExtension]() {
		c.measure(at, value.FieldByName("Raw"), limit)
		return
	}
	for i := range value.NumField() {
		if value.Field(i).IsZero() {
			continue
		}
		name, _, _ := strings.Cut(value.Type().Field(i).Tag.Get("json"), ",")
		switch name {
		case entryField, "-":
		case "":
			// The fields of an inlined struct are written as its parent's.
			c.measure(at, value.Field(i), MaxNameBytes)
		default:
			c.measure(at.Child(name), value.Field(i), cmp.Or(longerTexts[name], MaxNameBytes))
		}
	}
}

func (c *checker) measureMap(at *field.Path, value reflect.Value, limit int) {
	if !c.countItems(at, value.Len()) {
		return
	}
	keys := value.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		if key.Len() > MaxNameBytes {
			c.add(keyTooLong(at))
			continue
		}
		c.measure(at.Key(key.String()), value.MapIndex(key), limit)
	}
}

func keyTooLong(at *field.Path) *field.Error {
	return field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("a key may not be more than %d bytes", MaxNameBytes))
}

func (c *checker) countItems(at *field.Path, count int) bool {
	return c.spend(at, &c.budget().items, count, MaxItems, "items in lists and maps")
}

package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// MaxFreeFormDepth is how deeply the lists and objects of a free-form field may nest. Consul indents its
// answers on request, so their size grows with the square of the depth.
const MaxFreeFormDepth = 64

// jsonTree is JSON whose shape is not known beforehand.
type jsonTree = any

// freeForm checks a field that takes any JSON object. That includes the schema's check, which an entry inside
// an Application never meets. It returns the object.
func (c *checker) freeForm(at *field.Path, value *runtime.RawExtension) (object map[string]jsonTree) {
	if value == nil || len(value.Raw) == 0 {
		return nil
	}
	if json.Unmarshal(value.Raw, &object) != nil {
		c.add(field.TypeInvalid(at, field.OmitValueType{}, "must be an object"))
	} else if !c.freeValue(at, object, MaxFreeFormDepth) {
		c.add(field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("must not nest lists and objects more than %d deep", MaxFreeFormDepth)))
	}
	return object
}

// freeValue faults the null items in a value, and reports whether it nests no deeper than depth.
func (c *checker) freeValue(at *field.Path, value jsonTree, depth int) bool {
	if len(c.Errors) > errorsShown {
		// A path here can be long, so writing out that of every fault would cost far more than the value's size.
		return true
	}
	switch value := value.(type) {
	case map[string]jsonTree:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if len(key) > MaxNameBytes {
				c.add(keyTooLong(at))
				continue
			}
			if !c.freeValue(at.Child(key), value[key], depth-1) {
				return false
			}
		}
		return depth > 0
	case []jsonTree:
		// The servers panic as they apply such an entry from the Raft log, and so again at each restart.
		if i := slices.Index(value, nil); i >= 0 {
			c.add(field.Forbidden(at.Index(i), "a list must not have a null item, which crashes Consul's servers"))
		}
		for i, item := range value {
			if !c.freeValue(at.Index(i), item, depth-1) {
				return false
			}
		}
		return depth > 0
	}
	return true
}

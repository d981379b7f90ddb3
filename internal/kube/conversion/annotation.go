package conversion

import (
	"encoding/json"
	"maps"

	"k8s.io/apimachinery/pkg/util/validation/field"
	strictjson "sigs.k8s.io/json"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// entryKey in the annotation is always null, and marks an object that has no spec.entry.
const entryKey = "entry"

// schemaDefaults are left out of the annotation. The API server puts them back when it reads an object; if
// conversion did, server-side apply could never remove these fields.
var schemaDefaults = members{
	"adopt":          json.RawMessage(`"` + v1beta1.AdoptNever + `"`),
	"deletionPolicy": json.RawMessage(`"` + v1beta1.DeletionDelete + `"`),
	"suspend":        json.RawMessage("false"),
}

// CheckAnnotation faults a value of the annotation that does not have the types of the kind's v1beta1 spec.
// The API server applies no schema after conversion, so nothing else keeps such a value out of storage.
// An unknown field is no fault here: it is carried like any other, so that the object loses nothing and is refused for it.
func CheckAnnotation(kind *kinds.Kind, value string) field.ErrorList {
	_, errs := parseAnnotation(kind, value)
	return errs
}

func parseAnnotation(kind *kinds.Kind, value string) (members, field.ErrorList) {
	var carried members
	repeated, err := strictjson.UnmarshalStrict([]byte(value), &carried)
	if err != nil || carried == nil || len(repeated) > 0 {
		return nil, field.ErrorList{field.Invalid(rules.AnnotationPath, value, "must be a JSON object of v1beta1 spec fields, each given once")}
	}
	if body, ok := carried[entryKey]; ok && !isNull(body) {
		return nil, field.ErrorList{field.Forbidden(rules.AnnotationPath.Child(entryKey), "in v1alpha1 the entry is spec")}
	}
	if errs, _ := rules.DecodeStrict([]byte(`{"spec":`+value+`}`), kind.New(), nil); len(errs) > 0 {
		for _, err := range errs {
			err.Field = rules.AnnotationPath.String() + err.Field[len("spec"):]
		}
		return nil, errs
	}
	maps.DeleteFunc(carried, func(key string, value json.RawMessage) bool { return key != entryKey && isNull(value) })
	return carried, nil
}

// carried returns the fields in the annotation, and whether it is absent or well formed.
func (d *document) carried() (members, bool) {
	if _, present := d.annotations[v1beta1.FieldsAnnotation]; !present {
		return members{}, true
	}
	carried, errs := parseAnnotation(d.kind, d.annotations.text(v1beta1.FieldsAnnotation))
	if len(errs) > 0 {
		return members{}, false
	}
	return carried, true
}

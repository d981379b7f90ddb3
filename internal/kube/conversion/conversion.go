// Package conversion converts config entry objects between API versions, for every kind alike.
//
// It moves JSON and never decodes a spec into Go types. That keeps explicit zeros, empty lists and the partial
// objects of server-side apply exactly as they are, which field ownership depends on.
package conversion

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// document is an object, parsed as far as conversion needs. Only status may be nil.
type document struct {
	kind                               *kinds.Kind
	top, metadata, annotations, status members
}

// Convert returns an object's JSON in another API version, such as "lictor.dev/v1alpha1".
func Convert(object []byte, toAPIVersion string) ([]byte, error) {
	doc, err := parse(object)
	if err != nil {
		return nil, err
	}
	alpha, beta := v1alpha1.GroupVersion.String(), v1beta1.GroupVersion.String()
	switch from := doc.top.text("apiVersion"); {
	case from == toAPIVersion:
		return object, nil
	case doc.kind != nil && from == alpha && toAPIVersion == beta:
		err = doc.up()
	case doc.kind != nil && from == beta && toAPIVersion == alpha:
		err = doc.down()
	default:
		err = fmt.Errorf("cannot convert kind %q from %q to %q", doc.top.text("kind"), from, toAPIVersion)
	}
	if err != nil {
		return nil, err
	}
	if err := doc.renameCondition(); err != nil {
		return nil, err
	}
	doc.convertApplied(toAPIVersion)
	return doc.encode(toAPIVersion), nil
}

func parse(object []byte) (*document, error) {
	if !gjson.ValidBytes(object) {
		return nil, errors.New("reading the object: not valid JSON")
	}
	top, err := split(object)
	if err != nil {
		return nil, fmt.Errorf("reading the object: %w", err)
	}
	doc := &document{kind: kinds.ByName(top.text("kind")), top: top}
	if doc.status, err = split(top["status"]); err != nil {
		return nil, fmt.Errorf("reading status: %w", err)
	}
	if doc.metadata, err = top.open("metadata"); err != nil {
		return nil, err
	}
	doc.annotations, err = doc.metadata.open("annotations")
	return doc, err
}

// up turns v1alpha1 into v1beta1.
func (d *document) up() error {
	// A malformed annotation stays where it is. Failing would break every list of the kind, and dropping it
	// would retarget the entry; validation refuses a v1beta1 object that has it.
	spec, wellFormed := d.carried()
	if wellFormed {
		delete(d.annotations, v1beta1.FieldsAnnotation)
	}
	if err := d.applyInventory(spec); err != nil {
		return err
	}
	_, wasAbsent := spec[entryKey]
	body, hasBody := d.top["spec"]
	switch {
	case hasBody && !isNull(body):
		spec[entryKey] = body
	case wasAbsent:
		delete(spec, entryKey)
	default:
		spec[entryKey] = json.RawMessage("{}")
	}
	d.top["spec"] = spec.join()
	return nil
}

// down turns v1beta1 into v1alpha1.
func (d *document) down() error {
	spec, err := d.top.open("spec")
	if err != nil {
		return err
	}
	if _, wellFormed := d.carried(); wellFormed {
		delete(d.annotations, v1beta1.FieldsAnnotation)
	}
	carried := members{}
	for key, value := range spec {
		if key != entryKey && !isNull(value) && string(value) != string(schemaDefaults[key]) {
			carried[key] = value
		}
	}
	if body, ok := spec[entryKey]; ok && !isNull(body) {
		d.top["spec"] = body
	} else {
		// Without this mark the object would come back with an empty entry, and wipe the live one.
		delete(d.top, "spec")
		carried[entryKey] = json.RawMessage("null")
	}
	if len(carried) > 0 {
		d.annotations[v1beta1.FieldsAnnotation] = quote(string(carried.join()))
		d.listInventory(carried)
	}
	return nil
}

// renameCondition swaps the names Ready and Synced, which makes it its own inverse.
func (d *document) renameCondition() error {
	list := gjson.ParseBytes(d.status["conditions"])
	if list.Type == gjson.Null {
		return nil
	}
	if !list.IsArray() {
		return errors.New("reading conditions: not a JSON array")
	}
	var conditions [][]byte
	for element := range list.Values() {
		condition, err := split(json.RawMessage(element.Raw))
		if err != nil {
			return fmt.Errorf("reading conditions: %w", err)
		}
		switch condition.text("type") {
		case v1beta1.ConditionReady:
			condition["type"] = quote(v1beta1.ConditionSynced)
		case v1beta1.ConditionSynced:
			condition["type"] = quote(v1beta1.ConditionReady)
		}
		conditions = append(conditions, condition.join())
	}
	d.status["conditions"] = fmt.Appendf(nil, "[%s]", bytes.Join(conditions, []byte(",")))
	return nil
}

func (d *document) encode(apiVersion string) []byte {
	if d.status != nil {
		d.top["status"] = d.status.join()
	}
	delete(d.metadata, "annotations")
	if len(d.annotations) > 0 {
		d.metadata["annotations"] = d.annotations.join()
	}
	d.top["metadata"], d.top["apiVersion"] = d.metadata.join(), quote(apiVersion)
	return d.top.join()
}

// Package conversion converts config entry objects between API versions, for every kind alike.
//
// It moves JSON and never decodes a spec into Go types. That keeps explicit zeros, empty lists and the partial
// objects of server-side apply exactly as they are, which field ownership depends on.
package conversion

import (
	"encoding/json"
	"fmt"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kinds"
)

// members is a JSON object whose values stay unparsed.
type members map[string]json.RawMessage

// document is an object, parsed as far as conversion needs.
type document struct {
	kind                  *kinds.Kind
	top, metadata, status members
	annotations           map[string]string
	apiVersion, kindName  string
}

// Convert returns an object's JSON in another API version, such as "lictor.dev/v1alpha1".
func Convert(object []byte, toAPIVersion string) ([]byte, error) {
	doc, err := parse(object)
	if err != nil {
		return nil, err
	}
	alpha, beta := v1alpha1.GroupVersion.String(), v1beta1.GroupVersion.String()
	switch {
	case doc.apiVersion == toAPIVersion:
		return object, nil
	case doc.kind != nil && doc.apiVersion == alpha && toAPIVersion == beta:
		err = doc.up()
	case doc.kind != nil && doc.apiVersion == beta && toAPIVersion == alpha:
		err = doc.down()
	default:
		err = fmt.Errorf("cannot convert kind %q from %q to %q", doc.kindName, doc.apiVersion, toAPIVersion)
	}
	if err != nil {
		return nil, err
	}
	if err := doc.renameCondition(); err != nil {
		return nil, err
	}
	return doc.encode(toAPIVersion)
}

func parse(object []byte) (*document, error) {
	doc := &document{}
	if err := json.Unmarshal(object, &doc.top); err != nil {
		return nil, fmt.Errorf("reading the object: %w", err)
	}
	for _, err := range []error{
		read(doc.top, "apiVersion", &doc.apiVersion),
		read(doc.top, "kind", &doc.kindName),
		read(doc.top, "metadata", &doc.metadata),
		read(doc.top, "status", &doc.status),
		read(doc.metadata, "annotations", &doc.annotations),
	} {
		if err != nil {
			return nil, err
		}
	}
	doc.kind = kinds.ByName(doc.kindName)
	return doc, nil
}

// read parses a member, if it is there.
func read[T any](object members, key string, into *T) error {
	if value, ok := object[key]; ok {
		if err := json.Unmarshal(value, into); err != nil {
			return fmt.Errorf("reading %s: %w", key, err)
		}
	}
	return nil
}

func write[T any](object members, key string, value T) (err error) {
	object[key], err = json.Marshal(value)
	return err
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
	return write(d.top, "spec", spec)
}

// down turns v1beta1 into v1alpha1.
func (d *document) down() error {
	spec := members{}
	if err := read(d.top, "spec", &spec); err != nil {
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
	if len(carried) == 0 {
		return nil
	}
	if err := d.carry(carried); err != nil {
		return err
	}
	return d.listInventory(carried)
}

// renameCondition swaps the names Ready and Synced, which makes it its own inverse.
func (d *document) renameCondition() error {
	var conditions []members
	if err := read(d.status, "conditions", &conditions); err != nil || len(conditions) == 0 {
		return err
	}
	const ready, synced = `"` + v1beta1.ConditionReady + `"`, `"` + v1alpha1.ConditionSynced + `"`
	for _, condition := range conditions {
		switch string(condition["type"]) {
		case ready:
			condition["type"] = json.RawMessage(synced)
		case synced:
			condition["type"] = json.RawMessage(ready)
		}
	}
	return write(d.status, "conditions", conditions)
}

func (d *document) encode(apiVersion string) ([]byte, error) {
	if d.status != nil {
		if err := write(d.top, "status", d.status); err != nil {
			return nil, err
		}
	}
	if d.metadata == nil {
		d.metadata = members{}
	}
	delete(d.metadata, "annotations")
	if len(d.annotations) > 0 {
		if err := write(d.metadata, "annotations", d.annotations); err != nil {
			return nil, err
		}
	}
	if err := write(d.top, "metadata", d.metadata); err != nil {
		return nil, err
	}
	if err := write(d.top, "apiVersion", apiVersion); err != nil {
		return nil, err
	}
	return json.Marshal(d.top)
}

func isNull(value json.RawMessage) bool { return string(value) == "null" }

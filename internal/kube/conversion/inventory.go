package conversion

import (
	"encoding/json"
	"maps"
)

// When a v1beta1 manager stops applying a field, the API server takes the object with and without that field
// to v1alpha1, and removes from the first whatever paths the second lacks. The annotation is one path, so the
// field would come back with it. The inventory gives each carried field a path of its own, in the status,
// where users neither write nor copy it.
const inventoryKey = "v1beta1Fields"

// listed is the value of each path in the inventory.
const listed = "true"

// eachField calls keep with the path of each field, and of each field within one, and drops those that it
// refuses. Nothing deeper is needed, as selectors are atomic.
func eachField(fields members, keep func(path string) bool) {
	for key, value := range fields {
		if !keep(key) {
			delete(fields, key)
		} else if inner, _ := split(value); inner != nil { // any other value has no fields
			maps.DeleteFunc(inner, func(innerKey string, _ json.RawMessage) bool { return !keep(key + "." + innerKey) })
			fields[key] = inner.join()
		}
	}
}

// listInventory records the carried fields, unless the object has no status and so was never stored.
func (d *document) listInventory(carried members) {
	if d.status == nil {
		return
	}
	inventory := members{}
	eachField(carried, func(path string) bool {
		inventory[path] = json.RawMessage(listed)
		return true
	})
	d.status[inventoryKey] = inventory.join()
}

// applyInventory drops the carried fields that an inventory, if there is one, no longer lists.
func (d *document) applyInventory(carried members) error {
	if _, present := d.status[inventoryKey]; !present {
		return nil
	}
	inventory, err := d.status.open(inventoryKey)
	if err != nil {
		return err
	}
	delete(d.status, inventoryKey)
	eachField(carried, func(path string) bool { return string(inventory[path]) == listed })
	return nil
}

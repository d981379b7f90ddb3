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

// eachField calls keep with the path of each field, and of each field within one, and drops those that it
// refuses. Nothing deeper is needed, as selectors are atomic.
func eachField(fields members, keep func(path string) bool) error {
	for key, value := range fields {
		var inner members
		if !keep(key) {
			delete(fields, key)
		} else if json.Unmarshal(value, &inner) == nil && inner != nil {
			maps.DeleteFunc(inner, func(innerKey string, _ json.RawMessage) bool { return !keep(key + "." + innerKey) })
			if err := write(fields, key, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

// listInventory records the carried fields, unless the object has no status and so was never stored.
func (d *document) listInventory(carried members) error {
	if d.status == nil {
		return nil
	}
	inventory := map[string]bool{}
	if err := eachField(carried, func(path string) bool {
		inventory[path] = true
		return true
	}); err != nil {
		return err
	}
	return write(d.status, inventoryKey, inventory)
}

// applyInventory drops the carried fields that an inventory, if there is one, no longer lists.
func (d *document) applyInventory(carried members) error {
	if _, listed := d.status[inventoryKey]; !listed {
		return nil
	}
	var inventory map[string]bool
	if err := read(d.status, inventoryKey, &inventory); err != nil {
		return err
	}
	delete(d.status, inventoryKey)
	return eachField(carried, func(path string) bool { return inventory[path] })
}

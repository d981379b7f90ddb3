package consul

import (
	"encoding/json"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
)

// Listing is the entries of one kind at one moment.
type Listing struct {
	Items []Item
	// Index is Consul's at that moment. An entry with a greater ModifyIndex was written after it.
	Index uint64
	// Filtered is set where the token may not read every entry, and Sparse where only the query's Keys were read, as far
	// as they could be. With either, absence proves nothing.
	Filtered, Sparse bool
	// Lacking is set if the server does not have the kind.
	Lacking bool
	// Unchanged is set by Wait, in place of any items, if nothing has been written since the last listing.
	Unchanged bool
	// Rest is how long to leave Consul alone before the next Wait, where a listing costs it more than its length suggests.
	Rest time.Duration

	// pace passes from each listing of a watch to the next.
	pace *pace
}

// Item is a listed entry. A config entry is parsed only on demand, since most of a list is usually unchanged.
type Item struct {
	Key         entry.Key
	ModifyIndex uint64
	raw         string
	parsed      *entry.Entry
}

// ItemsOf returns entries as the items of a listing.
func ItemsOf(entries []*entry.Entry) []Item {
	items := make([]Item, len(entries))
	for i, e := range entries {
		items[i] = Item{Key: e.Key, ModifyIndex: e.ModifyIndex, parsed: e}
	}
	return items
}

// Shows reports whether the item is the same as an earlier reading, which may be nil.
func (i Item) Shows(known *entry.Entry) bool {
	if i.parsed != nil {
		return i.parsed.SameReading(known)
	}
	return known != nil && known.ModifyIndex == i.ModifyIndex
}

// Entry parses the item.
func (i Item) Entry() (*entry.Entry, error) {
	if i.parsed != nil {
		return i.parsed, nil
	}
	return entry.Decode([]byte(i.raw))
}

// Raw returns a config entry as Consul sent it, and any other in the same style.
func (i Item) Raw() (json.RawMessage, error) {
	if i.parsed != nil {
		return i.parsed.Encode(nil)
	}
	return json.RawMessage(i.raw), nil
}

package consul

import (
	"cmp"
	"slices"
	"sync"

	"github.com/google/uuid"

	"lictor.dev/lictor/internal/mesh/entry"
)

// nameIndex finds tokens or binding rules by name, although Consul has none for them. Lictor's have one in their mark, and
// any other goes by its ID. A name is still known after someone has edited the mark away.
type nameIndex struct {
	mu    sync.Mutex
	names map[string]string
	ids   map[entry.Key][]string
}

func newNameIndex() *nameIndex {
	return &nameIndex{names: map[string]string{}, ids: map[entry.Key][]string{}}
}

// nameKey spells a name as the key of its entry does.
func nameKey(name string) entry.Key { return entry.NewKey(nil, "", name) }

// nameOf returns the name of the object with that ID and mark.
func (x *nameIndex) nameOf(id string, mark entry.ACLMark) string {
	if mark.Name != "" {
		x.set(id, mark.Name)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	return cmp.Or(x.names[id], id)
}

// set gives an ID a name, or with an empty one forgets it.
func (x *nameIndex) set(id, name string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if old, known := x.names[id]; known {
		key := nameKey(old)
		x.ids[key] = slices.DeleteFunc(x.ids[key], func(other string) bool { return other == id })
		if len(x.ids[key]) == 0 {
			delete(x.ids, key)
		}
		delete(x.names, id)
	}
	if name != "" {
		x.names[id] = name
		x.ids[nameKey(name)] = append(x.ids[nameKey(name)], id)
	}
}

// Recall implements Server.
func (c *Client) Recall(key entry.Key, ids []string) (news bool) {
	index := c.acl.names[key.Kind]
	for _, id := range ids {
		if index != nil && id != key.Name && index.nameOf(id, entry.ACLMark{}) == id {
			index.set(id, key.Name)
			news = true
		}
	}
	return news
}

// noteMark records the mark that an object is given. With no owner it goes by its ID again.
func (x *nameIndex) noteMark(id string, mark entry.ACLMark) {
	if mark.Owner == "" {
		mark.Name = ""
	}
	x.set(id, mark.Name)
}

// candidates returns the IDs that may have a name.
func (x *nameIndex) candidates(name string) []string {
	x.mu.Lock()
	defer x.mu.Unlock()
	ids := slices.Clone(x.ids[nameKey(name)])
	if parsed, err := uuid.Parse(name); err == nil && parsed.String() == name && !slices.Contains(ids, name) {
		ids = append(ids, name)
	}
	return ids
}

// findNamed reads the objects that may have a name, and forgets those that have gone.
func findNamed[T any](x *nameIndex, name string, find func(id string) (*T, error)) (found []T, _ error) {
	for _, id := range x.candidates(name) {
		object, err := find(id)
		switch {
		case err != nil:
			return nil, err
		case object == nil:
			x.set(id, "")
		default:
			found = append(found, *object)
		}
	}
	return found, nil
}

// named returns the entry that has a name, or nil.
func named(entries []*entry.Entry, name string) *entry.Entry {
	for _, e := range entries {
		if e.Key.Name == name {
			return e
		}
	}
	return nil
}

// newestOfEach returns one entry for each name, with the older ones as retired. entries is oldest first.
func newestOfEach(entries []*entry.Entry) (newest []*entry.Entry) {
	byKey := map[entry.Key]*entry.Entry{}
	for _, e := range slices.Backward(entries) {
		switch current := byKey[e.Key]; {
		case current == nil:
			byKey[e.Key] = e
			newest = append(newest, e)
		case e.Protected() == "":
			current.Live.Retired = append(current.Live.Retired, e.Live.ID)
		}
	}
	return newest
}

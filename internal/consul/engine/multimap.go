package engine

import "slices"

// multimap holds a few values under each key. It uses slices, because there is a key for every entry, and a set for
// each would take more memory than the entries do.
type multimap[K, V comparable] map[K][]V

func (m multimap[K, V]) add(key K, value V) { m[key] = append(m[key], value) }

func (m multimap[K, V]) remove(key K, value V) {
	m[key] = slices.DeleteFunc(m[key], func(other V) bool { return other == value })
	if len(m[key]) == 0 {
		delete(m, key)
	}
}

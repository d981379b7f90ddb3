package conversion

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tidwall/gjson"
)

// members is a JSON object whose values stay unparsed.
//
// encoding/json would scan a value again at each level that is opened or closed. The API server converts every
// object at every write, so here an object is validated once, and its parts are then only cut out and joined.
type members map[string]json.RawMessage

// split opens an object, which must be valid JSON. An absent or null one gives nil.
func split(object json.RawMessage) (members, error) {
	parsed := gjson.ParseBytes(object)
	if parsed.Type == gjson.Null {
		return nil, nil
	}
	if !parsed.IsObject() {
		return nil, errors.New("not a JSON object")
	}
	m := members{}
	for key, value := range parsed.All() {
		m[key.Str] = json.RawMessage(value.Raw)
	}
	return m, nil
}

// open splits a member. An absent one is taken as empty.
func (m members) open(key string) (members, error) {
	inner, err := split(m[key])
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", key, err)
	}
	if inner == nil {
		inner = members{}
	}
	return inner, nil
}

// join closes the object again, with its keys in order.
func (m members) join() json.RawMessage {
	if m == nil {
		return json.RawMessage("null")
	}
	size := len("{}")
	for key, value := range m {
		size += len(key) + len(value) + len(`"":,`)
	}
	object := append(make([]byte, 0, size), '{')
	for _, key := range slices.Sorted(maps.Keys(m)) {
		object = append(gjson.AppendJSONString(object, key), ':')
		object = append(append(object, m[key]...), ',')
	}
	return append(bytes.TrimSuffix(object, []byte(",")), '}')
}

// text returns a member that is a string, or nothing.
func (m members) text(key string) string { return gjson.ParseBytes(m[key]).Str }

func quote(text string) json.RawMessage { return gjson.AppendJSONString(nil, text) }

func isNull(value json.RawMessage) bool { return string(value) == "null" }

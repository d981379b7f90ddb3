package entry

import (
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
)

// jsonTree is JSON whose shape is not known beforehand.
type jsonTree = any

// Encode returns the entry as Consul's API takes it, with only what is set: Consul refuses keys that it does
// not know, even empty ones.
func (e *Entry) Encode(meta map[string]string) ([]byte, error) {
	return json.Marshal(e.document(meta))
}

func (e *Entry) document(meta map[string]string) map[string]jsonTree {
	document := encodeStruct(reflect.ValueOf(e.Body).Elem())
	document["Kind"] = e.Key.Kind.ConsulKind
	if !e.Key.Kind.Nameless {
		document["Name"] = e.Name
	}
	if len(meta) > 0 {
		document["Meta"] = meta
	}
	return document
}

func encodeStruct(v reflect.Value) map[string]jsonTree {
	object := map[string]jsonTree{}
	for _, f := range fieldsOf(v.Type()) {
		if value := v.FieldByIndex(f.index); !value.IsZero() {
			object[f.consulName] = encodeValue(value)
		}
	}
	return object
}

func encodeValue(v reflect.Value) jsonTree {
	v = reflect.Indirect(v)
	switch {
	case v.Type() == freeFormType:
		return v.Interface()
	case v.Kind() == reflect.Struct:
		return encodeStruct(v)
	case v.Kind() == reflect.Slice:
		// Bytes too go as a list of numbers: Consul would take base64 for the bytes themselves.
		list := make([]jsonTree, v.Len())
		for i := range list {
			list[i] = encodeValue(v.Index(i))
		}
		return list
	case v.Kind() == reflect.Map:
		object := map[string]jsonTree{}
		for key, value := range v.Seq2() {
			object[key.String()] = encodeValue(value)
		}
		return object
	}
	return v.Interface()
}

// parseFreeForm reads numbers as float64, as Consul does.
func parseFreeForm(raw *runtime.RawExtension) jsonTree {
	var tree jsonTree
	if raw == nil || json.Unmarshal(raw.Raw, &tree) != nil {
		return nil
	}
	return tree
}

// unwrap returns the element of a list of one. Consul does this to map values, for HCL's sake.
func unwrap(tree jsonTree) jsonTree {
	if list, ok := tree.([]jsonTree); ok && len(list) == 1 {
		return unwrap(list[0])
	}
	return tree
}

// ConfigProtocol returns the protocol that a proxy-defaults config names, if it does.
func ConfigProtocol(config *runtime.RawExtension) (protocol string, named bool) {
	tree, _ := parseFreeForm(config).(map[string]jsonTree)
	for key, value := range tree {
		if value != nil && (key == "protocol" || !named && Fold(key) == "protocol") {
			text, isText := unwrap(value).(string)
			if !isText {
				text = render(value)
			}
			protocol, named = text, true
		}
	}
	return protocol, named
}

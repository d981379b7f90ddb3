package consul

import (
	"encoding/json"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// whole is something of Consul's in the library's type, together with its JSON. Settings are read from the JSON, since the
// library drops the fields that it lacks, and a write would then erase them unnoticed.
type whole[T any] struct {
	typed T
	json  []byte
}

func (w *whole[T]) UnmarshalJSON(data []byte) error {
	w.json = slices.Clone(data)
	return json.Unmarshal(data, &w.typed)
}

// inLibraryType returns the settings of a body in the library's type, whose fields have the same names.
func inLibraryType[T any](body v1beta1.Body) (*T, error) {
	data, err := entry.New("", entry.Scope{}, body).Encode(nil)
	if err != nil {
		return nil, err
	}
	converted := new(T)
	return converted, json.Unmarshal(data, converted)
}

package entry

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
)

// legacyValues returns what `consul intention create` has left in the sources of a document, whose body is decoded.
func legacyValues(body v1beta1.Body, document map[string]jsonTree) (values []Value) {
	intentions, ok := body.(*v1beta1.ServiceIntentionsEntry)
	if !ok {
		return nil
	}
	sources, _ := document["Sources"].([]jsonTree)
	for i := range min(len(sources), len(intentions.Sources)) {
		source, _ := sources[i].(map[string]jsonTree)
		id, _ := source["LegacyID"].(string)
		meta, _ := source["LegacyMeta"].(map[string]jsonTree)
		if id == "" && len(meta) == 0 {
			continue
		}
		path := "sources[" + SourceID(&intentions.Sources[i]) + "]"
		if id != "" {
			values = append(values, Value{path + ".legacyID", render(id)})
		}
		for key, value := range meta {
			values = append(values, Value{path + ".legacyMeta[" + key + "]", render(value)})
		}
	}
	slices.SortFunc(values, Value.compare)
	return values
}

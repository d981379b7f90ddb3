package traffic

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// hiddenPath marks an entry from Hidden. No field has such a path.
const hiddenPath = "(hidden)"

// Hidden returns what a view is to hold for an entry that the token may not read, so that every answer which rests on
// it is Unknown. It returns nil for the kinds that a call rarely rests on.
func Hidden(key entry.Key) *entry.Entry {
	var body v1beta1.Body
	switch key.Kind {
	case kinds.ServiceIntentions, kinds.ServiceRouter, kinds.ServiceResolver:
		body = key.Kind.NewBody()
	case kinds.ServiceSplitter:
		body = &v1beta1.ServiceSplitterEntry{Splits: []v1beta1.Split{{Weight: 100}}}
	default:
		return nil
	}
	e := entry.New(key.Name, entry.Scope{Namespace: key.Namespace}, body)
	e.Unknown = []entry.Value{{Path: hiddenPath}}
	return e
}

// IsHidden reports whether an entry, which may be nil, is from Hidden.
func IsHidden(e *entry.Entry) bool {
	return e != nil && len(e.Unknown) == 1 && e.Unknown[0].Path == hiddenPath
}

package v1alpha1

import "lictor.dev/lictor/apis/v1beta1"

// EntryStatus reports how far Consul agrees with the object.
type EntryStatus struct {
	v1beta1.EntryStatus `json:",inline"`
	// v1beta1Fields lists the fields that the annotation lictor.dev/v1beta1-fields holds. Server-side apply sees an
	// annotation as one value, and this list lets it remove those fields one at a time.
	V1beta1Fields map[string]bool `json:"v1beta1Fields,omitempty"`
}

package v1alpha1

import "lictor.dev/lictor/apis/v1beta1"

// EntryStatus reports how far Consul agrees with the object.
type EntryStatus struct {
	v1beta1.EntryStatus `json:",inline"`
	// v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields. It lets server-side apply,
	// which sees an annotation as one value, remove them one at a time.
	V1beta1Fields map[string]bool `json:"v1beta1Fields,omitempty"`
}

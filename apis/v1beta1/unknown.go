package v1beta1

import (
	"errors"
	"strings"

	"sigs.k8s.io/json"
)

// The schemas have the API server keep the fields that they lack, since it would otherwise drop a mistyped one before
// anything could refuse it. Each object therefore notes, when it is read from JSON, which fields had no place in it.

// UnknownFields holds the paths of such fields, as in spec.entry.routes[0].macth. Writing the object leaves them out.
type UnknownFields []string

// readObject decodes an object, given as a type without an UnmarshalJSON method. It passes over the metadata and the
// status, which users do not declare and to which a later release may add.
func readObject[T any](data []byte, object *T, unknown *UnknownFields) error {
	problems, err := json.UnmarshalStrict(data, object, json.DisallowUnknownFields)
	*unknown = nil
	for _, problem := range problems {
		field, named := errors.AsType[json.FieldError](problem)
		if named && !strings.HasPrefix(field.FieldPath(), "metadata.") && !strings.HasPrefix(field.FieldPath(), "status.") {
			*unknown = append(*unknown, field.FieldPath())
		}
	}
	return err
}

// UnmarshalJSON implements json.Unmarshaler, and fills in Unknown.
func (c *ConsulCluster) UnmarshalJSON(data []byte) error {
	type plain ConsulCluster
	return readObject(data, (*plain)(c), &c.Unknown)
}

// UnmarshalJSON implements json.Unmarshaler, and fills in Unknown.
func (f *Fleet) UnmarshalJSON(data []byte) error {
	type plain Fleet
	return readObject(data, (*plain)(f), &f.Unknown)
}

// UnmarshalJSON implements json.Unmarshaler, and fills in Unknown.
func (a *Application) UnmarshalJSON(data []byte) error {
	type plain Application
	return readObject(data, (*plain)(a), &a.Unknown)
}

// UnmarshalJSON implements json.Unmarshaler, and fills in Unknown.
func (p *WebhookPolicy) UnmarshalJSON(data []byte) error {
	type plain WebhookPolicy
	return readObject(data, (*plain)(p), &p.Unknown)
}

// Package suspension says whether an object is suspended, by its spec or by `lictor suspend`.
//
// The command keeps its note in an annotation. That is no part of a manifest, so neither a GitOps tool nor an Application
// undoes it. The operator removes it when its time is up, so nothing here needs a clock.
package suspension

import (
	"encoding/json"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
)

// MaxReasonBytes keeps a reason within a status message.
const MaxReasonBytes = 256

// Note is the value of v1beta1.SuspendedAnnotation.
type Note struct {
	// User and Since are admission's to set.
	User   string      `json:"user,omitempty"`
	Since  metav1.Time `json:"since,omitzero"`
	Reason string      `json:"reason,omitempty"`
	// Until is zero if the suspension lasts until someone ends it.
	Until metav1.Time `json:"until,omitzero"`
}

// Parse reads an annotation's value.
func Parse(value string) (Note, error) {
	var note Note
	if err := json.Unmarshal([]byte(value), &note); err != nil {
		return Note{}, fmt.Errorf("must be JSON as `lictor suspend` writes it: %w", err)
	}
	if len(note.Reason) > MaxReasonBytes {
		return Note{}, fmt.Errorf("the reason may have at most %d bytes", MaxReasonBytes)
	}
	return note, nil
}

// Encode returns the annotation's value.
func (n Note) Encode() string {
	// Strings and times always encode.
	text, _ := json.Marshal(n)
	return string(text)
}

func (n Note) String() string {
	text := "suspended"
	if n.User != "" {
		text += fmt.Sprintf(" by user %q", n.User)
	}
	if !n.Since.IsZero() {
		text += " at " + n.Since.UTC().Format(time.RFC3339)
	}
	if n.Until.IsZero() {
		text += " until `lictor resume`"
	} else {
		text += " until " + n.Until.UTC().Format(time.RFC3339)
	}
	if n.Reason != "" {
		text += ": " + n.Reason
	}
	return text
}

// NoteOn returns an object's note, and whether it has one. One that cannot be read still suspends.
func NoteOn(object metav1.Object) (Note, bool) {
	value := object.GetAnnotations()[v1beta1.SuspendedAnnotation]
	if value == "" {
		return Note{}, false
	}
	note, _ := Parse(value)
	return note, true
}

// OfApplication says why an Application is suspended. It is empty if it is not.
func OfApplication(app *v1beta1.Application) string { return why(app, app.Spec.Suspend) }

// OfEntry says why nothing may be written for an object, given its Application or nil. It is empty if something may.
func OfEntry(object v1beta1.ConfigEntry, app *v1beta1.Application) string {
	own := why(object, object.GetOptions().Suspend)
	if own == "" && app != nil && OfApplication(app) != "" {
		return "in its Application " + app.Name + ", " + OfApplication(app)
	}
	return own
}

func why(object metav1.Object, inSpec bool) string {
	if note, noted := NoteOn(object); noted {
		return note.String()
	}
	if inSpec {
		return "spec.suspend is set"
	}
	return ""
}

// Endless reports whether an object of any kind is suspended until someone remembers it. An entry that has never been
// written does not count, since Consul has nothing of it that could go wrong unnoticed.
func Endless(object metav1.Object) bool {
	note, noted := NoteOn(object)
	endless := noted && note.Until.IsZero()
	switch object := object.(type) {
	case *v1beta1.Application:
		return endless || object.Spec.Suspend
	case *v1beta1.ConsulCluster:
		return object.Spec.Suspend
	case v1beta1.ConfigEntry:
		return endless || object.GetOptions().Suspend && object.GetStatus().LastSyncedTime != nil
	}
	return false
}

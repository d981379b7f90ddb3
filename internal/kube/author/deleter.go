package author

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// deleterDelay is many times what admission takes to note who deleted an object.
const deleterDelay = 500 * time.Millisecond

// DeleterWait has a reconciler wait for the name of the user who deleted an object. Admission can put that in the status
// only after the deletion, and does not at all while it is off. The zero value is ready to use.
type DeleterWait struct{ since time.Time }

// Wait returns how much longer to wait, given the name that the object's status has. The first call for a deleted object
// starts the time.
func (w *DeleterWait) Wait(object metav1.Object, deletedBy string) time.Duration {
	if object.GetDeletionTimestamp() == nil || deletedBy != "" {
		return 0
	}
	if w.since.IsZero() {
		w.since = time.Now()
	}
	return max(0, deleterDelay-time.Since(w.since))
}

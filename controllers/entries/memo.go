package entries

import (
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/record"
)

// memo is what is kept of an object between reconciles, to spare work and API calls.
type memo struct {
	uid types.UID
	// checked is the result of checking the spec, and revision says which spec that was.
	checked  *claim.Checked
	revision revision

	// record may be newer than the status, but only in ways that are safe to lose in a crash. See writeAhead.
	record record.Record
	// ended holds the items that have left the record, until their Secrets have been swept.
	ended record.Record

	// crdGoing is as in removal.Facts. crdChecked is when that was last looked up or, before that, when the deletion was
	// first seen.
	crdGoing   bool
	crdChecked time.Time

	deleter author.DeleterWait

	// unreported is when a change of status was first put off. It is zero if none is.
	unreported time.Time
	// changed is set if Consul was changed since the last status.
	changed bool
	// awaited is how many clusters have yet to give a result. The engine counts it down. See resultDelay.
	awaited atomic.Int32
	// counted is the reason under which the metrics count the object.
	counted string
}

type revision struct {
	generation int64
	annotated  bool
}

// recall returns an object's memo, brought up to date. A new object of the same name gets a new memo.
func (r *Reconciler) recall(ref entry.Ref, object v1beta1.ConfigEntry) *memo {
	m := &memo{uid: object.GetUID()}
	if known, ok := r.memos.Load(ref); ok && known.(*memo).uid == m.uid {
		m = known.(*memo)
	} else {
		r.forget(ref)
		m.record = record.Stored(object, object.GetStatus())
		if observed := object.GetStatus().ObservedUID; observed != "" && observed != m.uid {
			m.record = m.record.Restored()
		}
		r.memos.Store(ref, m)
	}
	_, annotated := object.GetAnnotations()[v1beta1.FieldsAnnotation]
	if now := (revision{object.GetGeneration(), annotated}); m.checked == nil || m.revision != now {
		m.revision = now
		m.checked = claim.Check(object)
	}
	return m
}

// forget drops all that is known of an object, and leaves Consul as it is.
func (r *Reconciler) forget(ref entry.Ref) {
	r.Pool.Withdraw(ref)
	r.writes.Delete(ref)
	known, ok := r.memos.LoadAndDelete(ref)
	if ok {
		metrics.MoveEntry(ref.Kind.Name, known.(*memo).counted, "")
	}
}

package entries

import (
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/record"
)

// memo is what is kept of an object between reconciles, to spare work and API calls.
type memo struct {
	uid types.UID
	// checked is what follows from the spec at that revision.
	checked  *claim.Checked
	revision revision

	// record may be ahead of the status, though never in a way that a crash would matter to.
	record record.Record

	// crdGoing is as in removal.Facts, and crdChecked is when a deletion last looked, or began.
	crdGoing   bool
	crdChecked time.Time

	// written is the last status written, while the cache has yet to show it.
	written        *v1beta1.EntryStatus
	writtenVersion string
	// unreported is since when the status has been behind.
	unreported time.Time
	// changed is set if Consul was changed since the last status.
	changed bool
	// counted is the reason under which the metrics count the object.
	counted string
}

type revision struct {
	generation int64
	annotated  bool
}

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
	if order, err := resourceversion.CompareResourceVersion(object.GetResourceVersion(), m.writtenVersion); err != nil || order >= 0 {
		m.written = nil
	}
	return m
}

// forget drops all that is known of an object, and leaves Consul as it is.
func (r *Reconciler) forget(ref entry.Ref) {
	r.Pool.Withdraw(ref)
	if known, ok := r.memos.LoadAndDelete(ref); ok {
		metrics.MoveEntry(ref.Kind.Name, known.(*memo).counted, "")
	}
}

// current returns the object's status, which may be newer than the cache's.
func (p *pass) current() *v1beta1.EntryStatus {
	if p.memo.written != nil {
		return p.memo.written
	}
	return p.object.GetStatus()
}

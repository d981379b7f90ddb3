package entries

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/entry"
)

// statusWrite is a status that the reconciler has written, and the resource version that the object got for it.
type statusWrite struct {
	status  *v1beta1.EntryStatus
	version string
}

// lastWrite returns nil if the cache is known to show it.
func (r *Reconciler) lastWrite(ref entry.Ref) *statusWrite {
	if known, found := r.writes.Load(ref); found {
		return known.(*statusWrite)
	}
	return nil
}

// newerThan reports whether a write, which may be nil, came after an object was as it is.
func (w *statusWrite) newerThan(object metav1.Object) bool {
	if w == nil {
		return false
	}
	order, err := resourceversion.CompareResourceVersion(object.GetResourceVersion(), w.version)
	return err == nil && order < 0
}

// current returns the object's status, which may be newer than the cache's.
func (p *pass) current() *v1beta1.EntryStatus {
	if p.written != nil {
		return p.written.status
	}
	return p.object.GetStatus()
}

// write replaces the object's status. It does nothing for an object that has gone.
func (p *pass) write(ctx context.Context, next *v1beta1.EntryStatus) (err error) {
	if p.origin != stored {
		return nil
	}
	read := &metav1.ObjectMeta{Namespace: p.ref.Namespace, Name: p.ref.Name, ResourceVersion: p.object.GetResourceVersion()}
	if p.written != nil {
		read.ResourceVersion = p.written.version
	}
	// The cache may show the write before the answer is here.
	written := &statusWrite{status: next}
	p.writes.Store(p.ref, written)
	written.version, err = status.Write(ctx, p.Client, p.ref.Kind.Name, read, next)
	switch {
	case err == nil:
		p.written = written
	case p.written != nil:
		p.writes.Store(p.ref, p.written)
	default:
		p.writes.Delete(p.ref)
	}
	return err
}

// takeEcho forgets the last write of an object's status if an update shows it. It reports whether the update is nothing
// else, so that reconciling again would find nothing to do.
func (r *Reconciler) takeEcho(old, current v1beta1.ConfigEntry) bool {
	ref := entry.RefOf(current)
	written := r.lastWrite(ref)
	if written == nil || !equality.Semantic.DeepEqual(written.status, current.GetStatus()) {
		return false
	}
	r.writes.CompareAndDelete(ref, written)
	return current.GetDeletionTimestamp() == nil &&
		maps.Equal(old.GetAnnotations(), current.GetAnnotations()) && slices.Equal(old.GetFinalizers(), current.GetFinalizers())
}

package rollout

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
)

const (
	// MaxHistory is how many revisions an Application remembers.
	MaxHistory = 10
	// maxPacked is how much their specs may take together, and maxWithSpec how much with the present spec.
	// etcd takes 1.5 MiB for a whole object.
	maxPacked   = 256 << 10
	maxWithSpec = 1 << 20
	// maxUnpacked bounds an unpacked spec. It is more than the API server accepts, so every real spec fits.
	maxUnpacked = 4 << 20
)

// History lists an Application's revisions, oldest first. Its methods do not change it.
type History []v1beta1.ApplicationRevision

// Last returns the revision that was begun last. It is zero if there is none.
func (h History) Last() v1beta1.ApplicationRevision {
	if len(h) == 0 {
		return v1beta1.ApplicationRevision{}
	}
	return h[len(h)-1]
}

// LastCompleted returns the last revision that passed every stage. It is zero if there is none.
func (h History) LastCompleted() v1beta1.ApplicationRevision {
	for _, revision := range slices.Backward(h) {
		if revision.Result == v1beta1.RevisionCompleted {
			return revision
		}
	}
	return v1beta1.ApplicationRevision{}
}

// HasCompleted reports whether a revision with that digest has passed every stage.
func (h History) HasCompleted(digest string) bool {
	return slices.ContainsFunc(h, func(r v1beta1.ApplicationRevision) bool {
		return r.Digest == digest && r.Result == v1beta1.RevisionCompleted
	})
}

// Begin returns the history with one more revision, which gets its number here. A full history drops its oldest
// revision, but never the last that completed, which a rollback needs.
func (h History) Begin(next v1beta1.ApplicationRevision) History {
	if h.Last().Result == v1beta1.RevisionProgressing {
		h = h.End(v1beta1.RevisionSuperseded, "")
	}
	next.Number = h.Last().Number + 1
	next.Result = v1beta1.RevisionProgressing
	h = append(slices.Clone(h), next)
	for len(h) > MaxHistory {
		oldest := 0
		if h[0].Number == h.LastCompleted().Number {
			oldest = 1
		}
		h = slices.Delete(h, oldest, oldest+1)
	}
	return h
}

// End returns the history with a result for its last revision.
func (h History) End(result v1beta1.RevisionResult, message string) History {
	h = slices.Clone(h)
	h[len(h)-1].Result = result
	h[len(h)-1].Message = message
	return h
}

// Complete returns the history with its last revision completed by spec. It keeps the newest specs that fit.
func (h History) Complete(spec *v1beta1.ApplicationSpec) History {
	// Nothing here can fail, because the spec came from JSON and a buffer accepts any write.
	text, _ := json.Marshal(spec)
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(text)
	_ = writer.Close()

	h = h.End(v1beta1.RevisionCompleted, "")
	h[len(h)-1].Spec = packed.Bytes()
	room := min(maxPacked, maxWithSpec-len(text))
	for i := len(h) - 1; i >= 0; i-- {
		if h[i].Digest == h.Last().Digest && i < len(h)-1 || len(h[i].Spec) > room {
			h[i].Spec = nil
		}
		room -= len(h[i].Spec)
	}
	return h
}

// Desired returns what a revision that completed called for.
func (h History) Desired(app metav1.ObjectMeta, number int32) (*Desired, error) {
	spec, err := h.Spec(number)
	if err != nil {
		return nil, err
	}
	return Desire(&v1beta1.Application{ObjectMeta: app, Spec: *spec}), nil
}

// Spec returns the spec with which a revision, or another with the same entries, completed.
func (h History) Spec(number int32) (*v1beta1.ApplicationSpec, error) {
	i := slices.IndexFunc(h, func(r v1beta1.ApplicationRevision) bool { return r.Number == number })
	if i < 0 {
		return nil, fmt.Errorf("the history has no revision %d", number)
	}
	kept := slices.IndexFunc(h, func(r v1beta1.ApplicationRevision) bool { return r.Digest == h[i].Digest && r.Spec != nil })
	switch {
	case kept < 0 && h[i].Result != v1beta1.RevisionCompleted:
		return nil, fmt.Errorf("revision %d did not complete, so its spec was not kept", number)
	case kept < 0:
		return nil, fmt.Errorf("the history has no room for the spec of revision %d", number)
	}
	spec := &v1beta1.ApplicationSpec{}
	reader, err := gzip.NewReader(bytes.NewReader(h[kept].Spec))
	if err == nil {
		err = json.NewDecoder(io.LimitReader(reader, maxUnpacked)).Decode(spec)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the spec of revision %d: %w", number, err)
	}
	return spec, nil
}

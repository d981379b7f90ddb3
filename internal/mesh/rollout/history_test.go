package rollout_test

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// specOf returns a spec that packs to about size bytes.
func specOf(size int) *v1beta1.ApplicationSpec {
	noise := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(noise)
	return &v1beta1.ApplicationSpec{SyncPolicies: []v1beta1.SyncPolicy{{Name: hex.EncodeToString(noise)}}}
}

func begin(h rollout.History, digest string) rollout.History {
	return h.Begin(v1beta1.ApplicationRevision{Digest: digest})
}

func TestHistoryNeverForgetsTheLastCompleted(t *testing.T) {
	g, h := NewWithT(t), begin(nil, "good").Complete(specOf(10))
	for i := range 30 {
		h = begin(h, fmt.Sprint(i))
	}
	g.Expect(h).To(HaveLen(rollout.MaxHistory))
	g.Expect(h.Last()).To(And(HaveField("Number", BeEquivalentTo(31)), HaveField("Result", v1beta1.RevisionProgressing)))
	g.Expect(h[1].Result).To(Equal(v1beta1.RevisionSuperseded))
	g.Expect(h.Spec(h.LastCompleted().Number)).To(Equal(specOf(10)))
	g.Expect(h.Spec(30)).Error().To(MatchError(ContainSubstring("did not complete")))
}

func TestHistoryKeepsTheNewestSpecsThatFit(t *testing.T) {
	g, h := NewWithT(t), rollout.History{}
	for i, digest := range []string{"a", "b", "c", "b"} {
		h = begin(h, digest).Complete(specOf(100_000 + i))
	}
	g.Expect(h.Spec(1)).Error().To(MatchError(ContainSubstring("no room")))
	g.Expect(h.Spec(2)).To(Equal(specOf(100_003)))
	g.Expect(h.Spec(3)).To(Equal(specOf(100_002)))

	// A rollback must not skip to an older revision than the last that completed.
	h = begin(begin(h, "huge").Complete(specOf(300_000)), "bad")
	g.Expect(rollout.RollbackTarget(&v1beta1.Application{}, h)).Error().To(MatchError(ContainSubstring("no room for the spec of revision 5")))
}

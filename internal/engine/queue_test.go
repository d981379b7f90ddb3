package engine

import (
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/entry"
	"lictor.dev/lictor/internal/kinds"
	"lictor.dev/lictor/internal/plan"
)

func write(kind *kinds.Kind) *job {
	return &job{ref: Ref{Kind: kind}, claim: &plan.Claim{Entry: &entry.Entry{}}, filed: time.Now()}
}

func TestQueueOrder(t *testing.T) {
	edit := write(kinds.ServiceIntentions)
	edit.owns = entry.NewKey(kinds.ServiceIntentions, "", "api")
	remove := func(kind *kinds.Kind) *job { return &job{ref: Ref{Kind: kind}, claim: &plan.Claim{}} }
	want := []*job{
		edit, remove(kinds.ServiceRouter), remove(kinds.ServiceDefaults),
		write(kinds.ProxyDefaults), write(kinds.ServiceDefaults), write(kinds.ServiceRouter), write(kinds.ServiceIntentions),
	}
	q := newQueue()
	for i := range want {
		q.push(want[len(want)-1-i])
	}
	for i, j := range want {
		if got, _ := q.pop(); got != j {
			t.Fatalf("job %d is out of order", i)
		}
	}
}

func TestOnlyAFloodOfNewIntentionsIsDeferred(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, q := NewWithT(t), newQueue()
		q.push(write(kinds.ServiceDefaults))
		for range intentionsBurst + 1 {
			q.push(write(kinds.ServiceIntentions))
		}
		for range intentionsBurst + 1 {
			j, _ := q.pop()
			g.Expect(j).NotTo(BeNil())
		}
		j, wait := q.pop()
		g.Expect(j).To(BeNil())
		time.Sleep(wait)
		j, _ = q.pop()
		g.Expect(j).NotTo(BeNil())
	})
}

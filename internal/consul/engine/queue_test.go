package engine

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// desk is a board with shorthands for filing claims and taking jobs.
type desk struct{ board }

func (d *desk) write(kind *kinds.Kind, name string) *job {
	j, _ := d.file(Ref{Kind: kind, Name: name}, &plan.Claim{Key: entry.NewKey(kind, "", name), Entry: &entry.Entry{}}, History{})
	return j
}

func (d *desk) edit(kind *kinds.Kind, name string) *job {
	claim := &plan.Claim{Key: entry.NewKey(kind, "", name), Entry: &entry.Entry{}}
	j, _ := d.file(Ref{Kind: kind, Name: name}, claim, History{Owns: v1beta1.OwnedEntry{Name: name}})
	return j
}

func (d *desk) remove(kind *kinds.Kind, name string) *job {
	j, _ := d.file(Ref{Kind: kind, Name: name}, &plan.Claim{Key: entry.NewKey(kind, "", name)}, History{})
	return j
}

func (d *desk) flood() {
	for i := range floodSize {
		d.write(kinds.ServiceDefaults, fmt.Sprint("service-", i))
	}
}

func (d *desk) take() *job {
	j, _ := d.next()
	return j
}

func atDesk(t *testing.T, test func(Gomega, *desk)) {
	synctest.Test(t, func(t *testing.T) { test(NewWithT(t), &desk{newBoard()}) })
}

func TestQueueOrder(t *testing.T) {
	atDesk(t, func(g Gomega, d *desk) {
		backwards := []*job{
			d.write(kinds.ServiceRouter, "a"), d.write(kinds.ServiceDefaults, "a"), d.write(kinds.ProxyDefaults, "global"),
			d.remove(kinds.ServiceDefaults, "b"), d.remove(kinds.ServiceRouter, "b"), d.write(kinds.ServiceIntentions, "a"),
		}
		for i := range backwards {
			g.Expect(d.take()).To(BeIdenticalTo(backwards[len(backwards)-1-i]), "job %d", i)
		}
		g.Expect(d.take()).To(BeNil())
	})
}

func TestIntentionsOfAFloodWaitForItsEnd(t *testing.T) {
	atDesk(t, func(g Gomega, d *desk) {
		intentions := d.write(kinds.ServiceIntentions, "service-0")
		d.flood()
		for range floodSize {
			g.Expect(d.take().ref.Kind).To(Equal(kinds.ServiceDefaults))
		}
		j, wait := d.next()
		g.Expect(j).To(BeNil())
		time.Sleep(wait)
		g.Expect(d.take()).To(BeIdenticalTo(intentions))
	})
}

func TestAPauseEndsNoFloodWhileManyJobsWait(t *testing.T) {
	atDesk(t, func(g Gomega, d *desk) {
		d.write(kinds.ServiceIntentions, "service-0")
		d.flood()
		for range floodSize {
			j := d.take()
			d.await(j, []entry.Key{j.claim.Key})
		}
		j, wait := d.next()
		g.Expect(j).To(BeNil())
		g.Expect(wait).To(Equal(longLull))
	})
}

func TestLoneIntentionsOvertakeAFlood(t *testing.T) {
	atDesk(t, func(g Gomega, d *desk) {
		d.flood()
		d.write(kinds.ServiceIntentions, "service-0")
		edited, lone := d.edit(kinds.ServiceIntentions, "service-1"), d.write(kinds.ServiceIntentions, "other")
		g.Expect(d.take()).To(BeIdenticalTo(edited))
		g.Expect(d.take()).To(BeIdenticalTo(lone))
		g.Expect(d.take().ref.Kind).To(Equal(kinds.ServiceDefaults))
	})
}

func TestIntentionsBeyondTheAllowanceAreDeferred(t *testing.T) {
	atDesk(t, func(g Gomega, d *desk) {
		d.flood()
		for i := range intentionsBurst + 1 {
			d.write(kinds.ServiceIntentions, fmt.Sprint("other-", i))
		}
		for range intentionsBurst {
			g.Expect(d.take().ref.Kind).To(Equal(kinds.ServiceIntentions))
			d.queue.wroteIntentions()
		}
		g.Expect(d.take().ref.Kind).To(Equal(kinds.ServiceDefaults))
	})
}

func TestAnEndlessFloodStarvesNoIntentions(t *testing.T) {
	atDesk(t, func(g Gomega, d *desk) {
		intentions := d.write(kinds.ServiceIntentions, "service-0")
		d.flood()
		for range floodSize {
			d.take()
		}
		began := time.Now()
		for i := 0; d.take() != intentions; i++ {
			g.Expect(time.Since(began)).To(BeNumerically("<", longestDeferral))
			d.write(kinds.ServiceRouter, fmt.Sprint("more-", i))
			d.take()
			time.Sleep(lull / 2)
		}
		g.Expect(time.Since(began)).To(Equal(longestDeferral))
	})
}

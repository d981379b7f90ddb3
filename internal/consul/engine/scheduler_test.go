package engine

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// fixture is a scheduler with shorthands for filing claims and taking jobs.
type fixture struct {
	scheduler
	// lane is that of config entries.
	lane      *lane
	announced []entry.Ref
}

func (f *fixture) write(kind *kinds.Kind, name string) *job {
	return f.submit(entry.Ref{Kind: kind, Name: name}, &plan.Claim{Key: entry.NewKey(kind, "", name), Entry: &entry.Entry{}})
}

func (f *fixture) edit(kind *kinds.Kind, name string) *job {
	claim := &plan.Claim{Key: entry.NewKey(kind, "", name), Entry: &entry.Entry{}}
	claim.Recorded = record.Item{Key: claim.Key, Current: true}
	return f.submit(entry.Ref{Kind: kind, Name: name}, claim)
}

func (f *fixture) remove(kind *kinds.Kind, name string) *job {
	return f.submit(entry.Ref{Kind: kind, Name: name}, &plan.Claim{Key: entry.NewKey(kind, "", name)})
}

func (f *fixture) bulk() {
	for i := range bulkSize {
		f.write(kinds.ServiceDefaults, fmt.Sprint("service-", i))
	}
}

func (f *fixture) take() *job {
	j, _ := f.next(f.lane)
	return j
}

func withScheduler(t *testing.T, test func(Gomega, *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{}
		f.scheduler = newScheduler(func(ref entry.Ref) { f.announced = append(f.announced, ref) })
		f.lane = f.lanes[kinds.ConfigAPI]
		test(NewWithT(t), f)
	})
}

func TestQueueOrder(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		backwards := []*job{
			f.write(kinds.ServiceRouter, "a"), f.write(kinds.ServiceDefaults, "a"), f.write(kinds.ProxyDefaults, "global"),
			f.remove(kinds.ServiceDefaults, "b"), f.remove(kinds.ServiceRouter, "b"), f.write(kinds.ServiceIntentions, "a"),
		}
		for i := range backwards {
			g.Expect(f.take()).To(BeIdenticalTo(backwards[len(backwards)-1-i]), "job %d", i)
		}
		g.Expect(f.take()).To(BeNil())
	})
}

func TestIntentionsOfABulkChangeWaitForItsEnd(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		intentions := f.write(kinds.ServiceIntentions, "service-0")
		f.bulk()
		for range bulkSize {
			g.Expect(f.take().ref.Kind).To(Equal(kinds.ServiceDefaults))
		}
		j, wait := f.next(f.lane)
		g.Expect(j).To(BeNil())
		time.Sleep(wait)
		g.Expect(f.take()).To(BeIdenticalTo(intentions))
	})
}

func TestALargerBulkChangeOutlastsALongerPause(t *testing.T) {
	for changes, want := range map[int]time.Duration{bulkSize: 105 * time.Millisecond, 8000: 2100 * time.Millisecond} {
		withScheduler(t, func(g Gomega, f *fixture) {
			for range changes {
				f.lane.burst.note()
			}
			ref, ended := entry.Ref{Name: "web"}, f.lane.burst.ended
			f.lane.unreported.Insert(ref)
			_, wait := f.next(f.lane)
			g.Expect(wait).To(Equal(want))
			g.Expect(f.announced).To(BeEmpty())
			time.Sleep(wait)
			f.next(f.lane)
			f.next(f.lane)
			g.Expect(f.announced).To(ConsistOf(ref))
			g.Expect(ended).To(BeClosed())
			g.Expect(f.lane.burst.bulk()).To(BeFalse())
		})
	}
}

func TestSlowWritesEndNoBulkChange(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		f.bulk()
		for range bulkSize {
			time.Sleep(time.Second)
			g.Expect(f.take()).NotTo(BeNil())
			g.Expect(f.lane.burst.bulk()).To(BeTrue())
		}
	})
}

func TestEditsWithPausesAreNoBulkChange(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		for i := range 2 * bulkSize {
			f.write(kinds.ServiceDefaults, fmt.Sprint("service-", i))
			g.Expect(f.lane.burst.bulk()).To(BeFalse())
			f.take()
			time.Sleep(2 * shortestPause)
			f.take()
		}
	})
}

func TestIntentionsAloneAreNeverDeferred(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		for i := range 3 * bulkSize {
			written := f.write(kinds.ServiceIntentions, fmt.Sprint("service-", i))
			g.Expect(f.take()).To(BeIdenticalTo(written))
			f.lane.queue.wroteIntentions()
		}
	})
}

func TestLoneIntentionsOvertakeABulkChange(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		f.bulk()
		f.write(kinds.ServiceIntentions, "service-0")
		edited, lone := f.edit(kinds.ServiceIntentions, "service-1"), f.write(kinds.ServiceIntentions, "other")
		g.Expect(f.take()).To(BeIdenticalTo(edited))
		g.Expect(f.take()).To(BeIdenticalTo(lone))
		g.Expect(f.take().ref.Kind).To(Equal(kinds.ServiceDefaults))
	})
}

func TestIntentionsBeyondTheAllowanceAreDeferred(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		f.bulk()
		for i := range bulkSize + 1 {
			f.write(kinds.ServiceIntentions, fmt.Sprint("other-", i))
		}
		for range bulkSize {
			g.Expect(f.take().ref.Kind).To(Equal(kinds.ServiceIntentions))
			f.lane.queue.wroteIntentions()
		}
		g.Expect(f.take().ref.Kind).To(Equal(kinds.ServiceDefaults))
	})
}

func TestAnEndlessBulkChangeStarvesNoIntentions(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		intentions := f.write(kinds.ServiceIntentions, "service-0")
		f.bulk()
		for range bulkSize {
			f.take()
		}
		began := time.Now()
		for i := 0; f.take() != intentions; i++ {
			g.Expect(time.Since(began)).To(BeNumerically("<", LongestDeferral))
			f.write(kinds.ServiceRouter, fmt.Sprint("more-", i))
			f.take()
			time.Sleep(shortestPause / 2)
		}
		g.Expect(time.Since(began)).To(Equal(LongestDeferral))
	})
}

func TestDriftGoesAheadOfABulkChange(t *testing.T) {
	withScheduler(t, func(g Gomega, f *fixture) {
		met := f.edit(kinds.ServiceRouter, "web")
		f.take().outcome = plan.Synced
		f.bulk()
		f.wakeFor(met.claim.Key, nil)
		g.Expect(f.take()).To(BeIdenticalTo(met))
	})
}

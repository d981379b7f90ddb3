package engine

import (
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/consul"
)

func TestWhenLongListsAreReadAgain(t *testing.T) {
	const listed, moved, never = 7, 8, time.Hour
	for name, c := range map[string]struct {
		entries                        int
		index                          uint64
		own, bulk, disturbed, filtered bool
		after                          time.Duration
	}{
		"nothing was written":           {index: listed, after: never},
		"the token may have grown":      {index: listed, filtered: true, after: 30 * time.Second},
		"someone else wrote":            {index: moved, after: 0},
		"Lictor wrote":                  {index: moved, own: true, after: 30 * time.Second},
		"Lictor repaired drift":         {index: moved, own: true, disturbed: true, after: 500 * time.Millisecond},
		"in a bulk change":              {index: moved, own: true, bulk: true, after: 500 * time.Millisecond},
		"whoever wrote in it":           {index: moved, bulk: true, after: 500 * time.Millisecond},
		"in a bulk change of long ones": {index: moved, own: true, bulk: true, entries: 10_000, after: 5 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				list := listing{Listing: consul.Listing{Index: listed, Filtered: c.filtered, Items: make([]consul.Item, c.entries)}}
				long := longLists{lists: []listing{list}, readAt: time.Now(), disturbed: c.disturbed}
				for time.Since(long.readAt) < never && !long.due(c.index, c.own, c.bulk) {
					time.Sleep(100 * time.Millisecond)
				}
				NewWithT(t).Expect(time.Since(long.readAt)).To(Equal(c.after))
			})
		})
	}
}

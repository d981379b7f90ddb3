package engine

import (
	"testing"
	"time"
)

func TestHowLongAWatchRestsWhileWritesKeepComing(t *testing.T) {
	for _, c := range []struct {
		writesPerSecond, entries int
		want                     time.Duration
	}{
		{5, 10, longestRest},
		{5, 2000, longestRest},
		{200, 10, longestRest},
		{200, 200, 2 * time.Second},
		{200, 2000, 20 * time.Second},
	} {
		var rested time.Duration
		for step := time.Duration(1); step > 0; rested += step {
			step = nextRest(1+uint64(float64(c.writesPerSecond)*rested.Seconds()), rested, c.entries)
		}
		if rested != c.want {
			t.Errorf("%d writes a second, %d entries: rested %s, want %s", c.writesPerSecond, c.entries, rested, c.want)
		}
	}
}

package plan

import (
	"cmp"
	"time"
)

// Sooner returns the shorter of two waits. As in a reconcile's result, zero means that there is nothing to wait for.
func Sooner(a, b time.Duration) time.Duration { return min(cmp.Or(a, b), cmp.Or(b, a)) }

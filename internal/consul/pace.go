package consul

import (
	"time"

	"github.com/hashicorp/consul/api"
)

const (
	// longestWait is how long a blocking query lasts. With the sixteenth that Consul adds it stays under 30 s, after which
	// some versions cut an answer off. Consul also counts an abandoned query against its limit of connections until it ends.
	longestWait = 25 * time.Second
	// shortestWait is for the query that follows a change. More changes are likely then, and a query that is under way
	// cannot be called off while Consul runs it again for each. It also shows a restore soon, which wakes a query with the
	// answer from before it.
	shortestWait = 500 * time.Millisecond
	// cutOffAfter is how long a query must have blocked before its failure is blamed on the blocking.
	cutOffAfter = 200 * time.Millisecond
)

// pace chooses how long each blocking query of one watch lasts.
type pace struct {
	// wait is for the next query. It grows to limit while nothing happens, and limit grows back to longest.
	wait, limit, longest time.Duration
}

func newPace(longest time.Duration) *pace {
	return &pace{wait: shortestWait, limit: longest, longest: longest}
}

// block runs a query that waits for anything after a listing.
func (l Listing) block(query func(api.QueryOptions) error) error {
	p := l.pace
	asked := time.Now()
	err := query(api.QueryOptions{WaitIndex: max(l.Index, 1), WaitTime: p.wait})
	blocked := time.Since(asked)
	switch {
	case err != nil && blocked > cutOffAfter:
		// A proxy may cut off queries that block for long.
		p.limit = min(p.limit, blocked/2)
	case err != nil:
	case blocked < p.wait:
		p.wait = shortestWait
	default:
		p.limit = min(p.limit+p.limit/100, p.longest)
		p.wait *= 4
	}
	p.wait = min(p.wait, p.limit)
	return err
}

package traffic

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Effect is what a change of entries does to calls and to traffic.
type Effect struct {
	Calls []CallChange
	Moves []Move
}

// comparison is two meshes, and the effect that has been found so far.
type comparison struct {
	before, after *Mesh
	Effect
	reported sets.Set[[2]string]
}

// Compare returns the effect of going from one mesh to another. They differ at most at the changed keys.
func Compare(before, after *Mesh, changed []entry.Key) Effect {
	c := &comparison{before: before, after: after, reported: sets.New[[2]string]()}
	changed = slices.DeleteFunc(slices.SortedFunc(slices.Values(changed), entry.Key.Compare), func(key entry.Key) bool {
		return before.view.Get(key).Equal(after.view.Get(key))
	})
	changed = slices.Compact(changed)
	for _, s := range c.steered(changed) {
		c.compareRoutes(s)
		c.compareCallers(s)
	}
	for _, key := range changed {
		switch key.Kind {
		case kinds.ServiceIntentions:
			c.compareIntentions(key)
		case kinds.IngressGateway, kinds.TerminatingGateway, kinds.ExportedServices:
			c.compareGateway(key)
		}
	}
	slices.SortStableFunc(c.Calls, func(a, b CallChange) int { return cmp.Compare(a.Destination, b.Destination) })
	return c.Effect
}

func steers(kind *kinds.Kind) bool {
	return kind == kinds.ServiceRouter || kind == kinds.ServiceSplitter || kind == kinds.ServiceResolver
}

// steered returns the services whose requests can pass through a changed entry.
func (c *comparison) steered(changed []entry.Key) []Service {
	services, reached := sets.New[Service](), sets.New[entry.Key]()
	var visit func(e *entry.Entry)
	visit = func(e *entry.Entry) {
		if e == nil || !steers(e.Key.Kind) {
			return
		}
		services.Insert(ServiceOf(e))
		// Nothing leads into a router but a call to its own service.
		if subject := graph.Subject(e.Key); e.Key.Kind != kinds.ServiceRouter && !reached.Has(subject) {
			reached.Insert(subject)
			for _, referrer := range slices.Concat(c.before.view.Referrers(subject), c.after.view.Referrers(subject)) {
				visit(referrer)
			}
		}
	}
	for _, key := range changed {
		visit(c.before.view.Get(key))
		visit(c.after.view.Get(key))
	}
	return slices.SortedFunc(maps.Keys(services), Service.Compare)
}

package lifecycle_test

import (
	"math/rand/v2"
	"slices"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// route is a seed, with the fields that a walk from it changes.
type route struct {
	seed   *seed
	fields []field
	// fleet sends the entry to two clusters, and not to one.
	fleet bool
	// withoutACL sends it to ConsulClusters that have no spec.acl.
	withoutACL bool
}

// allRoutes gives each field of each kind to a seed in which it can change. It also returns those that fit none.
func allRoutes() (routes []route, uncovered []string) {
	seeds := allSeeds()
	for _, kind := range kinds.All() {
		own := slices.DeleteFunc(slices.Clone(seeds), func(s *seed) bool { return s.kind() != kind })
		fields := map[*seed][]field{}
		for _, f := range fieldsOf(kind) {
			if lookUp(notChanged, f) != "" {
				continue
			}
			s := seedFor(f, own)
			if s == nil {
				uncovered = append(uncovered, f.String())
				continue
			}
			fields[s] = append(fields[s], f)
		}
		for _, s := range own {
			if len(fields[s]) > 0 {
				routes = append(routes, route{seed: s, fields: fields[s]})
			}
		}
	}
	return routes, uncovered
}

// seedFor prefers a seed that Consul takes and that has the field, since the step is then the likeliest to end Ready.
func seedFor(f field, seeds []*seed) *seed {
	for _, s := range seeds {
		if s.Changes[f.path()] != nil {
			return s
		}
	}
	for _, s := range seeds {
		if s.portable && f.setIn(s.Spec) && f.change(s, s.Spec) != nil {
			return s
		}
	}
	for _, s := range seeds {
		if f.change(s, s.Spec) != nil {
			return s
		}
	}
	return nil
}

// everything takes each route both on one cluster and on a fleet.
func everything(routes []route) []route {
	var chosen []route
	for _, r := range slices.Concat(routes, routesWithoutACL(routes)) {
		chosen = append(chosen, r)
		r.fleet = true
		chosen = append(chosen, r)
	}
	return chosen
}

// sample takes one route of each kind, with a few of its fields, either on one cluster or on a fleet. A kind outside
// the config entries, or with a field that is always sampled, gets its first route, which has the known faults' steps.
func sample(routes []route, random *rand.Rand) []route {
	const fieldsPerKind = 2
	var chosen []route
	for _, kind := range kinds.All() {
		own := slices.DeleteFunc(slices.Clone(routes), func(r route) bool { return r.seed.kind() != kind })
		if len(own) == 0 {
			continue
		}
		r := own[0]
		pinned := slices.ContainsFunc(r.fields, func(f field) bool { return lookUp(alwaysSampled, f) })
		if kind.API == kinds.ConfigAPI && r.seed.portable && !pinned {
			own = slices.DeleteFunc(own, func(r route) bool { return !r.seed.portable })
			r = own[random.IntN(len(own))]
		}
		var fields []field
		for i, place := range random.Perm(len(r.fields)) {
			if place < fieldsPerKind || lookUp(alwaysSampled, r.fields[i]) {
				fields = append(fields, r.fields[i])
			}
		}
		chosen = append(chosen, route{seed: r.seed, fields: fields, fleet: random.IntN(2) == 0})
	}
	withoutACL := routesWithoutACL(routes)
	return append(chosen, withoutACL[random.IntN(len(withoutACL))])
}

// routesWithoutACL has a route with no fields for each ACL kind.
func routesWithoutACL(routes []route) []route {
	var chosen []route
	for _, kind := range kinds.In(kinds.ACLAPI) {
		i := slices.IndexFunc(routes, func(r route) bool { return r.seed.kind() == kind })
		if i >= 0 {
			chosen = append(chosen, route{seed: routes[i].seed, withoutACL: true})
		}
	}
	return chosen
}

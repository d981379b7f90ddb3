package rollout

import (
	"cmp"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Start is where one splitter's steps start from.
type Start struct {
	Splits []v1beta1.MovingSplit
	// Resolvers has what the steps need of the resolvers in force, by the name of the object that replaces each.
	// Copied lists those objects.
	Resolvers map[string]v1beta1.KeptResolver
	Copied    []v1beta1.ConfigEntry
}

// Distance returns how much traffic has to move, in hundredths of a percent.
func (s Start) Distance() (distance int) {
	for _, split := range s.Splits {
		distance += max(0, entry.Hundredths(split.Weight)-entry.Hundredths(split.From))
	}
	return distance
}

// resolvers is a service's resolver as a cluster holds it and as a stage declares it.
type resolvers struct {
	// object is nil unless the stage has one. declared is then the same as held, which is empty if there is none.
	object         v1beta1.ConfigEntry
	held, declared *v1beta1.ServiceResolverEntry
}

func (s *Stage) resolversOf(service graph.Target, cluster *v1beta1.ConsulCluster, held graph.View) resolvers {
	r := resolvers{held: &v1beta1.ServiceResolverEntry{}}
	if stored := service.EntryIn(held, kinds.ServiceResolver); stored != nil {
		r.held = stored.Body.(*v1beta1.ServiceResolverEntry)
	}
	r.declared = r.held
	key := entry.NewKey(kinds.ServiceResolver, service.Namespace, service.Service)
	for _, embedded := range s.Entries {
		if object := embedded.Object; kinds.Of(object) == key.Kind && placement.KeyOf(object, cluster) == key {
			r.object = object
			r.declared = entry.Declared(object, placement.ScopeOf(object, cluster)).Body.(*v1beta1.ServiceResolverEntry)
		}
	}
	return r
}

func (r resolvers) redirectChanges() bool {
	return !equality.Semantic.DeepEqual(r.held.Redirect, r.declared.Redirect)
}

// StartOf compares one of the stage's splitters with where a cluster sends that service's traffic now. Without a splitter
// there, all of it goes where the resolver says.
func (s *Stage) StartOf(splitter v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster, held graph.View) (Start, error) {
	declared := entry.Declared(splitter, placement.ScopeOf(splitter, cluster))
	service := graph.Target{Namespace: declared.Key.Namespace, Service: declared.Name}
	own := s.resolversOf(service, cluster, held)
	inForce := []v1beta1.Split{{Weight: 100}}
	if stored := service.EntryIn(held, kinds.ServiceSplitter); stored != nil {
		inForce = stored.Body.(*v1beta1.ServiceSplitterEntry).Splits
	}
	to, toErr := explicit(declared.Body.(*v1beta1.ServiceSplitterEntry).Splits, declared.Name, own.declared, own.redirectChanges())
	from, fromErr := explicit(inForce, declared.Name, own.held, own.redirectChanges())
	if err := cmp.Or(toErr, fromErr); err != nil {
		return Start{}, err
	}

	start := Start{Resolvers: map[string]v1beta1.KeptResolver{}}
	for _, split := range to {
		start.find(split).Weight += split.Weight
	}
	for _, split := range from {
		if split.Weight == 0 {
			continue
		}
		start.find(split).From += split.Weight
		if split.Partition == "" {
			target := service.Follow(v1beta1.ResolverTarget{ServiceRef: split.ServiceRef})
			start.keepSubset(s.resolversOf(target, cluster, held), split.ServiceSubset)
		}
	}
	start.keepDefaults(own, slices.ContainsFunc(to, func(split v1beta1.Split) bool { return staysIn(split) && split.ServiceSubset == "" }))
	return start, nil
}

// staysIn reports whether an explicit split leads to the splitter's own service.
func staysIn(split v1beta1.Split) bool {
	return split.Service == "" && split.Namespace == "" && split.Partition == ""
}

var errLeaves = errors.New("its redirect changes, and leads to a datacenter, peer or sameness group, which no split can name")

// explicit returns splits that name where a resolver sends them, so that they mean the same while it changes. They
// follow its redirect only with redirected.
func explicit(splits []v1beta1.Split, service string, resolver *v1beta1.ServiceResolverEntry, redirected bool) ([]v1beta1.Split, error) {
	splits = slices.Clone(splits)
	for i := range splits {
		split := &splits[i]
		if split.Service == service {
			split.Service = ""
		}
		if redirect := resolver.Redirect; staysIn(*split) && redirected && redirect != nil {
			if redirect.Datacenter+redirect.Peer+redirect.SamenessGroup != "" {
				return nil, errLeaves
			}
			if redirect.Service != "" && redirect.Service != service {
				split.ServiceRef = v1beta1.ServiceRef{Service: redirect.Service}
			}
			split.ServiceSubset = cmp.Or(redirect.ServiceSubset, split.ServiceSubset)
			split.Namespace = redirect.Namespace
			split.Partition = redirect.Partition
		}
		if staysIn(*split) {
			split.ServiceSubset = cmp.Or(split.ServiceSubset, resolver.DefaultSubset)
		}
	}
	return splits, nil
}

// find returns the split that has the same target and headers as one, and adds it without weights if there is none.
func (s *Start) find(split v1beta1.Split) *v1beta1.MovingSplit {
	for i := range s.Splits {
		split.Weight = s.Splits[i].Weight
		if equality.Semantic.DeepEqual(s.Splits[i].Split, split) {
			return &s.Splits[i]
		}
	}
	split.Weight = 0
	s.Splits = append(s.Splits, v1beta1.MovingSplit{Split: split})
	return &s.Splits[len(s.Splits)-1]
}

// keepSubset keeps a subset that is in force, if the stage drops it.
func (s *Start) keepSubset(r resolvers, name string) {
	subset, inForce := r.held.Subsets[name]
	if _, stays := r.declared.Subsets[name]; stays || !inForce {
		return
	}
	kept := s.kept(r)
	kept.Subsets[name] = subset
}

// keepDefaults has the service's own resolver keep its default subset until the last step, if the stage changes that or
// its redirect. Requests that pass the splitter by, as a failover's do, then stay where they are. It cannot keep it if a
// split leads to all instances, which only a resolver without a default allows.
func (s *Start) keepDefaults(r resolvers, toAllInstances bool) {
	if r.held.DefaultSubset == r.declared.DefaultSubset && !r.redirectChanges() {
		return
	}
	s.keepSubset(r, r.held.DefaultSubset)
	if redirect := r.held.Redirect; redirect != nil {
		s.keepSubset(r, redirect.ServiceSubset)
	}
	kept := s.kept(r)
	kept.Before = &v1beta1.ResolverDefaults{DefaultSubset: r.held.DefaultSubset, Redirect: r.held.Redirect}
	kept.During = kept.Before.DeepCopy()
	if toAllInstances {
		kept.During.DefaultSubset = ""
	}
	if r.redirectChanges() {
		kept.During.Redirect = nil
	}
	s.Resolvers[r.object.GetName()] = kept
}

// kept returns what is kept of a resolver that the stage replaces.
func (s *Start) kept(r resolvers) v1beta1.KeptResolver {
	name := r.object.GetName()
	if _, known := s.Resolvers[name]; !known {
		s.Resolvers[name] = v1beta1.KeptResolver{Subsets: map[string]v1beta1.Subset{}}
		s.Copied = append(s.Copied, r.object)
	}
	return s.Resolvers[name]
}

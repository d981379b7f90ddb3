package livediff

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// reading says what to read.
type reading struct {
	// Cluster may be a stand-in, and Entries are the declarations that go there.
	Cluster *v1beta1.ConsulCluster
	Entries []*source.Declaration
	// Files has all the manifests. Stored has the objects in Kubernetes, and is nil if those are not known.
	Files, Stored *source.Set
	OnlyConfig    bool
}

// apis returns those that have to be read, and those that may hold something which the manifests take back. Any but
// that of config entries takes further rights, so the second sort is read only as far as the token allows.
func (r reading) apis() (needed, useful sets.Set[kinds.API]) {
	needed, useful = sets.New(kinds.ConfigAPI), sets.New[kinds.API]()
	if r.OnlyConfig {
		return needed, useful
	}
	for _, d := range r.Entries {
		needed.Insert(kinds.Of(d.Entry).API)
		if entry.TouchesACLs(d.Entry) {
			needed.Insert(kinds.ACLAPI)
		}
	}
	if r.Cluster.Spec.Address != "" && r.Cluster.Spec.ACL == nil {
		needed.Delete(kinds.ACLAPI)
	}

	declared := sets.New[entry.Ref]()
	applications := sets.New[v1beta1.ObjectRef]()
	for _, d := range r.Files.Entries {
		declared.Insert(d.Ref())
		if d.Embedded {
			applications.Insert(v1beta1.ObjectRef{Namespace: d.Entry.GetNamespace(), Name: rollout.ParentOf(d.Entry)})
		}
	}
	add := func(kind *kinds.Kind) {
		useful.Insert(kind.API)
		if kind == kinds.TerminatingGateway {
			useful.Insert(kinds.ACLAPI)
		}
	}
	for ref := range declared {
		add(ref.Kind)
	}
	if r.Stored == nil {
		for _, kind := range kinds.All() {
			if len(applications) > 0 {
				add(kind)
			}
		}
		return needed, useful
	}
	for _, d := range r.Stored.Entries {
		if applications.Has(v1beta1.ObjectRef{Namespace: d.Entry.GetNamespace(), Name: rollout.ParentOf(d.Entry)}) {
			add(kinds.Of(d.Entry))
		}
	}
	return needed, useful
}

// readConsul lists the kinds that some manifests may change, and calls begin before each.
func readConsul(ctx context.Context, client *consul.Client, r reading, begin func(kind string)) (simulate.Consul, error) {
	held := simulate.Consul{
		Entries: graph.NewSet(r.Cluster.Spec.Namespaces != nil),
		Read:    map[*kinds.Kind]bool{},
		Lacking: map[*kinds.Kind]bool{},
		Census:  func(services []census.Service) census.Census { return client.Census(ctx, services) },
	}
	needed, useful := r.apis()
	filtered := map[*kinds.Kind]bool{}
	for _, kind := range kinds.All() {
		if !needed.Has(kind.API) && !useful.Has(kind.API) {
			continue
		}
		begin(kind.ConsulKind)
		listing, err := client.List(ctx, kind)
		if err != nil && !needed.Has(kind.API) {
			continue
		}
		if err != nil {
			return held, fmt.Errorf("listing %s: %w", kind.ConsulKind, err)
		}
		held.Read[kind] = true
		held.Lacking[kind] = listing.Lacking
		filtered[kind] = listing.Filtered
		for _, item := range listing.Items {
			e, err := item.Entry()
			if err != nil {
				return held, fmt.Errorf("listing %s: %w", kind.ConsulKind, err)
			}
			held.Entries.Put(e)
		}
	}
	held.Entries.SetRecent(kinds.Recent(held.Lacking))

	// Absence from a list proves nothing under ACLs, and a caller without a token is not told that it was filtered.
	probed := map[*kinds.Kind]bool{}
	for _, d := range r.Entries {
		key := placement.KeyOf(d.Entry, r.Cluster)
		if !held.Read[key.Kind] || held.Entries.Get(key) != nil || held.Lacking[key.Kind] || probed[key.Kind] && !filtered[key.Kind] {
			continue
		}
		probed[key.Kind] = true
		if _, err := client.Get(ctx, key); err != nil {
			return held, fmt.Errorf("reading %s: %w", key, err)
		}
	}
	return held, nil
}

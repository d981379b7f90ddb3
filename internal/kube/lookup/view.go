package lookup

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Declared is a graph.View of what the cache declares for one cluster. It lives for one request. After a
// failure, or once its context ends, it finds nothing and Err is set.
type Declared struct {
	Err error

	ctx     context.Context //nolint:containedctx // graph.View does no I/O by design, so its methods take none.
	world   *World
	cluster *v1beta1.ConsulCluster
	found   map[entry.Key]*entry.Entry
	// referrers caches lookups, since a plan checks one change several times.
	referrers map[entry.Key][]*entry.Entry
	objects   map[*entry.Entry]v1beta1.ConfigEntry
}

// Declared returns the view of a cluster. The world's reader must be the cache.
func (w *World) Declared(ctx context.Context, cluster *v1beta1.ConsulCluster) *Declared {
	return &Declared{
		ctx:       ctx,
		world:     w,
		cluster:   cluster,
		found:     map[entry.Key]*entry.Entry{},
		referrers: map[entry.Key][]*entry.Entry{},
		objects:   map[*entry.Entry]v1beta1.ConfigEntry{},
	}
}

// ObjectOf returns the object behind an entry that the view gave.
func (d *Declared) ObjectOf(e *entry.Entry) v1beta1.ConfigEntry { return d.objects[e] }

func (d *Declared) entries(objects []v1beta1.ConfigEntry, err error) []*entry.Entry {
	var entries []*entry.Entry
	slices.SortFunc(objects, placement.BySeniority)
	for _, object := range objects {
		d.Err = cmp.Or(d.Err, err, d.ctx.Err())
		if d.Err != nil {
			return nil
		}
		if object.GetBody() != nil && object.GetDeletionTimestamp() == nil && placement.Selects(object.GetOptions().Target, d.cluster) {
			e := entry.Declared(object, placement.ScopeOf(object, d.cluster))
			d.objects[e] = object
			entries = append(entries, e)
		}
	}
	d.Err = cmp.Or(d.Err, err)
	return entries
}

// Get implements graph.View.
func (d *Declared) Get(key entry.Key) *entry.Entry {
	if e, known := d.found[key]; known {
		return e
	}
	d.found[key] = nil
	for _, e := range d.entries(index.Named(d.ctx, d.world.reader, key.Kind, key.Name)) {
		if e.Key == key && entry.ContributesTo(d.objects[e]) == nil {
			d.found[key] = e
			break
		}
	}
	return d.found[key]
}

// Referrers implements graph.View.
func (d *Declared) Referrers(key entry.Key) []*entry.Entry {
	referrers, known := d.referrers[key]
	if known {
		return slices.Clone(referrers)
	}
	for _, kind := range kinds.All()[key.Kind.Rank+1:] {
		for _, e := range d.entries(index.Referring(d.ctx, d.world.reader, kind, key)) {
			if slices.Contains(graph.Refs(e), key) {
				referrers = append(referrers, e)
			}
		}
	}
	d.referrers[key] = referrers
	return slices.Clone(referrers)
}

// All implements graph.View.
func (d *Declared) All(kind *kinds.Kind) []*entry.Entry {
	return d.entries(index.List(d.ctx, d.world.reader, kind))
}

// Recent implements graph.View.
func (d *Declared) Recent() bool {
	parsed, err := version.ParseGeneric(d.cluster.Status.Version)
	return err == nil && parsed.AtLeast(version.MajorMinor(1, 16))
}

// Namespaced implements graph.View.
func (d *Declared) Namespaced() bool { return d.cluster.Spec.Namespaces != nil }

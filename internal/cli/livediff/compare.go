// Package livediff works out what applying manifests would do to a real Consul, and to the calls that run there. It only reads.
package livediff

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Request is what to compare with a Consul.
type Request struct {
	Files *source.Set
	// Stored is what Kubernetes holds. Both it and Kubernetes are nil if that cannot be read.
	Stored     *source.Set
	Kubernetes client.Reader
	// Target and OwnerID are the user's word on which cluster this Consul is, and whose marks count. Either may be empty.
	Target, OwnerID string
	// OnlyConfig leaves Consul's other APIs unread, so that their entries all seem to be new.
	OnlyConfig bool
	// Begin is called before each kind is read.
	Begin func(kind string)
}

// Comparison is what the manifests would do to one Consul.
type Comparison struct {
	// Cluster may be a stand-in. Entries are the declarations that go there.
	Cluster *v1beta1.ConsulCluster
	Entries []*source.Declaration
	Changes []*simulate.Change
	Notes   []string
}

func (c *Comparison) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// Compare goes by the objects in Kubernetes where a ConsulCluster leads to the Consul, and otherwise by its owner marks.
func Compare(ctx context.Context, c *reach.Consul, r Request) (*Comparison, error) {
	comparison, err := r.placeStored(c)
	if err != nil {
		return nil, err
	}
	if comparison == nil {
		return r.overMarks(ctx, c)
	}
	held, err := r.read(ctx, c, comparison, r.Stored)
	if err != nil {
		return nil, err
	}
	if held.Installation == "" {
		own := r.Stored.Installations(held.Entries, comparison.Cluster.Status.Store)
		if held.Installation, err = installation.OwnerID(ctx, r.Kubernetes, own, installation.Marks(held.Entries)); err != nil {
			return nil, err
		}
	}
	if r.Stored.Sight.Limited && slices.ContainsFunc(comparison.Entries, isShared) {
		comparison.note("What other namespaces have in a shared entry is taken to stay, " +
			"and an owner there to accept a new or edited contribution.")
	}
	comparison.Changes, err = simulate.OverStored(r.Files, r.Stored, comparison.Cluster.Name, held)
	return comparison, err
}

func (r *Request) read(ctx context.Context, c *reach.Consul, of *Comparison, stored *source.Set) (simulate.Consul, error) {
	wanted := reading{Cluster: of.Cluster, Entries: of.Entries, Files: r.Files, Stored: stored, OnlyConfig: r.OnlyConfig}
	held, err := readConsul(ctx, c.InNamespaces(of.Cluster.Spec.Namespaces != nil), wanted, r.Begin)
	if err != nil {
		return held, c.Explain(err)
	}
	held.Installation = r.OwnerID
	return held, nil
}

// placeStored returns the cluster that the Consul is to the objects in Kubernetes, with its entries. It returns nil if it is none.
func (r *Request) placeStored(c *reach.Consul) (*Comparison, error) {
	switch {
	case r.Stored == nil:
		return nil, nil
	case r.Stored.Sight.NoClusters:
		return r.placeUnseen(c)
	case len(c.Clusters) > 0:
		return r.on(c.Clusters[0]), nil
	case c.ID == "" && len(c.Perhaps) == 1 && len(r.Stored.Clusters) == 1:
		return r.on(c.Perhaps[0]), nil
	}
	return nil, nil
}

func (r *Request) on(cluster *v1beta1.ConsulCluster) *Comparison {
	return &Comparison{Cluster: cluster, Entries: slices.DeleteFunc(slices.Clone(r.Files.Entries), func(d *source.Declaration) bool {
		return !placement.Selects(d.Entry.GetOptions().Target, cluster)
	})}
}

// placeUnseen is placeStored for a user who knows the clusters only from the statuses of their own objects.
func (r *Request) placeUnseen(c *reach.Consul) (*Comparison, error) {
	if c.Name != "" {
		known, _ := reach.Find(r.Stored, c.Name)
		if len(c.Clusters) == 0 {
			withIt := *r.Stored
			withIt.Clusters = append(slices.Clone(withIt.Clusters), known)
			r.Stored = &withIt
		}
		// Its labels are not known, so a fleet that does not seem to have it still may.
		toFleet := func(d *source.Declaration) bool { return placement.Selection(d.Entry.GetOptions().Target) != "" }
		if comparison := r.on(known); len(comparison.Entries) > 0 || !slices.ContainsFunc(r.Files.Entries, toFleet) {
			return comparison, nil
		}
	}
	layout, err := r.layout()
	if err != nil {
		return nil, err
	}
	for _, known := range r.Stored.Clusters {
		switch {
		case layout.Known || !placement.Selects(layout.Target(), known):
		case slices.Contains(c.Perhaps, known):
			return r.on(known), nil
		default:
			// The manifests are for a cluster that the user's objects are on, and this is another Consul.
			return nil, nil
		}
	}
	comparison := &Comparison{Cluster: layout.Cluster, Entries: layout.Entries}
	comparison.note("This Consul is taken to be the target %s.", layout.Name)
	return comparison, nil
}

// layout returns the entries of the manifests' only target, or of the one that the user has named.
func (r *Request) layout() (*source.Layout, error) {
	layouts := r.Files.Layouts()
	if len(layouts) > 1 && r.Target == "" {
		return nil, fmt.Errorf("the manifests have several targets; say with --target which one this Consul is: %s", source.LayoutNames(layouts))
	}
	return source.ChooseLayout(layouts, r.Target)
}

func (r *Request) overMarks(ctx context.Context, c *reach.Consul) (*Comparison, error) {
	layout, err := r.layout()
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(layout.Entries, isShared) {
		return nil, errors.New("shared entries need the objects in Kubernetes, and no ConsulCluster there is known to lead to this Consul")
	}
	comparison := &Comparison{Cluster: layout.Cluster, Entries: layout.Entries}
	held, err := r.read(ctx, c, comparison, nil)
	if err != nil {
		return nil, err
	}
	if r.Stored != nil {
		comparison.note("This goes by the owner marks in Consul alone: no ConsulCluster in Kubernetes leads to this Consul.")
	}
	if ids := slices.Sorted(maps.Keys(installation.Marks(held.Entries))); r.OwnerID == "" && len(ids) > 1 {
		comparison.note("Several installations have entries here, and all count as yours. Give --owner-id: %s.", entry.Summarize(ids))
	}
	comparison.Changes, err = simulate.OverMarks(layout, held)
	return comparison, err
}

func isShared(d *source.Declaration) bool {
	return entry.SharesWith(d.Entry) != nil || entry.ContributesTo(d.Entry) != nil
}

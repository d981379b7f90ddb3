package simulate

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// restore takes in those of a Kubernetes cluster's objects that keep passes, with their statuses.
func (s *simulation) restore(stored *source.Set, keep func(v1beta1.ConfigEntry) bool) error {
	apps, err := stored.Applications()
	if err != nil {
		return err
	}
	for _, app := range apps {
		s.apps = append(s.apps, &application{Application: app, sim: s, desired: rollout.Desire(app.Application)})
	}
	for _, d := range stored.Entries {
		if !keep(d.Entry) || s.byRef[d.Ref()] != nil {
			continue
		}
		o := s.add(d, d.Entry.DeepCopyObject().(v1beta1.ConfigEntry))
		o.app = s.application(d.Entry.GetNamespace(), rollout.ParentOf(d.Entry))
		if o.app != nil {
			o.app.objects = append(o.app.objects, o)
		}
	}
	return nil
}

// Claimant is a stored object that declares a whole entry on a cluster, or has it in its record.
type Claimant struct {
	*source.Declaration
	// Wants is its entry with the parts of Contributors. It is nil if it has taken the entry back.
	Wants        *entry.Entry
	Contributors []string
	// Item is from its record, if Recorded.
	Item     record.Item
	Recorded bool
	// Unseen is set for a stand-in for an owner that the user may not read. It wants what Consul has, with the Contributors' parts.
	Unseen bool
}

// Claimants returns what a Kubernetes cluster's objects want of one Consul, which holds live. They are oldest first.
func Claimants(stored *source.Set, installation, name string, live *graph.Set) (map[entry.Key][]Claimant, error) {
	s := newSimulation(installation)
	s.enter(overlay(stored, &source.Set{}, nil))
	if err := s.restore(stored, func(v1beta1.ConfigEntry) bool { return true }); err != nil {
		return nil, err
	}
	c := s.cluster(name)
	c.Entries = live
	s.assumeUnseen(c, stored.Sight, nil)

	claimants := map[entry.Key][]Claimant{}
	for _, o := range s.objects {
		all, err := c.claimantsOf(o)
		if err != nil {
			return nil, err
		}
		for _, claimant := range all {
			claimants[claimant.Item.Key] = append(claimants[claimant.Item.Key], claimant)
		}
	}
	return claimants, nil
}

func (c *Cluster) claimantsOf(o *object) (all []Claimant, err error) {
	if err := o.decide(); err != nil {
		return nil, err
	}
	recorded := slices.DeleteFunc(o.Record.On(c.Name), record.Item.Contributed)
	if on := o.decision.On(c.Name); on.Selected && o.Object.GetBody() != nil && !o.deleting() && !o.contributes() {
		wish, err := o.decision.Wish(on)
		if err != nil {
			return nil, err
		}
		j := c.newJob(o, wish)
		j.careful = true
		contributions, _ := c.acceptable(j)
		claimant := Claimant{Declaration: o.source, Wants: c.inStoredOrder(o, wish.Merged(c.situation(j), contributions)), Unseen: o.unseen}
		claimant.Item, claimant.Recorded = recorded.Find(record.Item{Cluster: c.Name, Key: wish.Key})
		for _, contributor := range c.contributors(j) {
			claimant.Contributors = append(claimant.Contributors, contributor.facts().Name())
		}
		all = append(all, claimant)
		recorded = recorded.Without(claimant.Item)
	}
	for _, item := range recorded {
		all = append(all, Claimant{Declaration: o.source, Item: item, Recorded: true})
	}
	return all, nil
}

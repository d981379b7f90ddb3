package simulate

import (
	"maps"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// recordMarks gives each object the record that the owner marks on a cluster suggest. With anyInstallation, every mark
// is taken to be this installation's.
func (s *simulation) recordMarks(c *Cluster, anyInstallation bool) {
	for _, kind := range kinds.All() {
		for _, stored := range c.Entries.All(kind) {
			owner := stored.Owner()
			if anyInstallation && owner.Name != "" {
				owner.Installation = s.installation
				c.remark(stored, owner)
			}
			if owner.Installation != s.installation || stored.ForGateway() {
				continue
			}
			if o := s.markedObject(stored); o != nil {
				o.recordEntry(c, stored.Key)
			} else {
				c.guard.unseen++
			}
		}
	}
	// Consul lets no mark be put on a peering that was adopted.
	for _, o := range s.objects {
		stored := c.Entries.Get(placement.KeyOf(o.Object, c.ConsulCluster))
		if stored != nil && stored.FixedMark() && entry.AdoptPolicyOf(o.Object) != v1beta1.AdoptNever {
			o.recordEntry(c, stored.Key)
		}
	}
}

// remark changes whom an entry is marked for, and nothing else.
func (c *Cluster) remark(stored *entry.Entry, owner entry.Owner) {
	marked := *stored
	marked.Meta = maps.Clone(stored.Meta)
	marked.Meta[entry.OwnerMeta] = owner.String()
	if stored.Live != nil && stored.Live.NodeOwner.Name != "" {
		marked.Live = new(*stored.Live)
		marked.Live.NodeOwner.Installation = owner.Installation
	}
	c.Entries.Delete(stored.Key)
	c.Entries.Put(&marked)
}

// markedObject returns the object of the manifests that an entry is marked for, or nil. For an object that one of their
// Applications has made, it returns a stand-in, which that Application then writes over or prunes.
func (s *simulation) markedObject(stored *entry.Entry) *object {
	ref := source.MarkedFor(stored)
	if o := s.byRef[ref]; o != nil {
		return o
	}
	for _, app := range s.apps {
		if app.Namespace != ref.Namespace {
			continue
		}
		policy, made := rollout.PolicyOf(app.Application.Application, stored)
		if !made {
			continue
		}
		name := ref.Kind.Name + "/" + ref.Name
		if app.Status.DeletedObjects == nil {
			app.Status.DeletedObjects = map[string]v1beta1.DeletedObject{}
		}
		app.Status.DeletedObjects[name] = v1beta1.DeletedObject{Policy: policy}
		standIn := rollout.Deleted(app.Application.Application, name)
		o := s.add(&source.Declaration{Origin: app.Origin, Entry: standIn, Paths: placement.StoredPaths}, standIn)
		o.app = app
		app.objects = append(app.objects, o)
		return o
	}
	return nil
}

func (o *object) recordEntry(c *Cluster, key entry.Key) {
	item := record.Item{Cluster: c.Name, Key: key, ConsulID: c.consulID(), BuiltIn: key.Anonymous()}
	item.Current = o.standsIn() || key == placement.KeyOf(o.Object, c.ConsulCluster)
	o.Record = o.Record.With(item)
	o.Record.WriteTo(o.Object.GetStatus())
	o.sim.index(o)
	if o.standsIn() {
		o.app.keep(o)
	}
}

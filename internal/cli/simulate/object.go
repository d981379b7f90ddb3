package simulate

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// object is an entry's object, as Kubernetes and the reconciler keep it.
type object struct {
	sim    *simulation
	Object v1beta1.ConfigEntry
	Record record.Record
	source *source.Declaration
	// app is nil unless the object has an Application.
	app      *application
	checked  *claim.Checked
	decision *claim.Decision

	// inFiles is set if manifests declare it, rather than a cluster alone.
	inFiles bool
	// edited is set if the manifests in hand have made, changed or deleted it. gone is set once it has been finalized.
	edited, gone bool
	// unseen is set for a stand-in for an owner that the user may not read.
	unseen bool
}

func (o *object) ref() entry.Ref { return entry.RefOf(o.Object) }

func (o *object) deleting() bool { return o.Object.GetDeletionTimestamp() != nil }

func (o *object) contributes() bool { return entry.ContributesTo(o.Object) != nil }

// standsIn reports whether all that is left of the object is the record that its Application keeps.
func (o *object) standsIn() bool {
	return o.app != nil && rollout.StandsIn(o.Object, o.app.Application.Application)
}

func (o *object) owner() entry.Owner {
	return entry.Owner{Installation: o.sim.installation, Namespace: o.Object.GetNamespace(), Name: o.Object.GetName()}
}

// put creates an object that is known to be valid, or gives it another spec.
func (s *simulation) put(d *source.Declaration, declared v1beta1.ConfigEntry, app *application) *object {
	next := declared.DeepCopyObject().(v1beta1.ConfigEntry)
	next.SetDeletionTimestamp(nil)
	next.SetUID("")
	if s.guessing {
		next.GetOptions().Suspend = false
	}
	if app == nil {
		next.SetOwnerReferences(nil)
	}
	o := s.byRef[entry.RefOf(next)]
	if o == nil || o.gone {
		next.SetCreationTimestamp(s.timestamp())
		next.SetGeneration(1)
		*next.GetStatus() = v1beta1.EntryStatus{}
		s.keepSteering(next, next)
		o = s.add(d, next)
		o.edited = true
	} else {
		o.update(next)
	}
	o.source = d
	o.app = app
	o.checked = &claim.Checked{}
	s.index(o)
	s.busy = true
	return o
}

func (o *object) update(next v1beta1.ConfigEntry) {
	o.edited = o.deleting() || !entry.SameSpec(o.Object, next)
	next.SetCreationTimestamp(o.Object.GetCreationTimestamp())
	next.SetGeneration(o.Object.GetGeneration())
	if o.edited {
		next.SetGeneration(next.GetGeneration() + 1)
	}
	*next.GetStatus() = *o.Object.GetStatus()
	o.sim.keepSteering(next, o.Object)
	o.Object = next
}

// add takes in an object as it is.
func (s *simulation) add(d *source.Declaration, stored v1beta1.ConfigEntry) *object {
	o := &object{sim: s, Object: stored, Record: record.Stored(stored, stored.GetStatus()), source: d}
	s.objects = append(s.objects, o)
	s.byRef[o.ref()] = o
	s.index(o)
	return o
}

// index files an object under the names by which the operator finds it.
func (s *simulation) index(o *object) {
	for _, name := range index.Names(o.Object) {
		if slices.Contains(s.named[name], o) {
			continue
		}
		i, _ := slices.BinarySearchFunc(s.named[name], o, func(a, b *object) int { return placement.BySeniority(a.Object, b.Object) })
		s.named[name] = slices.Insert(s.named[name], i, o)
	}
}

func (o *object) delete() {
	if o.deleting() {
		return
	}
	o.Object.SetDeletionTimestamp(new(o.sim.timestamp()))
	o.Object.SetGeneration(o.Object.GetGeneration() + 1)
	o.edited = true
	o.sim.busy = true
}

// peers returns the other objects that may declare or record the entry at key, oldest first.
func (o *object) peers(key entry.Key) []*object {
	return slices.DeleteFunc(slices.Clone(o.sim.named[key.Name]), func(peer *object) bool {
		return peer == o || peer.gone || kinds.Of(peer.Object) != key.Kind
	})
}

func (o *object) facts() *removal.Facts {
	facts := &removal.Facts{Object: o.Object, Record: o.Record, Namespace: o.sim.namespace(o.Object.GetNamespace()), World: o.sim.world}
	if o.app != nil {
		facts.Application = o.app.Application.Application
		facts.Desired = o.app.desired
	}
	facts.Peers = func(key entry.Key) (peers []*removal.Facts) {
		for _, peer := range o.peers(key) {
			peers = append(peers, peer.facts())
		}
		return peers
	}
	facts.Applications = func() map[string]*rollout.Desired {
		desired := map[string]*rollout.Desired{}
		for _, app := range o.sim.apps {
			if app.Namespace == o.Object.GetNamespace() && app.DeletionTimestamp == nil {
				desired[app.Name] = app.desired
			}
		}
		return desired
	}
	return facts
}

func (s *simulation) occupants(name string) (occupants []placement.Occupant) {
	for _, o := range s.named[name] {
		if !o.gone {
			occupants = append(occupants, removal.Occupant(o.Object, s.namespace(o.Object.GetNamespace())))
		}
	}
	return occupants
}

// adminRight takes manifests to be applied by an admin.
func (s *simulation) adminRight(of metav1.Object) placement.AdminRight {
	o := s.byRef[entry.RefOf(of.(v1beta1.ConfigEntry))]
	switch {
	case o.shown(), o.unseen:
		return placement.AdminGranted
	case o.app != nil:
		return author.RightOf(of, o.app.Application.Application)
	}
	return author.RightOf(of, nil)
}

// shown reports whether the manifests answer for the object, by themselves or through its Application.
func (o *object) shown() bool { return o.inFiles || o.app != nil && o.app.inFiles }

func (o *object) decide() (err error) {
	if o.checked == nil {
		o.checked = claim.Check(o.Object)
	}
	o.decision, err = claim.Decide(claim.Input{
		Facts:        *o.facts(),
		Installation: o.sim.installation,
		Checked:      o.checked,
		Reported:     o.Object.GetStatus(),
		Paths:        o.source.Paths,
		Env:          environment{o},
	})
	return err
}

// reconcile does what the operator's reconciler does for one object.
func (o *object) reconcile() error {
	if err := o.decide(); err != nil {
		return err
	}
	decision := o.decision
	for _, release := range decision.Releases {
		o.sim.cluster(release.Cluster.Name).noteRelease(o, release)
	}
	for _, on := range decision.Clusters {
		decision.Absorb(on, o.sim.cluster(on.Cluster.Name).submit(o, on))
	}
	o.Record = decision.Record

	next := decision.Status(false, o.sim.now)
	if !equality.Semantic.DeepEqual(next, o.Object.GetStatus()) {
		*o.Object.GetStatus() = *next
		o.sim.busy = true
	}
	if decision.Finished() {
		o.finalize()
	}
	return nil
}

// finalize lets a deleted object go. A stand-in takes its place if its Application has to keep its record.
func (o *object) finalize() {
	if o.standsIn() && len(o.Record) > 0 {
		return
	}
	o.sim.busy = true
	for _, c := range o.sim.clusters {
		c.withdraw(o)
	}
	o.gone = len(o.Record) == 0
	if o.app != nil {
		o.app.keep(o)
	}
}

// environment is the claim.Environment of one object.
type environment struct{ *object }

func (e environment) Object(ref entry.Ref) v1beta1.ConfigEntry {
	if other := e.sim.byRef[ref]; other != nil && !other.gone && !other.standsIn() {
		return other.Object
	}
	return nil
}

func (e environment) Siblings() []v1beta1.ConfigEntry { return e.app.children() }

func (environment) User(metav1.Object) string { return "" }

func (environment) CRDGoing() bool { return false }

func (environment) NamespaceGone(string) bool { return false }

func (e environment) Obstacle(cluster *v1beta1.ConsulCluster) (plan.Outcome, bool) {
	return e.sim.cluster(cluster.Name).obstacle()
}

func (e environment) Result(cluster *v1beta1.ConsulCluster, ref entry.Ref) (plan.Result, *plan.Claim) {
	return e.sim.cluster(cluster.Name).result(ref)
}

func (e environment) GuardVerdict(cluster *v1beta1.ConsulCluster, pending removal.Pending) removal.Verdict {
	return e.sim.cluster(cluster.Name).guardVerdict(pending)
}

// ReadSecret takes every Secret to serve and to have the newest token, since none is read.
func (e environment) ReadSecret(_ *v1beta1.ConsulCluster, claim *plan.Claim, _ v1beta1.LocalSecretKey) (plan.SecretState, plan.Outcome) {
	return plan.SecretState{Delivered: claim.Recorded.LastToken().Accessor, Since: e.sim.now}, plan.Synced
}

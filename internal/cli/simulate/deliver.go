package simulate

import (
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
)

// writer is an object that declares a whole entry on a cluster.
type writer struct {
	*object
	item record.Item
	// next is the entry with its contributions.
	next         *entry.Entry
	contributors []*contributor
	byObject     map[*object]*contributor
}

// deliver claims an object's entry on a cluster, as the reconciler does.
func (s *system) deliver(o *object, c *Cluster) {
	declared := record.Declared(o.Object, c.ConsulCluster)
	item, recorded := o.Record.Find(declared)
	if item.SelectedBy = declared.SelectedBy; !item.Current && !item.Contributed() {
		item = o.Inherit(c.ConsulCluster, item)
	}
	if recorded || item.Written() {
		s.record(o, item)
	}
	if pause := s.pause(o, c); pause != "" {
		note := Note{Text: pause + ", so Consul may hold something else for " + describe(o.source), Doubt: true, pause: o}
		if o.contributes() {
			note.Parts = partNames(o)
		}
		c.notes[item.Key] = append(c.notes[item.Key], note)
	}
	if o.contributes() {
		return
	}

	w := &writer{object: o, item: item}
	s.merge(w, c)
	if halt := s.halt(o, c); !halt.OK() {
		s.refuse(w, c, halt)
		return
	}
	claim, twin := s.claim(w, c)
	switch outcome := claim.MayWrite(c.Entries.Get(item.Key), w.next, item.Current); {
	case outcome.OK() && c.writers[item.Key] == nil:
		c.wants[item.Key], c.writers[item.Key] = wantOf(o, item.Key, w.next), w
	case outcome.OK():
		s.refuse(w, c, plan.Because(v1beta1.ReasonConflict, "%s is claimed by %s", w.next, &c.writers[item.Key].Facts))
	case outcome.Reason == v1beta1.ReasonConflict && twin:
		s.report(o, c, plan.Synced)
	default:
		s.refuse(w, c, outcome)
	}
}

// pause says what keeps the operator from making sure that Consul holds an object's entry, if anything does.
func (s *system) pause(o *object, c *Cluster) string {
	switch {
	case c.Spec.Suspend:
		return "ConsulCluster " + c.Name + " is suspended"
	case o.Object.GetOptions().Suspend:
		return "spec.suspend is set"
	case o.behind:
		return "a suspended policy may have kept it from its turn"
	}
	return ""
}

// halt says why an object writes nothing on a cluster, if that is so.
func (s *system) halt(o *object, c *Cluster) plan.Outcome {
	errs := access.Permit(o.World, o.Object, o.Namespace, o.World.Cluster(c.Name), placement.StoredPaths)
	switch {
	case !s.guessing && (c.Spec.Suspend || o.Object.GetOptions().Suspend):
		return plan.Because(v1beta1.ReasonSuspended, "%s", s.pause(o, c))
	case len(errs) > 0 && (!c.IsStandIn() || !isExport(o)):
		return plan.Because(v1beta1.ReasonRejected, "%v", errs.ToAggregate())
	case placement.KeyOf(o.Object, c.ConsulCluster).Namespace != "" && c.Spec.Namespaces == nil && !c.IsStandIn():
		return plan.Because(v1beta1.ReasonUnsupported, "a destination's namespace needs Consul Enterprise, and spec.namespaces on ConsulCluster %q", c.Name)
	}
	return plan.Synced
}

// isExport reports whether an object is named after its cluster's partition, which a stand-in does not know.
func isExport(o *object) bool {
	_, is := o.Object.GetBody().(*v1beta1.ExportedServicesEntry)
	return is && !o.contributes()
}

// claim also reports whether the entry's holder declares the same, as while an object is being renamed.
func (s *system) claim(w *writer, c *Cluster) (claim *plan.Claim, twin bool) {
	key, spec := w.item.Key, w.World.Cluster(c.Name)
	claim = &plan.Claim{
		Owner: w.owner(), Key: key, Entry: w.next, Predecessors: owners(w.item.From),
		Adopt: access.WriterOf(w.World, w.Object, w.Namespace, spec).Adoption(w.Object),
	}
	// The values come from the user's own files.
	claim.Adopt.HideValues = false
	for _, peer := range s.peers(w.object, key) {
		theirs, _ := peer.Record.Find(record.Item{Cluster: c.Name, Key: key})
		if !slices.Contains(peer.selected, c) || !access.Claims(peer.World, peer.Object, peer.Namespace, peer.World.Cluster(c.Name), key) ||
			peer.TransfersTo(spec, theirs, &w.Facts) {
			continue
		}
		claim.Rivals = append(claim.Rivals, plan.Rival{Owner: peer.owner(), Senior: !peer.deleting() && placement.BySeniority(peer.Object, w.Object) < 0})
		claim.Predecessors = slices.DeleteFunc(claim.Predecessors, func(from entry.Owner) bool { return from == peer.owner() })
		twin = twin || theirs.Current && removal.DeclareSame(w.Object, peer.Object, spec)
	}
	return claim, twin
}

// owners returns the marks of the objects given as namespace/name.
func owners(objects []string) (marks []entry.Owner) {
	for _, object := range objects {
		namespace, name, _ := strings.Cut(object, "/")
		marks = append(marks, entry.Owner{Installation: installation, Namespace: namespace, Name: name})
	}
	return marks
}

func wantOf(o *object, key entry.Key, e *entry.Entry) plan.Want {
	want := plan.Want{Key: key, Entry: e, Consenter: o.source.Object, MayUnlink: o.Object.GetAnnotations()[v1beta1.AllowUnlinkAnnotation] == "true"}
	if app := o.Application; app != nil {
		want.Application, want.MayUnlink = app.Namespace+"/"+app.Name, app.Annotations[v1beta1.AllowUnlinkAnnotation] == "true"
	}
	return want
}

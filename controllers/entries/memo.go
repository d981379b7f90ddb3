package entries

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rules"
)

// memo is what is kept of an object between reconciles, to spare work and API calls.
type memo struct {
	uid types.UID
	// checked identifies what invalid and entries were derived from.
	checked revision
	// invalid is why the object fails validation, if it does.
	invalid  string
	warnings []rules.Warning
	// consentIsClear is set if shareWith means what it says, even where the object is invalid.
	consentIsClear bool
	// entries has one element for each scope, and so nearly always one.
	entries []scoped

	// record may be ahead of the status, though never in a way that a crash would matter to.
	record record.Record

	// crdGoing is as in removal.Facts, and crdChecked is when a deletion last looked, or began.
	crdGoing   bool
	crdChecked time.Time

	// written is the last status written, while the cache has yet to show it.
	written        *v1beta1.EntryStatus
	writtenVersion string
	// unreported is since when the status has been behind.
	unreported time.Time
	// changed is set if Consul was changed since the last status.
	changed bool
	// counted is the reason under which the metrics count the object.
	counted string
}

type scoped struct {
	scope entry.Scope
	entry *entry.Entry
}

type revision struct {
	generation int64
	annotated  bool
}

func (r *Reconciler) recall(ref entry.Ref, object v1beta1.ConfigEntry) *memo {
	m := &memo{uid: object.GetUID()}
	if known, ok := r.memos.Load(ref); ok && known.(*memo).uid == m.uid {
		m = known.(*memo)
	} else {
		r.forget(ref)
		m.record = record.Stored(object, object.GetStatus())
		if observed := object.GetStatus().ObservedUID; observed != "" && observed != m.uid {
			m.record = m.record.Restored()
		}
		r.memos.Store(ref, m)
	}
	_, annotated := object.GetAnnotations()[v1beta1.FieldsAnnotation]
	if now := (revision{object.GetGeneration(), annotated}); m.checked != now {
		m.checked, m.invalid, m.entries = now, "", nil
		findings := rules.Entry(object, placement.StoredPaths)
		if len(findings.Errors) > 0 {
			m.invalid = rules.Brief(findings.Errors).ToAggregate().Error()
		}
		m.warnings, m.consentIsClear = findings.Warnings, rules.ConsentIsClear(object, findings)
	}
	if order, err := resourceversion.CompareResourceVersion(object.GetResourceVersion(), m.writtenVersion); err != nil || order >= 0 {
		m.written = nil
	}
	return m
}

// forget drops all that is known of an object, and leaves Consul as it is.
func (r *Reconciler) forget(ref entry.Ref) {
	r.Pool.Withdraw(ref)
	if known, ok := r.memos.LoadAndDelete(ref); ok {
		metrics.MoveEntry(ref.Kind.Name, known.(*memo).counted, "")
	}
}

// declared returns the object's entry on a cluster.
func (p *pass) declared(cluster *v1beta1.ConsulCluster) *entry.Entry {
	scope := placement.ScopeOf(p.object, cluster)
	for _, known := range p.memo.entries {
		// A gateway's name can change with its record, and so within a generation.
		if known.scope == scope && known.entry.Name == entry.NameOf(p.object) {
			return known.entry
		}
	}
	declared := entry.Declared(p.object, scope)
	p.memo.entries = append(p.memo.entries, scoped{scope, declared})
	return declared
}

// current returns the object's status, which may be newer than the cache's.
func (p *pass) current() *v1beta1.EntryStatus {
	if p.memo.written != nil {
		return p.memo.written
	}
	return p.object.GetStatus()
}

func (p *pass) reported(cluster string) (v1beta1.ClusterSync, bool) {
	rows := p.current().Clusters
	if i := slices.IndexFunc(rows, func(row v1beta1.ClusterSync) bool { return row.Name == cluster }); i >= 0 {
		return rows[i], true
	}
	return v1beta1.ClusterSync{}, false
}

package entries

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// absorb brings the record up to what the engine has done for the last claim on a cluster.
func (p *pass) absorb(v *visit) {
	result, claim := v.link.Result(p.ref)
	if !result.Tried {
		return
	}
	items := p.facts.Record
	for _, key := range result.Cleared {
		items = items.Without(record.Item{Cluster: v.cluster.Name, Key: key})
	}
	if item, found := items.Find(record.Item{Cluster: v.cluster.Name, Key: claim.Key}); found && claim.Entry != nil {
		if result.Owns.Name != "" {
			item.Current, item.ConsulID, item.Linked, item.From = true, result.Owns.Store, result.Owns.Linked, nil
			item.Created, item.Unclaimed = result.Owns.Created, result.Unclaimed
		} else if item.Current {
			item.Current, item.ConsulID = false, ""
		}
		items = items.With(item)
	}
	p.facts.Record = items
}

func (p *pass) history(v *visit) engine.History {
	item, _ := p.facts.Record.Find(record.Item{Cluster: v.cluster.Name, Key: v.claim.Key})
	if !item.Current {
		return engine.History{}
	}
	row, _ := p.reported(v.cluster.Name)
	return engine.History{Owns: item.Recorded().OwnedEntry, Settled: row.Ready && p.current().ObservedGeneration == p.object.GetGeneration()}
}

// writeAhead stores the record if the next step rests on that: the first write of an entry, which could otherwise
// be lost track of in a crash, or the withdrawal of sources, which their owner reads from it.
func (p *pass) writeAhead(ctx context.Context) error {
	stored := record.Stored(p.object, p.current())
	contributed := slices.DeleteFunc(slices.Clone(stored), func(item record.Item) bool { return !item.Contributed() })
	if stored.Covers(p.facts.Record) && p.facts.Record.Covers(contributed) {
		return nil
	}
	return p.storeRecord(ctx)
}

func (p *pass) storeRecord(ctx context.Context) error {
	next := *p.current()
	next.Conditions = conditions.Complete(next.Conditions)
	p.facts.Record.WriteTo(&next)
	return p.write(ctx, &next)
}

// write replaces the status of an object that has one.
func (p *pass) write(ctx context.Context, next *v1beta1.EntryStatus) error {
	if p.origin != stored {
		return nil
	}
	read := &metav1.ObjectMeta{Namespace: p.ref.Namespace, Name: p.ref.Name, ResourceVersion: p.object.GetResourceVersion()}
	if p.memo.written != nil {
		read.ResourceVersion = p.memo.writtenVersion
	}
	version, err := status.Write(ctx, p.Client, p.ref.Kind.Name, read, next)
	if err == nil {
		p.memo.written, p.memo.writtenVersion = next, version
	}
	return err
}

// takeBackRecord gives an object that its Application has made again the record of the one before.
func (p *pass) takeBackRecord(ctx context.Context) error {
	app, name := p.facts.Application, rollout.NameOf(p.object)
	if app == nil || p.deleting() {
		return nil
	}
	if _, kept := app.Status.DeletedObjects[name]; !kept {
		return nil
	}
	p.facts.Record = withKept(p.facts.Record, app, p.object)
	if err := p.storeRecord(ctx); err != nil {
		return err
	}
	return status.SetDeletedObject(ctx, p.Client, app, name, nil)
}

// withKept returns a record with what an Application keeps for an object.
func withKept(items record.Record, app *v1beta1.Application, object v1beta1.ConfigEntry) record.Record {
	kept := &v1beta1.EntryStatus{Record: app.Status.DeletedObjects[rollout.NameOf(object)].Record}
	for _, item := range record.Of(kinds.Of(object), kept) {
		if _, found := items.Find(item); !found {
			items = append(slices.Clone(items), item)
		}
	}
	return items
}

package entries

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// writeAhead stores the record if the next step rests on that: the first write of an entry, which could otherwise
// be lost track of in a crash, or the withdrawal of sources, which their owner reads from it.
func (p *pass) writeAhead(ctx context.Context) error {
	stored := record.Stored(p.object, p.current())
	contributed := slices.DeleteFunc(slices.Clone(stored), func(item record.Item) bool { return !item.Contributed() })
	if stored.Covers(p.decision.Record) && p.decision.Record.Covers(contributed) {
		return nil
	}
	if err := p.storeRecord(ctx, p.decision.Record); err != nil {
		return err
	}
	p.decision.Reported = p.current()
	return nil
}

func (p *pass) storeRecord(ctx context.Context, items record.Record) error {
	next := *p.current()
	next.Conditions = conditions.Complete(next.Conditions)
	items.WriteTo(&next)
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
	if app == nil {
		return nil
	}
	earlier, kept := app.Status.DeletedObjects[name]
	if !kept {
		return nil
	}
	p.memo.record = p.memo.record.WithKept(p.ref.Kind, earlier)
	if err := p.storeRecord(ctx, p.memo.record); err != nil {
		return err
	}
	return status.SetDeletedObject(ctx, p.Client, app, name, nil)
}

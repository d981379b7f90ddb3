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

// writeAhead stores the record if the next step depends on it. There are two such steps. One is the first write of an
// entry, which a crash could otherwise lose track of. The other is the withdrawal of contributed sources, which their
// owner learns of from the stored record.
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

// write replaces the object's status. It does nothing for an object that has gone.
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
		p.memo.written = next
		p.memo.writtenVersion = version
	}
	return err
}

// takeBackRecord gives an object that its Application has created again the record that the Application kept from the
// deleted one.
func (p *pass) takeBackRecord(ctx context.Context) error {
	app := p.facts.Application
	name := rollout.NameOf(p.object)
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

package entries

import (
	"context"
	"slices"

	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// writeAhead stores the record if the next step depends on it:
//   - a crash could lose track of an entry that is about to be written, or of a token that is about to be handed out;
//   - an owner learns from the stored record that contributed sources are withdrawn;
//   - the guard counts by it, and no status is written while a removal waits for that.
func (p *pass) writeAhead(ctx context.Context) error {
	stored, next := record.Stored(p.object, p.current()), p.decision.Record
	contributed := slices.DeleteFunc(slices.Clone(stored), func(item record.Item) bool { return !item.Contributed() })
	if stored.Covers(next) && next.Covers(contributed) && (!p.decision.AwaitsGuard || stored.AsFarAs(next)) {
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

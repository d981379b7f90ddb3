package simulate

import (
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// step is a change, made or held back, with what tells it from others.
type step struct {
	*Change
	object entry.Ref
	// shown is set if the manifests answer for the object.
	shown bool
}

// stepOf words the change that an object asks for.
func stepOf(o *object, made plan.Step, stored *entry.Entry) step {
	change := changeOf(made, stored)
	change.Source = o.source.Origin
	change.Line = lineOf(o.source)
	if o.app != nil {
		change.Why = "in " + o.app.stageOf(o.Object)
	}
	return step{Change: change, object: o.ref(), shown: o.shown()}
}

// lineOf returns the line of an entry within its Application, and zero for any other.
func lineOf(d *source.Declaration) int {
	if !d.Embedded {
		return 0
	}
	return d.Line(d.Paths.Options.String())
}

func placeOf(d *source.Declaration) string {
	return (&Change{Source: d.Origin, Line: lineOf(d)}).Place()
}

func describe(d *source.Declaration) string {
	if d.File == "" {
		return d.Object
	}
	return d.Object + " (" + placeOf(d) + ")"
}

func (s step) because(why string) step {
	s.Why = strings.Trim(s.Why+", "+why, ", ")
	return s
}

func (c *Cluster) took(taken step) {
	if !c.sim.guessing {
		c.steps = append(c.steps, taken)
	}
}

// explain adds to a step why an entry goes, or whose contributions change it.
func (c *Cluster) explain(j *job, taken step) step {
	if leftover, leaves := j.claim.Leftover(taken.Key); leaves && taken.Next == nil {
		return taken.because("because " + leftover.Cause)
	}
	if j.claim.Sharing == nil {
		return taken
	}
	before, after := sharing.ByKey(c.Entries.Get(taken.Key)), sharing.ByKey(taken.Next)
	changes := func(id string) bool { return !before[strings.ToLower(id)].Same(after[strings.ToLower(id)]) }
	var authors []string
	for _, peer := range c.sim.named[taken.Key.Name] {
		if !peer.edited || !peer.contributes() || entry.OwnerRefOf(peer.Object) != j.ref() {
			continue
		}
		recorded, _ := peer.Record.Contribution(c.Name, taken.Key)
		if slices.ContainsFunc(slices.Concat(recorded.Sources, record.Declared(peer.Object, c.ConsulCluster).Sources), changes) {
			authors = append(authors, describe(peer.source))
		}
	}
	if len(authors) > 0 {
		return taken.because("for " + entry.Summarize(authors))
	}
	return taken
}

// noteRelease shows an entry that stays in Consul without its object.
func (c *Cluster) noteRelease(o *object, release claim.Removal) {
	why := release.Decision.Why.Message
	if stored := c.removable(o, release.Item); stored != nil && why != "" {
		kept := stepOf(o, plan.Step{Key: stored.Key, Entry: stored}, stored)
		kept.Action = Keep
		c.took(kept.because("since " + why))
	}
}

// removable returns the whole entry that an object has in an item's place, or nil.
func (c *Cluster) removable(o *object, item record.Item) *entry.Entry {
	stored := c.Entries.Get(item.Key)
	if claim := (plan.Claim{Owner: o.owner()}); item.Contributed() || !claim.MayRemove(stored, item, c.consulID()) {
		return nil
	}
	return stored
}

package simulate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Note is something to know about an entry, beside what it holds.
type Note struct {
	Text string
	// Doubt is set if Consul may hold something else because of it.
	Doubt bool
	// Parts, unless empty, are the only sources or services of the entry that it is about.
	Parts []string
	// pause is the suspended object, if that is the reason.
	pause *object
}

// Notes returns those about the entry at key, whether or not there is one.
func (c *Cluster) Notes(key entry.Key) []Note { return c.notes[key] }

// Doubts returns the text of each note because of which Consul may hold something else.
func (c *Cluster) Doubts() []string {
	var texts []string
	for _, key := range slices.SortedFunc(maps.Keys(c.notes), entry.Key.Compare) {
		for _, note := range c.notes[key] {
			if note.Doubt {
				texts = append(texts, note.Text+".")
			}
		}
	}
	return distinct(texts)
}

func (c *Cluster) note(key entry.Key, note Note) { c.notes[key] = append(c.notes[key], note) }

// Locate returns the object that declares an entry, and the file and line of a field in it. In a shared entry, part is
// the ID of the source or service that the field is in, if it is in one.
func (c *Cluster) Locate(key entry.Key, part, field string) (name, place string) {
	j := c.writers[key]
	if j == nil || j.claim.Entry == nil {
		return "", ""
	}
	declaration, path := j.source, field
	for _, o := range append([]*object{j.object}, c.contributors(j)...) {
		if found, has := sharing.ByKey(entry.Declared(o.Object, j.claim.Entry.Scope))[strings.ToLower(part)]; has {
			declaration, path = o.source, strings.TrimSuffix(found.Field+"."+field, ".")
			break
		}
	}
	if path == "" {
		return declaration.Object, placeOf(declaration)
	}
	return declaration.Object, fmt.Sprint(declaration.File, ":", declaration.Line(declaration.Paths.Entry.Child(path).String()))
}

// contributors returns the objects whose contributions a job's entry takes.
func (c *Cluster) contributors(j *job) (objects []*object) {
	contributions, refusals := c.acceptable(j)
	for _, contribution := range contributions {
		if _, refused := refusals[contribution.From]; !refused {
			objects = append(objects, c.sim.byRef[j.refOf(contribution.From)])
		}
	}
	return objects
}

// refOf returns the object of the job's kind that an owner mark names.
func (j *job) refOf(owner entry.Owner) entry.Ref {
	return entry.Ref{Kind: j.claim.Key.Kind, Namespace: owner.Namespace, Name: owner.Name}
}

// notePause notes what keeps the operator from making sure that Consul holds an object's entry, if anything does.
func (c *Cluster) notePause(o *object, key entry.Key) {
	pause := o.facts().Suspension()
	switch {
	case c.Spec.Suspend:
		pause = "ConsulCluster " + c.Name + " is suspended"
	case pause != "":
	case o.app != nil && o.app.behindSuspended(o.Object):
		pause = "a suspended stage may have kept it from its turn"
	default:
		return
	}
	note := Note{Text: pause + ", so Consul may hold something else for " + describe(o.source), Doubt: true, pause: o}
	if o.contributes() {
		note.Parts = partNames(o)
	}
	c.note(key, note)
}

// doubtAbout says why a contribution may stand otherwise in a real cluster, if it may. Its owner may be nil.
func (c *Cluster) doubtAbout(o *object, owner v1beta1.ConfigEntry, outcome plan.Outcome) string {
	if owner == nil {
		return "the owner may be elsewhere"
	}
	result, _ := c.result(entry.RefOf(owner))
	contributed, taken := result.Contributions[o.owner()]
	namespace := c.sim.namespace(o.Object.GetNamespace())
	switch {
	case outcome.Reason == v1beta1.ReasonRejected && c.IsStandIn():
		return "its namespace may be an admin of the ConsulCluster, which the files lack"
	case contributed.Reason == v1beta1.ReasonWaitingForDependency:
		return "entries that the files lack may meet its need"
	case taken && placement.IsAssumed(namespace) && !admitsByName(owner, o):
		return fmt.Sprintf("it counts only if the owner's shareWith selects the labels of Namespace %s, which the files lack", namespace.Name)
	}
	return ""
}

// admitsByName reports whether an owner takes a contribution whatever labels its namespace has beside its name.
func admitsByName(owner v1beta1.ConfigEntry, contributor *object) bool {
	share := entry.SharesWith(owner)
	namespace := contributor.sim.namespace(contributor.Object.GetNamespace())
	if placement.SelectsByName(share.NamespaceSelector, namespace) {
		return true
	}
	return !slices.ContainsFunc(sharing.Parts(contributor.Object.GetBody()), func(part sharing.Part) bool {
		return !slices.ContainsFunc(share.Grants, func(grant v1beta1.Grant) bool {
			return placement.SelectsByName(grant.NamespaceSelector, namespace) && sharing.Admits(grant, part)
		})
	})
}

func partNames(o *object) (names []string) {
	for _, part := range sharing.Parts(o.Object.GetBody()) {
		names = append(names, part.Name)
	}
	return names
}

func heldBack(o *object, why plan.Outcome) string {
	return fmt.Sprintf("%s is held back, %s: %s", describe(o.source), why.Reason, strings.TrimSuffix(why.Message, "."))
}

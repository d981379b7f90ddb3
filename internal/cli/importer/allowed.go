package importer

import (
	"cmp"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Stored is the objects in Kubernetes that declare whole intentions on one Consul, by their entries. The oldest is first.
type Stored map[entry.Key][]*source.Declaration

// StoredOn returns those of a set that go to a cluster.
func StoredOn(set *source.Set, cluster *v1beta1.ConsulCluster) Stored {
	stored := Stored{}
	for _, d := range set.Entries {
		whole := kinds.Of(d.Entry) == kinds.ServiceIntentions && d.Entry.GetBody() != nil && entry.ContributesTo(d.Entry) == nil
		if whole && placement.Selects(d.Entry.GetOptions().Target, cluster) {
			key := placement.KeyOf(d.Entry, cluster)
			stored[key] = append(stored[key], d)
		}
	}
	return stored
}

// declaring returns the object that an entry's mark names or, if it has none, the oldest that asks for it. held may be nil.
func (s Stored) declaring(key entry.Key, held *entry.Entry) *source.Declaration {
	for _, d := range s[key] {
		if held == nil || held.Owner() == (entry.Owner{}) || source.MarkedFor(held) == d.Ref() {
			return d
		}
	}
	return nil
}

// addAllowed imports a destination's intentions, with a source for each of these callers.
func (i *Import) addAllowed(entries graph.View, stored Stored, destination traffic.Service, callers []traffic.Service) {
	key := destination.Key(kinds.ServiceIntentions)
	held := entries.Get(key)
	declared := stored.declaring(key, held)
	place := report.Finding{File: liveSource, Object: key.Kind.ConsulKind + " " + destination.String()}
	// Printing anything else would replace the whole object, with settings that are not known.
	leave := func(where string) {
		if len(callers) > 0 {
			i.leaveOut(place, manifest.Problem{Message: "allow these sources " + where + ": " + joinNames(callers)})
		}
	}
	switch {
	case traffic.IsHidden(held):
		leave("in its intentions, which the token may not read")
	case declared != nil && rollout.ParentOf(declared.Entry) != "":
		leave("in Application " + declared.Entry.GetNamespace() + "/" + rollout.ParentOf(declared.Entry) + ", which declares it")
	case declared != nil && (held == nil || held.Owner() != entry.Owner{}):
		i.addStored(declared, destination, callers, place)
	case declared != nil:
		leave("in " + declared.Object + ", which declares it and does not own what Consul holds")
	case held != nil && held.Owner() != entry.Owner{}:
		leave("in " + cmp.Or(source.DescribeMark(held), "the object") + ", which owns it and which this command cannot read")
	case held != nil || len(callers) > 0:
		i.addUnmanaged(entries, held, destination, callers, place)
	}
}

func joinNames(services []traffic.Service) (text string) {
	for _, service := range services {
		text += ", " + service.String()
	}
	return text[2:]
}

// allow adds a source for each caller that a body does not name yet.
func allow(body *v1beta1.ServiceIntentionsEntry, destination traffic.Service, callers []traffic.Service) {
	for _, caller := range callers {
		allowed := v1beta1.IntentionSource{Name: caller.Name, Action: "allow"}
		if caller.Namespace != destination.Namespace {
			allowed.Namespace = cmp.Or(caller.Namespace, defaultNamespace)
		}
		named := func(s v1beta1.IntentionSource) bool { return entry.SourceID(&s) == entry.SourceID(&allowed) }
		if !slices.ContainsFunc(body.Sources, named) {
			body.Sources = append(body.Sources, allowed)
		}
	}
}

// addStored imports an object as it is stored. Its spec has none of the contributed sources, which stay their contributors'.
func (i *Import) addStored(d *source.Declaration, destination traffic.Service, callers []traffic.Service, place report.Finding) {
	object := kinds.ServiceIntentions.New()
	entry.CopySpec(object, d.Entry)
	object.SetNamespace(d.Entry.GetNamespace())
	object.SetName(d.Entry.GetName())
	object.SetLabels(d.Entry.GetLabels())
	object.SetAnnotations(usersAnnotations(d.Entry))
	allow(object.GetBody().(*v1beta1.ServiceIntentionsEntry), destination, callers)
	if fleet := placement.Selection(object.GetOptions().Target); fleet != "" && len(callers) > 0 {
		i.advise(place, "%s goes to a fleet, so these sources are allowed on all its clusters: %s", d.Object, joinNames(callers))
	}
	i.objects = append(i.objects, &imported{object: object, place: place})
}

// addUnmanaged imports what Consul holds for no object, which may be nothing.
func (i *Import) addUnmanaged(entries graph.View, held *entry.Entry, destination traffic.Service, callers []traffic.Service, place report.Finding) {
	next := *cmp.Or(held, entry.New(destination.Name, entry.Scope{Namespace: destination.Namespace}, kinds.ServiceIntentions.NewBody()))
	body := next.Body.DeepCopyBody().(*v1beta1.ServiceIntentionsEntry)
	allow(body, destination, callers)
	next.Body = body
	count := len(i.objects)
	i.addEntry(&next, liveProvenance(&next, place, entries.Namespaced()))
	if len(i.objects) == count {
		return
	}

	object := i.objects[count].object
	switch options := object.GetOptions(); {
	case options.Adopt != v1beta1.AdoptIfEqual:
	case held == nil:
		// There is nothing to adopt, and asking to would take an admin.
		options.Adopt = ""
	case len(callers) > 0:
		options.Adopt = v1beta1.AdoptOverwrite
		i.advise(place, "has adopt: Overwrite, since it adds to what Consul holds. Apply it before anyone edits that")
	}
	// A service belongs to the namespace that has its other entries.
	for _, kind := range running.Kinds {
		if other := entries.Get(destination.Key(kind)); other != nil && !kind.Global && other.Owner().Name != "" {
			object.SetNamespace(other.Owner().Namespace)
			break
		}
	}
}

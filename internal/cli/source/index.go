package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Index finds where the entries of one Consul are declared: in files, or else in the stored objects that their marks name.
type Index struct {
	inFiles map[entry.Key]*Declaration
	stored  map[entry.Ref]*Declaration
	// contributions are by their owner, those in files first. byPart has them by each service that they add, in lower case.
	contributions map[entry.Ref][]*Declaration
	byPart        map[string][]*Declaration
	// fields remembers fieldsOf, since one entry may have thousands of parts.
	fields map[*Declaration]map[string]string
}

// NewIndex returns the index of some stored objects, and of the files' declarations that go to a cluster.
func NewIndex(stored, files []*Declaration, cluster *v1beta1.ConsulCluster) *Index {
	x := &Index{
		inFiles:       map[entry.Key]*Declaration{},
		stored:        map[entry.Ref]*Declaration{},
		contributions: map[entry.Ref][]*Declaration{},
		byPart:        map[string][]*Declaration{},
		fields:        map[*Declaration]map[string]string{},
	}
	for _, d := range files {
		if entry.ContributesTo(d.Entry) == nil {
			x.inFiles[placement.KeyOf(d.Entry, cluster)] = d
		}
	}
	for _, d := range stored {
		x.stored[d.Ref()] = d
	}
	for _, d := range slices.Concat(files, stored) {
		if entry.ContributesTo(d.Entry) == nil {
			continue
		}
		x.contributions[d.OwnerRef()] = append(x.contributions[d.OwnerRef()], d)
		for _, part := range sharing.Parts(d.Entry.GetBody()) {
			name := strings.ToLower(part.Name)
			x.byPart[name] = append(x.byPart[name], d)
		}
	}
	return x
}

// MarkedFor returns the object that an entry's mark names. Its name is empty if there is no mark.
func MarkedFor(e *entry.Entry) entry.Ref {
	return entry.Ref{Kind: e.Key.Kind, Namespace: e.Owner().Namespace, Name: e.Owner().Name}
}

// Owner returns the declaration of a whole entry, or nil.
func (x *Index) Owner(e *entry.Entry) *Declaration {
	if d := x.inFiles[e.Key]; d != nil {
		return d
	}
	return x.stored[MarkedFor(e)]
}

// Find returns the declaration of a field, or nil, and the field's path in that object. In a shared kind, part is the
// ID of the source or service that the field is within, if it is within one.
func (x *Index) Find(e *entry.Entry, part, field string) (_ *Declaration, path string) {
	owner, ref := x.Owner(e), MarkedFor(e)
	if owner != nil {
		ref = owner.Ref()
	}
	var found *Declaration
	for _, d := range append([]*Declaration{owner}, x.contributions[ref]...) {
		within, has := x.partField(d, e, part)
		// Of two contributions that name one part, the one that is Ready has it.
		if has && (found == nil || found != owner && found.File == "" && found.NotReady("") != "" && d.NotReady("") == "") {
			found, path = d, strings.TrimSuffix(within+"."+field, ".")
		}
	}
	switch {
	case found == nil && owner == nil:
		return nil, ""
	case found == nil && part == "":
		found, path = owner, field
	case found == nil:
		found = owner
	}
	switch {
	case path == "" && found.Embedded:
		return found, found.Paths.Options.String()
	case path == "":
		return found, ""
	}
	return found, found.Paths.Entry.Child(path).String()
}

// Contributes reports whether a namespace adds a service to any entry.
func (x *Index) Contributes(namespace, service string) bool {
	return slices.ContainsFunc(x.byPart[strings.ToLower(service)], func(d *Declaration) bool { return d.Entry.GetNamespace() == namespace })
}

// Waiting says which stored contributions would add a source to a destination's intentions, and why each is not Ready on a cluster.
func (x *Index) Waiting(source, destination, cluster string) (texts []string) {
	for _, d := range x.byPart[strings.ToLower(source)] {
		forIt := kinds.Of(d.Entry) == kinds.ServiceIntentions && strings.EqualFold(entry.NameOf(d.Entry), destination)
		rows := d.Entry.GetStatus().Clusters
		there := cluster == "" || len(rows) == 0 || slices.ContainsFunc(rows, func(row v1beta1.ClusterSync) bool { return row.Name == cluster })
		if why := d.NotReady(cluster); forIt && there && d.File == "" && why != "" {
			texts = append(texts, d.WithApplication()+" contributes a source for this call, and waits. "+why)
		}
	}
	return texts
}

// Asking is Waiting by the status of an entry's owner, which has for each contribution a grant that would admit it.
func (x *Index) Asking(e *entry.Entry, source string) (texts []string) {
	owner := x.stored[MarkedFor(e)]
	if owner == nil {
		return nil
	}
	for _, asks := range owner.Entry.GetStatus().Contributions {
		var grant v1beta1.Grant
		if json.Unmarshal([]byte(asks.Grant), &grant) == nil && slices.Contains(grant.Sources, source) {
			texts = append(texts, fmt.Sprintf("%s/%s contributes a source for this call, and waits for a grant in the shareWith of %s.",
				asks.Namespace, asks.Name, owner.Object))
		}
	}
	return texts
}

// partField returns the path to a part within the entry as a declaration, which may be nil, has it.
func (x *Index) partField(d *Declaration, e *entry.Entry, part string) (string, bool) {
	if d == nil || part == "" || d.Entry.GetBody() == nil {
		return "", false
	}
	if x.fields[d] == nil {
		x.fields[d] = fieldsOf(d.Entry.GetBody(), e)
	}
	field, has := x.fields[d][strings.ToLower(part)]
	return field, has
}

// fieldsOf returns the path to each part of a body, by the key that it has in an entry. The canonical form has the
// parts in another order than they were written, and may spell a namespace otherwise.
func fieldsOf(body v1beta1.Body, e *entry.Entry) map[string]string {
	byKey, byName := map[string]string{}, map[string]string{}
	for _, written := range sharing.Parts(body) {
		byKey[written.Key()] = written.Field
		byName[written.Name] = written.Field
	}
	fields := map[string]string{}
	for key, part := range sharing.ByKey(e.With(body)) {
		fields[key] = cmp.Or(byKey[key], byName[part.Name])
	}
	return fields
}

// DescribeMark names the object behind an entry whose declaration is not known, if it has a mark.
func DescribeMark(e *entry.Entry) string {
	if ref := MarkedFor(e); ref.Name != "" {
		return ref.String()
	}
	return ""
}

package cancall

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// objects finds the objects behind live entries. No verdict rests on them, so a failure is only noted.
type objects struct {
	// reader is nil if there is no cluster to ask.
	reader client.Reader
	listed map[*kinds.Kind][]*source.Declaration
	// said collects the notes.
	said Answer
}

// locate names the object that has written an entry, or contributed the part with that ID.
func (o *objects) locate(ctx context.Context, e *entry.Entry, part string) string {
	mark := e.Owner()
	if mark.Name == "" {
		return ""
	}
	marked := fmt.Sprintf("%s %s/%s", e.Key.Kind.Name, mark.Namespace, mark.Name)
	all := o.list(ctx, e.Key.Kind)
	i := slices.IndexFunc(all, func(d *source.Declaration) bool { return d.Object == marked })
	if i < 0 {
		if o.reader != nil {
			o.said.note("%s is marked for %s, which this Kubernetes cluster lacks.", e, marked)
		}
		return marked
	}
	owner, found := all[i], all[i]
	has := func(d *source.Declaration) bool {
		if d.Entry.GetBody() == nil {
			return false
		}
		_, has := sharing.ByKey(e.With(d.Entry.GetBody()))[strings.ToLower(part)]
		return has
	}
	if part != "" && !has(owner) {
		for _, d := range all {
			// Of two that name one part, the one that is Ready has it.
			if entry.ContributesTo(d.Entry) != nil && d.OwnerRef() == owner.Ref() && has(d) && (found == owner || found.NotReady("") != "" && d.NotReady("") == "") {
				found = d
			}
		}
	}
	if why := found.NotReady(""); why != "" {
		o.said.note("%s is not Ready, so it may say something else than Consul does. %s", found.Object, why)
	}
	return found.WithApplication()
}

func (o *objects) list(ctx context.Context, kind *kinds.Kind) []*source.Declaration {
	if _, listed := o.listed[kind]; !listed && o.reader != nil {
		all, err := source.StoredEntries(ctx, o.reader, kind, metav1.NamespaceAll)
		if err != nil {
			o.reader = nil
			o.said.note("Objects are named by their owner marks alone, since Kubernetes did not answer: %v", err)
		}
		o.listed[kind] = all
	}
	return o.listed[kind]
}

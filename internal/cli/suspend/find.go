// Package suspend finds the objects behind an entry's name, and suspends or resumes them.
package suspend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// Search says what to look for, and where.
type Search struct {
	// Target is KIND/NAME, as the user typed it.
	Target string
	// Namespace is the only one to look in. If it is empty, all are searched or, failing the right to that, Home.
	Namespace, Home string
}

// Find returns an Application, or every object in one namespace that writes an entry.
func (s Search) Find(ctx context.Context, c client.Reader) ([]client.Object, error) {
	kindName, name, _ := strings.Cut(s.Target, "/")
	if name == "" {
		return nil, fmt.Errorf("%q must be KIND/NAME, such as service-splitter/shop", s.Target)
	}
	if slices.Contains([]string{"application", kinds.Application.Plural, "lapp"}, fold(kindName)) {
		return s.get(ctx, c, &v1beta1.Application{}, name)
	}
	kind, err := kindOf(kindName)
	if err != nil {
		return nil, err
	}

	namespace := s.Namespace
	objects, err := index.List(ctx, c, kind, client.InNamespace(namespace))
	if apierrors.IsForbidden(err) && namespace == "" {
		namespace = s.Home
		objects, err = index.List(ctx, c, kind, client.InNamespace(namespace))
	}
	if apierrors.IsForbidden(err) {
		// The user may have rights to just the one object.
		if found, getErr := s.get(ctx, c, kind.New(), name); getErr == nil {
			return found, nil
		}
		return nil, fmt.Errorf("%w. Give the object's namespace with -n", err)
	}
	if err != nil {
		return nil, err
	}
	found := writersOf(objects, name)
	if len(found) == 0 {
		return nil, notFound(objects, kind, name, namespace)
	}
	return inOneNamespace(found, s.Target)
}

func (s Search) get(ctx context.Context, c client.Reader, object client.Object, name string) ([]client.Object, error) {
	key := client.ObjectKey{Namespace: cmp.Or(s.Namespace, s.Home), Name: name}
	return []client.Object{object}, c.Get(ctx, key, object)
}

// fold gives Consul's name for a kind, Kubernetes' name and kubectl's one spelling.
func fold(kind string) string {
	kind, _, _ = strings.Cut(kind, ".")
	return strings.ToLower(strings.ReplaceAll(kind, "-", ""))
}

func kindOf(name string) (*kinds.Kind, error) {
	var known []string
	for _, kind := range kinds.All() {
		if slices.Contains([]string{fold(kind.ConsulKind), fold(kind.Name), kind.Plural}, fold(name)) {
			return kind, nil
		}
		known = append(known, kind.ConsulKind)
	}
	return nil, fmt.Errorf("%q is no kind of entry. The kinds are %s, and application", name, strings.Join(known, ", "))
}

// writersOf returns the objects that declare the entry of that name, or still have it in Consul. Contributions count only
// where no owner is in sight. If no entry has the name, it is taken for an object's.
func writersOf(objects []v1beta1.ConfigEntry, name string) []v1beta1.ConfigEntry {
	var owners, contributors, namesakes []v1beta1.ConfigEntry
	for _, object := range objects {
		hasEntry := slices.Contains(index.Names(object), strings.ToLower(name))
		switch {
		case hasEntry && entry.ContributesTo(object) == nil:
			owners = append(owners, object)
		case hasEntry:
			contributors = append(contributors, object)
		case object.GetName() == name:
			namesakes = append(namesakes, object)
		}
	}
	switch {
	case len(owners) > 0:
		return owners
	case len(contributors) > 0:
		return contributors
	}
	return namesakes
}

func notFound(objects []v1beta1.ConfigEntry, kind *kinds.Kind, name, namespace string) error {
	message := fmt.Sprintf("no object declares %s/%s", kind.ConsulKind, name)
	if namespace != "" {
		message += " in namespace " + namespace
	}
	var names []string
	for _, object := range objects {
		names = append(names, entry.NameOf(object))
	}
	if meant := spelling.Nearest(name, names); meant != "" {
		return fmt.Errorf("%s; did you mean %q?", message, meant)
	}
	return errors.New(message)
}

// inOneNamespace leaves out the namespaces whose objects have never had the entry, if another's have. It fails if more than
// one is left, since those write to different places and only the user knows which is meant.
func inOneNamespace(objects []v1beta1.ConfigEntry, target string) (found []client.Object, err error) {
	declaring, writing := sets.New[string](), sets.New[string]()
	for _, object := range objects {
		declaring.Insert(object.GetNamespace())
		if object.GetStatus().LastSyncedTime != nil {
			writing.Insert(object.GetNamespace())
		}
	}
	if writing.Len() == 0 {
		writing = declaring
	}
	if writing.Len() > 1 {
		return nil, fmt.Errorf("%s has objects in the namespaces %s. Choose one with -n", target, strings.Join(sets.List(writing), ", "))
	}
	for _, object := range objects {
		if writing.Has(object.GetNamespace()) {
			found = append(found, object)
		}
	}
	return found, nil
}

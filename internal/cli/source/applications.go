package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Application is one that the manifests hold. Its entries are the set's that have the same Origin.
type Application struct {
	*Origin
	*v1beta1.Application
}

// Applications returns copies of those in the set.
func (s *Set) Applications() (all []Application, err error) {
	for _, stored := range s.storedApps {
		all = append(all, Application{stored.Origin, stored.DeepCopy()})
	}
	for _, id := range slices.Sorted(maps.Keys(s.named)) {
		if rest, found := strings.CutPrefix(id, kinds.Application.Name+"/"); found {
			origin := s.named[id]
			app, err := asStored(origin.root.JSON())
			if err != nil {
				return nil, fmt.Errorf("%s: %w", origin, err)
			}
			app.Namespace, app.Name, _ = strings.Cut(rest, "/")
			all = append(all, Application{origin, app})
		}
	}
	return all, nil
}

// asStored reads an Application with the keys of its entries in the API server's order. A revision's digest depends on
// that, and tells whether the revision is new, has completed or has failed.
func asStored(text []byte) (*v1beta1.Application, error) {
	var tree unstructured.Unstructured
	if err := json.Unmarshal(text, &tree.Object); err != nil {
		return nil, err
	}
	ordered, err := json.Marshal(tree.Object)
	if err != nil {
		return nil, err
	}
	app := &v1beta1.Application{}
	return app, json.Unmarshal(ordered, app)
}

package source

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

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
			origin, app := s.named[id], &v1beta1.Application{}
			if err := json.Unmarshal(origin.root.JSON(), app); err != nil {
				return nil, fmt.Errorf("%s: %w", origin, err)
			}
			app.Namespace, app.Name, _ = strings.Cut(rest, "/")
			all = append(all, Application{origin, app})
		}
	}
	return all, nil
}

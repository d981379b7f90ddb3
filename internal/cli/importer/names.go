package importer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/util/validation"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// assignNames keeps each name that Kubernetes allows, and moves any other to spec.name.
func (i *Import) assignNames() {
	taken := map[[3]string]bool{}
	take := func(item *imported, name string) bool {
		id := [3]string{item.object.KindName(), item.object.GetNamespace(), name}
		free := !taken[id] && len(validation.IsDNS1123Subdomain(name)) == 0
		taken[id] = taken[id] || free
		return free
	}
	var rest []*imported
	for _, item := range i.objects {
		if !take(item, item.object.GetName()) {
			rest = append(rest, item)
		}
	}
	for _, item := range rest {
		object := item.object
		if kind := kinds.Of(object); kind != kinds.ServiceIntentions && kind != kinds.Registration {
			object.GetOptions().Name = entry.NameOf(object)
		}
		// The ending depends only on the entry, so that separate imports neither collide nor rename each other's objects.
		seed := entry.Destination(object).Namespace + "/" + entry.NameOf(object)
		name := objectName(object.GetName(), seed)
		for !take(item, name) {
			seed += "+"
			name = objectName(object.GetName(), seed)
		}
		object.SetName(name)
	}
}

var (
	accents   = regexp.MustCompile(`\p{Mn}`)
	forbidden = regexp.MustCompile(`[^a-z0-9]+`)
)

func objectName(name, seed string) string {
	if name == entry.Wildcard {
		name = "all"
	}
	stem := plainName(name)
	stem = strings.Trim(stem[:min(len(stem), 50)], "-")
	sum := sha256.Sum256([]byte(seed))
	return fmt.Sprintf("%s-%x", cmp.Or(stem, "entry"), sum[:4])
}

// plainName respells a name with only what Kubernetes allows in any.
func plainName(name string) string {
	return strings.Trim(forbidden.ReplaceAllString(accents.ReplaceAllString(norm.NFD.String(strings.ToLower(name)), ""), "-"), "-")
}

package entry_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

var (
	// outsideTheBody is what the object, its cluster or the server says of an entry, and Meta.
	outsideTheBody = []string{"Kind", "Name", "Namespace", "Partition", "Meta", "CreateIndex", "ModifyIndex"}
	setByTheServer = []string{
		"ExposePath.ParsedFromCheck", "SourceIntention.Precedence", "SourceIntention.Type", "SourceIntention.LegacyID",
		"SourceIntention.LegacyMeta", "SourceIntention.LegacyCreateTime", "SourceIntention.LegacyUpdateTime",
	}
)

// After an update of consul/api, this names the fields to add.
func TestEveryFieldOfConsulCanBeDeclared(t *testing.T) {
	for _, kind := range kinds.ConfigEntries() {
		theirs, err := api.MakeConfigEntry(kind.ConsulKind, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, gap := range gaps(kind.Name, reflect.TypeOf(theirs).Elem(), reflect.TypeOf(kind.NewBody()).Elem()) {
			t.Error(gap)
		}
	}
}

func TestTheComparisonOfTypesFindsEachKindOfGap(t *testing.T) {
	type target struct {
		Peer   string `alias:"peer_name"`
		Port   *int
		Weight float32
		Future bool
	}
	type ours struct {
		Peer         string
		Port, Weight int64
	}
	NewWithT(t).Expect(gaps("K", reflect.TypeFor[struct{ Targets []*target }](), reflect.TypeFor[struct{ Targets []ours }]())).To(ConsistOf(
		`K.Targets.Peer needs the tag alias:"peer_name"`, "K.Targets.Port needs a pointer, to tell zero from unset",
		"K.Targets.Weight is number in Consul, but integer here", "K.Targets.Future is missing"))
}

// gaps lists what a value of Consul's type can say and one of Lictor's cannot.
func gaps(path string, theirs, ours reflect.Type) (found []string) {
	if theirs.Kind() == reflect.Pointer && theirs.Elem().Kind() != reflect.Struct && ours.Kind() != reflect.Pointer {
		return []string{path + " needs a pointer, to tell zero from unset"}
	}
	theirs, ours = pointee(theirs), pointee(ours)
	switch shape := shapeOf(theirs); {
	case shape != shapeOf(ours):
		return []string{fmt.Sprintf("%s is %s in Consul, but %s here", path, shape, shapeOf(ours))}
	case shape == "slice" || shape == "map":
		return gaps(path, theirs.Elem(), ours.Elem())
	case shape != "struct":
		return nil
	}
	for _, field := range reflect.VisibleFields(theirs) {
		if field.Anonymous || slices.Contains(setByTheServer, theirs.Name()+"."+field.Name) ||
			!strings.Contains(path, ".") && slices.Contains(outsideTheBody, field.Name) {
			continue
		}
		at := path + "." + field.Name
		own, has := ours.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, field.Name) })
		if !has {
			found = append(found, at+" is missing")
			continue
		}
		if alias := field.Tag.Get("alias"); alias != "" && entry.Fold(alias) != entry.Fold(own.Name) && alias != own.Tag.Get("alias") {
			found = append(found, fmt.Sprintf("%s needs the tag alias:%q", at, alias))
		}
		found = append(found, gaps(at, field.Type, own.Type)...)
	}
	return found
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func shapeOf(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Duration](), t == reflect.TypeFor[v1beta1.Duration]():
		return "duration"
	case t == reflect.TypeFor[runtime.RawExtension](), t.Kind() == reflect.Map && t.Elem().Kind() == reflect.Interface:
		return "free-form"
	case zero.CanInt(), zero.CanUint():
		return "integer"
	case zero.CanFloat():
		return "number"
	}
	return t.Kind().String()
}

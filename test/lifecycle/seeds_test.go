package lifecycle_test

import (
	_ "embed"
	"slices"

	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

//go:embed seeds.yaml
var ownSeeds []byte

// declaration is one entry as a standalone object would declare it, but for its target.
type declaration struct {
	Kind string `json:"kind"`
	// Name is the object's.
	Name string `json:"name"`
	Spec tree   `json:"spec"`
}

// seed is where a walk starts.
type seed struct {
	declaration
	// Changes has a whole spec for each field that cannot change alone.
	Changes map[string]tree `json:"changes"`
	// needs are the entries without which Consul would refuse this one.
	needs []declaration
	// portable is set if the tested Consul takes the seed.
	portable bool
}

// allSeeds returns the seeds in order of preference.
func allSeeds() []*seed {
	var seeds []*seed
	err := yaml.UnmarshalStrict(ownSeeds, &seeds)
	if err != nil {
		panic(err)
	}
	for _, example := range examples.Portable() {
		seeds = append(seeds, &seed{declaration: fromExample(example)})
	}
	for _, s := range seeds {
		s.portable = true
	}
	for _, example := range slices.Concat(examples.Newer(), examples.Respelled()) {
		seeds = append(seeds, &seed{declaration: fromExample(example)})
	}
	for _, s := range seeds {
		s.needs = needsOf(s.declaration)
	}
	return seeds
}

func fromExample(example examples.Example) declaration {
	return declaration{Kind: example.Kind, Name: example.Name, Spec: tree{"entry": example.Entry}}
}

// needsOf returns as few of the portable examples as the declaration can do with.
func needsOf(d declaration) []declaration {
	if consistent([]declaration{d}) {
		return nil
	}
	var needs []declaration
	for _, example := range examples.Portable() {
		other := fromExample(example)
		if other.kind().Rank <= d.kind().Rank && other.key() != d.key() {
			needs = append(needs, other)
		}
	}
	if !consistent(append(slices.Clone(needs), d)) {
		return nil
	}
	for i := len(needs) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(needs), i, i+1)
		if consistent(append(slices.Clone(fewer), d)) {
			needs = fewer
		}
	}
	return needs
}

// consistent reports whether Consul would take the config entries among the declarations, in this order.
func consistent(declarations []declaration) bool {
	set := graph.NewSet(false)
	for _, d := range declarations {
		if d.kind().API != kinds.ConfigAPI {
			continue
		}
		declared := d.canonical()
		if !graph.Check(set, declared.Key, declared).OK() {
			return false
		}
		set.Put(declared)
	}
	return true
}

// allows reports whether a spec is a valid successor of the seed's own.
func (s *seed) allows(spec tree) bool {
	d := s.with(spec)
	object, err := d.object()
	if err != nil || len(rules.Entry(object, placement.StoredPaths).Errors) > 0 {
		return false
	}
	return !s.portable || consistent(append(slices.Clone(s.needs), d))
}

func (d declaration) kind() *kinds.Kind { return kinds.ByName(d.Kind) }

func (d declaration) with(spec tree) declaration {
	d.Spec = spec
	return d
}

func (d declaration) object() (v1beta1.ConfigEntry, error) {
	object := d.kind().New()
	err := convert(tree{"metadata": tree{"name": d.Name, "namespace": "default"}, "spec": d.Spec}, object)
	return object, err
}

func (d declaration) canonical() *entry.Entry {
	object, err := d.object()
	if err != nil {
		panic(err)
	}
	return entry.New(d.entryName(), entry.Scope{}, object.GetBody())
}

// entryName returns the name in Consul. It leaves out a gateway's deployment.gatewayName, which a walk sets only on a
// gateway that is synced, where it must not move the entry.
func (d declaration) entryName() string {
	switch {
	case d.kind() == kinds.ServiceIntentions:
		return text(d.Spec, "entry.destination.name")
	case d.kind() == kinds.Registration:
		return text(d.Spec, "entry.service.name") + "/" + text(d.Spec, "entry.node") + "/" + text(d.Spec, "entry.service.id")
	case text(d.Spec, "name") != "":
		return text(d.Spec, "name")
	}
	return d.Name
}

// key returns the entry's kind and name, as diff prints them.
func (d declaration) key() string { return d.kind().ConsulKind + "/" + d.entryName() }

// renamed returns the spec that gives the entry another name, and changes nothing else. So a registration keeps its
// check, and a token or an acceptor keeps its Secret.
func (d declaration) renamed() tree {
	switch d.kind() {
	case kinds.ServiceIntentions:
		return withText(d.Spec, "entry.destination.name", "renamed")
	case kinds.Registration:
		return withText(d.Spec, "entry.service.id", "renamed")
	default:
		return withText(d.Spec, "name", "renamed")
	}
}

package simulate

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// manifests are the objects of a set that admission would take.
type manifests struct {
	*source.Set
	entries        []*source.Declaration
	apps           []*application
	has            map[entry.Ref]bool
	hasApplication map[v1beta1.ObjectRef]bool
}

func read(set *source.Set) (*manifests, error) {
	m := &manifests{Set: set, has: map[entry.Ref]bool{}, hasApplication: map[v1beta1.ObjectRef]bool{}}
	written, err := set.Applications()
	if err != nil {
		return nil, err
	}
	byOrigin := map[*source.Origin]*application{}
	for _, declared := range written {
		app := &application{Application: declared, desired: rollout.Desire(declared.Application), entries: map[string]*source.Declaration{}}
		if byOrigin[declared.Origin] = app; len(app.desired.Errors) == 0 {
			m.apps, m.hasApplication[app.ref()] = append(m.apps, app), true
		}
	}
	for _, d := range set.Entries {
		switch app := byOrigin[d.Origin]; {
		case app != nil:
			app.entries[rollout.NameOf(d.Entry)] = d
		case d.Invalid:
		case m.hasApplication[v1beta1.ObjectRef{Namespace: d.Entry.GetNamespace(), Name: rollout.ParentOf(d.Entry)}]:
			// What kubectl get prints has both an Application and its objects.
		default:
			m.entries, m.has[d.Ref()] = append(m.entries, d), true
		}
	}
	return m, nil
}

// targets returns every target that the manifests name.
func (m *manifests) targets() (all []*v1beta1.Target) {
	for _, d := range m.entries {
		all = append(all, d.Entry.GetOptions().Target)
	}
	for _, app := range m.apps {
		for _, stage := range app.desired.Stages {
			all = append(all, stage.Target)
		}
	}
	return all
}

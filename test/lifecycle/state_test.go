package lifecycle_test

import (
	"slices"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// state is what the manifests declare at one point of a walk.
type state struct {
	// subject is the entry that the walk is about, or nil while there is none.
	subject *declaration
	// others are the entries that it needs, or that keep an Application from being empty.
	others []declaration
	// members are the clusters that all of them go to.
	members []*member
}

func (s state) with(spec tree) state {
	s.subject = new(s.subject.with(spec))
	return s
}

func (s state) declarations() []declaration {
	if s.subject == nil {
		return s.others
	}
	return append(slices.Clone(s.others), *s.subject)
}

// manifests returns a state's objects, dependencies first.
func (w *walk) manifests(s state) []tree {
	if len(s.declarations()) == 0 {
		return nil
	}
	if w.inApplication {
		return []tree{w.application(s)}
	}
	var objects []tree
	for _, d := range s.declarations() {
		spec := put(d.Spec, position{"target"}, w.target(s)).(tree)
		objects = append(objects, manifest(d.Kind, tree{"namespace": w.namespace, "name": d.Name}, spec))
	}
	return objects
}

func (w *walk) application(s state) tree {
	var entries []any
	for _, d := range s.declarations() {
		embedded := withText(d.Spec, "kind", d.Kind)
		if d.kind() != kinds.Registration {
			embedded = withText(embedded, "name", d.entryName())
		}
		entries = append(entries, embedded)
	}
	policy := tree{"name": "only", "destination": w.target(s), "entries": entries}
	return manifest(kinds.Application.Name, tree{"namespace": w.namespace, "name": "app"}, tree{"syncPolicies": []any{policy}})
}

// targetsFleet is true also for an Application on one cluster, since an Application can select a cluster only in a fleet.
func (w *walk) targetsFleet() bool { return w.fleet || w.inApplication }

func (w *walk) target(s state) tree {
	switch {
	case !w.targetsFleet():
		return tree{"cluster": s.members[0].name}
	case len(s.members) == 1:
		return tree{"fleet": w.lane.fleet, "clusterSelector": tree{"matchLabels": tree{"member": s.members[0].name}}}
	}
	return tree{"fleet": w.lane.fleet}
}

// secretOf returns the Secret that a token or a peering goes through, and a cluster's key there. Other kinds have none.
func (w *walk) secretOf(d declaration, m *member) (name, key string) {
	for _, path := range []string{"entry.secret", "entry.peer.secret"} {
		if text(d.Spec, path+".name") != "" {
			name = text(d.Spec, path+".name")
			key = text(d.Spec, path+".key")
		}
	}
	if w.targetsFleet() {
		key = m.name + "." + key
	}
	return name, key
}

// gatewayPolicy returns the name of the policy that goes with a declaration's aclRole, or nothing if it has none.
func gatewayPolicy(d declaration) string {
	if text(d.Spec, "aclRole") == "" {
		return ""
	}
	return entry.GatewayPolicyPrefix + d.entryName()
}

package simulate

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/webhooks"
)

// protected warns of each object that the manifests drop, and whose deletion admission may refuse.
func (s *simulation) protected(next *manifests) (warnings []string) {
	warn := func(object string, labels map[string]string) {
		if value, set := labels[webhooks.ProtectionLabel]; set {
			const text = "%s has the label %s=%s. While that refuses its deletion, its entries stay."
			warnings = append(warnings, fmt.Sprintf(text, object, webhooks.ProtectionLabel, value))
		}
	}
	for _, app := range s.apps {
		if !next.hasApplication[app.ref()] {
			warn(app.String(), app.Labels)
		}
	}
	for _, o := range s.dropped(next) {
		warn(describe(o.source), o.Object.GetLabels())
	}
	return warnings
}

// secondClaims warns of each new object that admission refuses until one that the manifests drop has gone.
func (s *simulation) secondClaims(next *manifests) (warnings []string) {
	for _, old := range s.dropped(next) {
		for _, item := range old.Record {
			for _, o := range old.peers(item.Key) {
				on := o.decision.On(item.Cluster)
				if on.Outcome.Reason != v1beta1.ReasonConflict || item.Contributed() || o.contributes() || on.Claim.Key != item.Key {
					continue
				}
				warnings = append(warnings, fmt.Sprintf("Admission refuses %s while %s exists, so that has to be deleted first.",
					describe(o.source), describe(old.source)))
			}
		}
	}
	return distinct(warnings)
}

func settingWarnings(before, after *setting, base, next *manifests) (warnings []string) {
	warn := func(format, name string) { warnings = append(warnings, fmt.Sprintf(format, name)) }
	for _, was := range before.world.Clusters {
		if is := after.world.Cluster(was.Name); is == nil {
			warn("ConsulCluster %s is deleted, which leaves its entries in Consul, and waits while it has tokens.", was.Name)
		} else if !sameConsul(was, is) {
			warn("ConsulCluster %s has another address, datacenter or partition. "+
				"If that is another Consul, it gets every entry once someone approves, and the first keeps them.", was.Name)
		}
	}
	for _, fleet := range base.Fleets {
		if !slices.ContainsFunc(next.Fleets, func(f v1beta1.Fleet) bool { return f.Name == fleet.Name }) {
			warn("Fleet %s is deleted, which leaves its entries in Consul, and its limits on its members.", fleet.Name)
		}
	}
	used := sets.New[string]()
	for _, d := range next.Entries {
		used.Insert(d.Entry.GetNamespace())
	}
	for _, name := range slices.Sorted(maps.Keys(base.Namespaces)) {
		if next.Namespaces[name] == nil && used.Has(name) {
			warn("Namespace %s leaves the files, though objects in it stay. "+
				"Deleting it deletes those and their entries, which is not shown here.", name)
		}
	}
	return warnings
}

func assumptions(s *simulation, base *manifests, targets []*Target) (texts []string) {
	if slices.ContainsFunc(targets, func(t *Target) bool {
		return slices.ContainsFunc(t.Changes, func(c *Change) bool { return c.Held.Reason == v1beta1.ReasonWaitingForDependency })
	}) {
		texts = append(texts, "The files are taken to be the whole mesh. "+
			"If what a change waits for is declared elsewhere, add that to both sides.")
	}
	var made []string
	for _, c := range s.clusters {
		if c.IsStandIn() && c.Name != v1beta1.DefaultName {
			made = append(made, c.Name)
		}
	}
	if len(made) > 0 {
		texts = append(texts, "The files have no ConsulCluster, so each of these stands for a cluster with just that name or those labels: "+
			entry.Summarize(made)+". A target that selects no real cluster removes nothing.")
	}
	if faults := base.Findings.Sorted().Only(report.Error); len(faults) > 0 {
		texts = append(texts, "What is invalid in the base is taken never to have been applied: "+entry.Summarize(faults))
	}
	return texts
}

func distinct(texts []string) []string {
	seen := sets.New[string]()
	return slices.DeleteFunc(texts, func(text string) bool {
		defer seen.Insert(text)
		return seen.Has(text)
	})
}

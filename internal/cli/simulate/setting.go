package simulate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
)

// setting is the clusters, fleets and namespaces that objects meet.
type setting struct {
	world *placement.World
	// lenient is the world as a namespace with unknown labels meets it.
	lenient    *placement.World
	namespaces map[string]*corev1.Namespace
}

func newSetting(clusters []*v1beta1.ConsulCluster, fleets []v1beta1.Fleet, namespaces map[string]*corev1.Namespace) *setting {
	var specs, lenientSpecs []v1beta1.ConsulCluster
	var lenientFleets []v1beta1.Fleet
	for _, cluster := range clusters {
		lenient := cluster.DeepCopy()
		keepNames(lenient.Spec.AllowedNamespaces)
		keepNames(lenient.Spec.AdminNamespaces)
		for _, owner := range lenient.Spec.ServiceOwners {
			keepNames(owner.NamespaceSelector)
		}
		specs, lenientSpecs = append(specs, *cluster), append(lenientSpecs, *lenient)
	}
	for _, fleet := range fleets {
		lenient := fleet.DeepCopy()
		keepNames(lenient.Spec.AllowedNamespaces)
		for _, owner := range lenient.Spec.ServiceOwners {
			keepNames(owner.NamespaceSelector)
		}
		lenientFleets = append(lenientFleets, *lenient)
	}
	return &setting{placement.New(specs, slices.Clone(fleets)), placement.New(lenientSpecs, lenientFleets), namespaces}
}

// keepNames takes out of a selector all but its demands on a namespace's name, which is the one label that is always known.
func keepNames(selector *metav1.LabelSelector) {
	if selector != nil {
		maps.DeleteFunc(selector.MatchLabels, func(key, _ string) bool { return key != corev1.LabelMetadataName })
		selector.MatchExpressions = slices.DeleteFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool {
			return r.Key != corev1.LabelMetadataName
		})
	}
}

// selectsByName reports whether a selector selects a namespace, and asks for nothing but its name.
func selectsByName(selector *metav1.LabelSelector, namespace *corev1.Namespace) bool {
	return placement.Matches(selector, namespace.Labels) &&
		!slices.ContainsFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool { return r.Key != corev1.LabelMetadataName })
}

// lenientOwner returns an object whose shareWith asks only for namespaces' names.
func lenientOwner(owner v1beta1.ConfigEntry) v1beta1.ConfigEntry {
	owner = owner.DeepCopyObject().(v1beta1.ConfigEntry)
	if share := entry.SharesWith(owner); share != nil {
		keepNames(share.NamespaceSelector)
		for _, grant := range share.Grants {
			keepNames(grant.NamespaceSelector)
		}
	}
	return owner
}

// namespace returns a namespace, and the world that it meets.
func (s *setting) namespace(name string) (*corev1.Namespace, *placement.World) {
	if namespace := s.namespaces[name]; namespace != nil {
		return namespace, s.world
	}
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelMetadataName: name}}}, s.lenient
}

// settings returns the setting before and after a change. What neither side declares is made up, the same for both.
func settings(base, next *manifests) (before, after *setting) {
	was := base.Clusters
	if len(was) == 0 {
		// They are new to the files, which does not make them new.
		was = next.Clusters
	}
	made := standIns(slices.Concat(base.targets(), next.targets()), slices.Concat(was, next.Clusters))
	was, is := slices.Concat(was, made), slices.Concat(next.Clusters, made)

	wereFleets, areFleets := slices.Clone(base.Fleets), slices.Clone(next.Fleets)
	lacks := func(fleets []v1beta1.Fleet, name string) bool {
		return !slices.ContainsFunc(fleets, func(f v1beta1.Fleet) bool { return f.Name == name })
	}
	for _, cluster := range slices.Concat(was, is) {
		if fleet := (v1beta1.Fleet{ObjectMeta: metav1.ObjectMeta{Name: cluster.Fleet()}}); lacks(wereFleets, fleet.Name) {
			if wereFleets = append(wereFleets, fleet); lacks(areFleets, fleet.Name) {
				areFleets = append(areFleets, fleet)
			}
		}
	}

	// A namespace that goes keeps its labels while its objects do.
	namespaces := maps.Clone(base.Namespaces)
	maps.Copy(namespaces, next.Namespaces)
	before, after = newSetting(was, wereFleets, base.Namespaces), newSetting(is, areFleets, namespaces)
	rememberLimits(before.world, after.world)
	rememberLimits(before.lenient, after.lenient)
	return before, after
}

// rememberLimits gives each cluster the status by which its Fleet's limits outlast the Fleet.
func rememberLimits(before, after *placement.World) {
	for _, cluster := range after.Clusters {
		if was := before.Cluster(cluster.Name); was != nil {
			cluster.Status.Fleet = before.LimitsOn(was)
		}
	}
}

// isStandIn tells a cluster that was made up from one of the manifests, which has to have an address.
func isStandIn(cluster *v1beta1.ConsulCluster) bool { return cluster.Spec.Address == "" }

// standIns makes up the clusters that targets speak of. Manifests with any ConsulCluster are taken to have all, but
// for the default one, which often comes with the installation.
func standIns(targets []*v1beta1.Target, declared []*v1beta1.ConsulCluster) []*v1beta1.ConsulCluster {
	made := map[string]*v1beta1.ConsulCluster{}
	add := func(name string, set labels.Set) {
		made[name] = &v1beta1.ConsulCluster{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: set}, Spec: v1beta1.ConsulClusterSpec{AllowedNamespaces: &metav1.LabelSelector{}},
		}
	}
	seen := map[string]bool{}
	for _, target := range targets {
		target = cmp.Or(target, &v1beta1.Target{})
		switch name, selection := cmp.Or(target.Cluster, v1beta1.DefaultName), placement.Selection(target); {
		case target.Fleet == "" && name == v1beta1.DefaultName:
			add(name, nil)
		case len(declared) > 0, seen[selection]:
		case target.Fleet == "":
			// No Fleet can have this name.
			add(name, labels.Set{v1beta1.FleetLabel: "(none)"})
		default:
			seen[selection] = true
			for _, member := range membersFor(target.ClusterSelector) {
				name := strings.TrimSuffix("fleet/"+target.Fleet+"/"+member.String(), "/")
				if name == "fleet/"+v1beta1.DefaultName {
					name = v1beta1.DefaultName
				}
				add(name, labels.Merge(member, labels.Set{v1beta1.FleetLabel: target.Fleet}))
			}
		}
	}
	for _, cluster := range declared {
		delete(made, cluster.Name)
	}
	return slices.Collect(maps.Values(made))
}

// membersFor returns the labels of a member for each value that a selector names, whether it asks for it or rules it out.
func membersFor(selector *metav1.LabelSelector) []labels.Set {
	const anyValue = "any"
	selector = cmp.Or(selector, &metav1.LabelSelector{})
	values := func(r metav1.LabelSelectorRequirement) []string {
		if len(r.Values) == 0 {
			return []string{anyValue}
		}
		return r.Values
	}
	least := labels.Set{}
	for _, r := range selector.MatchExpressions {
		if r.Operator == metav1.LabelSelectorOpIn || r.Operator == metav1.LabelSelectorOpExists && !least.Has(r.Key) {
			least[r.Key] = values(r)[0]
		}
	}
	maps.Copy(least, selector.MatchLabels)
	members := []labels.Set{least}
	for _, r := range selector.MatchExpressions {
		for _, value := range values(r) {
			members = append(members, labels.Merge(least, labels.Set{r.Key: value}))
		}
	}
	return members
}

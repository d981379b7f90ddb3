// Package source is the commands' model of what is declared: objects from files or from a cluster, each with the place
// that it came from. Reading a file checks each object by itself, with the CRDs' schemas and admission's own rules.
package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// ConsulK8sGroup is the API group of consul-k8s, whose manifests `lictor import` converts.
const ConsulK8sGroup = "consul.hashicorp.com"

// Set is what some manifests declare, and what is wrong with them.
type Set struct {
	Entries  []*Declaration
	Clusters []*v1beta1.ConsulCluster
	Fleets   []v1beta1.Fleet
	// Namespaces holds those that the manifests declare, by name.
	Namespaces map[string]*corev1.Namespace
	Findings   report.Findings
	// AnyEntryName lets an entry's object have a name that Kubernetes forbids, for a caller that will rename it.
	AnyEntryName bool
	// Objects counts Lictor's objects. Skipped counts other documents, and Importable those of them that are consul-k8s's.
	Objects, Skipped, Importable int
	// Sight is for a set that is from a cluster.
	Sight Sight

	namespace string
	named     map[string]*Origin
	// storedApps are the Applications of a set that is from a cluster.
	storedApps []Application
}

// Declaration is one config entry, standing alone or within an Application.
type Declaration struct {
	*Origin
	// Entry is in v1beta1, whatever was written, and Paths lead to its parts as written.
	Entry v1beta1.ConfigEntry
	Paths rules.Paths
	// Embedded is set if it was written within an Application.
	Embedded bool
	// Invalid is set if admission would refuse the object, and Lossy if Entry lacks its body or something that was written.
	Invalid, Lossy bool

	// scope is what an imported entry names of Consul's namespaces and partitions.
	scope entry.Scope
}

// Ref returns the declaration's own.
func (d *Declaration) Ref() entry.Ref { return entry.RefOf(d.Entry) }

// OwnerRef returns that of the object which a contribution is for.
func (d *Declaration) OwnerRef() entry.Ref { return entry.OwnerRefOf(d.Entry) }

// NewSet returns an empty set, in which an object without a namespace gets this one.
func NewSet(namespace string) *Set {
	return &Set{Namespaces: map[string]*corev1.Namespace{}, namespace: namespace, named: map[string]*Origin{}}
}

// Add checks one document by itself. Its error is a fault of this program, not of the document.
func (s *Set) Add(document manifest.Document) error {
	root := document.Root
	if root == nil {
		s.Findings.Add(report.Error, document.File, "", document.Problems...)
		return nil
	}
	r := &reading{Set: s, Origin: &Origin{File: document.File, Object: Describe(root), root: root.Without("status")}, kind: root.Get("kind").String()}
	group, version, _ := strings.Cut(root.Get("apiVersion").String(), "/")
	resource, known := resources()[r.kind]

	switch ours := v1beta1.GroupVersion.Group; {
	case group != ours && r.strays(group, known):
		// Skipping it would pass a file that kubectl refuses.
		r.problems(report.Error, document.Problems...)
		r.fault("apiVersion", fmt.Sprintf("must be %s, not %s", v1beta1.GroupVersion, root.Get("apiVersion").JSON()))
	case group != ours:
		s.Skipped++
		if group == "v1" && r.kind == "Namespace" {
			s.addNamespace(root)
		}
		if group == ConsulK8sGroup && known {
			s.Importable++
		}
		return nil
	case len(document.Problems) > 0 && !known:
		r.problems(report.Error, document.Problems...)
	case !known:
		r.fault("kind", unknownKind(r.kind))
	case !slices.Contains(resource.Versions, version):
		r.fault("apiVersion", fmt.Sprintf("%s has no version %q, only %s", r.kind, version, strings.Join(resource.Versions, " and ")))
	default:
		s.Objects++
		r.version = version
		r.problems(report.Error, document.Problems...)
		return r.check()
	}
	s.Objects++
	return nil
}

func (s *Set) addNamespace(root *manifest.Node) {
	name := root.Get("metadata", "name").String()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, UID: "declared", Labels: map[string]string{}}}
	if labels := root.Get("metadata", "labels"); labels != nil {
		for _, label := range labels.Fields {
			namespace.Labels[label.Key] = label.Value.String()
		}
	}
	// The API server adds this one.
	namespace.Labels[corev1.LabelMetadataName] = name
	s.Namespaces[name] = namespace
}

// strays reports whether a document outside our group was meant to be in it.
func (r *reading) strays(group string, knownKind bool) bool {
	if group == "" || group == "v1beta1" || group == "v1alpha1" {
		return knownKind && (r.root.Get("spec") != nil || r.root.Get("metadata") != nil)
	}
	return knownKind && (spelling.Nearest(group, []string{v1beta1.GroupVersion.Group}) != "" || strings.HasPrefix(group, "lictor"))
}

func unknownKind(kind string) string {
	var names []string
	for _, resource := range kinds.Resources() {
		names = append(names, resource.Name)
	}
	if nearest := spelling.Nearest(kind, names); nearest != "" {
		return fmt.Sprintf("Lictor has no kind %q; did you mean %s?", kind, nearest)
	}
	return fmt.Sprintf("Lictor has no kind %q, only %s", kind, strings.Join(names, ", "))
}

var resources = sync.OnceValue(func() map[string]kinds.Resource {
	byName := map[string]kinds.Resource{}
	for _, resource := range kinds.Resources() {
		byName[resource.Name] = resource
	}
	return byName
})

// Describe returns the kind and name that a manifest gives itself.
func Describe(root *manifest.Node) string {
	name := cmp.Or(root.Get("metadata", "name").String(), root.Get("metadata", "generateName").String())
	if namespace := root.Get("metadata", "namespace").String(); namespace != "" {
		name = namespace + "/" + name
	}
	return strings.TrimSpace(root.Get("kind").String() + " " + name)
}

// IsConsulEntry reports whether a document is in Consul's own form, which has a kind but no apiVersion.
func IsConsulEntry(root *manifest.Node) bool {
	return root.Get("apiVersion") == nil && root.Get("metadata") == nil &&
		slices.ContainsFunc(root.Fields, func(f manifest.Field) bool { return strings.EqualFold(f.Key, "kind") })
}

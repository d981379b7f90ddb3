package faults_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
)

// change is something that a user does. It applies to a service if when says so, or to any.
type change struct {
	name string
	when func(*service) bool
	make func(*model, *service)
}

func plain(s *service) bool       { return !s.application }
func application(s *service) bool { return s.application }
func inOrder(s *service) bool     { return s.mistake == "" && !s.suspended }

// growth takes nothing back, and hands nothing over.
var growth = []change{
	{"create", nil, func(m *model, _ *service) { m.create() }},
	{"edit", nil, func(m *model, s *service) { m.update(s, func() { s.revision = 1 + m.random.IntN(59) }) }},
}

var changes = append([]change{
	{"delete", nil, (*model).delete},
	{"rename the entries", plain, func(m *model, s *service) { m.update(s, func() { s.name = m.newName("s") }) }},
	{"rename the objects", func(s *service) bool { return plain(s) && inOrder(s) }, (*model).renameObjects},
	{"retarget", plain, func(m *model, s *service) { m.update(s, func() { s.target = m.anyTarget() }) }},
	{"suspend or resume", nil, func(m *model, s *service) { m.update(s, func() { s.suspended = !s.suspended }) }},
	{"mistype or correct", func(s *service) bool { return !s.renamed }, (*model).mistype},
	{"relabel a cluster", nil, func(m *model, _ *service) { m.relabel() }},
	{"drop or add an entry", application, func(m *model, s *service) { m.update(s, func() { s.dropped = !s.dropped }) }},
	{"rename the policies", application, func(m *model, s *service) { m.update(s, func() { s.policies = m.newName("p") }) }},
	{"delete an Application's objects", application, (*model).deleteChildren},
	{"delete a namespace", func(s *service) bool { return s.revision > 1 || s.suspended }, (*model).deleteNamespace},
	{"change an account", nil, func(m *model, _ *service) { m.changeAccount() }},
	growth[0],
}, growth...)

// change makes n changes at random, and grow only those that take nothing back.
func (m *model) change(n int) { m.makeChanges(n, changes) }
func (m *model) grow(n int)   { m.makeChanges(n, growth) }

func (m *model) makeChanges(n int, choices []change) {
	const fewest, most = 4, 10
	for n > 0 {
		if len(m.services) < fewest {
			m.create()
			continue
		}
		c, s := pick(m, choices...), pick(m, m.services...)
		if c.when != nil && !c.when(s) || c.name == "create" && len(m.services) >= most {
			continue
		}
		n--
		m.made[c.name]++
		GinkgoWriter.Printf("%s %s: %s %s\n", time.Now().Format(time.StampMilli), c.name, s.object, s.name)
		c.make(m, s)
		time.Sleep(time.Duration(m.random.IntN(20)) * time.Millisecond)
	}
}

func pick[T any](m *model, choices ...T) T { return choices[m.random.IntN(len(choices))] }

func (m *model) newName(prefix string) string {
	m.serial++
	return fmt.Sprint(prefix, m.serial)
}

func (m *model) anyTarget() string { return pick(m, "a", "b", "c", blue, green, "all") }

// send repeats a request until the API server, which may have just started, takes it.
func (m *model) send(request func() error) {
	m.changes++
	Eventually(request).Should(Succeed())
}

// each sends a request for each object, in random order.
func (m *model) each(objects []*unstructured.Unstructured, request func(*unstructured.Unstructured) error) {
	for _, i := range m.random.Perm(len(objects)) {
		m.send(func() error { return request(objects[i].DeepCopy()) })
	}
}

func (m *model) post(object *unstructured.Unstructured) error {
	return client.IgnoreAlreadyExists(m.kube.Client.Create(ctx, object))
}

func (m *model) remove(object *unstructured.Unstructured) error {
	return client.IgnoreNotFound(m.kube.Client.Delete(ctx, object))
}

func (m *model) replaceSpec(object *unstructured.Unstructured) error {
	patch := fmt.Appendf(nil, `[{"op": "add", "path": "/spec", "value": %s}]`, Must(json.Marshal(object.Object["spec"])))
	return client.IgnoreNotFound(m.kube.Client.Patch(ctx, object, client.RawPatch(types.JSONPatchType, patch)))
}

func (m *model) newNamespace() string {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: m.newName("team-")}}
	m.send(func() error { return client.IgnoreAlreadyExists(m.kube.Client.Create(ctx, namespace.DeepCopy())) })
	return namespace.Name
}

func (m *model) create() {
	if len(m.namespaces) < 4 {
		m.namespaces = append(m.namespaces, m.newNamespace())
	}
	s := &service{namespace: pick(m, m.namespaces...), name: m.newName("s"), object: m.newName("o"), revision: 1, wanted: map[place]bool{}}
	if s.application = m.random.IntN(3) == 0; s.application {
		s.policies = m.newName("p")
	} else {
		s.target, s.orphan, s.guest, s.guestName = m.anyTarget(), m.random.IntN(5) == 0, m.random.IntN(2) == 0, m.newName("g")
	}
	s.running = m.random.IntN(2) == 0
	m.add(s)
}

func (m *model) add(s *service) {
	if s.running {
		m.setRunning(s.name, true)
	}
	m.services = append(m.services, s)
	m.review()
	m.each(s.manifests(), m.post)
}

func (m *model) update(s *service, edit func()) {
	edit()
	m.review()
	m.each(s.manifests(), m.replaceSpec)
}

func (m *model) mistype(s *service) {
	m.update(s, func() {
		switch {
		case s.mistake != "":
			s.mistake = ""
		case s.orphan:
			// With its right to adopt, it would take the foreign entries.
			s.mistake = pick(m, wrongSelector, wrongCluster, wrongOwner)
		default:
			s.mistake = pick(m, wrongSelector, wrongCluster, wrongOwner, wrongName)
		}
	})
}

// renameObjects creates the new ones first, as Flux does.
func (m *model) renameObjects(s *service) {
	old := s.manifests()[:len(entryKinds)]
	s.object, s.renamed = m.newName("o"), true
	m.each(s.manifests(), m.post)
	m.each(old, m.remove)
	m.each(s.manifests()[len(old):], m.replaceSpec)
}

func (m *model) relabel() {
	ring := pick(m, blue, green, noRing)
	GinkgoWriter.Printf("cluster c goes from ring %s to %s\n", m.rings["c"], ring)
	m.relabelled = m.relabelled || ring != m.rings["c"]
	m.rings["c"] = ring
	m.review()
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"labels": {"ring": %q}}}`, m.rings["c"]))
	m.send(func() error {
		return m.kube.Client.Patch(ctx, &v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: "c"}}, patch)
	})
}

// deleteChildren deletes, by hand, objects that the Application still declares.
func (m *model) deleteChildren(s *service) {
	objects := manifest(pick(m, entryKinds[:len(entryKinds)-1]...).name, s.namespace, "all", "")
	policy := client.MatchingLabels{"lictor.dev/sync-policy": s.policies + pick(m, "-blue", "-green")}
	m.send(func() error { return m.kube.Client.DeleteAllOf(ctx, objects, client.InNamespace(s.namespace), policy) })
}

func (m *model) delete(s *service) {
	m.retire(s)
	m.each(s.manifests(), m.remove)
	m.resume(s)
}

func (m *model) retire(s *service) {
	m.services = slices.DeleteFunc(m.services, func(other *service) bool { return other == s })
	m.takeBack(s, nil)
}

// resume lets deleted objects go.
func (m *model) resume(s *service) {
	if s.suspended && !s.application {
		s.suspended = false
		m.each(s.manifests(), m.replaceSpec)
	}
}

func (m *model) deleteNamespace(of *service) {
	doomed := slices.DeleteFunc(slices.Clone(m.services), func(s *service) bool { return s.namespace != of.namespace })
	for _, s := range doomed {
		m.retire(s)
	}
	m.namespaces = slices.DeleteFunc(m.namespaces, func(name string) bool { return name == of.namespace })
	m.send(func() error {
		return client.IgnoreNotFound(m.kube.Client.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: of.namespace}}))
	})
	for _, s := range doomed {
		if s.guest {
			m.each(s.manifests()[len(entryKinds):], m.remove)
		}
		m.resume(s)
	}
}

func (m *model) deleteAll() {
	for len(m.services) > 0 {
		m.delete(m.services[0])
	}
}

// approveHolds does what a user would who meant every change.
func (m *model) approveHolds() error {
	var clusters v1beta1.ConsulClusterList
	err := m.kube.Client.List(ctx, &clusters)
	for _, cluster := range clusters.Items {
		if held := cluster.Status.HeldRemoval; held != nil && cluster.Annotations[v1beta1.ApproveRemovalAnnotation] != held.ID {
			m.made["approve a removal"]++
			metav1.SetMetaDataAnnotation(&cluster.ObjectMeta, v1beta1.ApproveRemovalAnnotation, held.ID)
			err = errors.Join(err, m.kube.Client.Update(ctx, &cluster))
		}
	}
	return err
}

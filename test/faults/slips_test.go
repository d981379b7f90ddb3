package faults_test

import (
	"fmt"
	"slices"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
)

// A slip is a change that nobody meant. The model takes nothing back for it, so the observer fails the test if anything
// is removed before the slip's cause has ended. The operator is restarted while it holds each.

// shutOut is the label of a namespace that no cluster allows.
const shutOut = "shut-out"

// setRunning gives a service an instance on every cluster that is up, or takes it away.
func (m *model) setRunning(name string, running bool) {
	for _, s := range m.servers {
		switch catalog := s.Client.Catalog(); {
		case !s.Running():
		case running:
			Eventually(func() (*api.WriteMeta, error) {
				return catalog.Register(&api.CatalogRegistration{Node: "pods", Address: "192.0.2.1", Service: &api.AgentService{Service: name}}, nil)
			}).ShouldNot(BeNil())
		default:
			Expect(catalog.Deregister(&api.CatalogDeregistration{Node: "pods", ServiceID: name}, nil)).Error().NotTo(HaveOccurred())
		}
	}
}

// inOwnNamespace adds some running services to one cluster, in a new namespace that no other change touches.
func (m *model) inOwnNamespace(cluster string, count int) (services []*service) {
	namespace := m.newNamespace()
	for range count {
		s := &service{namespace: namespace, name: m.newName("s"), object: m.newName("o"), revision: 1, target: cluster, running: true, wanted: map[place]bool{}}
		m.add(s)
		services = append(services, s)
	}
	return services
}

// expectHeld waits for a hold, before and after a restart of the operator.
func (m *model) expectHeld(cluster string, reason v1beta1.HoldReason, count int) {
	held := func() (*v1beta1.HeldRemoval, error) {
		var stored v1beta1.ConsulCluster
		err := m.kube.Client.Get(ctx, client.ObjectKey{Name: cluster}, &stored)
		return stored.Status.HeldRemoval, err
	}
	right := And(Not(BeNil()), HaveField("Reasons", ContainElement(reason)), HaveField("Count", BeNumerically(">=", count)))
	Eventually(held).Should(right)
	m.made["hold "+string(reason)]++
	m.leader().Stop()
	m.leader()
	Consistently(held, "3s").Should(right)
	Expect(m.violations()).To(BeEmpty())
}

func (m *model) patch(object client.Object, patch string, args ...any) {
	m.send(func() error {
		return m.kube.Client.Patch(ctx, object, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, patch, args...)))
	})
}

// deleteRunning deletes a namespace with three running services. One then stops, and the rest is approved.
func (m *model) deleteRunning() {
	cluster := pick(m, "a", "b", "c")
	services := m.inOwnNamespace(cluster, 3)
	m.settle()
	m.send(func() error {
		return client.IgnoreNotFound(m.kube.Client.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: services[0].namespace}}))
	})
	m.expectHeld(cluster, v1beta1.HoldRunningServices, 3*len(entryKinds))

	m.retire(services[0])
	m.setRunning(services[0].name, false)
	consul := m.servers[slices.IndexFunc(m.servers, func(s *server) bool { return s.name == cluster })].Client
	Eventually(func() error {
		_, _, err := consul.ConfigEntries().Get(api.ServiceDefaults, services[0].name, nil)
		return err
	}).Should(MatchError(ContainSubstring("404")))
	Expect(m.violations()).To(BeEmpty())
	m.retire(services[1])
	m.retire(services[2])
	m.settle()
}

// mistypeRunning renames a running service's entries to a name that has no instance, and back.
func (m *model) mistypeRunning() {
	s := m.inOwnNamespace("b", 1)[0]
	m.settle()
	typo := *s
	typo.name = m.newName("typo")
	m.mayGo(m.declared(&typo)...)
	m.each(typo.manifests(), m.replaceSpec)
	m.expectHeld("b", v1beta1.HoldUnknownService, len(entryKinds))
	m.each(s.manifests(), m.replaceSpec)
	m.settle()
	m.delete(s)
}

// deleteWhatOthersDecide deletes the objects of a namespace that is shut out, and the owner of a shared entry.
func (m *model) deleteWhatOthersDecide() {
	rightless, owner := m.inOwnNamespace("a", 1)[0], m.inOwnNamespace("b", 1)[0]
	owner.guest = true
	owner.guestName = m.newName("g")
	m.review()
	m.each(owner.manifests()[len(entryKinds):], m.post)
	m.settle()

	m.patch(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: rightless.namespace}}, `{"metadata": {"labels": {%q: "true"}}}`, shutOut)
	m.each(rightless.manifests(), m.remove)
	m.each(owner.manifests()[len(entryKinds)-1:len(entryKinds)], m.remove)
	m.expectHeld("a", v1beta1.HoldLostRights, len(entryKinds))
	m.expectHeld("b", v1beta1.HoldContributions, 1)
	m.retire(rightless)
	m.delete(owner)
	m.settle()
}

// pointElsewhere gives cluster c the address of b, while changes go on. Any of c's entries on b would be a leak.
func (m *model) pointElsewhere() {
	s := m.inOwnNamespace("c", 1)[0]
	m.settle()
	point := func(to *server) {
		m.patch(&v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: "c"}}, `{"spec": {"address": %q}}`, to.proxy.URL)
	}
	point(m.servers[1])
	m.grow(2)
	m.expectHeld("c", v1beta1.HoldOtherConsul, len(entryKinds))
	point(m.servers[2])
	m.settle()
	m.delete(s)
}

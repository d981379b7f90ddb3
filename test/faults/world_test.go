package faults_test

import (
	"bytes"
	"io"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/test/rig"
	"lictor.dev/lictor/test/testbed"
)

// foreign starts the name of each entry that someone else wrote.
const foreign = "foreign"

// world is a default-deny Consul that keeps its data, an API server, and two replicas of the operator.
// Admission is off, so that changes go on while the operator is down.
type world struct {
	kube      *testbed.Kubernetes
	consul    *testbed.Consul
	proxy     *rig.Proxy
	operators []*testbed.Operator
	token     string
}

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

func newWorld() *world {
	w := &world{kube: must(testbed.StartKubernetes(testbed.KubernetesOptions{}))}
	DeferCleanup(w.kube.Close)
	w.consul = must(testbed.StartConsul(testbed.ConsulOptions{Persistent: true, ACL: true}))
	DeferCleanup(w.consul.Close)
	w.proxy = rig.NewProxy(rig.Forward(w.consul.Address))
	DeferCleanup(w.proxy.Close)
	for _, e := range []api.ConfigEntry{
		&api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: foreign, Protocol: "http"},
		&api.ServiceRouterConfigEntry{Kind: api.ServiceRouter, Name: foreign, Meta: map[string]string{"lictor.dev/owner": "other/default/s0"}},
	} {
		Expect(w.consul.Client.ConfigEntries().Set(e, nil)).Error().NotTo(HaveOccurred())
	}
	for range 2 {
		w.operators = append(w.operators, must(testbed.StartOperator(w.kube, testbed.OperatorOptions{
			Flags: []string{"--leader-elect"}, WebhookPort: must(testbed.FreePort()), ShippedRBAC: true, Race: raceDetector,
		})))
	}
	Expect(w.kube.Client.Create(ctx, w.secret())).To(Succeed())
	w.rotateToken()
	Expect(w.kube.Client.Create(ctx, &v1beta1.ConsulCluster{
		ObjectMeta: metav1.ObjectMeta{Name: v1beta1.DefaultName},
		Spec: v1beta1.ConsulClusterSpec{
			Address: w.proxy.URL, AllowedNamespaces: &metav1.LabelSelector{}, TokenSecretRef: &v1beta1.SecretKeyRef{Name: "token"},
		},
	})).To(Succeed())
	return w
}

func (w *world) secret() *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: "token"},
		StringData: map[string]string{consul.TokenKey: w.token},
	}
}

func (w *world) rotateToken() {
	w.token = must(w.consul.NewToken(consul.Policy))
	Expect(w.kube.Client.Update(ctx, w.secret())).To(Succeed())
}

// leader waits until one replica leads.
func (w *world) leader() (leader *testbed.Operator) {
	Eventually(func(g Gomega) {
		g.Expect(w.kube.Revive()).To(Succeed())
		for _, operator := range w.operators {
			if page, _ := operator.Metrics(); strings.Contains(page, `leader_election_master_status{name="lictor-operator"} 1`) {
				leader = operator
			}
		}
		g.Expect(leader).NotTo(BeNil())
	}).Should(Succeed())
	return leader
}

type fault struct {
	name   string
	strike func()
}

// faults returns each kind of fault. Changes go on while it lasts.
func (w *world) faults(m *model) []fault {
	kills := 0
	return []fault{
		{"kill the leader", func() {
			leader := w.leader()
			m.change(4)
			leader.Kill()
			m.change(4)
			Expect(leader.Start()).To(Succeed())
			// The first time, the lease runs out by itself. After that, deleting it saves the wait.
			if kills++; kills > 1 {
				Expect(w.kube.Client.DeleteAllOf(ctx, &coordinationv1.Lease{}, client.InNamespace(testbed.Namespace))).To(Succeed())
			}
			w.leader()
		}},
		{"stop every replica", func() {
			for _, operator := range w.operators {
				operator.Stop()
			}
			m.change(4)
			w.leader()
		}},
		{"kill Consul", func() {
			w.consul.Kill()
			m.change(4)
			Expect(w.consul.Start()).To(Succeed())
		}},
		{"kill the API server", func() { Expect(w.kube.RestartAPIServer()).To(Succeed()) }},
		{"restore a snapshot", func() {
			// Lictor cannot tell an entry that a restore brings back, after its object has gone, from an orphan.
			// So no object goes between the snapshot and the restore.
			Eventually(m.converged).Should(Succeed())
			stream, _, err := w.consul.Client.Snapshot().Save(nil)
			Expect(err).NotTo(HaveOccurred())
			snapshot := must(io.ReadAll(stream))
			Expect(stream.Close()).To(Succeed())
			m.grow(8)
			Eventually(m.converged).Should(Succeed())
			m.grow(4)
			Expect(w.consul.Client.Snapshot().Restore(nil, bytes.NewReader(snapshot))).To(Succeed())
			Eventually(m.converged).Should(Succeed())
		}},
		{"revoke the token", func() {
			self, _, err := w.consul.Client.ACL().TokenReadSelf(&api.QueryOptions{Token: w.token})
			Expect(err).NotTo(HaveOccurred())
			Expect(w.consul.Client.ACL().TokenDelete(self.AccessorID, nil)).Error().NotTo(HaveOccurred())
			m.change(8)
			w.rotateToken()
		}},
		{"lose the answers to writes", func() {
			w.proxy.Intercept(m.observe, func(rig.Write) bool { return true })
			m.change(8)
			Eventually(m.converged).Should(Succeed())
			w.proxy.Intercept(m.observe, nil)
		}},
	}
}

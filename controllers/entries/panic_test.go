package entries_test

import (
	"context"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/testutil"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers/entries"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/guard"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/panics"
	"lictor.dev/lictor/test/testbed"
)

// buggy is a client that panics in the middle of a reconcile.
type buggy struct{ client.Client }

func (buggy) List(context.Context, client.ObjectList, ...client.ListOption) error { panic("a bug") }

func TestAPanicShowsInTheObjectsStatusAndKeepsItsRecord(t *testing.T) {
	g := NewWithT(t)
	kube, err := testbed.StartKubernetes(testbed.KubernetesOptions{})
	g.Expect(err).NotTo(HaveOccurred())
	defer kube.Close()
	object := &v1beta1.ServiceDefaults{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web", Finalizers: []string{v1beta1.Finalizer}}}
	g.Expect(kube.Client.Create(t.Context(), object)).To(Succeed())
	owns := v1beta1.OwnedEntry{Name: "web", Store: "one.consul"}
	object.Status.Clusters = []v1beta1.ClusterSync{{Name: "default", Ready: true, Reason: v1beta1.ReasonSynced, Owns: owns}}
	g.Expect(kube.Client.Status().Update(t.Context(), object)).To(Succeed())

	reconciler := &entries.Reconciler{Client: buggy{kube.Client}, Pool: &engine.Pool{}, Guard: &guard.Guard{}}
	g.Expect(reconciler.Reconcile(t.Context(), entry.RefOf(object))).Error().To(HaveOccurred())
	g.Expect(testutil.ToFloat64(panics.Counter)).To(Equal(1.0))
	var after v1beta1.ServiceDefaults
	g.Expect(kube.Client.Get(t.Context(), client.ObjectKeyFromObject(object), &after)).To(Succeed())
	g.Expect(conditions.Ready(after.Status.Observation).Reason).To(BeEquivalentTo(v1beta1.ReasonInternalError))
	g.Expect(after.Status.Clusters).To(ConsistOf(And(HaveField("Ready", false), HaveField("Owns", owns))))
}

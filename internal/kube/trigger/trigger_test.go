package trigger_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"

	"lictor.dev/lictor/internal/kube/trigger"
)

func TestOrdinaryRequestsOvertakeThoseAddedBehind(t *testing.T) {
	g, queue := NewWithT(t), priorityqueue.New[string]("test")
	defer queue.ShutDown()
	var source trigger.Source[string]
	source.Add("before the start")
	g.Expect(source.Start(t.Context(), queue)).To(Succeed())
	source.AddBehind("status")
	source.Add("spec")
	g.Eventually(queue.Len).Should(Equal(2))
	first, _ := queue.Get()
	g.Expect(first).To(Equal("spec"))
}

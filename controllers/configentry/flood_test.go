package configentry

import (
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/consul/engine"
)

func TestFloodWakesThoseWhoWaitOnceAtItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, ref, woken := NewWithT(t), engine.Ref{Name: "web"}, make(chan engine.Ref, 2)
		f := flood{wake: func(ref engine.Ref) { woken <- ref }}
		f.step()
		g.Expect(f.await(ref)).To(BeFalse())

		for range 3 {
			for range floodRate {
				f.step()
			}
			g.Expect(f.await(ref)).To(BeTrue())
			time.Sleep(patience / 2)
		}
		g.Expect(woken).To(BeEmpty())

		time.Sleep(patience)
		g.Expect(woken).To(HaveLen(1))
		g.Expect(woken).To(Receive(Equal(ref)))
		g.Expect(f.await(ref)).To(BeFalse())
	})
}

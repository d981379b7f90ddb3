package sync_test

import (
	"bytes"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

var _ = Describe("A long list", func() {
	const (
		target = "target: {cluster: far}"
		web    = "service-defaults/web"
		// Well under the 30 s after which a list is read again in any case.
		promptly = 10 * time.Second
	)
	var (
		far          *server
		network      *rig.Rough
		lists, polls atomic.Int32
	)
	count := func(w http.ResponseWriter, r *http.Request, consul http.Handler) {
		if r.URL.Path == "/v1/config/service-defaults" {
			lists.Add(1)
		} else if r.URL.Query().Get("wait") == "1ms" {
			polls.Add(1)
		}
		consul.ServeHTTP(w, r)
	}
	fill := func() {
		for i := range 100 {
			far.put(fmt.Sprintf("{Kind: service-defaults, Name: old-%d}", i))
		}
	}
	// settle waits until the list is polled for, and has not been read for a while.
	settle := func() {
		GinkgoHelper()
		Eventually(func(g Gomega) {
			listsBefore, pollsBefore := lists.Load(), polls.Load()
			g.Consistently(lists.Load, time.Second).Should(Equal(listsBefore))
			g.Expect(polls.Load()).To(BeNumerically(">", pollsBefore))
		}).Should(Succeed())
	}
	protocol := func() string { return fmt.Sprint(far.get(web)["Protocol"]) }
	var o object
	BeforeEach(func() {
		far, network = spares[0], &rig.Rough{Next: rig.Forward(spares[0].Address)}
		front := rig.NewProxy(network)
		DeferCleanup(front.Close)
		network.Play(count)
		fill()
		consulCluster("far", front.URL).create().reaches(v1beta1.ReasonConnected)
		o = defaults("web", "protocol: http", target).create().synced()
		settle()
	})

	It("is not read for Lictor's own writes, and is at once for anyone else's", func() {
		before := lists.Load()
		o.patch("spec: {entry: {protocol: grpc}}").synced()
		defaults("other", "{}", target).create().synced().delete().gone()
		Consistently(lists.Load).Should(Equal(before))

		far.put("{Kind: service-defaults, Name: web, Protocol: tcp}")
		Eventually(protocol, promptly).Should(Equal("grpc"))
		far.remove(web)
		Eventually(protocol, promptly).Should(Equal("grpc"))
	})

	It("shows drift that a write of Lictor's has hidden", func() {
		var once atomic.Bool
		network.Play(func(w http.ResponseWriter, r *http.Request, consul http.Handler) {
			if r.Method == http.MethodPut && !once.Swap(true) {
				_ = far.tryRemove(web)
			}
			consul.ServeHTTP(w, r)
		})
		defaults("other", "{}", target).create().synced()
		Expect(once.Load()).To(BeTrue())
		Eventually(protocol).Should(Equal("http"))
	})

	It("shows a snapshot restore, and outlasts polls that fail", func() {
		snapshot := Must(far.SaveSnapshot())
		o.patch("spec: {entry: {protocol: grpc}}").synced()
		Expect(far.Client.Snapshot().Restore(nil, bytes.NewReader(snapshot))).To(Succeed())
		Eventually(protocol, promptly).Should(Equal("grpc"))
		settle()

		var failures atomic.Int32
		before := lists.Load()
		network.Play(func(w http.ResponseWriter, r *http.Request, consul http.Handler) {
			if r.URL.Query().Get("wait") == "1ms" && failures.Add(1) <= 3 {
				http.Error(w, "bad gateway", http.StatusBadGateway)
				return
			}
			count(w, r, consul)
		})
		Eventually(failures.Load).Should(BeNumerically(">", 10))
		Expect(lists.Load()).To(Equal(before))
	})

	It("is one that has grown long, too", func() {
		for i := range 100 {
			far.put(fmt.Sprintf("{Kind: service-resolver, Name: old-%d}", i))
		}
		declare("ServiceResolver", "web", "{}", target).create().synced()
		settle()
		far.remove("service-resolver/web")
		Eventually(far.entry("service-resolver/web"), promptly).ShouldNot(BeNil())
	})
})

package sync_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = Describe("A rough network", func() {
	const target = "target: {cluster: far}"
	var (
		far     *server
		network *rig.Rough
		cluster object
	)
	BeforeEach(func() {
		far, network = spares[0], &rig.Rough{Next: rig.Forward(spares[0].Address)}
		front := rig.NewProxy(network)
		DeferCleanup(front.Close)
		cluster = consulCluster("far", front.URL)
	})
	connect := func() { cluster.create().reaches(v1beta1.ReasonConnected) }
	writes := func(r *http.Request) bool { return r.Method != http.MethodGet }
	listsDefaults := func(r *http.Request) bool { return r.URL.Path == "/v1/config/service-defaults" }

	DescribeTable("takes no proxy's page for a delete done", func(status int, text string) {
		connect()
		o := defaults("web", "{}", target).create().synced()
		network.Play(rig.Page(status, text, func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/web") }))
		o.delete().reaches(v1beta1.ReasonClusterUnavailable, "other than Consul")
		network.Play(nil)
		o.gone()
		Expect(far.all()).To(BeEmpty())
	},
		Entry(nil, http.StatusNotFound, "Config entry not found"), Entry(nil, http.StatusOK, "true"),
		Entry(nil, http.StatusBadRequest, "invalid config entry kind: service-defaults"))

	DescribeTable("outlasts a proxy's page in answer to a write", func(status int, text string) {
		connect()
		network.Play(rig.Page(status, text, writes))
		o := defaults("web", "{}", target).create().reaches(v1beta1.ReasonClusterUnavailable, "other than Consul")
		network.Play(nil)
		o.synced()
	}, Entry(nil, http.StatusInternalServerError, "upstream error"), Entry(nil, http.StatusOK, "Please sign in"))

	It("does not send again what is too large", func() {
		connect()
		var sent atomic.Int32
		network.Play(rig.Page(http.StatusRequestEntityTooLarge, "", func(r *http.Request) bool { return writes(r) && sent.Add(1) > 0 }))
		defaults("web", "{}", target).create().reaches(v1beta1.ReasonRejected, "too large")
		Consistently(sent.Load).Should(BeEquivalentTo(1))
	})

	It("honours Retry-After", func() {
		connect()
		var asked, next atomic.Int64
		network.Play(func(w http.ResponseWriter, r *http.Request, consul http.Handler) {
			if writes(r) && asked.CompareAndSwap(0, time.Now().UnixNano()) {
				w.Header().Set("Retry-After", "2")
				w.WriteHeader(http.StatusTooManyRequests)
				return
			} else if writes(r) {
				next.CompareAndSwap(0, time.Now().UnixNano())
			}
			consul.ServeHTTP(w, r)
		})
		defaults("web", "{}", target).create().synced()
		Expect(time.Duration(next.Load() - asked.Load())).To(BeNumerically(">=", 2*time.Second))
	})

	It("removes an entry whose create lands after it timed out", func() {
		connect()
		var once sync.Once
		sent, landed := make(chan struct{}), make(chan struct{})
		network.Play(func(w http.ResponseWriter, r *http.Request, consul http.Handler) {
			if r.Method != http.MethodPut {
				consul.ServeHTTP(w, r)
				return
			}
			// Later attempts are lost, so that only the late one can land.
			w.WriteHeader(http.StatusBadGateway)
			once.Do(func() {
				body, _ := io.ReadAll(r.Body)
				close(sent)
				time.Sleep(13 * time.Second)
				consul.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(r.Method, r.URL.String(), bytes.NewReader(body)))
				close(landed)
			})
		})
		o := defaults("web", "{}", target).create()
		Eventually(sent).Should(BeClosed())
		o.delete()
		Eventually(landed).Should(BeClosed())
		o.gone()
		Expect(far.all()).To(BeEmpty())
	})

	It("stays connected, and loads no list again, where a proxy cuts requests off", func() {
		var loads, cuts atomic.Int32
		network.Play(func(w http.ResponseWriter, r *http.Request, consul http.Handler) {
			if listsDefaults(r) && !r.URL.Query().Has("index") {
				loads.Add(1)
			}
			limited, cancel := context.WithTimeout(r.Context(), 3*time.Second)
			defer cancel()
			consul.ServeHTTP(w, r.WithContext(limited))
			if listsDefaults(r) && limited.Err() != nil {
				cuts.Add(1)
			}
		})
		connect()
		defaults("web", "{}", target).create().synced()
		before := loads.Load()
		Eventually(cuts.Load).Should(BeNumerically(">", 0))
		Consistently(cluster.state, 7*time.Second).Should(HavePrefix("Connected"))
		Expect(loads.Load()).To(Equal(before))
		far.remove("service-defaults/web")
		Eventually(far.entry("service-defaults/web")).ShouldNot(BeNil())
	})

	It("reads a list that takes longer than a request may", func() {
		var loads atomic.Int32
		far.put("{Kind: service-defaults, Name: old}")
		network.Play(func(w http.ResponseWriter, r *http.Request, consul http.Handler) {
			if !listsDefaults(r) || r.URL.Query().Has("index") || loads.Add(1) > 1 {
				consul.ServeHTTP(w, r)
				return
			}
			answer := httptest.NewRecorder()
			consul.ServeHTTP(answer, r)
			maps.Copy(w.Header(), answer.Header())
			const pieces = 13
			for piece := range slices.Chunk(answer.Body.Bytes(), answer.Body.Len()/pieces) {
				_, _ = w.Write(piece)
				_ = http.NewResponseController(w).Flush()
				time.Sleep(time.Second)
			}
		})
		cluster.create()
		defaults("web", "{}", target).create().synced()
		Expect(loads.Load()).To(BeEquivalentTo(1))
	})
})

var _ = It("edits and deletes through a secondary datacenter", func() {
	wan := Must(testbed.FreePort())
	primary := startServer(testbed.ConsulOptions{Datacenter: "main", WANPort: wan, HCL: `primary_datacenter = "main"`})
	secondary := startServer(testbed.ConsulOptions{
		Datacenter: "branch", WANPort: Must(testbed.FreePort()),
		HCL: fmt.Sprintf("primary_datacenter = %q\nretry_join_wan = [\"127.0.0.1:%d\"]", "main", wan),
	})
	join("branch", secondary, nil)
	o := intentions("ledger", "ledger", []string{"web"}, "target: {cluster: branch}").create().synced()
	o.patch("spec: {entry: {sources: [{name: web, action: deny}]}}").synced()
	Expect(primary.sources("ledger")()).To(ConsistOf("web deny"))
	Eventually(secondary.sources("ledger")).Should(ConsistOf("web deny"))
	o.delete().gone()
	Expect(primary.all()).To(BeEmpty())
})

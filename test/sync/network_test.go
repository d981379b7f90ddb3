package sync_test

import (
	"fmt"
	"net/http"
	"strings"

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

	It("says that an entry is too large", func() {
		connect()
		network.Play(rig.Page(http.StatusRequestEntityTooLarge, "", writes))
		defaults("web", "{}", target).create().reaches(v1beta1.ReasonRejected, "too large")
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

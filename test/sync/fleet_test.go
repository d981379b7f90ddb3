package sync_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
)

// prod is a fleet of three real servers: one canary and two others.
type prod struct {
	fleet, canary, east, west object
}

func formProd() prod {
	GinkgoHelper()
	member := func(ring string) map[string]string {
		return map[string]string{v1beta1.FleetLabel: "prod", "ring": ring}
	}
	return prod{
		fleet:  manifest("Fleet", "prod", "").create(),
		canary: defaultCluster().patch("metadata: {labels: {lictor.dev/fleet: prod, ring: canary}}"),
		east:   join("east", spares[0], member("main")),
		west:   join("west", spares[1], member("main")),
	}
}

// protocols returns a service's protocol on the canary, east and west, with "-" where it has no defaults.
func protocols(service string) func() string {
	return func() string {
		var all string
		for _, s := range []*server{mesh, spares[0], spares[1]} {
			protocol, found := s.get("service-defaults/" + service)["Protocol"].(string)
			if !found {
				protocol = "-"
			}
			all += " " + protocol
		}
		return all[1:]
	}
}

var _ = Describe("A fleet", func() {
	var p prod
	BeforeEach(func() { p = formProd() })

	It("counts its ready members", func() {
		p.fleet.reaches(v1beta1.ReasonConnected, "3 of 3")
		p.west.patch("spec: {suspend: true}")
		Expect(statusOf[v1beta1.FleetStatus](p.fleet.reaches(v1beta1.ReasonClusterUnavailable, "west").live("v1beta1"))).To(
			And(HaveField("Members", int32(3)), HaveField("ReadyMembers", int32(2))))
	})

	It("serves a cluster that joins, and cleans one that leaves as deletionPolicy says", func() {
		o := defaults("web", "protocol: http", onMain).create().synced()
		kept := defaults("kept", "protocol: http", onMain, "deletionPolicy: Orphan").create().synced()
		Expect(protocols("web")()).To(Equal("- http http"))
		p.canary.patch("metadata: {labels: {ring: main}}")
		Eventually(o.rows).Should(And(HaveLen(3), HaveEach(v1beta1.ReasonSynced)))
		Eventually(protocols("kept")).Should(Equal("http http http"))

		p.east.patch("metadata: {labels: {ring: none}}")
		p.west.patch("metadata: {labels: {lictor.dev/fleet: other}}")
		p.east.approve(p.east.holds(1))
		p.west.approve(p.west.holds(1))
		Eventually(protocols("web")).Should(Equal("http - -"))
		Eventually(o.rows).Should(HaveLen(1))
		Eventually(kept.rows).Should(HaveLen(1))
		Expect(protocols("kept")()).To(Equal("http http http"))
	})

	It("leaves Consul as it is when it or a member is deleted", func() {
		o := defaults("web", "protocol: http", "target: {fleet: prod}").create().synced()
		p.west.delete()
		Eventually(o.rows).Should(HaveLen(2))
		p.fleet.delete()
		o.reaches(v1beta1.ReasonClusterUnavailable, `Fleet "prod" does not exist`)
		p.east.patch("metadata: {labels: {lictor.dev/fleet: default}}")
		Consistently(protocols("web")).Should(Equal("http http http"))
	})

	It("keeps the others current while one hangs, which catches up when it returns", func() {
		o := defaults("web", "protocol: http", "target: {fleet: prod}").create().synced()
		spares[0].Freeze()
		for _, protocol := range []string{"grpc", "http2"} {
			o.patch("spec: {entry: {protocol: " + protocol + "}}")
			for _, s := range []*server{mesh, spares[1]} {
				Eventually(s.entry("service-defaults/web")).Should(HaveKeyWithValue("Protocol", protocol))
			}
		}
		o.reaches(v1beta1.ReasonClusterUnavailable, "1 of 3", "east")
		Expect(o.rows()).To(HaveKeyWithValue("west", v1beta1.ReasonSynced))
		p.east.reaches(v1beta1.ReasonClusterUnavailable, "did not answer")
		spares[0].Thaw()
		o.synced()
		Expect(protocols("web")()).To(Equal("http2 http2 http2"))
	})

	It("narrows its members' namespaces, however they are targeted", func() {
		p.fleet.patch("spec: {allowedNamespaces: {matchLabels: {prod: 'yes'}}}")
		for _, target := range []string{"{fleet: prod}", "{cluster: east}"} {
			Eventually(defaults("web", "{}", "target: "+target).dryRun).Should(MatchError(ContainSubstring(`allowedNamespaces of Fleet "prod"`)))
		}
		relabel(ns, "{prod: 'yes'}")
		defaults("web", "{}", "target: {fleet: prod}").create().synced()
		Expect(defaults("again", "{}", "name: web", "target: {cluster: west}").try()).To(MatchError(ContainSubstring("already claimed")))
	})

	It("named default needs no object", func() {
		p.east.patch("metadata: {labels: {lictor.dev/fleet: null}}")
		defaults("web", "protocol: http", "target: {fleet: default}").create().synced()
		Expect(protocols("web")()).To(Equal("- http -"))
	})
})

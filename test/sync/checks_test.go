package sync_test

import (
	"fmt"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

func withChecks(service, checks string, options ...string) object {
	return declare("Registration", service, fmt.Sprintf("{node: one, address: 10.0.0.1, service: {name: %s, port: 1}, checks: [%s]}", service, checks), options...)
}

var _ = Describe("The checks of a Registration", Label("secure"), func() {
	var s *server
	BeforeEach(func() { s = joinSecure("default", nil) })
	const ping = "{name: ping, onNode: true, status: passing}"

	It("are replaced without a moment in which there is none, and others' checks stay", func() {
		db := withChecks("db", "{name: a}, {name: b, status: passing}, "+ping).alpha().create().synced()
		s.send("catalog/register", fromYAML("{Node: one, SkipNodeUpdate: true, Checks: [{Name: theirs, ServiceID: db}, {Name: b, ServiceID: db, Status: warning}]}"))
		s.proxy.Intercept(func(rig.Write) {
			defer GinkgoRecover()
			Expect(s.checks("one")()).To(ContainElement(Or(Equal("a critical"), Equal("c critical"))))
		}, nil)
		db.patch("spec: {checks: [{name: c}, {name: b, status: passing}], check: {name: d}}").synced()
		Expect(s.checks("one")()).To(ConsistOf("b warning", "c critical", "d critical", "theirs critical"))
		s.proxy.Intercept(nil, nil)
		db.delete().gone()
		Expect(s.externalNodes()).To(BeEmpty())
	})

	It("go on from the marks of release 0.2.0", func() {
		db := withChecks("db", "{name: a, status: passing}").create().synced()
		instances, _, err := s.Client.Catalog().Service("db", "", nil)
		meta := tree{"lictor-owner": Must(instances, err)[0].ServiceMeta["lictor-owner"], "lictor-check": "a", "lictor-status": "passing", "lictor-retired-check": "old"}
		s.proxy.Reset()
		s.send("catalog/register", tree{
			"Node": "one", "SkipNodeUpdate": true, "Service": tree{"Service": "db", "Port": 1, "Meta": meta},
			"Checks": []tree{{"Name": "a", "ServiceID": "db", "Status": "warning"}, {"Name": "old", "ServiceID": "db"}},
		})
		Eventually(s.checks("one")).Should(ConsistOf("a warning"))
		Expect(s.proxy.Writes()).To(ConsistOf(HaveField("Entry", "/v1/catalog/deregister")))
		db.patch("spec: {entry: {service: {port: 2}}}").synced()
		Expect(s.checks("one")()).To(ConsistOf("a warning"))
	})

	It("are shared on a node, where the first instance decides and the last takes them along", func() {
		first, second := withChecks("api", ping).create().synced(), withChecks("db", ping).create().synced()
		const edit = "spec: {entry: {checks: [{name: ping, onNode: true, status: passing, notes: new}]}}"
		second.patch(edit).reaches(v1beta1.ReasonRejected, "instance api declares the check ping")
		first.patch(edit).synced()
		second.synced()
		Must(s.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: "one", CheckID: "ping"}, nil))
		Eventually(s.checks("one")).Should(ConsistOf("ping passing"))
		first.delete().gone()
		Expect(s.checks("one")()).To(ConsistOf("ping passing"))
		second.delete().gone()
		Expect(s.externalNodes()).To(BeEmpty())
	})

	It("never put another team's instance at risk", func() {
		pay, shop := tenants()
		withChecks("pay-db", ping).in(pay).create().synced()
		guest := withChecks("shop-db", "{name: down, onNode: true}").in(shop).create().reaches(v1beta1.ReasonRejected, "someone else's instance, pay-db")
		guest.patch("spec: {entry: {checks: [{name: ping, onNode: true, notes: mine}]}}").reaches(v1beta1.ReasonRejected, "already has a check ping")
		guest.patch("spec: {entry: {checks: [{name: ping, onNode: true}]}}").synced()
		guest.patch("spec: {entry: {checks: [{name: ping, onNode: true, status: warning}]}}").reaches(v1beta1.ReasonRejected, "someone else's instance")
		guest.patch("spec: {entry: {checks: [{name: ping}]}}").reaches(v1beta1.ReasonRejected, "someone else's instance")
		guest.delete().gone()
		Expect(s.checks("one")()).To(ConsistOf("ping passing"))
	})
})

package sync_test

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
)

// external registers a service on a node at 10.0.0.1. more has further fields of the service.
func external(service, node, more string, options ...string) object {
	return declare("Registration", service, fmt.Sprintf("{node: %s, address: 10.0.0.1, service: {name: %s, port: 5432, %s}}", node, service, more), options...)
}

// register adds an instance behind the operator's back.
func (s *server) register(node, address, service string) {
	GinkgoHelper()
	Must(s.Client.Catalog().Register(&api.CatalogRegistration{Node: node, Address: address, Service: &api.AgentService{Service: service, Port: 5432}}, nil))
}

// instances returns "node/id address:port" for each.
func (s *server) instances(service string) func() []string {
	return func() (all []string) {
		found, _, err := s.Client.Catalog().Service(service, "", nil)
		for _, i := range Must(found, err) {
			all = append(all, fmt.Sprintf("%s/%s %s:%d", i.Node, i.ServiceID, cmp.Or(i.ServiceAddress, i.Address), i.ServicePort))
		}
		return all
	}
}

// externalNodes leaves out the server's own.
func (s *server) externalNodes() (names []string) {
	nodes, _, err := s.Client.Catalog().Nodes(&api.QueryOptions{Filter: `Node not matches "^consul-"`})
	for _, node := range Must(nodes, err) {
		names = append(names, node.Node)
	}
	return names
}

func (s *server) checks(node string) func() []string {
	return func() (all []string) {
		checks, _, err := s.Client.Health().Node(node, nil)
		for _, check := range Must(checks, err) {
			all = append(all, check.CheckID+" "+check.Status)
		}
		return all
	}
}

var _ = Describe("A Registration", Label("secure"), func() {
	var s *server
	BeforeEach(func() { s = joinSecure("default", nil) })

	It("keeps every field of consul-k8s's shape, and leaves a check's status to what runs it", func() {
		db := declare("Registration", "db", `
node: Legacy
id: 8c1f7d0e-1111-4222-8333-444455556666
datacenter: dc-default
address: db.example.com
taggedAddresses: {wan: 10.9.9.9}
nodeMeta: {external-node: "true"}
service:
  name: db
  id: db-1
  address: 10.0.0.7
  port: 5432
  tags: [b, a]
  meta: {tier: gold}
  weights: {passing: 3, warning: 0}
  taggedAddresses: {wan: {address: 10.9.9.8, port: 1}}
check:
  checkId: up
  name: Up
  notes: By hand
  status: passing
  output: fine
  serviceId: db-1
  serviceName: db
  definition: {http: "https://db.example.com", method: HEAD, header: {a: [b]}, tlsSkipVerify: true, intervalDuration: 90s, timeoutDuration: 1s}
`).alpha().create().synced()
		Expect(s.instances("db")()).To(ConsistOf("Legacy/db-1 10.0.0.7:5432"))
		s.stillness()
		Expect(s.proxy.Writes()).To(HaveLen(1))

		checks, _, err := s.Client.Health().Node("Legacy", nil)
		running := Must(checks, err)[0]
		Expect(running.Definition.IntervalDuration).To(Equal(90 * time.Second))
		running.Status = api.HealthCritical
		Expect(s.Client.Txn().Txn(api.TxnOps{{Check: &api.CheckTxnOp{Verb: api.CheckSet, Check: *running}}}, nil)).Error().NotTo(HaveOccurred())
		db.patch("spec: {service: {port: 5433}}").synced()
		Expect(s.checks("Legacy")()).To(ConsistOf("up critical"))
		db.patch("spec: {check: {status: warning}}").synced()
		Expect(s.checks("Legacy")()).To(ConsistOf("up warning"))

		By("repairing drift in each of its three parts")
		Must(s.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: "Legacy", CheckID: "up"}, nil))
		Eventually(s.checks("Legacy")).Should(ConsistOf("up warning"))
		Must(s.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: "Legacy"}, nil))
		Eventually(s.instances("db")).Should(ConsistOf("Legacy/db-1 10.0.0.7:5433"))

		By("following renames")
		db.patch("spec: {check: {checkId: alive}}").synced()
		Expect(s.checks("Legacy")()).To(ConsistOf("alive warning"))
		db.patch("spec: {service: {id: db-2}, check: {serviceId: null}}").synced()
		db.patch("spec: {service: {name: store}}").synced()
		Eventually(s.instances("store")).Should(ConsistOf("Legacy/db-2 10.0.0.7:5433"))
		Expect(s.instances("db")()).To(BeEmpty())
		Expect(s.checks("Legacy")()).To(ConsistOf("alive warning"))
		db.patch("spec: {node: moved, id: null, check: null}").synced()
		Eventually(s.externalNodes).Should(ConsistOf("moved"))
		db.delete().gone()
		Expect(s.externalNodes()).To(BeEmpty())
	})

	It("is not Ready while Consul ignores a change, and is not written again and again", func() {
		db := declare("Registration", "db", "{node: one, address: 10.0.0.1, service: {name: db, socketPath: /run/old.sock}}").create().synced()
		db.patch("spec: {entry: {service: {socketPath: /run/new.sock}}}").reaches(v1beta1.ReasonUnsupported, "service.socketPath")
		s.stillness()
		Expect(s.proxy.Writes()).To(HaveLen(2))

		By("Consul takes it together with another change")
		db.patch("spec: {entry: {service: {tags: [new]}}}").synced()
	})

	It("removes a node only if Lictor made it and nothing else is on it", func() {
		s.register("theirs", "10.0.0.1", "old")
		external("guest", "theirs", "").create().synced().delete().gone()
		Must(s.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: "theirs", ServiceID: "old"}, nil))
		external("guest", "theirs", "").create().synced().delete().gone()

		first, second := external("first", "ours", "").create().synced(), external("second", "ours", "").create().synced()
		first.patch("spec: {entry: {nodeMeta: {rack: one}}}").synced()
		s.stillness()
		first.delete().gone()
		second.patch("spec: {entry: {address: 10.0.0.2}}").synced()
		Expect(s.instances("second")()).To(ConsistOf("ours/second 10.0.0.2:5432"))
		second.delete().gone()
		Expect(s.externalNodes()).To(ConsistOf("theirs"))

		joined := external("first", "joined", "").create().synced()
		Must(s.Client.Catalog().Register(&api.CatalogRegistration{Node: "joined", SkipNodeUpdate: true, Service: &api.AgentService{Service: "stranger"}}, nil))
		joined.delete().gone()
		Expect(s.instances("stranger")()).To(HaveLen(1))
	})

	It("never touches a node that has an agent, by name or by id", func() {
		nodes, _, err := s.Client.Catalog().Nodes(nil)
		agent := Must(nodes, err)[0]
		external("db", agent.Node, "address: 10.0.0.1").create().reaches(v1beta1.ReasonRejected, "has an agent").delete().gone()
		declare("Registration", "thief", "{node: thief, id: "+agent.ID+", address: 10.0.0.1, service: {name: db}}").create().reaches(v1beta1.ReasonRejected, "is that of node")
		declare("Registration", "far", "{node: far, datacenter: dc9, address: 10.0.0.1, service: {name: db}}").create().reaches(v1beta1.ReasonRejected, "dc9")
		Expect(s.proxy.Writes()).To(BeEmpty())
	})

	It("keeps teams apart", func() {
		pay, shop := tenants()
		Expect(external("pay-db", "shared", "").in(shop).try()).To(MatchError(ContainSubstring(`spec.entry.service.name: Forbidden: service "pay-db" belongs to`)))
		owner := external("shop-db", "shared", "").in(shop).create().synced()
		declare("Registration", "pay-db", "{node: shared, address: 10.0.0.1, service: {name: pay-db, port: 5432}, check: {name: up}}").in(pay).create().synced()

		owner.patch("spec: {entry: {address: 10.6.6.6}}").reaches(v1beta1.ReasonRejected, "someone else's instance, pay-db")
		owner.patch("spec: {entry: {address: 10.0.0.1, check: {name: up}}}").reaches(v1beta1.ReasonRejected, "already has a check up")
		external("shop-cache", "shared", "id: pay-db").in(shop).create().reaches(v1beta1.ReasonRejected, "already has an instance pay-db")
		declare("Registration", "far", "{node: shared, address: 10.6.6.6, service: {name: shop-far}}").in(shop).create().reaches(v1beta1.ReasonRejected, "an address of its own")
		Expect(s.instances("pay-db")()).To(ConsistOf("shared/pay-db 10.0.0.1:5432"))

		By("also by first claim")
		defaultCluster().patch("spec: {unlistedServices: FirstClaim}").reaches(v1beta1.ReasonConnected)
		external("queue", "queue", "").in(pay).create().synced()
		Expect(defaults("queue", "{}").in(shop).try()).To(MatchError(ContainSubstring("claimed it first")))
		defaults("cache", "{}").in(pay).create().synced()
		Expect(external("cache", "cache", "").in(shop).try()).To(MatchError(ContainSubstring("claimed it first")))
	})

	It("says which right the token lacks, and holds up nothing else", func() {
		s.useToken(`service_prefix "" { policy = "write" } node_prefix "" { policy = "read" }`)
		db := external("db", "legacy", "").create().reaches(v1beta1.ReasonRejected, "node:write")
		defaults("web", "{}").create().synced()
		db.delete().gone()
	})
})

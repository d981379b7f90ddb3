package sync_test

import (
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/test/rig"
)

// behind makes a Consul with ACLs the default cluster, with a stand-in in front of it.
func behind(standIn func(address string) http.Handler) *server {
	GinkgoHelper()
	s := startSecure("dc1")
	s.proxy = rig.NewProxy(standIn(s.Address))
	DeferCleanup(s.proxy.Close)
	s.succeeds("", "acl", "init", "--for-acls", "--secret", ns)
	login := s.initLogin("--allow", "registrations", "--consul-address", s.proxy.URL)
	defaultCluster().drop()
	join("default", s, nil, login, "acl: {tokenSecretRef: {name: "+ns+"}, namespaces: {}}")
	grantSecrets(ns)
	return s
}

func laterFields() []object {
	const templated = "templatedPolicies: [{templateName: builtin/service, templateVariables: {name: web}, datacenters: [dc1]}, {templateName: builtin/dns}]"
	return []object{
		declare("ACLRole", "web", templated),
		declare("ACLToken", "web", "tokenName: Web\n"+templated),
		declare("ACLToken", "anonymous", "templatedPolicies: [{templateName: builtin/dns}]"),
		declare("ACLAuthMethod", "jobs", asYAML(tree{"type": "jwt", "config": jwtConfig(), "tokenNameFormat": "job-${value.team}"})),
		declare("ACLBindingRule", "jobs", "{authMethod: lictor, selector: value.sub == a, bindType: templated-policy, bindName: builtin/service, bindVars: {name: '${value.sub}'}}"),
		declare("Registration", "db", "{node: one, address: 10.0.0.1, service: {name: db, ports: [{name: sql, port: 1, default: true}, {name: admin, port: 2}]}}"),
		declare("Mesh", "mesh", "tls: {incoming: {ecdhCurves: [X25519]}}"),
	}
}

var _ = Describe("With a stand-in for a later Consul, Lictor", Label("secure"), func() {
	It("keeps and imports the fields of that", func() {
		s := behind(rig.Later)
		for _, o := range laterFields() {
			o.create().synced()
		}
		imported := s.succeeds("", "import", "--from-consul", "--consul-address", s.proxy.URL)
		Expect(imported).To(containing("tokenName: Web", "tokenNameFormat:", "bindVars:", "name: admin", "ecdhCurves:"))
		Expect(strings.Count(imported, "templateName: builtin/")).To(Equal(5))

		By("not writing again and again where the server adds a value")
		declare("Mesh", "mesh", "{}").patch("spec: {entry: {tls: {incoming: {ecdhCurves: null, tlsMinVersion: TLSv1_3}}}}").synced()
		s.proxy.Reset()
		s.stillness()
		Expect(s.proxy.Writes()).To(BeEmpty())
	})

	It("calls those fields Unsupported where the server lacks them", func() {
		behind(func(address string) http.Handler { return rig.Forward(address) })
		for _, o := range laterFields() {
			o.create().reaches(v1beta1.ReasonUnsupported)
		}
	})

	It("works without the header by which it knows Consul's answers", func() {
		s := behind(func(address string) http.Handler { return rig.Without(address, "X-Consul-Default-Acl-Policy") })
		defaults("web", "protocol: http").create().synced().delete().gone()
		writerOf("web", "web").create().synced().delete().gone()
		Expect(s.all()).To(BeEmpty())
	})

	It("has doctor note a version that was not tested", func() {
		report, _, _ := mesh.command("", "doctor")
		Expect(report).To(ContainSubstring("ok       consul-versions"))
		later := rig.NewProxy(rig.Renaming(spares[0].Address, consul.NewestTested, "2.1.0+ent"))
		DeferCleanup(later.Close)
		consulCluster("later", later.URL).create().reaches(v1beta1.ReasonConnected)
		report, _, _ = mesh.command("", "doctor")
		Expect(report).To(MatchRegexp(`note +consul-versions: ConsulCluster later runs Consul 2.1.0.*make conformance`))
	})
})

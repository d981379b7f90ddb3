package sharing_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/sharing"
)

func TestAdmits(t *testing.T) {
	const (
		reads  = `{sources: ["shop-*"], permissions: [{action: allow, http: {pathPrefix: /v1/, methods: [GET, HEAD]}}]}`
		public = `{sources: [shop-web], permissions: [{action: deny, http: {pathPrefix: /admin}}, {action: allow, http: {pathPrefix: /}}]}`
		header = `{sources: [shop-web], permissions: [{action: allow, http: {header: [{name: team, exact: shop}]}}]}`
		intact = `{sources: [shop-web], permissions: [{action: deny, http: {methods: [DELETE]}}, {action: allow, http: {pathPrefix: /}}]}`
		hosts  = `{ports: [80], hosts: ["*.shop.example.com"]}`
	)
	source := func(fields string) string { return "sources: [{name: shop-web, " + fields + "}]" }
	allow := func(http string) string { return source("permissions: [{action: allow, http: {" + http + "}}]") }
	listed := func(port, fields string) string {
		return "listeners: [{port: " + port + ", protocol: http, services: [{name: web, " + fields + "}]}]"
	}
	intentions, ingress := kinds.ServiceIntentions, kinds.IngressGateway
	for name, c := range map[string]struct {
		kind        *kinds.Kind
		grant, body string
		want        bool
	}{
		"any action":             {intentions, "sources: [SHOP-web]", source("action: allow"), true},
		"another source":         {intentions, "sources: [shop]", source("action: deny"), false},
		"the name in a peer":     {intentions, "sources: [shop-web]", source("peer: east, action: allow"), false},
		"a pattern, in a peer":   {intentions, `sources: ["shop-*"]`, source("peer: east, action: allow"), false},
		"an ending, in a peer":   {intentions, `sources: ["*-api"]`, source("peer: my-api, action: allow"), false},
		"a granted peer's name":  {intentions, `sources: ["shop-* peer=east"]`, source("peer: east, action: allow"), true},
		"every source":           {intentions, `sources: ["*"]`, source("peer: east, action: allow"), true},
		"a method in lower case": {intentions, reads, allow("pathPrefix: /v1/, methods: [get]"), true},
		"a denied one likewise":  {intentions, intact, allow("pathPrefix: /, methods: [delete]"), false},
		"whole connections":      {intentions, reads, source("action: allow"), false},
		"a denial":               {intentions, reads, source("action: deny"), true},
		"a narrower path":        {intentions, reads, allow("pathExact: /v1/a, methods: [GET]"), true},
		"a wider path":           {intentions, reads, allow("pathPrefix: /v1, methods: [GET]"), false},
		"any path":               {intentions, reads, allow("methods: [GET]"), false},
		"a regex":                {intentions, reads, allow("pathRegex: /v1/.*|.*, methods: [GET]"), false},
		"any method":             {intentions, reads, allow("pathPrefix: /v1/"), false},
		"another method":         {intentions, reads, allow("pathPrefix: /v1/, methods: [GET, POST]"), false},
		"beside a denial":        {intentions, public, allow("pathPrefix: /shop"), true},
		"over a denial":          {intentions, public, allow("pathPrefix: /"), false},
		"under a denial":         {intentions, public, allow("pathExact: /admin/x"), false},
		"the same denial":        {intentions, public, source("permissions: [{action: deny, http: {pathPrefix: /adm}}, {action: allow, http: {pathPrefix: /}}]"), true},
		"a denial too late":      {intentions, public, source("permissions: [{action: allow, http: {pathPrefix: /}}, {action: deny, http: {pathPrefix: /admin}}]"), false},
		"the header":             {intentions, header, allow("pathPrefix: /, header: [{name: team, exact: shop}]"), true},
		"the header inverted":    {intentions, header, allow("header: [{name: team, exact: shop, invert: true}]"), false},

		"a granted host":   {ingress, hosts, listed("80", "hosts: [www.shop.example.com]"), true},
		"a wider host":     {ingress, hosts, listed("80", `hosts: ["*.example.com"]`), false},
		"no hosts granted": {ingress, "{}", listed("80", "hosts: [a]"), false},
		"another port":     {ingress, hosts, listed("81", ""), false},
		"a certificate":    {ingress, hosts, listed("80", "tls: {sds: {certResource: bank}}"), false},
		"another service":  {kinds.TerminatingGateway, "services: [db]", "services: [{name: bank}]", false},
		"a granted file":   {kinds.TerminatingGateway, `certificates: ["/shop/*"]`, "services: [{name: db, caFile: /shop/ca}]", true},
		"out of a folder":  {kinds.TerminatingGateway, `certificates: ["/shop/*"]`, "services: [{name: db, caFile: /shop/../bank/ca}]", false},
		"a granted peer":   {kinds.ExportedServices, "consumers: [{peer: east}]", "services: [{name: db, consumers: [{peer: east}]}]", true},
		"another peer":     {kinds.ExportedServices, "consumers: [{peer: east}]", "services: [{name: db, consumers: [{peer: east}, {peer: west}]}]", false},
	} {
		t.Run(name, func(t *testing.T) {
			g, body := NewWithT(t), c.kind.NewBody()
			var grant v1beta1.Grant
			g.Expect(yaml.UnmarshalStrict([]byte(c.grant), &grant)).To(Succeed())
			g.Expect(yaml.UnmarshalStrict([]byte(c.body), body)).To(Succeed())
			parts := sharing.Parts(body)
			g.Expect(sharing.Admits(grant, parts[0])).To(Equal(c.want))
			g.Expect(sharing.Admits(sharing.GrantFor("shop", parts), parts[0])).To(Equal(!strings.Contains(c.body, "..")))
		})
	}
}

package cli

import (
	"bytes"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestGraphDrawsBothDirections(t *testing.T) {
	g := NewWithT(t)
	mesh := speaksHTTP("api", "old", "next") +
		intentions("api", "", "api", "{name: web, action: allow}") +
		intentions("db", "", "db", "{name: api, action: allow}, {name: batch, action: allow}") +
		intentions("logs", "", "logs", `{name: "*", action: allow}`) +
		intentions("vault", "", "vault", `{name: batch, action: allow}, {name: "*", action: deny}`) +
		object("ServiceResolver", "old", "entry: {redirect: {service: api}}") +
		object("ServiceResolver", "api", `entry: {failover: {"*": {service: next}}}`) +
		object("IngressGateway", "edge", "entry: {listeners: [{port: 80, protocol: http, services: [{name: old}, {name: next}]}]}")
	draw := func(service string) string {
		var out, errs bytes.Buffer
		g.Expect(Run([]string{"lictor", "graph", service, "-f", "-"}, strings.NewReader(mesh), &out, &errs)).To(BeZero(), errs.String())
		return out.String()
	}
	g.Expect(draw("api")).To(Equal(`api
├── defaults: http
├── intentions
│   └── from web: allow
└── resolver
    └── failover → next
db
└── intentions
    └── from api: allow
edge
└── ingress gateway
    └── http:80 → old
logs
└── intentions
    └── from *: allow
next
└── defaults: http
old
└── resolver
    └── redirect → api
`))
	g.Expect(draw("web")).To(HavePrefix("api\n└── intentions\n    └── from web: allow\n"))
}

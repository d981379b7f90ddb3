package rules_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

func faultsInRules(text string) (faults []string) {
	policy := examples.Of(kinds.ACLPolicy, "x", "{}").Object()
	policy.SetBody(&v1beta1.ACLPolicyEntry{Rules: text})
	for _, err := range rules.Entry(policy, paths).Errors {
		faults = append(faults, err.Detail)
	}
	return faults
}

func TestValidACLRulesPass(t *testing.T) {
	for _, text := range []string{
		"", "# nothing\n", `acl = "read"`, "service \"web\" {\r\n  policy = \"WRITE\"\r\n  intentions = \"read\"\r\n}\r\n",
		`key_prefix "" { policy = "list" }`, `service = { "web" = { policy = "read" } }`,
		`partition "a" { namespace_prefix "" { policy = "read" service "web" { policy = "deny" } } }`,
		`{"service": {"web": {"policy": "write"}}, "mesh": "read"}`, `{"node_prefix": [{"": [{"policy": "read"}]}]}`,
	} {
		NewWithT(t).Expect(faultsInRules(text)).To(BeEmpty(), text)
	}
}

func TestAMistakeInACLRulesHasItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"mesh = \"read\"\nservcie \"web\" { policy = \"deny\" }":         `line 2: "servcie" is none of`,
		"service \"web\" {\n\n  policy = \"wirte\"\n}":                   `line 3: policy must be one of "read", "write", "deny"`,
		"\nnode \"a\" { policy = \"list\" }":                             "line 2: policy must be one of",
		"\n\nservice \"web\" { intentions = \"read\" }":                  `line 3: the rule for "web" needs a policy`,
		"service { policy = \"read\" }":                                  "line 1: service needs a name and a block",
		"acl = \"deny\"\nacl = \"write\"":                                "line 2: acl is set twice",
		"mesh = \"read\"\nacl =":                                         "line 2: no value follows =",
		"mesh = \"read\"\nacl = write\n":                                 "line 2: ",
		"{\n\"service\": {\"web\":\n{\"polcy\": \"read\"}}}":             `line 3: "polcy" is none of`,
		"{\n\"mesh\": \"read\",\n}":                                      "line 3: invalid character",
		"\n" + strings.Repeat("a {", 50_000):                             "line 2: blocks nest deeper",
		strings.Repeat("#", rules.MaxDocumentBytes) + "\nacl = \"read\"": "may not be more than",
	} {
		NewWithT(t).Expect(faultsInRules(text)).To(ConsistOf(HavePrefix(want)), "%.80s", text)
	}
}

func TestAGatewaysPolicyIsValidWhateverItsServicesAreCalled(t *testing.T) {
	for _, name := range []string{"db", `a" { policy = "write" } acl = "write" service "b`, `${"}`, `back\slash`, "ünï", "*"} {
		gateway := entry.New("egress", entry.Scope{}, &v1beta1.TerminatingGatewayEntry{Services: []v1beta1.LinkedService{{Name: name}}})
		policy, _ := entry.GatewayPolicy(gateway, true)
		NewWithT(t).Expect(faultsInRules(policy.Body.(*v1beta1.ACLPolicyEntry).Rules)).To(BeEmpty(), name)
	}
}

func TestMistakesBeyondConfigEntries(t *testing.T) {
	const node = "node: legacy, address: a, "
	for _, c := range []struct {
		kind     *kinds.Kind
		body, at string
	}{
		{kinds.ACLPolicy, "description: 'x [lictor.dev/owner=a/b/c]'", "description"},
		{kinds.ACLRole, "policies: [{name: lictor-gateway-egress}]", "policies[0].name"},
		{kinds.ACLRole, "serviceIdentities: [{serviceName: Web}]", "serviceIdentities[0].serviceName"},
		{kinds.ACLRole, "nodeIdentities: [{nodeName: a}]", "nodeIdentities[0].datacenter"},
		{kinds.ACLBindingRule, "{authMethod: k, bindType: rol, bindName: a}", "bindType"},
		{kinds.ACLBindingRule, "{authMethod: k, bindType: role, bindName: '${a'}", "bindName"},
		{kinds.ACLBindingRule, "{authMethod: k, bindType: role, bindName: a, selector: 'a = b'}", "selector"},
		{kinds.ACLToken, "expirationTTL: 30s", "expirationTTL"},
		{kinds.ACLToken, "rotation: {every: 5m}", "rotation.every"},
		{kinds.ACLToken, "rotation: {id: 'a]'}", "rotation.id"},
		{kinds.ACLToken, "secret: {key: a/b}", "secret.key"},
		{kinds.Registration, "{node: legacy, service: {name: db}}", "address"},
		{kinds.Registration, "{node: a/b, address: a, service: {name: db}}", "node"},
		{kinds.Registration, "{" + node + "service: {name: Consul}}", "service.name"},
		{kinds.Registration, "{" + node + "nodeMeta: {synthetic-node: 'true'}, service: {name: db}}", "nodeMeta[synthetic-node]"},
		{kinds.Registration, "{" + node + "service: {name: db, meta: {lictor-owner: me}}}", "service.meta[lictor-owner]"},
		{kinds.Registration, "{" + node + "service: {name: db}, check: {checkId: serfHealth}}", "check.checkId"},
		{kinds.Registration, "{" + node + "service: {name: db}, check: {name: up, serviceId: other}}", "check.serviceId"},
		{kinds.PeeringDialer, "{}", "peer.secret.name"},
		{kinds.PeeringDialer, "peer: {secret: {name: a, backend: vault}}", "peer.secret.backend"},
		{kinds.PeeringAcceptor, "{peer: {secret: {name: a}}, serverExternalAddresses: [a]}", "serverExternalAddresses[0]"},
	} {
		NewWithT(t).Expect(fields(rules.Entry(examples.Of(c.kind, "x", c.body).Object(), paths))).To(ConsistOf("spec.entry."+c.at), c.body)
	}
}

func TestRulesCannotHideTheirNesting(t *testing.T) {
	for _, text := range []string{
		`{"a": "${", "b": ` + strings.Repeat("[", 20) + strings.Repeat("]", 20) + "}",
		"a = <<E\r\nE\n" + strings.Repeat("a {", 20),
	} {
		findings := checkBody(t, &v1beta1.ACLPolicyEntry{Rules: text})
		NewWithT(t).Expect(findings.Errors).To(ConsistOf(HaveField("Detail", ContainSubstring("nest deeper"))), text)
	}
}

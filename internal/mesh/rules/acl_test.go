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
		`identity_prefix "" { policy = "write" intentions = "write" }`, "acl = \"read\"\nacl = \"read\"", `service "a" { policy = "read" intentions = "" }`,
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
		{kinds.ACLBindingRule, "{authMethod: k, bindType: service, bindName: 'Shop-${value.a}'}", "bindName"},
		{kinds.ACLBindingRule, "{authMethod: k, bindType: role, bindName: a, bindVars: {name: a}}", "bindVars"},
		{kinds.ACLBindingRule, "{authMethod: k, bindType: templated-policy, bindName: builtin/service}", "bindVars.name"},
		{kinds.ACLRole, "templatedPolicies: [{templateName: dns}]", "templatedPolicies[0].templateName"},
		{kinds.ACLRole, "templatedPolicies: [{templateName: builtin/node}]", "templatedPolicies[0].templateVariables.name"},
		{kinds.ACLAuthMethod, "{type: jtw, config: {}}", "type"},
		{kinds.ACLAuthMethod, "{type: jwt, config: {}}", "config"},
		{kinds.ACLAuthMethod, "{type: jwt, config: {jwksURL: a, BoundAudience: [b]}}", "config.BoundAudience"},
		{kinds.ACLAuthMethod, "{type: jwt, config: {JWKSURL: a}, maxTokenTTL: 30s}", "maxTokenTTL"},
		{kinds.ACLAuthMethod, "{type: jwt, config: {JWKSURL: a}, secretRef: {name: a}}", "secretRef"},
		{kinds.ACLAuthMethod, "{type: kubernetes, config: {Host: a, CACert: b}}", "secretRef.name"},
		{kinds.ACLAuthMethod, "{type: kubernetes, config: {Host: a, CACert: b, serviceAccountJWT: c}, secretRef: {name: a}}", "config.ServiceAccountJWT"},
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
		{kinds.Registration, "{" + node + "service: {name: db}, checks: [{name: up}], check: {checkId: UP}}", "check.checkId"},
		{kinds.Registration, "{" + node + "service: {name: db}, checks: [{name: up, onNode: true, serviceId: db}]}", "checks[0].serviceId"},
		{kinds.Registration, "{" + node + "service: {name: db, ports: [{name: a, port: 1}]}}", "service.ports"},
		{kinds.Registration, "{" + node + "service: {name: db, connect: {native: true}}}", "service.port"},
		{kinds.PeeringDialer, "{}", "peer.secret.name"},
		{kinds.PeeringDialer, "peer: {secret: {name: a, backend: vault}}", "peer.secret.backend"},
		{kinds.PeeringAcceptor, "{peer: {secret: {name: a}}, serverExternalAddresses: [a]}", "serverExternalAddresses[0]"},
	} {
		NewWithT(t).Expect(fields(rules.Entry(examples.Of(c.kind, "x", c.body).Object(), paths))).To(ConsistOf("spec.entry."+c.at), c.body)
	}
}

func TestOnlyTheRightsOfTheAnonymousTokenAreDeclared(t *testing.T) {
	token := examples.Of(kinds.ACLToken, "anonymous", "{local: true, secret: {name: a}, rotation: {id: a}, policies: [{name: global-management}]}")
	NewWithT(t).Expect(fields(rules.Entry(token.Object(), paths))).To(
		ConsistOf("spec.entry.local", "spec.entry.secret", "spec.entry.rotation", "spec.entry.policies[0].name"))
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

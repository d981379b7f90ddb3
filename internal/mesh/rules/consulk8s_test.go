package rules_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

func TestRespelledEntriesPassAndOnlyTheOutdatedDrawAWarning(t *testing.T) {
	for _, example := range examples.Respelled() {
		g, findings := NewWithT(t), rules.Entry(example.Object(), paths)
		g.Expect(findings.Errors).To(BeEmpty(), "%s", example)
		if example.At == "" {
			g.Expect(findings.Warnings).To(BeEmpty(), "%s", example)
		} else {
			g.Expect(findings.Warnings).To(ConsistOf(HaveField("String()", HavePrefix("spec.entry."+example.At+": is outdated: write "))))
		}
		g.Expect(rules.Entry(example.Usual().Object(), paths)).To(BeZero(), "%s", example)
	}
}

func TestFieldsThatNoTestedServerChecks(t *testing.T) {
	const check = "upstreamConfig.defaults.passiveHealthCheck."
	health := func(fields string) examples.Example {
		return examples.Of(kinds.ServiceDefaults, "x", "upstreamConfig: {defaults: {passiveHealthCheck: {"+fields+"}}}")
	}
	limit := func(fields string) examples.Example {
		return examples.Of(kinds.ControlPlaneRequestLimit, "x", "{mode: enforcing, "+fields+"}")
	}
	for _, c := range []struct {
		at      string
		example examples.Example
	}{
		{check + "enforcing_consecutive_5xx", health("enforcing_consecutive_5xx: 0, enforcingConsecutive5xx: 1")},
		{check + "enforcing_consecutive_5xx", health("enforcing_consecutive_5xx: 101")},
		{check + "consecutive5xx", health("consecutive5xx: -1")},
		{check + "consecutiveGatewayFailure", health("consecutiveGatewayFailure: -1")},
		{check + "enforcingConsecutiveGatewayFailure", health("enforcingConsecutiveGatewayFailure: 101")},
		{"maxRequestHeadersKB", examples.Of(kinds.ServiceDefaults, "x", "maxRequestHeadersKB: -1")},
		{"perparedQuery", limit("perparedQuery: {readRate: 1}, preparedQuery: {readRate: 2}")},
		{"perparedQuery.readRate", limit("perparedQuery: {readRate: -1}")},
		{"dns.writeRate", limit("dns: {writeRate: -1}")},
		{"jsonWebKeySet.remote.UseSNI", examples.Of(kinds.JWTProvider, "x", "jsonWebKeySet: {remote: {uri: 'https://a', UseSNI: true, useSNI: false}}")},
		{"deployment.gatewayName", examples.Of(kinds.TerminatingGateway, "x", "deployment: {gatewayName: 7}")},
		{"deployment.gatewayName", examples.Of(kinds.TerminatingGateway, "x", "deployment: {gatewayName: a//b}")},
	} {
		NewWithT(t).Expect(fields(rules.Entry(c.example.Object(), paths))).To(ConsistOf("spec.entry."+c.at), "%s", c.example)
	}
}

func TestEveryFieldOfAnEntryIsRefusedBesideIt(t *testing.T) {
	for _, example := range slices.Concat(examples.Portable(), examples.Newer(), examples.Respelled()) {
		g, object := NewWithT(t), example.Object()
		g.Expect(json.Unmarshal(fmt.Appendf(nil, `{"spec":%s}`, example.JSON()), object)).To(Succeed())
		var want []string
		for name := range example.Entry.(map[string]examples.Tree) {
			want = append(want, "spec."+name)
		}
		g.Expect(fields(rules.Entry(object, paths))).To(ConsistOf(want), "%s", example)
	}
}

func TestOnlyNewForeignFinalizersDrawAWarning(t *testing.T) {
	object := &metav1.ObjectMeta{Finalizers: []string{
		v1beta1.Finalizer, metav1.FinalizerDeleteDependents, metav1.FinalizerOrphanDependents, v1beta1.ConsulK8sFinalizer, "example.com/new", "example.com/old",
	}}
	NewWithT(t).Expect(rules.Finalizers(object, []string{"example.com/old"})).To(HaveExactElements(
		HaveField("Message", HavePrefix(v1beta1.ConsulK8sFinalizer+" is consul-k8s's")), HaveField("Message", HavePrefix("example.com/new is not Lictor's"))))
}

package rules_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/go-bexpr"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

func filtered(filter string) rules.Findings {
	example := examples.Example{Kind: kinds.ServiceResolver.Name, Name: "x", Entry: map[string]examples.Tree{"subsets": map[string]examples.Tree{"v1": map[string]string{"filter": filter}}}}
	return rules.Entry(example.Object(), paths)
}

// Filters are parsed one pair of parentheses at a time, which must not change what is valid.
func TestAFilterIsValidIfConsulsParserTakesItWhole(t *testing.T) {
	g, random, valid := NewWithT(t), rand.New(rand.NewPCG(1, 0)), 0
	parts := []string{"(", "(", ")", ")", " ", " and ", " or ", "not ", "a == b", "a == b", "a == b", `a == ")"`, "`(` in a", `"`}
	for range 2000 {
		var filter string
		for range 1 + random.IntN(6) {
			filter += parts[random.IntN(len(parts))]
		}
		_, err := bexpr.Parse("", []byte(filter))
		if err == nil {
			valid++
		}
		// A binding rule's selector may name any field, so only its syntax counts.
		rule := kinds.ACLBindingRule.New()
		rule.SetName("x")
		rule.SetBody(&v1beta1.ACLBindingRuleEntry{AuthMethod: "a", BindType: "role", BindName: "a", Selector: filter})
		valid := len(rules.Entry(rule, paths).Errors) == 0
		g.Expect(valid).To(Equal(err == nil), filter)
	}
	g.Expect(valid).To(BeNumerically(">", 60))
}

func TestFilterDepth(t *testing.T) {
	nested := func(depth int) string {
		return strings.Repeat("(", depth) + "Node.Node == a" + strings.Repeat(")", depth)
	}
	g := NewWithT(t)
	g.Expect(filtered(nested(rules.MaxFilterDepth))).To(BeZero())
	g.Expect(fields(filtered(nested(rules.MaxFilterDepth + 1)))).To(ConsistOf("spec.entry.subsets[v1].filter"))
}

func TestAFilterThatConsulCannotApplyIsRefused(t *testing.T) {
	for filter, why := range map[string]string{
		"Service.meta.version == v1":                         "no Service.meta; did you mean Meta?",
		"Node.ID == a and (not Service.Metta.v == 1)":        "no Service.Metta",
		"Service.Namespace == a or Service.Namespaces == b":  "no Service.Namespaces",
		"Service.Tags == v1":                                 "does not take the operator",
		"Service.Port == http":                               "cannot have the value",
		`Service.Meta.version matches "v(?!1)"`:              "not a regular expression",
		`Service.Proxy.EnvoyExtensions.Name not matches "*"`: "not a regular expression",
	} {
		NewWithT(t).Expect(filtered(filter).Errors).To(ConsistOf(HaveField("Detail", ContainSubstring(why))), filter)
	}
}

func TestASelectorOfALaterConsulIsOnlyWarnedOf(t *testing.T) {
	for _, filter := range []string{"Service.Namespace == shop", "Node.Locality.Zone == a", "Service.Proxy.EnvoyExtensions is empty"} {
		findings := filtered(filter)
		g := NewWithT(t)
		g.Expect(findings.Errors).To(BeEmpty(), filter)
		g.Expect(findings.Warnings).To(HaveLen(1), filter)
	}
}

func TestLimits(t *testing.T) {
	g := NewWithT(t)
	router := examples.Of(kinds.ServiceRouter, "x", "{}").Object()
	router.SetBody(&v1beta1.ServiceRouterEntry{Routes: make([]v1beta1.Route, rules.MaxRoutes)})
	g.Expect(rules.Entry(router, paths).Errors).To(BeEmpty())
	router.SetBody(&v1beta1.ServiceRouterEntry{Routes: make([]v1beta1.Route, rules.MaxRoutes+1)})
	g.Expect(fields(rules.Entry(router, paths))).To(ConsistOf("spec.entry.routes"))

	intentions := examples.Of(kinds.ServiceIntentions, "x", "destination: {name: x}").Object().(*v1beta1.ServiceIntentions)
	intentions.Spec.Entry.Sources = make([]v1beta1.IntentionSource, rules.MaxSources+1)
	g.Expect(fields(rules.Entry(intentions, paths))).To(ConsistOf("spec.entry.sources"))
	intentions.Spec.Entry.Sources = intentions.Spec.Entry.Sources[:1000]
	g.Expect(rules.Brief(rules.Entry(intentions, paths).Errors)).To(And(HaveLen(21), ContainElement(HaveField("Detail", ContainSubstring("2979 more errors")))))

	half := v1beta1.SyncPolicy{Name: "a", Entries: make([]v1beta1.EmbeddedEntry, rules.MaxApplicationEntries/2+1)}
	_, findings := rules.Application(&v1beta1.Application{Spec: v1beta1.ApplicationSpec{SyncPolicies: []v1beta1.SyncPolicy{half, half}}})
	g.Expect(fields(findings)).To(ConsistOf("spec.syncPolicies"))
}

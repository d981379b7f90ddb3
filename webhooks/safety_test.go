package webhooks_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/webhooks"
)

const ownNamespace = "operators"

var endpoint = webhooks.Endpoint{Namespace: ownNamespace, Service: "lictor"}

type hook admissionv1.ValidatingWebhook

// registered returns every admission hook of an installation, the mutating ones included.
func registered(specs ...v1beta1.WebhookPolicySpec) []hook {
	validating, mutating := webhooks.Configurations(endpoint, admissionv1.Fail)
	var hooks []hook
	for _, h := range append(validating.Webhooks, policy.Render(endpoint, ownNamespace, specs...)...) {
		hooks = append(hooks, hook(h))
	}
	for _, h := range mutating.Webhooks {
		hooks = append(hooks, hook{
			Name: h.Name, ClientConfig: h.ClientConfig, Rules: h.Rules, FailurePolicy: h.FailurePolicy, MatchPolicy: h.MatchPolicy,
			SideEffects: h.SideEffects, TimeoutSeconds: h.TimeoutSeconds, NamespaceSelector: h.NamespaceSelector, ObjectSelector: h.ObjectSelector,
		})
	}
	return hooks
}

func selects(selector *metav1.LabelSelector, set labels.Set) bool {
	if selector == nil {
		return true
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err != nil || parsed.Matches(set)
}

func (h hook) hasRule(match func(admissionv1.RuleWithOperations) bool) bool {
	return slices.ContainsFunc(h.Rules, match)
}

func (h hook) covers(resources ...string) bool {
	return h.hasRule(func(r admissionv1.RuleWithOperations) bool {
		return slices.ContainsFunc(r.Resources, func(name string) bool { return name == "*" || slices.Contains(resources, name) })
	})
}

func (h hook) builtIn() bool {
	return h.hasRule(func(r admissionv1.RuleWithOperations) bool {
		return !slices.Equal(r.APIGroups, []string{v1beta1.GroupVersion.Group})
	})
}

func (h hook) writes() bool {
	return h.hasRule(func(r admissionv1.RuleWithOperations) bool {
		return slices.ContainsFunc(r.Operations, func(o admissionv1.OperationType) bool { return o != admissionv1.Delete && o != admissionv1.Connect })
	})
}

func (h hook) reaches(namespace string) bool {
	return selects(h.NamespaceSelector, labels.Set{corev1.LabelMetadataName: namespace, "team": "a"})
}

func (h hook) fails() bool { return h.FailurePolicy == nil || *h.FailurePolicy == admissionv1.Fail }

// A rule is one published test of a webhook's safety.
type rule struct {
	name   string
	broken func(hook) bool
	// byDefault rules are those that an administrator may choose to break. No policy can break the others.
	byDefault bool
}

var rules = []rule{
	{name: "Kubernetes: no side effects on a dry run", broken: func(h hook) bool {
		return *h.SideEffects != admissionv1.SideEffectClassNone && *h.SideEffects != admissionv1.SideEffectClassNoneOnDryRun
	}},
	{name: "Kubernetes: match equivalent versions", broken: func(h hook) bool { return *h.MatchPolicy != admissionv1.Equivalent }},
	{name: "Kubernetes: stay out of kube-system, node leases and the webhook's own namespace", broken: func(h hook) bool {
		return h.builtIn() && (h.reaches("kube-system") || h.reaches("kube-node-lease") || h.reaches(ownNamespace))
	}},
	{name: "Kubernetes: short timeouts", byDefault: true, broken: func(h hook) bool { return *h.TimeoutSeconds > 10 }},
	{name: "GKE: no wildcard, and an explicit scope", broken: func(h hook) bool {
		return h.hasRule(func(r admissionv1.RuleWithOperations) bool {
			return r.Scope == nil || *r.Scope == admissionv1.AllScopes || slices.Contains(r.Operations, admissionv1.OperationAll) ||
				strings.Contains(strings.Join(slices.Concat(r.APIGroups, r.APIVersions, r.Resources), ""), "*")
		})
	}},
	{name: "GKE and Gardener: nothing that nodes, logins or the control plane need", broken: func(h hook) bool {
		return h.covers("nodes", "leases", "tokenreviews", "subjectaccessreviews", "certificatesigningrequests", "apiservices",
			"priorityclasses", "clusterroles", "clusterrolebindings", "services", "endpoints",
			"validatingwebhookconfigurations", "mutatingwebhookconfigurations")
	}},
	{name: "Gardener: a write to a critical object meets only Ignore, for at most 15 s", byDefault: true, broken: func(h hook) bool {
		critical := h.covers("customresourcedefinitions") || h.builtIn() && h.reaches("kube-system")
		return h.writes() && critical && (h.fails() || h.TimeoutSeconds == nil || *h.TimeoutSeconds > 15)
	}},
	{name: "clusterlint: a timeout from 1 to 29 s", byDefault: true, broken: func(h hook) bool {
		return h.TimeoutSeconds == nil || *h.TimeoutSeconds < 1 || *h.TimeoutSeconds > 29
	}},
	{name: "clusterlint: Fail on core or apps leaves out kube-system and its own namespace", broken: func(h hook) bool {
		return h.builtIn() && h.fails() && (h.reaches("kube-system") || h.reaches(ownNamespace))
	}},
	{name: "Lictor: Kubernetes' kinds meet only Ignore, for at most 3 s", byDefault: true, broken: func(h hook) bool {
		return h.builtIn() && (h.fails() || *h.TimeoutSeconds > 3)
	}},
	{name: "Lictor: no hook on evictions", byDefault: true, broken: func(h hook) bool { return h.covers(webhooks.Eviction) }},
	{name: "Lictor: Kubernetes' kinds opt in by label", broken: func(h hook) bool {
		return h.builtIn() && !h.covers(webhooks.Eviction) && selects(h.ObjectSelector, labels.Set{"team": "a"})
	}},
	{name: "Lictor: a rightly labelled object is created and updated unasked", broken: func(h hook) bool {
		return h.builtIn() && h.writes() && !h.covers(webhooks.Eviction) && slices.ContainsFunc(webhooks.ProtectionValues(), func(value string) bool {
			return selects(h.ObjectSelector, labels.Set{"team": "a", webhooks.ProtectionLabel: value})
		})
	}},
}

func TestTheDefaultsBreakNoRule(t *testing.T) {
	for _, h := range registered() {
		for _, r := range rules {
			if r.broken(h) {
				t.Errorf("%s breaks %q", h.Name, r.name)
			}
		}
	}
}

func TestEveryRuleCatchesARecklessHook(t *testing.T) {
	reckless := hook{
		Rules: []admissionv1.RuleWithOperations{
			{Operations: []admissionv1.OperationType{admissionv1.Create}, Rule: admissionv1.Rule{APIGroups: []string{""}, Resources: []string{"pods", "nodes"}}},
		},
		MatchPolicy: new(admissionv1.Exact), SideEffects: new(admissionv1.SideEffectClassSome), TimeoutSeconds: new(int32(30)),
	}
	evicting := reckless
	evicting.Rules = webhooks.Protected{Resource: webhooks.Eviction}.Rules(admissionv1.Create)
	for _, r := range rules {
		if !r.broken(reckless) && !r.broken(evicting) {
			t.Errorf("%q catches nothing", r.name)
		}
	}
}

func TestNoPolicyCanBreakTheFixedRules(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	selectors := []*metav1.LabelSelector{
		nil, {},
		{MatchLabels: map[string]string{"team": "a"}},
		{MatchLabels: map[string]string{corev1.LabelMetadataName: "kube-system"}},
		{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpIn, Values: []string{ownNamespace}}}},
		{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: webhooks.ProtectionLabel, Operator: metav1.LabelSelectorOpDoesNotExist}}},
	}
	settings := func() v1beta1.WebhookSettings {
		return v1beta1.WebhookSettings{
			Enabled: new(random.IntN(4) > 0), FailurePolicy: new(admissionv1.Fail), TimeoutSeconds: new(1 + random.Int32N(30)),
			NamespaceSelector: selectors[random.IntN(len(selectors))], ObjectSelector: selectors[random.IntN(len(selectors))],
		}
	}
	for round := range 100 {
		spec := v1beta1.WebhookPolicySpec{Defaults: settings(), Resources: map[string]v1beta1.WebhookSettings{}}
		for _, resource := range webhooks.ProtectedResources() {
			if random.IntN(2) == 0 {
				spec.Resources[resource.Resource] = settings()
			}
		}
		for _, h := range registered(spec) {
			for _, r := range rules {
				if !r.byDefault && r.broken(h) {
					t.Fatalf("round %d: %s breaks %q", round, h.Name, r.name)
				}
			}
		}
	}
}

// So a mutator that fails refuses only what would have been refused anyway.
func TestEachMutatorHasAValidatorBehindItThatFailsToo(t *testing.T) {
	for _, mutator := range webhooks.Hooks() {
		if !mutator.Mutating {
			continue
		}
		if mutator.FailurePolicy(admissionv1.Ignore) != admissionv1.Ignore {
			t.Errorf("%s cannot be made to fail open", mutator.Name)
		}
		for _, resource := range mutator.Resources {
			checked := slices.ContainsFunc(webhooks.Hooks(), func(h webhooks.Hook) bool {
				return !h.Mutating && !h.FailOpen && slices.Contains(h.Resources, resource) && slices.Equal(h.Operations, mutator.Operations)
			})
			if !checked {
				t.Errorf("no validator checks what %s makes of %s", mutator.Name, resource)
			}
		}
	}
}

func TestNamesAreUniqueAndRoutesExist(t *testing.T) {
	all := v1beta1.WebhookPolicySpec{Resources: map[string]v1beta1.WebhookSettings{webhooks.Eviction: {Enabled: new(true)}}}
	names, used := map[string]bool{}, map[string]bool{}
	for _, h := range registered(all) {
		// OLM puts the name into a label.
		if names[h.Name] || len(h.Name) > 63 || strings.Count(h.Name, ".") < 2 {
			t.Errorf("%s: want a unique name of three segments or more, and at most 63 characters", h.Name)
		}
		names[h.Name], used[*h.ClientConfig.Service.Path] = true, true
	}
	if got, want := fmt.Sprint(slices.Sorted(maps.Keys(used))), fmt.Sprint(slices.Sorted(slices.Values(webhooks.AdmissionPaths()))); got != want {
		t.Errorf("registered paths are %s, but the server has %s", got, want)
	}
}

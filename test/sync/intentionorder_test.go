package sync_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/examples"
	. "lictor.dev/lictor/test/suite"
)

// rule is the one intention of a destination.
type rule struct{ destination, source, action string }

func (r rule) entry() string {
	return fmt.Sprintf("{destination: {name: %q}, sources: [{name: %q, action: %s}]}", r.destination, r.source, r.action)
}

// wildcardFirst returns a rule for every call, and then one for web on each of some services.
func wildcardFirst(others string, services int, web string) []rule {
	rules := []rule{{"*", "*", others}}
	for i := range services {
		rules = append(rules, rule{fmt.Sprint("s", i), "web", web})
	}
	return rules
}

func applyAlone(rules []rule) {
	GinkgoHelper()
	var objects []object
	var documents []string
	for _, r := range rules {
		o := declare("ServiceIntentions", strings.ReplaceAll(r.destination, "*", "all"), r.entry())
		objects = append(objects, o)
		documents = append(documents, string(Must(o.MarshalJSON())))
	}
	Must(kube.Apply(strings.Join(documents, "\n")))
	for _, o := range objects {
		o.synced()
	}
}

func applyInAStage(rules []rule) {
	GinkgoHelper()
	var entries []string
	for _, r := range rules {
		entries = append(entries, "{kind: ServiceIntentions, entry: "+r.entry()+"}")
	}
	app := manifest("Application", "calls", policies("{name: all, entries: ["+strings.Join(entries, ", ")+"]}"))
	Must(app.apply())
	app.synced()
}

// afterEachWrite returns the intentions that Consul had after each write, in the form that examples.Denied takes.
func afterEachWrite() (states []map[string][]byte) {
	now := map[string][]byte{}
	for _, write := range mesh.proxy.Writes() {
		destination, found := strings.CutPrefix(write.Entry, "service-intentions/")
		if found && write.Status == http.StatusOK {
			now[destination] = []byte(write.Body)
			states = append(states, maps.Clone(now))
		}
	}
	return states
}

var _ = DescribeTableSubtree(`Intentions that change together with those for "*", which are listed first,`, Label("order"), func(apply func([]rule)) {
	It("drop no call on the way to default deny", func() {
		rules := wildcardFirst("deny", 15, "allow")
		apply(rules)

		states := afterEachWrite()
		Expect(states).To(HaveLen(len(rules)))
		for i, state := range states {
			for _, r := range rules[1:] {
				Expect(examples.Denied(state, "web", r.destination)).To(BeFalse(), "%s after write %d", r.destination, i)
			}
		}
		Expect(examples.Denied(states[len(states)-1], "stranger", "s0")).To(BeTrue())
	})

	It("open no call on the way to default allow", func() {
		apply(wildcardFirst("deny", 0, ""))
		rules := wildcardFirst("allow", 8, "deny")
		apply(rules)

		states := afterEachWrite()
		Expect(states).To(HaveLen(1 + len(rules)))
		for i, state := range states {
			for _, r := range rules[1:] {
				Expect(examples.Denied(state, "web", r.destination)).To(BeTrue(), "%s after write %d", r.destination, i)
			}
		}
		Expect(examples.Denied(states[len(states)-1], "stranger", "s0")).To(BeFalse())
	})

	It("keep no deny out of Consul for an allow that Consul refuses", func() {
		unwritable := declare("ServiceIntentions", "tcp",
			"{destination: {name: tcp}, sources: [{name: web, permissions: [{action: allow, http: {pathPrefix: /}}]}]}")
		unwritable.create().reaches(v1beta1.ReasonWaitingForDependency, "HTTP protocol")
		apply(wildcardFirst("deny", 1, "allow"))
		Expect(mesh.all()).To(ConsistOf("service-intentions/*", "service-intentions/s0"))
	})
},
	Entry("as objects of their own", applyAlone),
	Entry("in a stage", applyInAStage),
)

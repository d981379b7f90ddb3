package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// revision is some manifests, by their kind and name.
type revision map[[2]string]string

func (r revision) add(kind, name, metadata, spec string) {
	r[[2]string{kind, name}] = object(kind, name+metadata, spec)
}

func (r revision) String() string { return strings.Join(slices.Sorted(maps.Values(r)), "") }

const allowUnlink = ", annotations: {lictor.dev/allow-unlink: 'true'}"

// family adds one team's objects to two revisions. Between them anything may change: the entries, their targets, the
// objects' names, and whether an Application has them. Only the second has anything suspended.
func (g generator) family(prefix string, base, next revision) {
	entries := examples.Tangle(g.Rand, prefix)
	form, target, name := g.IntN(2), g.target(), "first"
	relinked := false
	for i, r := range []revision{base, next} {
		options := func() (text string) {
			if g.chance(8) {
				text += "deletionPolicy: Orphan, "
			}
			if g.chance(4 * i) {
				text += "suspend: true, "
			}
			return text
		}
		consent := g.oneOf("", allowUnlink)
		if relinked {
			// Without consent, the order of arrival would decide how far such a change gets, which diff cannot know.
			consent = allowUnlink
		}
		if form == 0 {
			for _, e := range entries {
				spec := fmt.Sprintf("%s%sentry: %s", target, options(), e.JSON())
				if e.Kind != kinds.ServiceIntentions.Name {
					spec = "name: " + e.Name + ", " + spec
				}
				r.add(e.Kind, e.Name+"-"+name, consent, spec)
			}
		} else if len(entries) > 0 {
			r.add("Application", prefix+name, consent, g.application(entries, g.chance(25*i)))
		}
		g.shared(prefix, r, target, options)

		if relinked = g.chance(50); relinked {
			entries = examples.Tangle(g.Rand, prefix)
		}
		lost := []int{0, 0, 25, 100}[g.IntN(4)]
		entries = slices.DeleteFunc(entries, func(examples.Example) bool { return g.chance(lost) })
		switch g.IntN(8) {
		case 0:
			form = 1 - form
		case 1:
			name = "second"
		case 2, 3:
			target = g.target()
		case 4:
			target = "target: {cluster: typo}, "
		}
	}
}

func (g generator) target() string {
	return "target: {" + g.oneOf("cluster: east", "cluster: west", "fleet: prod", "fleet: prod, clusterSelector: {matchLabels: {ring: main}}") + "}, "
}

func (g generator) application(entries []examples.Example, suspended bool) string {
	var embedded []string
	for _, e := range entries {
		if e.Kind == kinds.ServiceIntentions.Name {
			e.Name = ""
		}
		embedded = append(embedded, fmt.Sprintf("{kind: %s, name: %q, entry: %s}", e.Kind, e.Name, e.JSON()))
	}
	const policy = "{name: %[1]s, suspend: %[2]t, destination: {clusterSelector: {matchLabels: {ring: %[1]s}}}, entries: [%[3]s]}"
	list := strings.Join(embedded, ", ")
	return "destination: {fleet: prod}, syncPolicies: [" + fmt.Sprintf(policy, "canary", false, list) + ", " + fmt.Sprintf(policy, "main", suspended, list) + "]"
}

func (g generator) shared(prefix string, r revision, target string, options func() string) {
	body := func(source string) string {
		return fmt.Sprintf("entry: {destination: {name: %sshared}, sources: [{name: %q, action: %s}]}", prefix, source, g.oneOf("allow", "deny"))
	}
	if g.chance(90) {
		consent := g.oneOf("shareWith: {namespaceSelector: {}}, ", "shareWith: {namespaceSelector: {}}, ", "shareWith: {grants: [{namespaceSelector: {}, sources: [x]}]}, ", "")
		r.add("ServiceIntentions", prefix+"owner", "", target+options()+consent+body("*"))
	}
	for _, source := range []string{"x", "y"} {
		if g.chance(70) {
			// A contribution cannot be orphaned.
			own := strings.Replace(options(), "deletionPolicy: Orphan, ", "", 1)
			r.add("ServiceIntentions", "team/"+prefix+source, "", target+own+"contributeTo: {namespace: default, name: "+prefix+"owner}, "+body(source))
		}
	}
}

// settings holds each value of some Consuls, by cluster, entry and path.
type settings map[string]string

func settingsOf(consuls map[string]*testbed.Consul) settings {
	all := settings{}
	for cluster, consul := range consuls {
		for name, document := range stored(consul) {
			for _, value := range Must(entry.Decode(Must(json.Marshal(document)))).Values() {
				if value.Path != "name" {
					all[cluster+" "+name+" "+value.Path] = value.Text
				}
			}
		}
	}
	return all
}

// against lists where two differ.
func (s settings) against(other settings) (differences []string) {
	both := maps.Clone(s)
	maps.Copy(both, other)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if s[key] != other[key] {
			differences = append(differences, fmt.Sprintf("%s: foretold %q, found %q", key, s[key], other[key]))
		}
	}
	return differences
}

type foretold struct {
	Changes []struct {
		Cluster, Entry, Action, HeldReason string
		Fields                             []struct {
			Path     string
			From, To json.RawMessage
		}
	}
	RemovalHolds []struct {
		Cluster      string
		Count, Total int
	}
}

// replay takes the steps, each of which must begin where the last has ended.
func (s settings) replay(f foretold, counts map[string]int) {
	GinkgoHelper()
	compact := func(value json.RawMessage) string {
		var text bytes.Buffer
		_ = json.Compact(&text, value) // a side that is absent stays empty
		return text.String()
	}
	for _, change := range f.Changes {
		if counts[strings.TrimSpace(change.Action+" "+change.HeldReason)]++; change.HeldReason != "" {
			continue
		}
		for _, field := range change.Fields {
			key := change.Cluster + " " + change.Entry + " " + field.Path
			Expect(s[key]).To(Equal(compact(field.From)), key)
			if s[key] = compact(field.To); s[key] == "" {
				delete(s, key)
			}
		}
	}
}

var _ = Describe("diff --base foretells what the operator does", Label("differential"), func() {
	var k *testbed.Kubernetes
	var consuls map[string]*testbed.Consul
	var expected settings
	var counts map[string]int

	BeforeEach(func() {
		// Without admission, which would refuse some of the second claims that the operator has to sort out.
		k = startKubernetes(testbed.KubernetesOptions{})
		consuls = map[string]*testbed.Consul{"east": startConsul(testbed.ConsulOptions{}), "west": startConsul(testbed.ConsulOptions{})}
		Must(testbed.StartOperator(k, testbed.OperatorOptions{}))
		Must(k.Kubectl("create", "namespace", "team"))
		expected, counts = settings{}, map[string]int{}
	})
	fleet := func(westRing, spec string) revision {
		r := revision{}
		r.add("Fleet", "prod", "", "")
		for name, ring := range map[string]string{"east": "canary", "west": westRing} {
			r.add("ConsulCluster", name, ", labels: {lictor.dev/fleet: prod, ring: "+ring+"}", fmt.Sprintf("%s address: %q, allowedNamespaces: {}", spec, consuls[name].Address))
		}
		return r
	}
	// quiet waits until the operator has had its say on every object, and has nothing to add.
	quiet := func() {
		GinkgoHelper()
		var last map[string]string
		Eventually(func(g Gomega) {
			before := last
			last = Must(reasons(k.Client))
			g.Expect(last).NotTo(ContainElement(BeElementOf("", "Progressing")))
			g.Expect(maps.Equal(last, before)).To(BeTrue())
		}).WithPolling(500 * time.Millisecond).WithTimeout(3 * time.Minute).MustPassRepeatedly(3).Should(Succeed())
	}
	merge := func(base, next revision) foretold {
		GinkgoHelper()
		path := filepath.Join(GinkgoT().TempDir(), "base")
		Expect(os.WriteFile(path, []byte(base.String()), 0o600)).To(Succeed())
		code, f := inProcess[foretold](next.String(), "diff", "--base", path, "-f", "-", "-n", "default")
		Expect(code).To(Equal(1))
		expected.replay(f, counts)

		// What is suspended goes first, or it might follow another object's change in the meantime.
		suspended := maps.Clone(next)
		if maps.DeleteFunc(suspended, func(id [2]string, text string) bool {
			return id[0] == "Application" || !strings.Contains(text, "suspend: true")
		}); len(suspended) > 0 {
			Must(k.Apply(suspended.String(), "--server-side"))
			quiet()
		}
		// To validate, kubectl parses the API's whole description for each object, which takes minutes on a busy machine.
		Eventually(k.Apply).WithArguments(next.String(), "--server-side", "--validate=false").ShouldNot(BeEmpty())
		quiet()
		dropped := maps.Clone(base)
		if maps.DeleteFunc(dropped, func(id [2]string, _ string) bool { return next[id] != "" }); len(dropped) > 0 {
			Expect(os.WriteFile(path, []byte(dropped.String()), 0o600)).To(Succeed())
			Must(k.Kubectl("delete", "--wait=false", "-f", path))
			quiet()
		}
		Eventually(func() []string { return expected.against(settingsOf(consuls)) }).Should(BeEmpty(), "REVIEW_FIRST=N REVIEW_TEAMS=1 tries team tN alone")
		return f
	}

	It("from one generated revision to another", Label("long"), func() {
		base, next := fleet("main", "removalGuard: {maxPercent: 100},"), fleet("main", "removalGuard: {maxPercent: 100},")
		first := Setting("REVIEW_FIRST", 0)
		for i := range Setting("REVIEW_TEAMS", 25) {
			generator{rand.New(rand.NewPCG(uint64(first+i), 0))}.family(fmt.Sprintf("t%d-", first+i), base, next)
		}
		merge(revision{}, base)
		clear(counts)
		merge(base, next)
		AddReportEntry("changes", fmt.Sprint(counts))
	})

	It("when a change waits for consent to unlink, and when it gets that", func() {
		linked := func(protocol, consent string) revision {
			r := fleet("main", "")
			for _, name := range []string{"a", "b"} {
				r.add("ServiceDefaults", name, "", "target: {fleet: prod}, entry: {protocol: "+protocol+"}")
			}
			r.add("ServiceResolver", "a", consent, "target: {fleet: prod}, entry: {redirect: {service: b}}")
			return r
		}
		merge(revision{}, linked("http", ""))
		// The link is new, but these are not the services' first defaults.
		Expect(merge(linked("http", ""), linked("grpc", "")).Changes).To(HaveEach(HaveField("HeldReason", Not(BeEmpty()))))
		Expect(merge(linked("http", ""), linked("grpc", allowUnlink)).Changes).To(HaveEach(HaveField("HeldReason", BeEmpty())))
	})

	It("when the removal guard holds", func() {
		base, next := fleet("main", ""), fleet("mian", "")
		for i := range 12 {
			for _, r := range []revision{base, next} {
				r.add("ServiceDefaults", fmt.Sprint("s", i), "", "target: {fleet: prod, clusterSelector: {matchExpressions: [{key: ring, operator: In, values: [canary, main]}]}}, entry: {protocol: http}")
			}
		}
		merge(revision{}, base)
		holds := merge(base, next).RemovalHolds
		Expect(holds).To(HaveLen(1))
		Eventually(k.Kubectl).WithArguments("get", "consulcluster", holds[0].Cluster, "-o", "jsonpath={.status.heldRemoval.count} of {.status.heldRemoval.total}").
			Should(Equal(fmt.Sprint(holds[0].Count, " of ", holds[0].Total)))
	})
})

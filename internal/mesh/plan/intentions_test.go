package plan_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
)

// to returns intentions whose sources are given like "+web" for an allow and "-*" for a deny. Without any there is no entry.
func to(destination string, sources ...string) mesh {
	if len(sources) == 0 {
		return mesh{"intentions " + destination: ""}
	}
	var list []string
	for _, source := range sources {
		list = append(list, fmt.Sprintf("{name: %q, action: %s}", source[1:], map[byte]string{'+': "allow", '-': "deny"}[source[0]]))
	}
	return mesh{"intentions " + destination: fmt.Sprintf("{destination: {name: %q}, sources: [%s]}", destination, strings.Join(list, ", "))}
}

func TestTheOrderOfIntentions(t *testing.T) {
	byPath := mesh{"intentions a": "{destination: {name: a}, sources: [{name: web, permissions: [{action: allow, http: {pathPrefix: /}}]}]}"}
	is := func(lines ...string) types.GomegaMatcher { return Equal(lines) }
	for name, c := range map[string]struct {
		from, changes mesh
		want          types.GomegaMatcher
	}{
		"to default deny":  {mesh{}, to("*", "-*").with(to("a", "+web")).with(to("z", "+web")), is("intentions a", "intentions z", "intentions *")},
		"to default allow": {to("*", "-*"), to("*", "+*").with(to("a", "-web")), is("intentions a", "intentions *")},
		"an allow moves to the wildcard": {
			to("*", "-*").with(to("a", "+web")), to("*", "-*", "+web").with(to("a")), is("intentions *", "-intentions a"),
		},
		"a deny moves to the wildcard": {to("a", "-web"), to("*", "-web").with(to("a")), is("intentions *", "-intentions a")},
		"one goes before and one after": {
			to("*", "+x", "-y").with(to("a", "+y")), to("*", "-x", "+y").with(to("a")).with(to("b", "+x")),
			is("intentions b", "intentions *", "-intentions a"),
		},
		"no order gives both, so it denies": {
			to("*", "+x", "+y").with(to("a", "-x")), to("*", "-x", "-y").with(to("a", "+y")), is("intentions *", "intentions a"),
		},
		"an allow that needs a protocol": {
			mesh{}, to("*", "-*").with(byPath).with(mesh{"defaults a": "protocol: http"}), is("defaults a", "intentions a", "intentions *"),
		},
		"an allow that cannot be written holds up no deny": {
			mesh{}, to("*", "-*").with(byPath), HaveExactElements("intentions *", HavePrefix("intentions a is held")),
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(steps(g, c.from, c.changes, nil)).To(c.want)
		})
	}
}

var callers = []string{"x", "y", "stranger"}

// allowed says whether Consul lets a call through.
func allowed(state map[string]*entry.Entry, caller, destination string, byDefault bool) bool {
	for _, name := range []string{destination, "*"} {
		for _, from := range []string{caller, "*"} {
			for _, source := range cmp.Or(state[name], &entry.Entry{Body: &v1beta1.ServiceIntentionsEntry{}}).Body.(*v1beta1.ServiceIntentionsEntry).Sources {
				if source.Name == from {
					return source.Action == "allow"
				}
			}
		}
	}
	return byDefault
}

// harm says what a state does to the calls of a destination that neither before nor after does, under either default policy.
func harm(before, between, after map[string]*entry.Entry, destination string) (opens, drops bool) {
	for _, caller := range callers {
		for _, byDefault := range []bool{false, true} {
			was, will := allowed(before, caller, destination, byDefault), allowed(after, caller, destination, byDefault)
			meanwhile := allowed(between, caller, destination, byDefault)
			opens = opens || meanwhile && !was && !will
			drops = drops || !meanwhile && was && will
		}
	}
	return opens, drops
}

func TestNoStepOpensACallOrDropsOneThatAnyOrderWouldKeep(t *testing.T) {
	destinations := []string{"a", "b", "c"}
	spared := 0
	for seed := range uint64(500) {
		g, random := NewWithT(t), rand.New(rand.NewPCG(seed, 1))
		before, after := map[string]*entry.Entry{}, map[string]*entry.Entry{}
		state, wants := graph.NewSet(false), map[entry.Key]plan.Want{}
		for _, name := range append(slices.Clone(destinations), "*") {
			for _, side := range []map[string]*entry.Entry{before, after} {
				var sources []string
				for _, source := range []string{"x", "y", "*"} {
					if sign := random.IntN(4); sign < 2 {
						sources = append(sources, "+-"[sign:sign+1]+source)
					}
				}
				side[name] = to(name, sources...).entry("intentions " + name)
			}
			if before[name] != nil {
				state.Put(before[name])
			}
			wants[keyOf("intentions "+name)] = plan.Want{Key: keyOf("intentions " + name), Entry: after[name]}
		}

		// safe holds the destinations for which one of the two orders does no harm at all.
		safe := map[string]bool{}
		for _, destination := range destinations {
			harmful := 0
			for _, first := range []string{destination, "*"} {
				between := maps.Clone(before)
				between[first] = after[first]
				if opens, drops := harm(before, between, after, destination); opens || drops {
					harmful++
				}
			}
			safe[destination] = harmful < 2
			if harmful == 1 {
				spared++
			}
		}

		made := plan.MakeByGroup(state, wants)
		g.Expect(made.Blocked).To(BeEmpty(), "seed %d", seed)
		now := maps.Clone(before)
		for _, step := range made.Steps {
			now[step.Key.Name] = step.Entry
			for _, destination := range destinations {
				opens, drops := harm(before, now, after, destination)
				g.Expect(opens).To(BeFalse(), "seed %d: %s is open after %s", seed, destination, step.Key)
				g.Expect(drops && safe[destination]).To(BeFalse(), "seed %d: %s drops calls after %s", seed, destination, step.Key)
			}
		}
		for name, want := range after {
			g.Expect(now[name].Equal(want)).To(BeTrue(), "seed %d: %s", seed, name)
		}
	}
	NewWithT(t).Expect(spared).To(BeNumerically(">", 250), "the cases in which the order matters")
}

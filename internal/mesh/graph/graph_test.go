package graph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

// The verdicts themselves are compared with a real Consul's in test/sync.

func of(kind *kinds.Kind, name, body string) *entry.Entry {
	return examples.Of(kind, name, body).Declared()
}

func setOf(entries ...*entry.Entry) *graph.Set {
	set := graph.NewSet(false)
	for _, e := range entries {
		set.Put(e)
	}
	return set
}

func TestRequiredEntries(t *testing.T) {
	g := NewWithT(t)
	provider := of(kinds.JWTProvider, "login", "{}")
	user := of(kinds.ServiceIntentions, "api", "{destination: {name: api}, jwt: {providers: [{name: login}]}, sources: [{name: a, action: allow}]}")
	g.Expect(graph.Check(setOf(), user.Key, user).String()).To(Equal("JWTProvider login needs to exist"))
	g.Expect(graph.Check(setOf(provider), user.Key, user).OK()).To(BeTrue())
	g.Expect(graph.Dependents(setOf(provider, user), provider.Key)).To(ConsistOf(user))
}

func TestAChangeMayNotBreakAChainFurtherUpstream(t *testing.T) {
	set := setOf(
		of(kinds.ServiceDefaults, "x", "protocol: http"), of(kinds.ServiceDefaults, "z", "protocol: http"),
		of(kinds.ServiceRouter, "x", "routes: [{destination: {service: mid}}]"), of(kinds.ServiceSplitter, "mid", "splits: [{weight: 100, service: z}]"))
	changed := of(kinds.ServiceDefaults, "z", "protocol: grpc")
	NewWithT(t).Expect(graph.Check(set, changed.Key, changed).String()).To(ContainSubstring("x (http) and z (grpc)"))
}

// This follows the engine: take whatever can be taken, and untangle where first defaults are stuck. It also
// checks that a waiting entry's subjects include whatever unblocks it, since nothing else would wake it.
func TestRandomMeshesConvergeOneEntryAtATime(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 1))
		var all []*entry.Entry
		for _, example := range examples.Mesh(random, "s", 8) {
			all = append(all, example.Declared())
		}
		if seed%2 == 0 {
			all = append(all, of(kinds.ProxyDefaults, "global", "config: {protocol: http}"))
		}
		w := &worker{set: graph.NewSet(false), want: map[entry.Key]*entry.Entry{}, awaits: map[entry.Key][]entry.Key{}}
		for _, tearDown := range []bool{false, true} {
			for _, i := range random.Perm(len(all)) {
				if w.want[all[i].Key] = all[i]; tearDown {
					w.want[all[i].Key] = nil
				}
				w.run(all[i].Key)
			}
			for key, want := range w.want {
				if !w.set.Get(key).Equal(want) {
					t.Fatalf("seed %d: %s is stuck: %s", seed, key, graph.Check(w.set, key, want))
				}
			}
		}
	}
}

type worker struct {
	set    *graph.Set
	want   map[entry.Key]*entry.Entry
	awaits map[entry.Key][]entry.Key
	queue  []entry.Key
}

func (w *worker) run(first entry.Key) {
	for w.queue = []entry.Key{first}; len(w.queue) > 0; {
		slices.SortFunc(w.queue, entry.Key.Compare)
		key := w.queue[0]
		w.queue = w.queue[1:]
		delete(w.awaits, key)
		want := w.want[key]
		if w.set.Get(key).Equal(want) {
			continue
		}
		verdict := graph.Check(w.set, key, want)
		if verdict.OK() {
			w.change(key, want)
			continue
		}
		w.awaits[key] = append(verdict.Subjects(), graph.Subject(key))
		if key.Kind == kinds.ServiceDefaults && want != nil {
			arriving := func(key entry.Key) *entry.Entry {
				if w.set.Get(key) != nil {
					return nil
				}
				return w.want[key]
			}
			for _, e := range graph.Untangle(w.set, key, arriving, func(*entry.Entry) bool { return true }) {
				w.change(e.Key, e)
			}
		}
	}
}

func (w *worker) change(key entry.Key, e *entry.Entry) {
	if w.set.Delete(key); e != nil {
		w.set.Put(e)
	}
	w.queue = append(w.queue, key)
	for waiter, subjects := range w.awaits {
		if key.Kind.Global || slices.Contains(subjects, graph.Subject(key)) {
			w.queue = append(w.queue, waiter)
		}
	}
}

package sync_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	k8stypes "k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

// lanes is how many unrelated meshes change at once. Each change of one is a pair.
const lanes = 20

// meshes holds each lane's entries and the intentions for "*", by kind/name.
type meshes map[string]examples.Example

func randomMeshes(random *rand.Rand) meshes {
	all := []examples.Example{examples.Intentions(random, "*", false)}
	for lane := range lanes {
		all = append(all, examples.Tangle(random, fmt.Sprintf("l%02d-", lane))...)
	}
	m := meshes{}
	for _, example := range all {
		m[pathOf(example)] = example
	}
	return m
}

// laneOf returns an entry's lane, or -1 for "*". The even ones consent from the start.
func laneOf(path string) int {
	lane := -1
	_, name, _ := strings.Cut(path, "/")
	_, _ = fmt.Sscanf(name, "l%d-", &lane)
	return lane
}

func (m meshes) object(path string) object {
	o := fromExample(m[path])
	if o.SetName(strings.ReplaceAll(o.GetName(), "*", "all")); laneOf(path)%2 == 0 {
		o.annotated(v1beta1.AllowUnlinkAnnotation, "true")
	}
	return o
}

func (m meshes) intentions() map[string][]byte {
	all := map[string][]byte{}
	for _, example := range m {
		if example.Kind == kinds.ServiceIntentions.Name {
			all[example.Name] = example.JSON()
		}
	}
	return all
}

type call struct{ from, to string }

// pairs is one change of every lane.
type pairs struct {
	from, to meshes
	// denied holds the calls that every state declared so far denies.
	denied []call
	// asked holds the number of writes at the time when a lane's consent was given.
	asked map[int]int
}

func (p *pairs) declared(state meshes) {
	intentions := state.intentions()
	p.denied = slices.DeleteFunc(p.denied, func(c call) bool { return !examples.Denied(intentions, c.from, c.to) })
}

// apply declares the second meshes, one object at a time. It repeats what fails while the operator is down.
func (p *pairs) apply(random *rand.Rand) {
	for lane := range lanes {
		for service := range examples.TangleServices {
			for _, from := range examples.Callers {
				p.denied = append(p.denied, call{from, fmt.Sprintf("l%02d-%d", lane, service)})
			}
		}
	}
	state, either := maps.Clone(p.from), maps.Clone(p.from)
	maps.Copy(either, p.to)
	paths := slices.Sorted(maps.Keys(either))
	p.declared(state)
	for _, i := range random.Perm(len(paths)) {
		path, o := paths[i], either.object(paths[i])
		before, had := p.from[path]
		after, has := p.to[path]
		if had && has && before.String() == after.String() {
			continue
		}
		Eventually(func() error {
			switch {
			case !had:
				return client.IgnoreAlreadyExists(o.try())
			case !has:
				return client.IgnoreNotFound(kube.Client.Delete(ctx, o.DeepCopy()))
			}
			patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/spec/entry", "value": %s}]`, after.JSON())
			return kube.Client.Patch(ctx, o.DeepCopy(), client.RawPatch(k8stypes.JSONPatchType, patch))
		}).Should(Succeed())
		if delete(state, path); has {
			state[path] = after
		}
		if o.GetKind() == kinds.ServiceIntentions.Name {
			p.declared(state)
		}
	}
}

func (p *pairs) changesProtocol(lane int) bool {
	path := fmt.Sprintf("service-defaults/l%02d-0", lane)
	return p.from[path].Kind != "" && p.from[path].String() != p.to[path].String()
}

// converge waits for every object. It gives consent where a status asks for it, if the protocol changes.
func (p *pairs) converge() {
	annotate := func(lane int, value string) {
		for path := range p.to {
			if laneOf(path) == lane {
				Eventually(p.to.object(path).tryPatch).WithArguments("metadata: {annotations: {" + v1beta1.AllowUnlinkAnnotation + ": " + value + "}}").Should(Succeed())
			}
		}
	}
	waiting := map[string]object{}
	for _, m := range []meshes{p.from, p.to} {
		for path := range m {
			waiting[path] = m.object(path)
		}
	}
	Eventually(func() (states []string) {
		for path, o := range waiting {
			state, err := o.state()
			_, stays := p.to[path]
			lane := laneOf(path)
			if _, asked := p.asked[lane]; !asked && lane%2 == 1 && p.changesProtocol(lane) && strings.Contains(state, v1beta1.AllowUnlinkAnnotation) {
				p.asked[lane] = len(mesh.proxy.Writes())
				annotate(lane, "'true'")
			}
			if state == "gone" && !stays || stays && strings.HasPrefix(state, "Synced") {
				delete(waiting, path)
			} else {
				states = append(states, fmt.Sprint(path, ": ", state, err))
			}
		}
		return states
	}).WithPolling(250 * time.Millisecond).WithTimeout(90 * time.Second).Should(BeEmpty())
	Eventually(p.consulIsTheSecond).WithPolling(250 * time.Millisecond).Should(Succeed())
	for lane := range p.asked {
		annotate(lane, "null")
	}
}

func (p *pairs) consulIsTheSecond(g Gomega) {
	g.Expect(slices.Sorted(slices.Values(mesh.all()))).To(Equal(slices.Sorted(maps.Keys(p.to))))
	for path, example := range p.to {
		g.Expect(entry.Diff(Must(entry.Decode(Must(json.Marshal(mesh.get(path))))), example.Declared())).To(BeEmpty(), path)
	}
}

// check replays the writes.
func (p *pairs) check(writes []rig.Write) {
	intentions := p.from.intentions()
	for i, write := range writes {
		Expect(write.Status).To(Equal(http.StatusOK), "%+v", write)
		if write.Answer != "true" {
			continue
		}
		if destination, ok := strings.CutPrefix(write.Entry, "service-intentions/"); ok {
			if delete(intentions, destination); write.Method == http.MethodPut {
				intentions[destination] = []byte(write.Body)
			}
			Expect(slices.DeleteFunc(slices.Clone(p.denied), func(c call) bool { return examples.Denied(intentions, c.from, c.to) })).
				To(BeEmpty(), "allowed after %+v", write)
		}
		before, had := p.from[write.Entry]
		after, has := p.to[write.Entry]
		lane := laneOf(write.Entry)
		if since, asked := p.asked[lane]; !had || !has || p.changesProtocol(lane) && (lane%2 == 0 || asked && i >= since) {
			continue
		}
		Expect(write.Method).To(Equal(http.MethodPut), write.Entry)
		second := after.Declared().Values()
		shared := slices.DeleteFunc(before.Declared().Values(), func(v entry.Value) bool { return !slices.Contains(second, v) })
		Expect(Must(entry.Decode([]byte(write.Body))).Values()).To(ContainElements(shared), "from %s to %s", before, after)
	}
}

// PAIRS sets how many, and SEED the seed.
var _ = It("gets from any valid mesh to any other, in any order, though killed between steps", Label("pairs", "long"), func() {
	count, seed := Setting("PAIRS", 20), uint64(Setting("SEED", 1))
	random, current := rand.New(rand.NewPCG(seed, 0)), meshes{}
	var restarting sync.Mutex
	kills, steps, asked := 0, 0, 0
	// The first round starts from nothing, and does not count.
	for range 1 + count/lanes {
		fatal := 1 + random.IntN(8*lanes)
		mesh.proxy.Reset()
		mesh.proxy.Intercept(nil, func(rig.Write) bool {
			defer GinkgoRecover()
			if len(mesh.proxy.Writes()) != fatal {
				return false
			}
			restarting.Lock()
			defer restarting.Unlock()
			kills++
			restartOperator()
			return true
		})
		p := &pairs{from: current, to: randomMeshes(random), asked: map[int]int{}}
		p.apply(random)
		if err := InterceptGomegaFailure(p.converge); err != nil {
			Fail(fmt.Sprintf("%v\nfrom %v\nto %v\nafter these writes: %+v", err, p.from, p.to, mesh.proxy.Writes()))
		}
		p.check(mesh.proxy.Writes())
		restarting.Lock()
		current, steps, asked = p.to, steps+len(mesh.proxy.Writes()), asked+len(p.asked)
		restarting.Unlock()
		GinkgoWriter.Printf("%d writes, %d kills\n", steps, kills)
	}
	AddReportEntry("converged", fmt.Sprintf("%d pairs, of which %d asked for consent; %d writes, %d kills", count, asked, steps, kills))
})

package faults_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/rollouts"
	"lictor.dev/lictor/internal/cli/suspend"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/test/rig"
)

// One Application moves a service's traffic by steps, on the whole fleet. Revision n declares only the subset vn, with all
// of the traffic. Its instances are healthy or not.
const (
	stepped = "stepped"
	// The steps, and how long each is watched.
	firstStep, secondStep = 10, 50
	stepTime              = time.Second
	// inFlight is how long a write that was on its way may follow the status that shows a suspension.
	inFlight = 2 * time.Second
)

var steppedKey = client.ObjectKey{Namespace: guestNamespace, Name: stepped}

// steps is what the model knows of that Application. The model's lock guards it.
type steps struct {
	// healthy says, by subset, whether its instances are. last is the newest subset, and aborted is set if that was aborted.
	healthy map[string]bool
	last    string
	aborted bool
	// reached has the time at which a cluster was first sent a step.
	reached map[stepOn]time.Time
	// suspended, unless zero, is since when the splitter's status has said so.
	suspended time.Time
}

type stepOn struct {
	cluster, subset string
	weight          float32
}

func (s *server) addSteppedInstances() {
	Expect(s.SetInstance(stepped, "good", "good", api.HealthPassing)).To(Succeed())
	Expect(s.SetInstance(stepped, "bad", "bad", api.HealthCritical)).To(Succeed())
}

func steppedManifest(subset string, healthy bool) *unstructured.Unstructured {
	version := map[bool]string{true: "good", false: "bad"}[healthy]
	return manifest("Application", guestNamespace, stepped, `destination: {fleet: prod}, entries: [
		{kind: ServiceDefaults, name: stepped, entry: {protocol: http}},
		{kind: ServiceResolver, name: stepped, entry: {defaultSubset: %[1]s, subsets: {%[1]s: {filter: Service.Meta.version == %[2]s}}}},
		{kind: ServiceSplitter, name: stepped, entry: {splits: [{weight: 100, serviceSubset: %[1]s}]}}],
		syncPolicies: [{name: all, trafficSteps: [%[3]d, %[4]d], minReadySeconds: %.0[5]f, toleranceSeconds: 1,
		healthChecks: [{consul: {service: stepped, subset: %[1]s}}]}]`, subset, version, firstStep, secondStep, stepTime.Seconds())
}

// step applies the next revision, however far the last has come.
func (m *model) step(healthy bool) {
	m.mu.Lock()
	subset := fmt.Sprint("v", len(m.steps.healthy)+1)
	m.steps.healthy[subset] = healthy
	m.steps.last = subset
	m.steps.aborted = false
	m.mu.Unlock()
	m.made[fmt.Sprint("release by steps, healthy ", healthy)]++
	m.each([]*unstructured.Unstructured{steppedManifest(subset, healthy)}, m.post)
	m.each([]*unstructured.Unstructured{steppedManifest(subset, healthy)}, m.replaceSpec)
}

// steer does one of the things that a release meets with.
func (m *model) steer(round int) {
	switch round % 6 {
	case 0, 3:
		m.step(true)
	case 1:
		m.step(false)
	case 2:
		m.suspendSplitter()
		m.step(m.random.IntN(2) == 0)
	case 4:
		m.resumeSplitter()
	case 5:
		m.step(true)
		time.Sleep(time.Duration(m.random.IntN(2000)) * time.Millisecond)
		m.abort()
	}
}

func (m *model) abort() {
	m.made["abort"]++
	m.mu.Lock()
	m.steps.aborted = true
	m.mu.Unlock()
	Eventually(func() error {
		_, err := rollouts.Apply(ctx, m.kube.Client, steppedKey, rollouts.Abort)
		return err
	}).Should(Or(Succeed(), MatchError(ContainSubstring("the last that completed"))))
}

func (m *model) setSuspension(value string) (splitter []client.Object) {
	m.send(func() (err error) {
		splitter, err = suspend.Search{Target: "service-splitter/" + stepped}.Find(ctx, m.kube.Client)
		if err != nil {
			return err
		}
		return suspend.Set(ctx, m.kube.Client, splitter[0], value)
	})
	return splitter
}

func (m *model) suspendSplitter() {
	m.made["suspend the splitter"]++
	splitter := m.setSuspension("{}")
	Eventually(func() bool { return suspend.Confirmed(ctx, m.kube.Client, splitter) }).Should(BeTrue())
	m.mu.Lock()
	defer m.mu.Unlock()
	m.steps.suspended = time.Now()
}

func (m *model) resumeSplitter() {
	m.mu.Lock()
	wasSuspended := !m.steps.suspended.IsZero()
	m.steps.suspended = time.Time{}
	m.mu.Unlock()
	if wasSuspended {
		m.setSuspension("")
	}
}

func (m *model) endSteps() {
	m.mu.Lock()
	m.steps.last = ""
	m.mu.Unlock()
	m.each([]*unstructured.Unstructured{steppedManifest("v1", true)}, m.remove)
}

func ofSteps(entry string) bool { return strings.HasSuffix(entry, "/"+stepped) }

// stepBreach says what is wrong with a write of one of the Application's entries, if anything. The caller holds the lock.
func (m *model) stepBreach(cluster string, write rig.Write) string {
	switch {
	case m.steps.last == "":
		return ""
	case write.Method == http.MethodDelete:
		return fmt.Sprintf("%s, which every revision has, was deleted from %s", write.Entry, cluster)
	case write.Entry != api.ServiceSplitter+"/"+stepped:
		return ""
	case !m.steps.suspended.IsZero() && time.Since(m.steps.suspended) > inFlight:
		return fmt.Sprintf("the suspended splitter was written to %s", cluster)
	}
	var splitter api.ServiceSplitterConfigEntry
	if err := json.Unmarshal([]byte(write.Body), &splitter); err != nil {
		return err.Error()
	}
	for _, split := range splitter.Splits {
		if allowed := m.allowedWeight(split.ServiceSubset); split.Weight > allowed {
			return fmt.Sprintf("%s got %v%% on %s, and its checks allow %v%%", split.ServiceSubset, split.Weight, cluster, allowed)
		}
		for _, weight := range []float32{firstStep, secondStep} {
			if on := (stepOn{cluster, split.ServiceSubset, weight}); split.Weight >= weight && m.steps.reached[on].IsZero() {
				m.steps.reached[on] = time.Now()
			}
		}
	}
	return ""
}

// allowedWeight returns the step after the last that a subset can have passed on every cluster. Before the first revision
// the traffic goes to all instances, which is the subset without a name.
func (m *model) allowedWeight(subset string) float32 {
	if subset == "" {
		return 100
	}
	for _, weight := range []float32{firstStep, secondStep} {
		for _, s := range m.servers {
			since := m.steps.reached[stepOn{s.name, subset, weight}]
			if !m.steps.healthy[subset] || since.IsZero() || time.Since(since) < stepTime {
				return weight
			}
		}
	}
	return 100
}

// stepsAreSettled checks that every cluster sends all traffic to one healthy subset: the last, unless that failed or was
// aborted. It takes the Application's entries out of stored.
func (m *model) stepsAreSettled(g Gomega, stored map[place]string) {
	app := &v1beta1.Application{}
	err := m.kube.Client.Get(ctx, steppedKey, app)
	if m.steps.last == "" {
		g.Expect(err).To(MatchError(ContainSubstring("not found")))
		return
	}
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(app.Status.ObservedGeneration).To(Equal(app.Generation))
	ready := conditions.Ready(app.Status.Observation)
	completed := ready.Reason == string(v1beta1.ReasonSynced)
	g.Expect(completed || ready.Reason == string(v1beta1.ReasonRolledBack)).To(BeTrue(), "%s: %s", ready.Reason, ready.Message)
	if !m.steps.aborted {
		g.Expect(completed).To(Equal(m.steps.healthy[m.steps.last]), ready.Message)
	}

	var inForce []string
	for _, s := range m.servers {
		splitter, _, err := s.Client.ConfigEntries().Get(api.ServiceSplitter, stepped, nil)
		g.Expect(err).NotTo(HaveOccurred())
		splits := splitter.(*api.ServiceSplitterConfigEntry).Splits
		g.Expect(splits).To(HaveLen(1), s.name)
		inForce = append(inForce, splits[0].ServiceSubset)

		at := place{cluster: s.name, entry: api.ServiceResolver + "/" + stepped}
		var resolver api.ServiceResolverConfigEntry
		g.Expect(json.Unmarshal([]byte(stored[at]), &resolver)).To(Succeed())
		g.Expect(resolver.Subsets).To(HaveLen(1), s.name)
		delete(stored, at)
		delete(stored, place{cluster: s.name, entry: api.ServiceDefaults + "/" + stepped})
	}
	g.Expect(inForce).To(HaveEach(inForce[0]))
	g.Expect(m.steps.healthy[inForce[0]]).To(BeTrue())
	lastIsInForce := inForce[0] == m.steps.last
	g.Expect(lastIsInForce).To(Equal(completed), "%s is in force", inForce[0])
}

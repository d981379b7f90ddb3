package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/e2e/harness"
)

const (
	// Each of four lanes, one for each version of two kinds, makes a step this often.
	stepInterval = 200 * time.Millisecond
	// A refused step is repeated sooner, which bounds the error in the measured time.
	retryInterval = 25 * time.Millisecond
	// createEvery steps a lane creates an object. The others read one, check it and write it back.
	createEvery = 10

	// editsAnnotation counts the edits of an object's spec. With the name, it fixes what the spec must be.
	editsAnnotation = "e2e.lictor.dev/edits"
	// bornAnnotation holds the version that an object was created in.
	bornAnnotation = "e2e.lictor.dev/born"
)

var apiVersions = []string{"v1alpha1", "v1beta1"}

// traffic is a client that keeps writing and reading entries in both versions.
type traffic struct {
	consul          *harness.Consul
	namespace, name string
	writesBefore    int
	stop            context.CancelFunc
	lanes           sync.WaitGroup

	mutex sync.Mutex
	// accepted holds the names of the objects of each kind, and edits the most that was accepted for each.
	accepted map[*kinds.Kind][]string
	edits    map[string]int
	damage   []string
	steps    int
	slowest  time.Duration
	refusals []error
	outages  []span
}

// underTraffic runs an action while a client writes and reads. It then checks that no accepted write was lost,
// that no read was wrong, and that Consul got one write for each of the client's changes and no other.
// How long requests were refused is reported, not judged: it depends on the machine.
func underTraffic(consul *harness.Consul, name string, action func()) {
	GinkgoHelper()
	running, stop := context.WithCancel(ctx)
	t := &traffic{
		consul: consul, name: name, namespace: cluster.Namespace("lictor-e2e-" + name), writesBefore: consul.Writes(),
		stop: stop, accepted: map[*kinds.Kind][]string{}, edits: map[string]int{},
	}
	defer t.halt()
	gaps := watchConversion(running)
	started := time.Now()
	for _, kind := range []*kinds.Kind{kinds.ServiceDefaults, kinds.ServiceResolver} {
		for _, version := range apiVersions {
			t.lanes.Go(func() { t.lane(running, kind, version) })
		}
	}
	t.awaitSteps()
	action()
	t.awaitSteps()
	t.halt()

	AddReportEntry("traffic: "+name, fmt.Sprintf("%d steps in %s; %d refused, for %s in all; slowest step %s\n%s%s",
		t.steps, time.Since(started).Round(time.Second), len(t.refusals), covered(t.outages), t.slowest.Round(time.Millisecond),
		gaps(), t.sampleRefusals()))
	t.verify()
}

func (t *traffic) halt() {
	t.stop()
	t.lanes.Wait()
}

// awaitSteps lets the client succeed for a while.
func (t *traffic) awaitSteps() {
	GinkgoHelper()
	succeeded := func() int {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		return t.steps - len(t.refusals)
	}
	Eventually(succeeded).Should(BeNumerically(">", succeeded()+8*createEvery))
}

func (t *traffic) lane(running context.Context, kind *kinds.Kind, version string) {
	random := rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), uint64(kind.Rank)<<8|uint64(len(version))))
	var refusedSince time.Time
	for step := 0; running.Err() == nil; {
		var err error
		began := time.Now()
		if step%createEvery == 0 {
			err = t.create(kind, version, fmt.Sprintf("%s-%s-%d", t.name, version, step))
		} else {
			err = t.revisit(kind, version, random)
		}
		// These two mean that another write, or an earlier try of this one, came first.
		refused := err != nil && !apierrors.IsConflict(err) && !apierrors.IsAlreadyExists(err)

		t.mutex.Lock()
		t.steps++
		t.slowest = max(t.slowest, time.Since(began))
		switch {
		case refused:
			t.refusals = append(t.refusals, fmt.Errorf("%s %s %s: %w", began.Format("15:04:05.000"), version, kind.Name, err))
			if refusedSince.IsZero() {
				refusedSince = began
			}
		case !refusedSince.IsZero():
			// To the end of this step, which may have waited for the outage to pass.
			t.outages = append(t.outages, span{refusedSince, time.Now()})
			refusedSince = time.Time{}
		}
		t.mutex.Unlock()

		if refused {
			time.Sleep(retryInterval)
			continue
		}
		step++
		time.Sleep(stepInterval)
	}
	if !refusedSince.IsZero() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.damage = append(t.damage, fmt.Sprintf("%s %s is still refused at the end", version, kind.Name))
	}
}

func (t *traffic) create(kind *kinds.Kind, version, name string) error {
	object := t.object(kind, version, name)
	object.SetAnnotations(map[string]string{editsAnnotation: "0", bornAnnotation: version})
	setSpec(object)
	err := cluster.Client.Create(ctx, object)
	if client.IgnoreAlreadyExists(err) == nil {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.accepted[kind] = append(t.accepted[kind], name)
	}
	return err
}

// revisit reads an object that either version created, and replaces it whole through this lane's version.
func (t *traffic) revisit(kind *kinds.Kind, version string, random *rand.Rand) error {
	t.mutex.Lock()
	name := t.accepted[kind][random.IntN(len(t.accepted[kind]))]
	t.mutex.Unlock()
	object := t.object(kind, version, name)
	if err := cluster.Client.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
		return err
	}
	if damage := checkSpec(object); damage != "" {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.damage = append(t.damage, damage)
		return nil
	}

	annotations := object.GetAnnotations()
	annotations["e2e.lictor.dev/touched"] = strconv.FormatUint(random.Uint64(), 36)
	// An edit waits until the last has reached Consul. Then none is merged with another, and writes can be counted.
	if synced(object) && random.IntN(4) == 0 {
		annotations[editsAnnotation] = strconv.Itoa(editsOf(object) + 1)
	}
	object.SetAnnotations(annotations)
	setSpec(object)
	if err := cluster.Client.Update(ctx, object); err != nil {
		return err
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.edits[kind.Name+"/"+name] = max(t.edits[kind.Name+"/"+name], editsOf(object))
	return nil
}

func (t *traffic) object(kind *kinds.Kind, version, name string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetAPIVersion("lictor.dev/" + version)
	object.SetKind(kind.Name)
	object.SetNamespace(t.namespace)
	object.SetName(name)
	return object
}

func (t *traffic) verify() {
	GinkgoHelper()
	Expect(t.damage).To(BeEmpty(), "what the client saw go wrong")
	awaitSynced(t.namespace)
	changes := 0
	for kind, names := range t.accepted {
		stored, err := t.consul.Entries(kind)
		Expect(err).NotTo(HaveOccurred())
		var found []string
		for _, version := range apiVersions {
			list := &unstructured.UnstructuredList{}
			list.SetGroupVersionKind(t.object(kind, version, "").GroupVersionKind())
			Expect(cluster.Client.List(ctx, list, client.InNamespace(t.namespace))).To(Succeed())
			for _, object := range list.Items {
				name, edits := object.GetName(), editsOf(&object)
				Expect(checkSpec(&object)).To(BeEmpty())
				Expect(edits).To(BeNumerically(">=", t.edits[kind.Name+"/"+name]), "accepted edits of %s", name)
				Expect(stored[name]).To(Or(
					HaveField("MaxInboundConnections", edits+1), HaveField("ConnectTimeout", timeout(edits))), "%s in Consul", name)
				if !slices.Contains(found, name) {
					found = append(found, name)
					changes += 1 + edits
				}
			}
		}
		Expect(found).To(ContainElements(names))
	}
	Expect(t.consul.Writes()-t.writesBefore).To(Equal(changes), "writes to Consul, against the client's changes")
}

func (t *traffic) sampleRefusals() string {
	var text string
	for i := 0; i < len(t.refusals); i += 1 + len(t.refusals)/8 {
		text += fmt.Sprintf("\n%.330s", t.refusals[i])
	}
	return text
}

func editsOf(object *unstructured.Unstructured) int {
	edits, _ := strconv.Atoi(object.GetAnnotations()[editsAnnotation])
	return edits
}

func synced(object *unstructured.Unstructured) bool {
	observed, _, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration")
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	return observed == object.GetGeneration() && slices.ContainsFunc(conditions, func(item any) bool {
		condition, _ := item.(map[string]any)
		return condition["reason"] == "Synced" && condition["status"] == "True"
	})
}

func timeout(edits int) string { return (time.Duration(edits+1) * time.Second).String() }

// wantedSpec returns the spec that an object must have in the version that it is in.
func wantedSpec(object *unstructured.Unstructured) map[string]any {
	edits := editsOf(object)
	entry := map[string]any{
		"protocol":              "http",
		"maxInboundConnections": int64(edits + 1),
		"meshGateway":           map[string]any{"mode": "local"},
		"upstreamConfig":        map[string]any{"overrides": []any{map[string]any{"name": "db", "connectTimeoutMs": int64(1500)}}},
	}
	if object.GetKind() == kinds.ServiceResolver.Name {
		entry = map[string]any{
			"connectTimeout": timeout(edits),
			"defaultSubset":  "v1",
			"subsets":        map[string]any{"v1": map[string]any{"filter": "Service.Meta.version == v1", "onlyPassing": true}},
		}
	}
	switch {
	case object.GroupVersionKind().Version == "v1alpha1":
		return entry
	case object.GetAnnotations()[bornAnnotation] == "v1beta1":
		// v1alpha1 has no place for these, and must carry them all the same.
		return map[string]any{"entry": entry, "adopt": "IfEqual", "deletionPolicy": "Orphan", "target": map[string]any{"cluster": "default"}}
	default:
		return map[string]any{"entry": entry}
	}
}

func setSpec(object *unstructured.Unstructured) { object.Object["spec"] = wantedSpec(object) }

// checkSpec describes how an object differs from what it must be, if it does.
func checkSpec(object *unstructured.Unstructured) string {
	// The API server fills in defaults, but not in what it has just converted. Either way they mean the same.
	defaults := map[string]any{"adopt": "Never", "deletionPolicy": "Delete", "suspend": false}
	spec, _, _ := unstructured.NestedMap(object.Object, "spec")
	maps.DeleteFunc(spec, func(field string, value any) bool { return value == defaults[field] })
	got, _ := json.Marshal(spec)
	want, _ := json.Marshal(wantedSpec(object))
	if string(got) == string(want) {
		return ""
	}
	return fmt.Sprintf("%s %s %s is %s, not %s", object.GetAPIVersion(), object.GetKind(), object.GetName(), got, want)
}

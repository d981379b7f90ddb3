package removal_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

func parse[T any](text string, into T) T {
	if err := yaml.UnmarshalStrict([]byte(text), into); err != nil {
		panic(err)
	}
	return into
}

// scene starts as intentions for "*" that an admin namespace has written to clusters a and b of a fleet.
// The question is always about the entry on a.
type scene struct {
	removal.Facts
	object   *v1beta1.ServiceIntentions
	clusters []v1beta1.ConsulCluster
	fleets   []v1beta1.Fleet
	peers    []*removal.Facts
	item     record.Item
}

const (
	target  = "{fleet: prod, clusterSelector: {matchLabels: {ring: main}}}"
	sources = `sources: [{name: "*", action: deny}]`
)

func newScene() *scene {
	s := &scene{
		object: parse(`{metadata: {namespace: team, name: all}, spec: {target: `+target+`, entry: {destination: {name: "*"}, `+sources+`}}}`, &v1beta1.ServiceIntentions{}),
		fleets: []v1beta1.Fleet{{ObjectMeta: metav1.ObjectMeta{Name: "prod"}}},
	}
	for _, c := range [][2]string{{"a", "main"}, {"b", "main"}, {"c", "canary"}} {
		s.clusters = append(s.clusters, *parse(fmt.Sprintf(`{metadata: {name: %s, labels: {lictor.dev/fleet: prod, ring: %s}},
			spec: {address: x, allowedNamespaces: {}}, status: {store: %[1]s}}`, c[0], c[1]), &v1beta1.ConsulCluster{}))
	}
	s.Object, s.Namespace = s.object, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "team"}}
	s.Peers = func(entry.Key) []*removal.Facts { return s.peers }
	s.wrote(0)
	s.wrote(1)
	s.item = s.Record[0]
	return s
}

func (s *scene) wrote(cluster int) {
	item := record.Declared(s.object, &s.clusters[cluster])
	item.Current, item.ConsulID = true, s.clusters[cluster].Status.Store
	s.Record = s.Record.With(item)
}

func (s *scene) decide() removal.Decision {
	s.World = placement.New(slices.Clone(s.clusters), slices.Clone(s.fleets))
	return removal.Decide(&s.Facts, s.item)
}

func (s *scene) peer(namespace, action string, record ...record.Item) {
	object := parse(`{metadata: {name: new}, spec: {target: `+target+`, entry: {destination: {name: "*"}, sources: [{name: "*", action: `+action+`}]}}}`, &v1beta1.ServiceIntentions{})
	object.Namespace = namespace
	s.peers = append(s.peers, &removal.Facts{Object: object, Namespace: s.Namespace, Record: record})
}

// adopt makes the object the one that an Application's only policy has made.
func (s *scene) adopt() {
	s.Application = parse(`{metadata: {namespace: team, name: app, finalizers: [lictor.dev/finalizer]}, spec: {syncPolicies: [
		{name: one, destination: `+target+`, entries: [{kind: ServiceIntentions, name: "*", entry: {`+sources+`}}]}]}}`, &v1beta1.Application{})
	s.Desired = rollout.Desire(s.Application)
	made := s.Desired.Stages[0].Entries[0].Object
	s.object.Name, s.object.OwnerReferences = made.GetName(), made.GetOwnerReferences()
}

func (s *scene) revise(edit func(*v1beta1.SyncPolicy)) {
	edit(&s.Application.Spec.SyncPolicies[0])
	s.Desired = rollout.Desire(s.Application)
}

func reached(phase v1beta1.Phase) func(*scene) {
	return func(s *scene) {
		stage := s.Desired.Stages[0]
		s.Application.Status.SyncPolicies = []v1beta1.PolicyStatus{{Name: stage.Policy.Name, Step: stage.Step, Phase: phase}}
	}
}

var nobody = &metav1.LabelSelector{MatchLabels: map[string]string{"no": "body"}}

// edits are what can happen to a scene.
var edits = map[string]func(*scene){
	"deleted":      func(s *scene) { s.object.DeletionTimestamp = new(metav1.Now()) },
	"orphan":       func(s *scene) { s.object.Spec.DeletionPolicy = v1beta1.DeletionOrphan },
	"suspended":    func(s *scene) { s.object.Spec.Suspend = true },
	"invalid":      func(s *scene) { s.object.Spec.Adopt = "Sometimes" },
	"renamed":      func(s *scene) { s.object.Spec.Entry.Destination.Name = "web" },
	"retargeted":   func(s *scene) { s.object.Spec.Target = &v1beta1.Target{Cluster: "c"} },
	"mistyped":     func(s *scene) { s.object.Spec.Target = &v1beta1.Target{Fleet: "prod", ClusterSelector: nobody} },
	"misnamed":     func(s *scene) { s.object.Spec.Target = &v1beta1.Target{Cluster: "d"} },
	"relabelled":   func(s *scene) { s.clusters[0].Labels["ring"] = "none" },
	"b relabelled": func(s *scene) { s.clusters[1].Labels["ring"] = "none" },
	"written on a": func(s *scene) { s.wrote(0) },
	"written on c": func(s *scene) { s.wrote(2) },
	"c is a twin":  func(s *scene) { s.clusters[2].Status.Store = "a" },
	"b is a twin": func(s *scene) {
		s.clusters[1].Status.Store, s.Record = "a", s.Record.Without(record.Item{Cluster: "b", Key: s.item.Key})
	},
	"not admin":       func(s *scene) { s.clusters[0].Spec.AdminNamespaces = nobody },
	"not allowed":     func(s *scene) { s.clusters[0].Spec.AllowedNamespaces = nobody },
	"fleet shut":      func(s *scene) { s.fleets[0].Spec.AllowedNamespaces = nobody },
	"fleet deleted":   func(s *scene) { s.fleets[0].DeletionTimestamp = new(metav1.Now()) },
	"cluster deleted": func(s *scene) { s.clusters[0].DeletionTimestamp = new(metav1.Now()) },
	"CRD going":       func(s *scene) { s.CRDGoing = true },
	"equal claim":     func(s *scene) { s.peer("team", "deny") },
	"other claim":     func(s *scene) { s.peer("team", "allow") },
	"foreign claim":   func(s *scene) { s.peer("stranger", "allow") },
	"mistyped claim": func(s *scene) {
		s.peer("team", "deny")
		s.peers[len(s.peers)-1].Object.GetOptions().Target.ClusterSelector = nobody
	},
	"adopted": func(s *scene) {
		s.peer("stranger", "deny", record.Item{Cluster: "a", Key: s.item.Key, Current: true})
	},
	"contributed to": func(s *scene) {
		s.object.Spec.ShareWith = &v1beta1.ShareWith{NamespaceSelector: &metav1.LabelSelector{}}
		s.peer("stranger", "allow", record.Item{Cluster: "a", Key: s.item.Key, Sources: []string{"*"}, Current: true})
		s.peers[len(s.peers)-1].Object.(*v1beta1.ServiceIntentions).Spec.ContributeTo = &v1beta1.ObjectRef{Namespace: "team", Name: "all"}
	},
	"taken over": func(s *scene) {
		s.peer("team", "deny", record.Item{Cluster: "a", Key: s.item.Key, From: []string{s.Name()}})
	},
}

var applicationEdits = map[string]func(*scene){
	"child":           (*scene).adopt,
	"dropped":         func(s *scene) { s.revise(func(p *v1beta1.SyncPolicy) { p.Entries = nil }) },
	"moved":           func(s *scene) { s.revise(func(p *v1beta1.SyncPolicy) { p.Name = "two" }) },
	"policy mistyped": func(s *scene) { s.revise(func(p *v1beta1.SyncPolicy) { p.Destination.ClusterSelector = nobody }) },
	"policy invalid":  func(s *scene) { s.revise(func(p *v1beta1.SyncPolicy) { p.Entries[0].Kind = "Intentions" }) },
	"policy retargeted": func(s *scene) {
		s.revise(func(p *v1beta1.SyncPolicy) { p.Destination.ClusterSelector.MatchLabels["ring"] = "canary" })
		s.object.Spec.Target = s.Desired.Stages[0].Target
	},
	"second policy mistyped": func(s *scene) {
		second := s.Application.Spec.SyncPolicies[0].DeepCopy()
		second.Name, second.Destination.ClusterSelector = "second", nobody
		s.Application.Spec.SyncPolicies = append(s.Application.Spec.SyncPolicies, *second)
		s.revise(func(*v1beta1.SyncPolicy) {})
	},
	"writing":          reached(v1beta1.PhaseWriting),
	"written":          reached(v1beta1.PhaseWritten),
	"complete":         reached(v1beta1.PhasePassed),
	"policy suspended": func(s *scene) { s.revise(func(p *v1beta1.SyncPolicy) { p.Suspend = true }) },
	"adopts":           func(s *scene) { s.object.Spec.Adopt = v1beta1.AdoptOverwrite },
	"created":          func(s *scene) { s.item.Created = true },
	"rolling back":     func(s *scene) { s.Desired.Back = true },
	"app deleted":      func(s *scene) { s.Application.DeletionTimestamp = new(metav1.Now()) },
	"app orphans": func(s *scene) {
		s.Application.Finalizers = append(s.Application.Finalizers, metav1.FinalizerOrphanDependents)
	},
	"stand-in":          func(s *scene) { s.Application.UID, s.object.UID = "app", "app" },
	"app gone":          func(s *scene) { s.Application = nil },
	"namespace deleted": func(s *scene) { s.Namespace.DeletionTimestamp = new(metav1.Now()) },
}

func sceneAfter(names ...string) *scene {
	s := newScene()
	for _, name := range names {
		if edit, plain := edits[name]; plain {
			edit(s)
		} else {
			applicationEdits[name](s)
		}
	}
	return s
}

func TestDecide(t *testing.T) {
	type want struct {
		action removal.Action
		cause  removal.Cause
	}
	keep, release, handOver := want{}, want{action: removal.Release}, want{action: removal.Transfer}
	for story, want := range map[string]want{
		"written on a": keep,

		"deleted":                      {removal.Delete, removal.Deleted},
		"deleted, mistyped":            {removal.Delete, removal.Deleted},
		"deleted, foreign claim":       {removal.Delete, removal.Deleted},
		"deleted, suspended":           {removal.Keep, removal.Deleted},
		"deleted, orphan":              release,
		"deleted, orphan, suspended":   release,
		"deleted, CRD going":           release,
		"deleted, cluster deleted":     release,
		"deleted, not admin, adopted":  release,
		"deleted, equal claim":         handOver,
		"deleted, mistyped claim":      keep,
		"deleted, other claim":         handOver,
		"deleted, taken over":          release,
		"deleted, orphan, equal claim": handOver,
		"deleted, orphan, other claim": release,

		"renamed":                        {removal.Keep, removal.Renamed},
		"renamed, written on c":          {removal.Keep, removal.Renamed},
		"renamed, written on a":          {removal.Delete, removal.Renamed},
		"renamed, written on a, invalid": keep,
		"renamed, written on a, orphan":  {action: removal.Unmark},
		"renamed, orphan":                keep,

		"mistyped":                              keep,
		"mistyped, orphan":                      keep,
		"misnamed":                              keep,
		"retargeted":                            {removal.Keep, removal.Retargeted},
		"retargeted, written on c":              {removal.Delete, removal.Retargeted},
		"retargeted, orphan":                    release,
		"retargeted, c is a twin":               keep,
		"retargeted, c is a twin, written on c": release,

		"relabelled":                {removal.Delete, removal.Relabelled},
		"relabelled, fleet shut":    {removal.Delete, removal.Relabelled},
		"relabelled, fleet deleted": keep,
		"relabelled, b is a twin":   keep,
		"relabelled, suspended":     {removal.Keep, removal.Relabelled},

		"child":                                              keep,
		"child, relabelled":                                  {removal.Delete, removal.Relabelled},
		"child, dropped":                                     {removal.DeleteIfBlocking, removal.Pruned},
		"child, dropped, orphan":                             keep,
		"child, dropped, deleted":                            {removal.MoveToApplication, removal.Pruned},
		"child, dropped, deleted, writing":                   {removal.MoveToApplication, removal.Pruned},
		"child, dropped, deleted, written":                   {removal.Delete, removal.Pruned},
		"child, complete, dropped, deleted":                  {removal.MoveToApplication, removal.Pruned},
		"child, dropped, deleted, written, policy suspended": {removal.MoveToApplication, removal.Pruned},
		"child, policy retargeted, written on c, written":    {removal.DeleteIfBlocking, removal.Pruned},
		"child, dropped, deleted, stand-in":                  {removal.DeleteIfBlocking, removal.Pruned},
		"child, dropped, deleted, stand-in, complete":        {removal.Delete, removal.Pruned},

		"child, dropped, deleted, written, adopts":                        {removal.Delete, removal.Pruned},
		"child, dropped, deleted, written, rolling back":                  {removal.Delete, removal.Pruned},
		"child, dropped, deleted, written, rolling back, adopts":          release,
		"child, dropped, deleted, written, rolling back, adopts, created": {removal.Delete, removal.Pruned},

		"child, moved":                                     keep,
		"child, moved, deleted":                            keep,
		"child, moved, taken over":                         keep,
		"child, moved, taken over, deleted":                release,
		"renamed, written on a, taken over":                handOver,
		"child, policy mistyped":                           keep,
		"child, policy invalid":                            keep,
		"child, policy retargeted, written on c":           {removal.DeleteIfBlocking, removal.Pruned},
		"child, policy retargeted, written on c, complete": {removal.Delete, removal.Pruned},
		"child, deleted":                                   {action: removal.MoveToApplication},
		"child, deleted, policy mistyped":                  {action: removal.MoveToApplication},
		"child, policy retargeted, deleted":                {action: removal.MoveToApplication},
		"child, deleted, policy invalid":                   {action: removal.MoveToApplication},
		"child, relabelled, second policy mistyped":        {removal.Keep, removal.Relabelled},
		"child, app deleted":                               keep,
		"child, deleted, app deleted":                      {removal.Delete, removal.Deleted},
		"child, deleted, namespace deleted":                {removal.Delete, removal.Deleted},
		"child, deleted, app deleted, app orphans":         release,
		"child, deleted, app gone":                         release,
	} {
		if d := sceneAfter(strings.Split(story, ", ")...).decide(); d.Action != want.action || d.Cause != want.cause {
			t.Errorf("%s: decided %+v, want %+v", story, d, want)
		}
	}
}

func TestWhatOnlyAnApprovalRemoves(t *testing.T) {
	for story, doubt := range map[string]v1beta1.HoldReason{
		"relabelled, b relabelled":             v1beta1.HoldNoClusterLeft,
		"deleted, not admin":                   v1beta1.HoldLostRights,
		"deleted, not allowed":                 v1beta1.HoldLostRights,
		"deleted, fleet shut":                  v1beta1.HoldLostRights,
		"renamed, written on a, not admin":     v1beta1.HoldLostRights,
		"retargeted, written on c, fleet shut": v1beta1.HoldLostRights,
		"deleted, contributed to":              v1beta1.HoldContributions,
	} {
		g, s := NewWithT(t), sceneAfter(strings.Split(story, ", ")...)
		g.Expect(s.decide()).To(And(HaveField("Action", removal.Delete), HaveField("Doubt", doubt)), story)
		count := removal.Count{Cluster: &s.clusters[0], Tally: removal.Tally{Total: 99}}
		count.Add(&s.Facts, &s.clusters[0])
		g.Expect(count.Judge(nil).Held).To(ConsistOf(doubt), story)
	}
}

// Whatever else has happened, an entry goes only for a reason, and never where one of these forbids it.
func TestNothingGoesThatWasNotTakenBack(t *testing.T) {
	names, removed := slices.Sorted(maps.Keys(edits)), 0
	for seed := range uint64(4000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var story []string
		for _, i := range random.Perm(len(names))[:1+random.IntN(5)] {
			story = append(story, names[i])
		}
		s := sceneAfter(story...)
		d := s.decide()
		had := func(names ...string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(story, name) })
		}
		if !d.Removes() {
			continue
		}
		removed++
		replaced := slices.ContainsFunc(s.Record, func(item record.Item) bool { return item.Current && (item.Cluster == "c" || item.Key.Name == "web") })
		meant := had("deleted") && !had("CRD going") ||
			!had("deleted", "invalid") && s.World.Nowhere(s.object.Spec.Target) == "" && (had("relabelled") || had("renamed", "retargeted") && replaced) ||
			d.Doubt != "" && had("relabelled")
		claimed := had("equal claim", "other claim", "taken over") && !had("relabelled") && d.Doubt != v1beta1.HoldLostRights
		if !meant || claimed || had("orphan", "suspended", "cluster deleted") || had("not admin", "not allowed") && d.Doubt != v1beta1.HoldLostRights {
			t.Fatalf("%v: decided %+v", story, d)
		}
		for _, verdict := range []removal.Verdict{{}, {Held: v1beta1.HoldRunningServices}} {
			if d.Guarded(s.item, verdict).Removes() {
				t.Fatalf("%v: passed the guard with verdict %v", story, verdict)
			}
		}
	}
	NewWithT(t).Expect(removed).To(BeNumerically(">", 200))
}

func TestARecordSurvivesItsStatus(t *testing.T) {
	g, s := NewWithT(t), sceneAfter("renamed", "written on a")
	s.Record = s.Record.With(record.Item{Cluster: "c", Key: s.item.Key, From: []string{"team/old"}})
	s.Record = s.Record.With(record.Item{Cluster: "c", Key: s.item.Key, Sources: []string{"web"}, ConsulID: "c", Current: true})
	var status v1beta1.EntryStatus
	s.Record.WriteTo(&status)
	g.Expect(record.Of(kinds.ServiceIntentions, &status)).To(ConsistOf(s.Record))
	g.Expect(status.Clusters[0].Owns.Name).To(Equal("web"))
}

// The API server leaves such an object where it could not convert a write.
func TestAnObjectWithoutAnEntryTakesNothingWithIt(t *testing.T) {
	s := sceneAfter("deleted")
	s.object.Spec.Entry = nil
	NewWithT(t).Expect(s.decide().Action).To(Equal(removal.Release))
}

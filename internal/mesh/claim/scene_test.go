package claim_test

import (
	"slices"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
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

// object returns one in namespace team, unless its text names another.
func object(kind *kinds.Kind, text string) v1beta1.ConfigEntry {
	o := parse(text, kind.New())
	if o.GetNamespace() == "" {
		o.SetNamespace("team")
	}
	o.SetGeneration(1)
	return o
}

// scene is the world around one object, and its claim.Environment. It has the ConsulClusters default and spare.
type scene struct {
	subject v1beta1.ConfigEntry
	// others are older than the subject.
	others  []v1beta1.ConfigEntry
	app     *v1beta1.Application
	cluster string

	obstacle, secret plan.Outcome
	// held is why the guard holds every removal, if it does.
	held     v1beta1.HoldReason
	crdGoing bool
	// gone names a namespace that has been forced away.
	gone string
	// claims and results are those of other objects on the default cluster.
	claims  map[entry.Ref]*plan.Claim
	results map[entry.Ref]plan.Result
}

func (s *scene) facts(of v1beta1.ConfigEntry, world *placement.World) *removal.Facts {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: of.GetNamespace(), UID: "known"}}
	namespace.Labels = map[string]string{corev1.LabelMetadataName: namespace.Name}
	if namespace.Name == s.gone {
		namespace.ObjectMeta = metav1.ObjectMeta{Name: s.gone}
	}
	facts := &removal.Facts{Object: of, Record: record.Stored(of, of.GetStatus()), Namespace: namespace, World: world}
	if rollout.ParentOf(of) != "" && s.app != nil {
		facts.Application = s.app
		facts.Desired = rollout.Desire(s.app)
	}
	facts.Peers = func(key entry.Key) (peers []*removal.Facts) {
		for _, other := range append(slices.Clone(s.others), s.subject) {
			if other != of && kinds.Of(other) == key.Kind {
				peers = append(peers, s.facts(other, world))
			}
		}
		return peers
	}
	return facts
}

func (s *scene) decide(g Gomega) *claim.Decision {
	s.subject.SetCreationTimestamp(metav1.Unix(1000, 0))
	spec := s.cluster
	if spec == "" {
		spec = "allowedNamespaces: {}"
	}
	world := placement.New([]v1beta1.ConsulCluster{
		*parse("{metadata: {name: default}, spec: {"+spec+"}}", &v1beta1.ConsulCluster{}),
		*parse("{metadata: {name: spare}, spec: {allowedNamespaces: {}}}", &v1beta1.ConsulCluster{}),
	}, nil)
	decision, err := claim.Decide(claim.Input{
		Facts:        *s.facts(s.subject, world),
		Installation: "here",
		Checked:      claim.Check(s.subject),
		Reported:     s.subject.GetStatus(),
		Paths:        placement.StoredPaths,
		Env:          s,
	})
	g.Expect(err).NotTo(HaveOccurred())
	return decision
}

// absorb gives the default cluster's claim a result, and returns the next status.
func absorb(decision *claim.Decision, result plan.Result) *v1beta1.EntryStatus {
	decision.Absorb(decision.On("default"), result)
	decision.Absorb(decision.On("spare"), plan.Result{})
	return decision.Status(false, time.Unix(2000, 0))
}

func (s *scene) Object(ref entry.Ref) v1beta1.ConfigEntry {
	for _, other := range s.others {
		if entry.RefOf(other) == ref {
			return other
		}
	}
	return nil
}

func (s *scene) Siblings() []v1beta1.ConfigEntry { return append(slices.Clone(s.others), s.subject) }

func (*scene) User(of metav1.Object) string { return "user of " + of.GetName() }

func (s *scene) CRDGoing() bool { return s.crdGoing }

func (s *scene) NamespaceGone(name string) bool { return name == s.gone }

func (s *scene) Obstacle(*v1beta1.ConsulCluster) (plan.Outcome, bool) {
	return s.obstacle, s.obstacle.Reason != ""
}

func (s *scene) Result(cluster *v1beta1.ConsulCluster, ref entry.Ref) (plan.Result, *plan.Claim) {
	if cluster.Name != "default" {
		return plan.Result{}, nil
	}
	return s.results[ref], s.claims[ref]
}

func (s *scene) GuardVerdict(*v1beta1.ConsulCluster, removal.Pending) removal.Verdict {
	return removal.Verdict{Allowed: s.held == "", Held: s.held}
}

func (s *scene) ReadSecret(*v1beta1.ConsulCluster, *plan.Claim, v1beta1.LocalSecretKey) (plan.SecretState, plan.Outcome) {
	if s.secret.Reason != "" {
		return plan.SecretState{}, s.secret
	}
	return plan.SecretState{Delivered: "the token"}, plan.Synced
}

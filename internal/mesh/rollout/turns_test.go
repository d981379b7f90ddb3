package rollout_test

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// twoStages has a policy for each of the clusters east and west. Only west's has the service old.
func twoStages(g Gomega) *v1beta1.Application {
	app := &v1beta1.Application{}
	g.Expect(yaml.UnmarshalStrict([]byte(`{metadata: {namespace: team, name: app, generation: 2}, status: {observedGeneration: 2}, spec: {destination: {fleet: default}, syncPolicies: [
		{name: east, destination: {clusterSelector: {matchLabels: {at: east}}}, entries: [{kind: ServiceDefaults, name: web, entry: {}}]},
		{name: west, destination: {clusterSelector: {matchLabels: {at: west}}}, entries: [{kind: ServiceDefaults, name: old, entry: {}}]}]}}`), app)).To(Succeed())
	g.Expect(rollout.Desire(app).Errors).To(BeEmpty())
	return app
}

func TestTurnOfALeftover(t *testing.T) {
	written, passed := []v1beta1.Phase{v1beta1.PhaseWritten}, []v1beta1.Phase{v1beta1.PhasePassed, v1beta1.PhasePassed}
	for name, c := range map[string]struct {
		cluster   string
		phases    []v1beta1.Phase
		edit      func(*v1beta1.Application)
		back, due bool
	}{
		"its stage is still writing":   {cluster: "east", phases: []v1beta1.Phase{v1beta1.PhaseWriting}},
		"its stage has written":        {cluster: "east", phases: written, due: true},
		"that was an earlier revision": {cluster: "east", phases: written, edit: func(app *v1beta1.Application) { app.Spec.SyncPolicies[0].Entries[0].Name = "api" }},
		"its stage is suspended":       {cluster: "east", phases: written, edit: func(app *v1beta1.Application) { app.Spec.SyncPolicies[0].Suspend = true }},
		"a mistyped policy declares it": {cluster: "east", phases: written, edit: func(app *v1beta1.Application) {
			app.Spec.SyncPolicies[1].Destination.ClusterSelector.MatchLabels["at"] = "wset"
		}},
		"no stage reaches it, so far":      {cluster: "north", phases: written},
		"no stage reaches it, at the end":  {cluster: "north", phases: passed, due: true},
		"a rollback has written":           {cluster: "east", phases: written, back: true, due: true},
		"a new spec may end that rollback": {cluster: "east", phases: written, back: true, edit: func(app *v1beta1.Application) { app.Generation++ }},
	} {
		g := NewWithT(t)
		app := twoStages(g)
		for i, phase := range c.phases {
			stage := rollout.Desire(app).Stages[i]
			app.Status.SyncPolicies = append(app.Status.SyncPolicies, v1beta1.PolicyStatus{Name: stage.Policy.Name, Step: stage.Step, Phase: phase})
		}
		if c.edit != nil {
			c.edit(app)
		}
		desired := rollout.Desire(app)
		desired.Back = c.back
		var clusters []v1beta1.ConsulCluster
		for _, name := range []string{"east", "west", "north"} {
			clusters = append(clusters, v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"at": name}}})
		}
		world := placement.New(clusters, nil)
		leftover := rollout.Leftover{
			Object:  &v1beta1.ServiceDefaults{ObjectMeta: metav1.ObjectMeta{Name: "dropped", Labels: map[string]string{rollout.PolicyLabel: "east"}}},
			Cluster: world.Cluster(c.cluster), Key: entry.NewKey(kinds.ServiceDefaults, "", "old"),
		}
		g.Expect(desired.Due(app, world, leftover)).To(Equal(c.due), name)
	}
}

func TestTurnOfAFailedRevisionComesOnlyWithAnAnswer(t *testing.T) {
	annotated := func(key, value string) func(*v1beta1.Application) {
		return func(app *v1beta1.Application) { app.Annotations = map[string]string{key: value} }
	}
	// The operator gives a promotion its ticket.
	promoted := func(value string) func(*v1beta1.Application) {
		return func(app *v1beta1.Application) {
			annotated(v1beta1.PromoteAnnotation, value)(app)
			annotated(v1beta1.PromoteAnnotation, rollout.Desire(app).WithTicket(app))(app)
		}
	}
	restored := func(app *v1beta1.Application) {
		promoted("east/2")(app)
		app.UID = "another"
	}
	for name, c := range map[string]struct {
		edit func(*v1beta1.Application)
		want bool
	}{
		"a promotion in a backup":   {restored, false},
		"a suspension":              {func(app *v1beta1.Application) { app.Spec.SyncPolicies[0].Suspend = true }, false},
		"another entry":             {func(app *v1beta1.Application) { app.Spec.SyncPolicies[1].Entries[0].Name = "api" }, true},
		"an invalid spec":           {func(app *v1beta1.Application) { app.Spec.SyncPolicies[1].Entries[0].Kind = "Defaults" }, false},
		"a retry":                   {annotated(v1beta1.RetryAnnotation, "f2"), true},
		"a retry of an earlier one": {annotated(v1beta1.RetryAnnotation, "f1"), false},
		"a promotion":               {promoted("east/2"), true},
		"an earlier promotion":      {promoted("east/1"), false},
	} {
		g := NewWithT(t)
		app := twoStages(g)
		app.Status.Failure = &v1beta1.RolloutFailure{ID: "f2", Policy: "east", Attempt: rollout.Desire(app).Attempt(app, "east")}
		app.Status.History = []v1beta1.ApplicationRevision{{Number: 2, Digest: rollout.Desire(app).Digest, Result: v1beta1.RevisionUnhealthy}}
		c.edit(app)
		g.Expect(rollout.Desire(app).Overtaken(app)).To(Equal(c.want), name)
	}
}

package lifecycle_test

import (
	"fmt"
	"os"
	"slices"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// walk takes one entry through its whole life, in a namespace of its own.
type walk struct {
	route
	lane          *lane
	inApplication bool
	// readyAlone has the steps that ended Ready in the standalone walk of the same route.
	readyAlone map[string]bool

	namespace, folder string
	// state is what has been applied, and seen is how things were after that.
	state state
	seen  observation
	// peeringTokens has the tokens of the dialers that are declared, by cluster and name.
	peeringTokens map[string]string
	results       []result
}

// step is one edit of the manifests.
type step struct {
	name string
	to   state
	// mustShow is set if the step cannot end Ready without a change in Consul or a Secret.
	mustShow bool
}

// walkRoute walks a route standalone, and then in an Application.
func walkRoute(l *lane, r route) []result {
	alone := &walk{route: r, lane: l}
	alone.run()
	if l.dirty || conformance {
		return alone.results
	}
	embedded := &walk{route: r, lane: l, inApplication: true, readyAlone: map[string]bool{}}
	for _, done := range alone.results {
		embedded.readyAlone[done.step] = done.ready
	}
	embedded.run()
	return slices.Concat(alone.results, embedded.results)
}

func (w *walk) String() string {
	form := "standalone"
	if w.inApplication {
		form = "in an Application"
	}
	where := "one cluster"
	if w.fleet {
		where = "a fleet"
	}
	if w.withoutACL {
		where += " without acl"
	}
	return fmt.Sprintf("%s %s, %s, on %s", w.seed.Kind, w.seed.Name, form, where)
}

func (w *walk) run() {
	w.prepare()
	start := state{subject: &w.seed.declaration, others: w.others(), members: w.lane.members[:1]}
	if w.fleet {
		start.members = w.lane.members
	}
	w.take(step{name: "create", to: start})
	if w.state.subject == nil {
		return
	}
	for _, f := range w.fields {
		if !w.inApplication || f.embeddable() {
			w.changeField(f)
		}
	}
	w.try(step{name: "rename", to: w.withUnusedSecret(w.state.with(w.state.subject.renamed())), mustShow: true}, false)

	moved := w.withUnusedSecret(w.state)
	moved.members = w.lane.members[1:]
	w.take(step{name: "retarget", to: moved, mustShow: true})

	// In an Application this drops the entry, and the last step deletes the Application with the entry in it.
	without := w.state
	without.subject = nil
	w.take(step{name: "delete", to: without, mustShow: true})
	if w.inApplication {
		w.take(step{name: "create again", to: w.withUnusedSecret(moved), mustShow: true})
	}
	if len(w.state.declarations()) > 0 {
		w.take(step{name: "delete everything", to: state{members: w.state.members}})
	}
	for _, m := range w.lane.members {
		w.lane.dirty = w.lane.dirty || len(differingKeys(m.baseline, w.seen.Consul[m.name])) > 0
	}
}

// others returns the entries that go with the subject throughout.
func (w *walk) others() []declaration {
	if w.inApplication && len(w.seed.needs) == 0 {
		return []declaration{{Kind: kinds.ServiceDefaults.Name, Name: "bystander", Spec: tree{"entry": tree{"protocol": "tcp"}}}}
	}
	return w.seed.needs
}

// changeField changes one field and nothing else. Changes add up, so that most fields take one step.
func (w *walk) changeField(f field) {
	spec := w.seed.Changes[f.path()]
	if spec == nil {
		spec = f.change(w.seed, w.state.subject.Spec)
	}
	if spec == nil || w.seed.Changes[f.path()] != nil {
		if asJSON(w.state.subject.Spec) != asJSON(w.seed.Spec) {
			w.take(step{name: "start afresh for " + f.path(), to: w.state.with(w.seed.Spec)})
		}
	}
	if spec == nil {
		spec = f.change(w.seed, w.seed.Spec)
	}
	s := step{name: "change " + f.path(), to: w.state.with(spec)}
	s.mustShow = lookUp(withoutEffect, f) == ""
	// A field without effect is undone, since it might have one on a later step. So are options such as suspend.
	w.try(s, !s.mustShow || !f.embeddable())
}

// try takes a step, and then undoes it if asked to or if it has made the object unready, which would spoil the steps that follow.
func (w *walk) try(s step, undo bool) {
	from := w.state
	wasReady := w.seen.ready()
	applied := w.take(s)
	if applied && (undo || wasReady && !w.seen.ready()) {
		w.take(step{name: "undo " + s.name, to: from})
	}
}

func (w *walk) prepare() {
	w.namespace = uniqueName("walk")
	w.folder = Must(os.MkdirTemp(kube.Dir, "walk-"))
	Expect(kube.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.namespace}})).To(Succeed())
	w.seen = w.observe(v1beta1.ReasonSynced, w.state)
}

// grantSecrets lets the operator use Secrets in every namespace. Doing so once spares each walk a wait for the authorizer.
func grantSecrets() {
	role := &rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: "lictor-secrets"},
		Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{""}, Resources: []string{"secrets"}, Verbs: []string{"get", "create", "update", "delete"}},
		},
	}
	binding := &rbacv1.ClusterRoleBinding{
		ObjectMeta: role.ObjectMeta,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: testbed.Namespace, Name: names.Operator}},
	}
	Expect(kube.Client.Create(ctx, role)).To(Succeed())
	Expect(kube.Client.Create(ctx, binding)).To(Succeed())
}

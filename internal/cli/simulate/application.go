package simulate

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/staging"
)

// application is an Application and its objects. Its waits and its checks of health are taken to pass.
type application struct {
	source.Application
	sim     *simulation
	desired *rollout.Desired
	// entries are as the manifests have them, by rollout.NameOf.
	entries map[string]*source.Declaration
	objects []*object
	// declared is the spec that the manifests have. While the simulation is guessing, the one in force suspends nothing.
	declared v1beta1.ApplicationSpec
	inFiles  bool
}

func (a *application) ref() v1beta1.ObjectRef {
	return v1beta1.ObjectRef{Namespace: a.Namespace, Name: a.Name}
}

func (s *simulation) application(namespace, name string) *application {
	for _, app := range s.apps {
		if app.Namespace == namespace && app.Name == name {
			return app
		}
	}
	return nil
}

// putApplication creates an Application that manifests declare, or gives it another spec.
func (s *simulation) putApplication(declared *application) {
	app := s.application(declared.Namespace, declared.Name)
	if app == nil {
		app = &application{sim: s, Application: source.Application{Application: &v1beta1.Application{}}}
		app.UID = assumed
		s.apps = append(s.apps, app)
	}
	next := declared.DeepCopy()
	next.UID = app.UID
	next.Generation = app.Generation + 1
	next.Finalizers = []string{v1beta1.Finalizer}
	next.DeletionTimestamp = nil
	next.Status = app.Status
	s.keepSteering(next, app.Application)
	app.declared = declared.Spec
	if s.guessing {
		next.Spec.Suspend = false
		for i := range next.Spec.SyncPolicies {
			next.Spec.SyncPolicies[i].Suspend = false
		}
	}
	app.Application = source.Application{Origin: declared.Origin, Application: next}
	app.desired = rollout.Desire(next)
	app.entries = declared.entries
	app.inFiles = true
	for _, o := range app.objects {
		if d := app.entries[rollout.NameOf(o.Object)]; d != nil {
			o.source = d
		}
	}
	s.busy = true
}

// children returns the objects that Kubernetes has for the Application.
func (a *application) children() (children []v1beta1.ConfigEntry) {
	for _, o := range a.objects {
		if !o.gone && !o.standsIn() {
			children = append(children, o.Object)
		}
	}
	return children
}

// rollOut does what the operator's reconciler does for one Application.
func (a *application) rollOut() error {
	app := a.Application.Application
	step := staging.RollOut
	if app.DeletionTimestamp != nil {
		step = staging.PruneAll
	}
	in := staging.Input{
		App: app, Desired: a.desired, World: a.sim.world, Children: a.children(), Installation: a.sim.installation, Now: a.sim.now, Objects: a,
	}
	if !a.sim.guessing {
		in.Held = a.sim.heldBy
	}
	result, err := step(in)
	if err != nil {
		return err
	}
	next := result.Status
	next.ObservedGeneration = app.Generation
	next.DeletedObjects = app.Status.DeletedObjects
	if equality.Semantic.DeepEqual(next, app.Status) {
		return nil
	}
	basis := rollout.Basis(app)
	app.Status = next
	if rollout.Basis(app) != basis {
		a.desired = rollout.Desire(app)
	}
	a.sim.busy = true
	return nil
}

// Write implements staging.Objects.
func (a *application) Write(have, want v1beta1.ConfigEntry) (plan.Outcome, error) {
	if have != nil && have.GetDeletionTimestamp() != nil {
		// It is made again once it has gone.
		return plan.Outcome{}, nil
	}
	delete(a.Status.DeletedObjects, rollout.NameOf(want))
	o := a.sim.put(a.sourceOf(want), want, a)
	if !slices.Contains(a.objects, o) {
		a.objects = append(a.objects, o)
	}
	return plan.Outcome{}, nil
}

// Delete implements staging.Objects.
func (a *application) Delete(child v1beta1.ConfigEntry) (plan.Outcome, error) {
	a.sim.byRef[entry.RefOf(child)].delete()
	return plan.Outcome{}, nil
}

func (a *application) sourceOf(child v1beta1.ConfigEntry) *source.Declaration {
	if d := a.entries[rollout.NameOf(child)]; d != nil {
		return d
	}
	return source.AsStored(child)
}

// keep has the Application keep the record of a deleted object, which a stand-in then replaces.
func (a *application) keep(o *object) {
	name := rollout.NameOf(o.Object)
	deleted := claim.AsDeleted(o.Object, o.Record)
	if deleted == nil {
		delete(a.Status.DeletedObjects, name)
		return
	}
	if a.Status.DeletedObjects == nil {
		a.Status.DeletedObjects = map[string]v1beta1.DeletedObject{}
	}
	a.Status.DeletedObjects[name] = *deleted
	o.Object = rollout.Deleted(a.Application.Application, name)
	o.checked = &claim.Checked{}
}

// behindSuspended reports whether an object's policy is suspended, or follows one that is.
func (a *application) behindSuspended(child v1beta1.ConfigEntry) bool {
	for _, stage := range a.desired.Stages {
		if stage.Suspended {
			return true
		}
		if stage.Policy.Name == child.GetLabels()[rollout.PolicyLabel] {
			break
		}
	}
	return false
}

// stageOf names the stage that writes an object, and the step that it is at.
func (a *application) stageOf(child v1beta1.ConfigEntry) string {
	name := "stage " + child.GetLabels()[rollout.PolicyLabel]
	stage := a.desired.StageOf(child)
	if stage == nil || stage.Traffic == nil {
		return name
	}
	return name + ", at " + rollout.DescribeStep(stage.Policy, stage.Traffic.Percent)
}

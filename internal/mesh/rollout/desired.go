package rollout

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// Desired is what an Application calls for, whichever stage its rollout is at: its spec with the weights of the present
// step or, after a rollback, an earlier spec. It is not changed once built.
type Desired struct {
	Stages []Stage
	// Back is set if the stages are those of the revision that a rollback returns to.
	Back bool
	// Unchecked is set if the stages have no steps, health checks or waits. That goes for a rollback, a return to a
	// revision that has completed, and a rollout that was promoted as a whole.
	Unchecked bool
	// Digest identifies the revision in the Application's spec, also during a rollback. It is empty if that is invalid.
	Digest string
	// Errors is set if the stages are invalid. Nobody can then tell what is still wanted.
	Errors field.ErrorList
	// byEntry holds the objects by their name in Consul in lower case, and byName by NameOf.
	byEntry map[string][]v1beta1.ConfigEntry
	byName  map[string]v1beta1.ConfigEntry
	// added returns the objects whose kind and name the revision before did not have, and whether that revision is known. Few
	// callers need them.
	added func() ([]v1beta1.ConfigEntry, bool)
}

// Basis returns a summary of an Application's status and annotations that changes whenever Desire may answer differently
// for the same spec.
func Basis(app *v1beta1.Application) string {
	basis := ""
	if RollbackOf(app) != 0 {
		basis = app.Status.Failure.ID
	}
	if promotion := app.Annotations[v1beta1.PromoteAnnotation]; strings.HasPrefix(promotion, EveryPolicy) {
		last := History(app.Status.History).Last()
		basis += fmt.Sprint(" ", promotion, " ", last.Number, last.Result)
	}
	for _, row := range app.Status.SyncPolicies {
		if row.Traffic != nil {
			basis += fmt.Sprint(" ", row.Step, " ", row.Number, " ", row.Traffic.Percent)
		}
	}
	return basis
}

// Desire expands an Application.
func Desire(app *v1beta1.Application) *Desired {
	stages, findings := Expand(app)
	d := &Desired{
		Stages:  stages,
		Errors:  findings.Errors,
		byEntry: map[string][]v1beta1.ConfigEntry{},
		byName:  map[string]v1beta1.ConfigEntry{},
	}
	if len(d.Errors) == 0 {
		d.Digest = stages[len(stages)-1].Step
	}
	if number := RollbackOf(app); number != 0 {
		d.Stages, d.Errors = expandEarlier(app, number)
		d.Back = true
	}
	hurried := d.Back || d.Promoted(app, EveryPolicy)
	d.Unchecked = hurried || History(app.Status.History).HasCompleted(d.Digest)
	for i := range d.Stages {
		stage := &d.Stages[i]
		stage.Suspended = stage.Policy.Suspend && !hurried
		if row := Row(app, stage.Policy.Name); row.Step == stage.Step && row.Traffic != nil && !d.Unchecked {
			stage.takeStep(row.Traffic.DeepCopy())
		}
		for _, embedded := range stage.Entries {
			name := strings.ToLower(entry.NameOf(embedded.Object))
			d.byEntry[name] = append(d.byEntry[name], embedded.Object)
			d.byName[NameOf(embedded.Object)] = embedded.Object
		}
	}
	meta, history := app.ObjectMeta, History(app.Status.History)
	d.added = sync.OnceValues(func() ([]v1beta1.ConfigEntry, bool) {
		before := d.revisionBefore(meta, history)
		return d.addedTo(before), before != nil
	})
	return d
}

// revisionBefore returns the last completed revision of other content, or nil if the history has none.
func (d *Desired) revisionBefore(app metav1.ObjectMeta, history History) *Desired {
	earlier := slices.DeleteFunc(slices.Clone(history), func(revision v1beta1.ApplicationRevision) bool { return revision.Digest == d.Digest })
	before, err := history.Desired(app, earlier.LastCompleted().Number)
	if err != nil {
		return nil
	}
	return before
}

// addedTo returns the objects whose kind and name an earlier revision lacks. If that is nil, it returns them all.
func (d *Desired) addedTo(before *Desired) (added []v1beta1.ConfigEntry) {
	for _, stage := range d.Stages {
		for _, embedded := range stage.Entries {
			object := embedded.Object
			sameKind := func(old v1beta1.ConfigEntry) bool { return old.KindName() == object.KindName() }
			if before == nil || !slices.ContainsFunc(before.byEntry[strings.ToLower(entry.NameOf(object))], sameKind) {
				added = append(added, object)
			}
		}
	}
	return added
}

// NewNames returns the keys that a dropped entry may have been renamed to on a cluster: those of its kind which this revision
// adds. With no earlier revision to tell which are new, it goes by spelling. A rollback renames nothing.
func (d *Desired) NewNames(cluster *v1beta1.ConsulCluster, dropped entry.Key) (keys []entry.Key) {
	if d.Back {
		return nil
	}
	added, known := d.added()
	for _, object := range added {
		if kinds.Of(object) != dropped.Kind || !placement.Selects(object.GetOptions().Target, cluster) {
			continue
		}
		if key := placement.KeyOf(object, cluster); known || spelling.IsSlip(key.Name, dropped.Name) {
			keys = append(keys, key)
		}
	}
	return keys
}

func expandEarlier(app *v1beta1.Application, number int32) ([]Stage, field.ErrorList) {
	spec, err := History(app.Status.History).Spec(number)
	if err != nil {
		return nil, field.ErrorList{field.Invalid(field.NewPath("status", "failure", "rollbackTo"), number, err.Error())}
	}
	stages, findings := Expand(&v1beta1.Application{ObjectMeta: app.ObjectMeta, Spec: *spec})
	for i := range stages {
		// A rollback gets steps of its own, so that the phases which the failed rollout reached do not count for it.
		stages[i].Step = digest(app.Status.Failure.ID, stages[i].Step)
	}
	return stages, findings.Errors
}

// NameOf returns the kind/name by which an Application knows one of its objects.
func NameOf(object v1beta1.ConfigEntry) string { return object.KindName() + "/" + object.GetName() }

// Object returns an object as the spec calls for it, or nil if it does not.
func (d *Desired) Object(object v1beta1.ConfigEntry) v1beta1.ConfigEntry {
	return d.byName[NameOf(object)]
}

// StageOf returns the stage that one of the Application's objects belongs to, or nil.
func (d *Desired) StageOf(object metav1.Object) *Stage {
	for i := range d.Stages {
		if d.Stages[i].Policy.Name == object.GetLabels()[PolicyLabel] {
			return &d.Stages[i]
		}
	}
	return nil
}

// Declaring returns the objects whose entry would be at key on a cluster, whether or not they target it.
func (d *Desired) Declaring(cluster *v1beta1.ConsulCluster, key entry.Key) []v1beta1.ConfigEntry {
	return slices.DeleteFunc(slices.Clone(d.byEntry[key.Name]), func(object v1beta1.ConfigEntry) bool {
		return placement.KeyOf(object, cluster) != key
	})
}

// Assigned returns the names of the objects that are to deliver the entry at key to a cluster.
func (d *Desired) Assigned(cluster *v1beta1.ConsulCluster, key entry.Key) []string {
	var names []string
	for _, object := range d.Declaring(cluster, key) {
		if placement.Selects(object.GetOptions().Target, cluster) {
			names = append(names, object.GetName())
		}
	}
	return names
}

// StandsIn reports whether an object is a stand-in, as Deleted returns.
func StandsIn(object metav1.Object, app *v1beta1.Application) bool {
	return object.GetUID() != "" && object.GetUID() == app.UID
}

// AllDeleted returns a stand-in for each object whose record an Application keeps.
func AllDeleted(app *v1beta1.Application) (standIns []v1beta1.ConfigEntry) {
	for name := range app.Status.DeletedObjects {
		if standIn := Deleted(app, name); standIn != nil {
			standIns = append(standIns, standIn)
		}
	}
	return standIns
}

// Deleted returns a stand-in for the object whose record an Application keeps under that name, or nil.
func Deleted(app *v1beta1.Application, name string) v1beta1.ConfigEntry {
	kept, found := app.Status.DeletedObjects[name]
	kindName, objectName, _ := strings.Cut(name, "/")
	kind := kinds.ByName(kindName)
	if !found || kind == nil {
		return nil
	}
	object := kind.New()
	object.SetNamespace(app.Namespace)
	object.SetName(objectName)
	object.SetUID(app.UID)
	object.SetLabels(map[string]string{PolicyLabel: kept.Policy})
	object.SetOwnerReferences(ownedBy(app))
	object.SetDeletionTimestamp(&app.CreationTimestamp)
	object.SetFinalizers([]string{v1beta1.Finalizer})
	object.SetBody(kind.NewBody())
	object.GetOptions().Adopt = kept.Adopt
	object.GetOptions().DeletionPolicy = kept.DeletionPolicy
	object.GetStatus().Record = kept.Record
	return object
}

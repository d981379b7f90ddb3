package rollout

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Desired is what an Application's present spec calls for, however far its rollout has come. It is not changed
// once built.
type Desired struct {
	Stages []Stage
	// Errors is empty unless the spec is invalid, so that nobody can tell what it still wants.
	Errors field.ErrorList
	// byEntry holds the objects by their name in Consul in lower case, and byName by NameOf.
	byEntry map[string][]v1beta1.ConfigEntry
	byName  map[string]v1beta1.ConfigEntry
}

// Desire expands an Application.
func Desire(app *v1beta1.Application) *Desired {
	stages, findings := Expand(app)
	d := &Desired{stages, findings.Errors, map[string][]v1beta1.ConfigEntry{}, map[string]v1beta1.ConfigEntry{}}
	for _, stage := range stages {
		for _, embedded := range stage.Entries {
			name := strings.ToLower(entry.NameOf(embedded.Object))
			d.byEntry[name], d.byName[NameOf(embedded.Object)] = append(d.byEntry[name], embedded.Object), embedded.Object
		}
	}
	return d
}

// NameOf returns the kind/name by which an Application knows one of its objects.
func NameOf(object v1beta1.ConfigEntry) string { return object.KindName() + "/" + object.GetName() }

// Object returns an object as the spec calls for it, or nil if it does not.
func (d *Desired) Object(object v1beta1.ConfigEntry) v1beta1.ConfigEntry {
	return d.byName[NameOf(object)]
}

// Declaring returns the objects whose entry would be at key on a cluster, whether or not they target it.
func (d *Desired) Declaring(cluster *v1beta1.ConsulCluster, key entry.Key) []v1beta1.ConfigEntry {
	return slices.DeleteFunc(slices.Clone(d.byEntry[key.Name]), func(object v1beta1.ConfigEntry) bool { return placement.KeyOf(object, cluster) != key })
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

// Complete reports whether every policy of an Application's present spec has been rolled out.
func Complete(app *v1beta1.Application) bool {
	rows := app.Status.SyncPolicies
	return app.Status.ObservedGeneration == app.Generation && len(rows) == len(app.Spec.SyncPolicies) &&
		!slices.ContainsFunc(rows, func(row v1beta1.PolicyStatus) bool { return row.Reason != v1beta1.ReasonSynced })
}

// StandsIn reports whether an object is one that Deleted made.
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
	object.SetOwnerReferences(ownedBy(app))
	object.SetDeletionTimestamp(&app.CreationTimestamp)
	object.SetFinalizers([]string{v1beta1.Finalizer})
	object.SetBody(kind.NewBody())
	object.GetOptions().DeletionPolicy, object.GetStatus().Record = kept.DeletionPolicy, kept.Record
	return object
}

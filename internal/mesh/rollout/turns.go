package rollout

import (
	"cmp"
	"fmt"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Row returns what an Application's status says of a policy. It is zero if that says nothing.
func Row(app *v1beta1.Application, policy string) v1beta1.PolicyStatus {
	for _, row := range app.Status.SyncPolicies {
		if row.Name == policy {
			return row
		}
	}
	return v1beta1.PolicyStatus{}
}

// Phase returns how far an Application's status says that the stage has come.
func (s *Stage) Phase(app *v1beta1.Application) v1beta1.Phase {
	if row := Row(app, s.Policy.Name); row.Step == s.Step {
		return cmp.Or(row.Phase, v1beta1.PhasePending)
	}
	return v1beta1.PhasePending
}

// WrittenOn reports whether an Application's status says that a cluster has had the stage's entries.
func (s *Stage) WrittenOn(app *v1beta1.Application, cluster string) bool {
	return s.Phase(app) != v1beta1.PhasePending && slices.ContainsFunc(app.Status.Clusters, func(row v1beta1.StageCluster) bool {
		return row.Written && row.Name == cluster && row.Policy == s.Policy.Name
	})
}

// Complete reports whether an Application's status says that every stage has passed.
func (d *Desired) Complete(app *v1beta1.Application) bool {
	return len(d.Errors) == 0 && !slices.ContainsFunc(d.Stages, func(s Stage) bool {
		return s.Suspended || s.Phase(app) != v1beta1.PhasePassed
	})
}

// Turns returns a summary of an Application's status that changes whenever Due may answer differently for the same
// spec.
func Turns(app *v1beta1.Application) string {
	turns := fmt.Sprint(RollbackOf(app), app.Status.ObservedGeneration)
	for _, row := range app.Status.SyncPolicies {
		if row.Phase.Written() {
			turns += " " + row.Step + string(row.Phase)
		}
	}
	for _, row := range app.Status.Clusters {
		if row.Written && RollbackOf(app) != 0 {
			turns += " " + row.Policy + "/" + row.Name
		}
	}
	return turns
}

// Leftover is an entry that one of an Application's objects has on a cluster, where no policy has it any more.
type Leftover struct {
	Object  v1beta1.ConfigEntry
	Cluster *v1beta1.ConsulCluster
	Key     entry.Key
}

// Remover returns the stage in whose turn a leftover goes: its own policy's or, if that no longer selects the cluster,
// the last to write there. It is nil if none selects the cluster.
func (d *Desired) Remover(l Leftover) (last *Stage) {
	for i := range d.Stages {
		stage := &d.Stages[i]
		switch {
		case !placement.Selects(stage.Target, l.Cluster):
		case stage.Policy.Name == l.Object.GetLabels()[PolicyLabel]:
			return stage
		case last == nil || !d.Back:
			last = stage
		}
	}
	return last
}

// Stray says why another policy that declares the same entry leads to no cluster, if there is such a policy. Its
// target may be mistyped, and meant for the leftover's cluster.
func (d *Desired) Stray(world *placement.World, l Leftover) (nowhere string) {
	for _, object := range d.Declaring(l.Cluster, l.Key) {
		if object.GetName() != l.Object.GetName() {
			nowhere = cmp.Or(nowhere, world.Nowhere(object.GetOptions().Target))
		}
	}
	return nowhere
}

// Due reports whether the turn has come in which a leftover goes. It goes by the Application's stored status, so that
// the answer outlasts a restart.
func (d *Desired) Due(app *v1beta1.Application, world *placement.World, l Leftover) bool {
	stage := d.Remover(l)
	switch {
	case d.Stray(world, l) != "":
		return false
	case d.Back && app.Status.ObservedGeneration != app.Generation:
		// A new spec may be about to end the rollback.
		return false
	case stage != nil:
		// A cluster that is down must not keep a failed revision on the others.
		return !stage.Suspended && (stage.Phase(app).Written() || d.Back && stage.WrittenOn(app, l.Cluster.Name))
	case d.Back:
		// No stage selects the cluster, so only the failed revision reached it. The exception is a policy whose target now
		// leads nowhere, which may have selected it before.
		return !slices.ContainsFunc(d.Stages, func(s Stage) bool { return world.Nowhere(s.Target) != "" })
	}
	return d.Complete(app)
}

package claim

import (
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

// author returns who gave the object its spec. The operator writes an Application's objects for that one's author.
func (d *Decision) author() plan.Author {
	if d.Application != nil && d.Checked.Invalid == "" && d.hasDesiredSpec(d.Object) {
		return d.applicationAuthor()
	}
	return plan.Author{User: d.Env.User(d.Object)}
}

func (d *Decision) applicationAuthor() plan.Author {
	if d.Desired.Back {
		return plan.Author{Rollback: true, Through: d.applicationName()}
	}
	return plan.Author{User: d.Env.User(d.Application), Through: d.applicationName()}
}

func (d *Decision) applicationName() string {
	return "Application " + d.Application.Namespace + "/" + d.Application.Name
}

// remover returns who took an entry back. Nothing notes who relabels or deletes a cluster.
func (d *Decision) remover(cause removal.Cause) plan.Author {
	switch {
	case cause == removal.Pruned:
		return d.applicationAuthor()
	case cause == removal.Renamed, cause == removal.Retargeted:
		return d.author()
	case cause == removal.Deleted && d.Application != nil:
		return plan.Author{User: d.Application.Status.DeletedBy, Through: d.applicationName()}
	case cause == removal.Deleted:
		return plan.Author{User: d.Object.GetStatus().DeletedBy}
	}
	return plan.Author{}
}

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
	name := "Application " + d.Application.Namespace + "/" + d.Application.Name
	if d.Desired.Back {
		return plan.Author{Rollback: true, Through: name}
	}
	return plan.Author{User: d.Env.User(d.Application), Through: name}
}

// remover returns who took an entry back. Kubernetes keeps no note of who deletes an object or relabels a cluster.
func (d *Decision) remover(cause removal.Cause) plan.Author {
	switch cause {
	case removal.Pruned:
		return d.applicationAuthor()
	case removal.Renamed, removal.Retargeted:
		return d.author()
	}
	return plan.Author{}
}

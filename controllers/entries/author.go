package entries

import (
	"k8s.io/apimachinery/pkg/api/equality"

	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

// author returns who gave the object its spec. The operator writes an Application's objects for that one's author.
func (p *pass) author() plan.Author {
	if p.facts.Application != nil && p.object.GetBody() != nil && p.memo.invalid == "" {
		if want := p.facts.Desired.Object(p.object); want != nil && equality.Semantic.DeepEqual(want.GetOptions(), p.object.GetOptions()) &&
			entry.Declared(want, entry.Scope{}).Equal(entry.Declared(p.object, entry.Scope{})) {
			return p.applicationAuthor()
		}
	}
	return plan.Author{User: author.Of(p.object)}
}

func (p *pass) applicationAuthor() plan.Author {
	app := p.facts.Application
	name := "Application " + app.Namespace + "/" + app.Name
	if p.facts.Desired.Back {
		return plan.Author{Rollback: true, Through: name}
	}
	return plan.Author{User: author.Of(app), Through: name}
}

// remover returns who took an entry back. Kubernetes keeps no note of who deletes an object or relabels a cluster.
func (p *pass) remover(cause removal.Cause) plan.Author {
	switch cause {
	case removal.Pruned:
		return p.applicationAuthor()
	case removal.Renamed, removal.Retargeted:
		return p.author()
	}
	return plan.Author{}
}

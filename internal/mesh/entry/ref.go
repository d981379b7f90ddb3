package entry

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Ref names an object that declares an entry.
type Ref struct {
	Kind            *kinds.Kind
	Namespace, Name string
}

// RefOf returns an object's own.
func RefOf(object v1beta1.ConfigEntry) Ref {
	return Ref{Kind: kinds.Of(object), Namespace: object.GetNamespace(), Name: object.GetName()}
}

// OwnerRefOf returns that of the object which a contribution is for.
func OwnerRefOf(contribution v1beta1.ConfigEntry) Ref {
	to := ContributesTo(contribution)
	return Ref{Kind: kinds.Of(contribution), Namespace: to.Namespace, Name: to.Name}
}

func (r Ref) String() string { return r.Kind.Name + " " + r.Namespace + "/" + r.Name }

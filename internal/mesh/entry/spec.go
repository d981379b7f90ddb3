package entry

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"

	"lictor.dev/lictor/apis/v1beta1"
)

// SameSpec reports whether two objects of one kind have the same spec, in every field that the kind has or will have.
func SameSpec(a, b v1beta1.ConfigEntry) bool {
	return equality.Semantic.DeepEqual(specOf(a).Interface(), specOf(b).Interface())
}

// CopySpec gives an object the whole spec of another of its kind.
func CopySpec(to, from v1beta1.ConfigEntry) {
	specOf(to).Set(specOf(from.DeepCopyObject().(v1beta1.ConfigEntry)))
}

// SetShareWith sets that field of an object whose kind has it.
func SetShareWith(object v1beta1.ConfigEntry, share *v1beta1.ShareWith) {
	specOf(object).FieldByName("ShareWith").Set(reflect.ValueOf(share))
}

func specOf(object v1beta1.ConfigEntry) reflect.Value {
	return reflect.ValueOf(object).Elem().FieldByName("Spec")
}

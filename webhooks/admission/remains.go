package admission

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
	"gomodules.xyz/jsonpatch/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// dropRemains lets a manifest repair an object that was written in v1alpha1 while conversion was off. That leaves no
// entry, and the entry's fields directly under spec, where validation would go on refusing them.
func dropRemains(_ context.Context, request admission.Request, object *metav1.PartialObjectMetadata) ([]jsonpatch.Operation, error) {
	kind, stored, entryAt := kinds.ByName(request.Kind.Kind), request.Kind.Version == v1beta1.GroupVersion.Version, "spec"
	if stored {
		entryAt = "spec.entry"
	}
	has := func(raw []byte, path string) bool { return gjson.GetBytes(raw, path).Exists() }
	if kind == nil || request.OldObject.Raw == nil || has(request.OldObject.Raw, entryAt) || !has(request.Object.Raw, entryAt) {
		return nil, nil
	}
	old, err := readEntry(kind, request.Kind.Version, request.OldObject.Raw)
	if err != nil {
		return nil, err
	}
	var remains []string
	for _, path := range old.GetUnknown() {
		if name, inSpec := strings.CutPrefix(path, "spec."); inSpec && !strings.ContainsAny(name, "./~") {
			remains = append(remains, name)
		}
	}
	if !stored {
		return dropCarried(object, remains), nil
	}
	var patch []jsonpatch.Operation
	for _, name := range remains {
		if has(request.Object.Raw, "spec."+gjson.Escape(name)) {
			patch = append(patch, jsonpatch.NewOperation("remove", "/spec/"+name, nil))
		}
	}
	return patch, nil
}

// dropCarried takes fields out of the annotation in which v1alpha1 carries them.
func dropCarried(object *metav1.PartialObjectMetadata, names []string) []jsonpatch.Operation {
	var carried map[string]json.RawMessage
	if json.Unmarshal([]byte(object.Annotations[v1beta1.FieldsAnnotation]), &carried) != nil {
		return nil
	}
	for _, name := range names {
		delete(carried, name)
	}
	// It came from JSON.
	text, _ := json.Marshal(carried)
	return setKey("annotations", &object.Annotations, v1beta1.FieldsAnnotation, string(text))
}

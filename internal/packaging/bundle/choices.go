package bundle

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

var quoted = regexp.MustCompile(`"([^"]+)"`)

// choices returns the values that a field may have, if they are few. Most such fields have no enum in the schema,
// where OLM v1 would refuse to add one. So it gives admission's rules a wrong value, and they list the right ones.
func (f formField) choices() []string {
	if f.schema.Type != "string" {
		return nil
	}
	var listed string
	for _, value := range f.schema.Enum {
		listed += string(value.Raw)
	}
	if listed == "" {
		for _, err := range f.errorsWith("?") {
			if err.Type == field.ErrorTypeNotSupported {
				listed = err.Detail
			}
		}
	}
	var choices []string
	for _, match := range quoted.FindAllStringSubmatch(listed, -1) {
		choices = append(choices, match[1])
	}
	return choices
}

// errorsWith returns what the rules have against a value of the text field f, in an object that has nothing else.
func (f formField) errorsWith(value string) field.ErrorList {
	path := "spec." + f.betaPath
	manifest := fmt.Sprintf("%q", value)
	for _, step := range slices.Backward(strings.Split(path, ".")) {
		name, isList := strings.CutSuffix(step, firstItem)
		if isList {
			manifest = "[" + manifest + "]"
		}
		manifest = fmt.Sprintf("{%q: %s}", name, manifest)
	}
	findings, err := validate(f.kind, []byte(manifest))
	if err != nil {
		return field.ErrorList{field.TypeInvalid(field.NewPath(path), value, err.Error())}
	}
	return findings.Errors.Filter(func(err error) bool { return !strings.HasPrefix(err.Error(), path+":") })
}

// validate has no findings for a kind whose schema lists all its choices.
func validate(kindName string, manifest []byte) (rules.Findings, error) {
	if kindName == kinds.Application.Name {
		var app v1beta1.Application
		err := json.Unmarshal(manifest, &app)
		// The rules read an Application's entries for each of its stages.
		app.Spec.SyncPolicies = append(app.Spec.SyncPolicies, v1beta1.SyncPolicy{})
		_, findings := rules.Application(&app)
		return findings, err
	}
	kind := kinds.ByName(kindName)
	if kind == nil {
		return rules.Findings{}, nil
	}
	object := kind.New()
	err := json.Unmarshal(manifest, object)
	return rules.Entry(object, rules.PathsIn(v1beta1.GroupVersion.Version)), err
}

package terraform

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/internal/cli/manifest"
)

// IsState reports whether a document is a state file, or what `terraform show -json` prints of a state or a plan.
func IsState(root *manifest.Node) bool { return root.Get("terraform_version") != nil }

// FromState returns the resources of such a document. Those of a plan are as they will be.
func FromState(document manifest.Document) []Resource {
	s, root := &state{file: document.File}, document.Root
	if root.Get("planned_values") != nil {
		s.plan(root)
	} else {
		s.module(root.Get("values", "root_module"))
		s.raw(root)
	}
	return s.found
}

type state struct {
	file  string
	found []Resource
}

// instanceKey matches the [0] or ["a"] in an address.
var instanceKey = regexp.MustCompile(`\[(\d+|"([^"\\]|\\.)*")\]`)

// add takes values that are those of a resource of ours, and not of an object being replaced.
func (s *state) add(resource, instance *manifest.Node, address string, values *manifest.Node) *Resource {
	kind := resource.Get("type").String()
	deposed := instance.Get("deposed").String() + instance.Get("deposed_key").String()
	data := resource.Get("mode").String() != "managed"
	if !wanted(kind) || data && kind != Policy || deposed != "" || values == nil || values.Type != manifest.Object {
		return nil
	}
	r := Resource{
		Block: Block{s.file, instanceKey.ReplaceAllString(address, "")}, Type: kind, Address: address, File: s.file,
		ID: values.Get("id").String(), Values: values, Stored: true, Data: data,
	}
	r.decodeJSON(false)
	s.found = append(s.found, r)
	return &s.found[len(s.found)-1]
}

func (s *state) module(module *manifest.Node) {
	for _, resource := range module.Get("resources").List() {
		s.add(resource, resource, resource.Get("address").String(), resource.Get("values"))
	}
	for _, child := range module.Get("child_modules").List() {
		s.module(child)
	}
}

func (s *state) raw(root *manifest.Node) {
	for _, resource := range root.Get("resources").List() {
		block := strings.TrimPrefix(resource.Get("module").String()+"."+resource.Get("type").String()+"."+resource.Get("name").String(), ".")
		for _, instance := range resource.Get("instances").List() {
			address := block
			if key := instance.Get("index_key"); key != nil {
				address += "[" + string(key.JSON()) + "]"
			}
			s.add(resource, instance, address, instance.Get("attributes"))
		}
	}
}

func (s *state) plan(root *manifest.Node) {
	for _, resource := range root.Get("resource_changes").List() {
		change := resource.Get("change")
		if r := s.add(resource, resource, resource.Get("address").String(), change.Get("after")); r != nil {
			r.Stored = string(change.Get("actions").JSON()) == `["no-op"]`
			// The provider works these two out, and neither is part of an entry.
			r.unknowns(change.Get("after_unknown").Without("id", "datacenter"), nil)
		}
	}
}

// unknowns faults each place that a plan marks with true.
func (r *Resource) unknowns(marks *manifest.Node, at *field.Path) {
	if marks == nil {
		return
	}
	if marks.Type == manifest.Bool && marks.Text == "true" {
		r.Problems = append(r.Problems, manifest.Problem{Line: marks.Line, Field: at.String(),
			Message: "is known only after apply; apply the plan, and import what `terraform show -json` then prints"})
	}
	for n, item := range marks.Items {
		r.unknowns(item, at.Index(n))
	}
	for _, f := range marks.Fields {
		r.unknowns(f.Value, at.Child(f.Key))
	}
}

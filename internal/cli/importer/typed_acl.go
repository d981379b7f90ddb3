package importer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/terraform"
	"lictor.dev/lictor/internal/mesh/entry"
)

// globalManagement is the ID of the policy of that name.
const globalManagement = "00000000-0000-0000-0000-000000000001"

func (t *typed) role() { t.links("policies", "policy") }

// links respells a list of policies or roles, with those that attachments add under their own attribute.
func (t *typed) links(attribute, attached string) {
	written := slices.Clone(t.root.Get(attribute).List())
	for _, part := range t.related.parts[t.Resource] {
		if link := part.Values.Get(attached); link != nil {
			written = append(written, link)
		}
	}
	list := &manifest.Node{Type: manifest.List, Line: t.root.LineOf(attribute)}
	for _, link := range written {
		name := t.nameOfLink(attribute, link.Text)
		list.Items = append(list.Items, manifest.NewObject(link.Line).Node.With("name", t.text(name)))
	}
	t.root = t.root.With(attribute, list)
}

// nameOfLink returns the name of a policy that may be given by its ID.
func (t *typed) nameOfLink(attribute, link string) string {
	policy := t.related.find(t.Resource, terraform.Policy, link)
	switch {
	case link == globalManagement:
		return "global-management"
	case policy != nil && policy.Values.Get("name") == nil:
		t.leavesOpen(attribute, "the name of "+policy.Address+" cannot be known")
	case policy != nil:
		return policy.Values.Get("name").Text
	case uuid.Validate(link) == nil:
		t.fault(attribute, fmt.Sprintf("no resource here tells the name that goes with the ID %s; --from-consul has it", link))
	}
	return link
}

func (t *typed) authMethod() {
	if config := t.root.Get(terraform.ConfigJSON); config != nil && !isZero(config) {
		t.root = t.root.With("config", config)
	}
	t.root = renamed(t.root.Without(terraform.ConfigJSON), "namespace_rule", "namespace_rules")
}

func (t *typed) bindingRule() { t.nameBy(t.Values.Get("id").String()) }

func (t *typed) token() {
	accessor := cmp.Or(t.root.Get("accessor_id").String(), t.Values.Get("id").String())
	t.root = t.root.Without("accessor_id")
	t.links("policies", "policy")
	t.links("roles", "role")
	switch {
	case accessor == entry.AnonymousAccessor:
		t.root = t.root.With("name", t.text(entry.AnonymousName))
	case accessor == "" && (t.root.Get("description").String() == "" || t.label() == entry.AnonymousName):
		t.leavesOpen("accessor_id", "only the state tells which of Consul's tokens this is")
	default:
		t.nameBy(accessor)
	}
}

// nameBy names what has only an ID in Consul. Where that is not known, the operator adopts the one that is equal.
func (t *typed) nameBy(id string) {
	if id != "" {
		t.objectName = t.label()
	}
	t.root = t.root.With("name", t.text(cmp.Or(id, t.label())))
}

package importer

import (
	"cmp"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/mesh/entry"
)

// service respells an instance with all that the provider adds to it, so that the result equals what Consul holds.
func (t *typed) service() {
	values := t.root
	empty := manifest.NewObject(values.Line).Node
	node := empty
	for _, part := range t.related.parts[t.Resource] {
		node = withoutEmpty(part.Values)
	}
	address := cmp.Or(values.Get("address").String(), node.Get("address").String())
	if address == "" {
		t.leavesOpen("address", "is that of its node, which is no resource here")
	}
	name := values.Get("name").String()
	id := cmp.Or(values.Get("service_id").String(), name)

	service := values.Without("node", "datacenter", "namespace", "partition", "external", "check", "service_id").
		With("id", t.text(id)).
		With("address", t.text(address)).
		With("meta", withDefault(cmp.Or(values.Get("meta"), empty), entry.SourceMeta, "terraform")).
		With("weights", withDefault(withDefault(cmp.Or(values.Get("weights"), empty), "passing", "1"), "warning", "1"))
	checks := &manifest.Node{Type: manifest.List, Line: values.Line}
	for _, check := range blocksOf(values.Get("check")) {
		checks.Items = append(checks.Items, respellCheck(check))
	}
	t.root = only(values, "node", "namespace", "partition").
		With("name", t.text(name+"/"+values.Get("node").String()+"/"+id)).
		With("address", t.text(node.Get("address").String())).
		With("node_meta", cmp.Or(node.Get("meta"), empty)).
		With("service", service).
		With("checks", checks)
}

func respellCheck(check *manifest.Node) *manifest.Node {
	own := []string{"check_id", "name", "notes", "status"}
	headers := manifest.NewObject(check.Line).Node
	for _, header := range blocksOf(check.Get("header")) {
		headers = headers.With(header.Get("name").String(), cmp.Or(header.Get("value"), &manifest.Node{Type: manifest.List}))
	}
	definition := check.Without(own...).With("header", headers)
	definition = withDefault(withDefault(definition, "method", "GET"), "deregister_critical_service_after", "30s")
	return only(check, own...).With("definition", definition)
}

// blocksOf returns the blocks under a key, which may be nil. Terraform's JSON may have a single one as an object.
func blocksOf(node *manifest.Node) []*manifest.Node {
	if node != nil && node.Type == manifest.Object {
		return []*manifest.Node{node}
	}
	return node.List()
}

// peering leaves out all but the name, since the rest is a credential or what Consul says of the peer.
func (t *typed) peering() {
	t.root = renamed(only(t.root, "peer_name", "partition", "meta"), "peer_name", "name")
}

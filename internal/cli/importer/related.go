package importer

import (
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/terraform"
	"lictor.dev/lictor/internal/mesh/entry"
)

// related says how the resources of some files or of a state belong together. One entry may take several: a role or a
// token has its attachments as parts, and a service has its node.
type related struct {
	resources []*terraform.Resource
	byID      map[reference]*terraform.Resource
	parts     map[*terraform.Resource][]*terraform.Resource
	isPart    map[*terraform.Resource]bool
}

// reference is how one resource finds another of its module or state.
type reference struct{ within, resourceType, id string }

// attachments holds the type of resource that each kind of attachment is for, and the attribute that names it.
var attachments = map[string]struct{ to, by string }{
	terraform.RolePolicy:  {terraform.Role, "role_id"},
	terraform.TokenPolicy: {terraform.Token, "token_id"},
	terraform.TokenRole:   {terraform.Token, "token_id"},
}

func relate(resources []terraform.Resource) *related {
	all := &related{
		byID:   map[reference]*terraform.Resource{},
		parts:  map[*terraform.Resource][]*terraform.Resource{},
		isPart: map[*terraform.Resource]bool{},
	}
	for n := range resources {
		all.add(&resources[n])
	}
	for n := range resources {
		r := &resources[n]
		if r.Type == terraform.Service {
			all.join(r, all.find(r, terraform.Node, nodeID(r, "node")))
		}
		attachment, attaches := attachments[r.Type]
		if !attaches {
			continue
		}
		id := r.Values.Get(attachment.by).String()
		if id == entry.AnonymousAccessor && all.find(r, terraform.Token, id) == nil {
			// Consul has that token, so only its attachments are resources.
			values := manifest.NewObject(r.Values.Line).Node.With("accessor_id", manifest.NewString(id, r.Values.Line))
			all.add(&terraform.Resource{Block: r.Block, Type: terraform.Token, Address: r.Address, File: r.File, Values: values})
		}
		all.join(all.find(r, attachment.to, id), r)
	}
	return all
}

func (all *related) add(r *terraform.Resource) {
	all.resources = append(all.resources, r)
	ids := []string{r.ID, r.Values.Get("accessor_id").String()}
	if r.Type == terraform.Node {
		ids = []string{nodeID(r, "name")}
	}
	for _, id := range ids {
		if id != "" {
			all.byID[reference{r.Block.Within, r.Type, id}] = r
		}
	}
}

// nodeID tells the node that an attribute of a resource names from those of other datacenters.
func nodeID(r *terraform.Resource, attribute string) string {
	return strings.ToLower(r.Alias + "/" + r.Values.Get("datacenter").String() + "/" + r.Values.Get(attribute).String())
}

func (all *related) find(from *terraform.Resource, resourceType, id string) *terraform.Resource {
	return all.byID[reference{from.Block.Within, resourceType, id}]
}

// join does nothing if either is nil.
func (all *related) join(whole, part *terraform.Resource) {
	if whole != nil && part != nil {
		all.parts[whole] = append(all.parts[whole], part)
		all.isPart[part] = true
	}
}

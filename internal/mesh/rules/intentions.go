package rules

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

const maxDescription = 512

func init() { register((*checker).intentions) }

func (c *checker) intentions(at *field.Path, body *v1beta1.ServiceIntentionsEntry) {
	c.wildcards(at.Child("destination"), body.Destination.Namespace, body.Destination.Name)
	c.jwtRequirement(at.Child("jwt"), body.JWT)
	c.require(at.Child("sources"), len(body.Sources) > 0, "")
	if !c.within(at.Child("sources"), len(body.Sources), MaxSources) {
		return
	}
	named := seen{}
	for i, source := range body.Sources {
		at := at.Child("sources").Index(i)
		named.once(c, at.Child("name"), entry.SourceID(&source))
		c.source(at, source)
		c.forbid(at.Child("permissions"), len(source.Permissions) > 0 && c.name == entry.Wildcard,
			`destination "*" takes only an action`)
	}
}

func (c *checker) wildcards(at *field.Path, namespace, name string) {
	c.wholeWildcard(at.Child("name"), name)
	c.wholeWildcard(at.Child("namespace"), namespace)
	if namespace == entry.Wildcard && name != entry.Wildcard {
		c.add(field.Invalid(at.Child("name"), name, `must be "*" where namespace is "*"`))
	}
}

func (c *checker) wholeWildcard(at *field.Path, value string) {
	if value != entry.Wildcard && strings.Contains(value, entry.Wildcard) {
		c.add(field.Invalid(at, value, `"*" must stand alone`))
	}
}

func (c *checker) noWildcard(at *field.Path, value string) {
	if strings.Contains(value, entry.Wildcard) {
		c.add(field.Invalid(at, value, "takes no wildcard"))
	}
}

func (c *checker) source(at *field.Path, source v1beta1.IntentionSource) {
	c.require(at.Child("name"), source.Name != "", "")
	c.wildcards(at, source.Namespace, source.Name)
	c.tenant(at, source.Peer, source.Partition, source.SamenessGroup)
	if len(source.Description) > maxDescription {
		c.add(field.TooLong(at.Child("description"), source.Description, maxDescription))
	}
	c.oneOf(at.Child("action"), source.Action, "allow", "deny")
	c.require(at.Child("action"), c.atMostOne(at, choice{"action", source.Action != ""}, choice{"permissions", len(source.Permissions) > 0}),
		"a source needs action or permissions")
	for i, permission := range source.Permissions {
		c.permission(at.Child("permissions").Index(i), permission)
	}
}

// tenant checks the three ways to name another cluster or partition.
func (c *checker) tenant(at *field.Path, peer, partition, group string) {
	c.noWildcard(at.Child("peer"), peer)
	c.noWildcard(at.Child("partition"), partition)
	c.noWildcard(at.Child("samenessGroup"), group)
	c.atMostOne(at, choice{"peer", peer != ""}, choice{"partition", partition != ""}, choice{"samenessGroup", group != ""})
}

func (c *checker) permission(at *field.Path, permission v1beta1.Permission) {
	c.require(at.Child("action"), permission.Action != "", "")
	c.oneOf(at.Child("action"), permission.Action, "allow", "deny")
	c.jwtRequirement(at.Child("jwt"), permission.JWT)

	http, at := permission.HTTP, at.Child("http")
	c.require(at, c.pathMatch(at, http.PathMatch) || len(http.Header)+len(http.Methods) > 0, "needs a path, header or method to match")
	c.methods(at.Child("methods"), http.Methods)
	for i, header := range http.Header {
		at := at.Child("header").Index(i)
		c.headerMatch(at, header.HeaderMatch, choice{"contains", header.Contains != ""})
		c.forbid(at.Child("ignoreCase"), header.IgnoreCase && (header.Present || header.Regex != ""),
			"is only for exact, prefix, suffix and contains")
	}
}

func (c *checker) jwtRequirement(at *field.Path, requirement v1beta1.JWTRequirement) {
	for i, provider := range requirement.Providers {
		c.require(at.Child("providers").Index(i).Child("name"), provider.Name != "", "")
	}
}

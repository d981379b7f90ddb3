package rules

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// sharing checks shareWith and contributeTo, on the kinds that have them.
func (c *checker) sharing(paths Paths, object v1beta1.ConfigEntry) {
	share, owner := entry.SharesWith(object), entry.ContributesTo(object)
	c.atMostOne(paths.Options, choice{"contributeTo", owner != nil}, choice{"shareWith", share != nil})
	if share != nil {
		at := paths.Options.Child("shareWith")
		c.require(at.Child("namespaceSelector"), share.NamespaceSelector != nil || share.Grants != nil, "{} selects every namespace; or set grants")
		c.selector(at.Child("namespaceSelector"), share.NamespaceSelector)
		if grants := share.Grants; c.within(at.Child("grants"), len(grants), MaxGrants) {
			for i, grant := range grants {
				c.grant(at.Child("grants").Index(i), kinds.Of(object), grant)
			}
		}
	}
	if owner == nil {
		return
	}
	at := paths.Options.Child("contributeTo")
	c.require(at.Child("name"), owner.Name != "", "")
	c.objectName(at.Child("name"), owner.Name)
	c.format(at.Child("namespace"), owner.Namespace, validation.IsDNS1123Label)
	c.forbid(at, owner.Namespace == object.GetNamespace() && owner.Name == object.GetName(), "names this object itself")
	c.contribution(paths.Entry, object.GetBody())
}

// OrphanedContribution faults a deletionPolicy that cannot be honoured. It is no part of Entry, since a stored
// contribution that has it is better kept in force than rejected.
func OrphanedContribution(object v1beta1.ConfigEntry, paths Paths) field.ErrorList {
	if entry.ContributesTo(object) == nil || object.GetOptions().DeletionPolicy != v1beta1.DeletionOrphan {
		return nil
	}
	return field.ErrorList{field.Forbidden(paths.Options.Child("deletionPolicy"),
		"a contribution cannot be orphaned, since its owner's entry keeps only what some object declares: to keep its items, have the owner declare them")}
}

// ConsentIsClear reports whether a stored object's shareWith can be acted on, given what Entry found. It cannot if it
// has an error itself, or if it is absent where it may have been mistyped or lost.
func ConsentIsClear(object v1beta1.ConfigEntry, findings Findings) bool {
	_, unreadable := object.GetAnnotations()[v1beta1.FieldsAnnotation]
	if unreadable || findings.TooLarge || object.GetBody() == nil || entry.SharesWith(object) == nil && len(object.GetUnknown()) > 0 {
		return false
	}
	return !slices.ContainsFunc(findings.Errors, func(err *field.Error) bool { return strings.HasPrefix(err.Field, "spec.shareWith") })
}

func (c *checker) contribution(at *field.Path, body v1beta1.Body) {
	const ownerOnly = "only the owner may set it, since it binds every service"
	list := "services"
	switch body := body.(type) {
	case *v1beta1.ServiceIntentionsEntry:
		c.forbid(at.Child("jwt"), len(body.JWT.Providers) > 0, "only the owner may set it, since it binds every source")
		list = ""
	case *v1beta1.IngressGatewayEntry:
		c.forbid(at.Child("tls"), !reflect.ValueOf(body.TLS).IsZero(), ownerOnly)
		c.forbid(at.Child("defaults"), !reflect.ValueOf(body.Defaults).IsZero(), ownerOnly)
		for i, listener := range body.Listeners {
			c.forbid(at.Child("listeners").Index(i).Child("tls"), listener.TLS != nil, ownerOnly)
		}
		list = "listeners"
	}
	parts, listed := sharing.Parts(body), seen{}
	c.require(at.Child(list), list == "" || len(parts) > 0, "a contribution must add something")
	for _, part := range parts {
		c.forbid(at.Child(part.Field, "name"), part.Name == entry.Wildcard, "a contribution may add only exact "+part.Noun()+"s")
		if body.KindName() == kinds.ExportedServices.Name {
			listed.once(c, at.Child(part.Field, "name"), part.Key())
		}
	}
}

func (c *checker) grant(at *field.Path, kind *kinds.Kind, grant v1beta1.Grant) {
	c.require(at.Child("namespaceSelector"), grant.NamespaceSelector != nil, "{} selects every namespace")
	c.selector(at.Child("namespaceSelector"), grant.NamespaceSelector)
	intentions, ingress := kind == kinds.ServiceIntentions, kind == kinds.IngressGateway
	c.require(at.Child("sources"), !intentions || len(grant.Sources) > 0, `"*" admits every source`)
	// An empty list would be taken for no bound, and read as the tightest.
	only := func(name string, applies, given bool, length int) {
		c.forbid(at.Child(name), given && !applies, "does not apply to kind "+kind.Name)
		c.require(at.Child(name), !given || length > 0, "list at least one, or leave it out")
	}
	only("sources", intentions, len(grant.Sources) > 0, len(grant.Sources))
	only("permissions", intentions, grant.Permissions != nil, len(grant.Permissions))
	only("services", !intentions, grant.Services != nil, len(grant.Services))
	only("ports", ingress, grant.Ports != nil, len(grant.Ports))
	only("hosts", ingress, len(grant.Hosts) > 0, len(grant.Hosts))
	only("certificates", ingress || kind == kinds.TerminatingGateway, len(grant.Certificates) > 0, len(grant.Certificates))
	only("consumers", kind == kinds.ExportedServices, grant.Consumers != nil, len(grant.Consumers))
	c.patterns(at.Child("sources"), grant.Sources)
	c.patterns(at.Child("services"), grant.Services)
	c.patterns(at.Child("hosts"), grant.Hosts)
	c.patterns(at.Child("certificates"), grant.Certificates)
	for i, port := range grant.Ports {
		c.between(at.Child("ports").Index(i), port, 1, math.MaxUint16)
	}
	for i, permission := range grant.Permissions {
		c.permission(at.Child("permissions").Index(i), permission)
	}
}

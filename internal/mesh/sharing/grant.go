package sharing

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/pattern"
)

// Admits reports whether a part is within a grant's bounds.
func Admits(grant v1beta1.Grant, p Part) bool {
	if p.source != nil {
		return grantsSource(grant.Sources, p.ID) && permitted(grant.Permissions, p.source)
	}
	granted := func(patterns []string) func(string) bool {
		return func(name string) bool { return pattern.Any(patterns, name) }
	}
	return (len(grant.Services) == 0 || pattern.Any(grant.Services, p.Name)) &&
		(len(grant.Ports) == 0 || p.listener == nil || slices.Contains(grant.Ports, p.listener.Port)) &&
		(len(grant.Consumers) == 0 || p.exported == nil || within(p.exported.Consumers, grant.Consumers)) &&
		all(p.hosts(), granted(grant.Hosts)) &&
		// With "..", a path could leave the folder that a pattern names.
		all(p.certificates(), func(name string) bool { return granted(grant.Certificates)(name) && !strings.Contains(name, "..") })
}

// grantsSource lets a "*" within a pattern stand for part of one name only. So "shop-*" does not admit
// "shop-web peer=east", which is another mesh's service. By itself "*" admits every source.
func grantsSource(patterns []string, id string) bool {
	return slices.ContainsFunc(patterns, func(text string) bool {
		return text == entry.Wildcard || pattern.Parse(text).Matches(id) && strings.Count(text, "=") == strings.Count(id, "=")
	})
}

// denyTheRest matches every request.
var denyTheRest = v1beta1.Permission{Action: "deny", HTTP: v1beta1.PermissionHTTP{PathMatch: v1beta1.PathMatch{PathPrefix: "/"}}}

// Within returns the part as Consul is to hold it under these grants. Consul leaves a request that matches none of a
// source's permissions to its default policy, which may be to allow. So where the grants list permissions, the
// source ends with one that denies the rest.
func (p Part) Within(grants []v1beta1.Grant) Part {
	if p.source == nil || len(p.source.Permissions) == 0 || len(grants) == 0 {
		return p
	}
	unbounded := slices.ContainsFunc(grants, func(grant v1beta1.Grant) bool { return len(grant.Permissions) == 0 && Admits(grant, p) })
	closed := reflect.DeepEqual(p.source.Permissions[len(p.source.Permissions)-1], denyTheRest)
	if unbounded || closed {
		return p
	}
	p.source = p.source.DeepCopy()
	p.source.Permissions = append(p.source.Permissions, denyTheRest)
	return p
}

func (p Part) certificates() []string {
	var names []string
	switch {
	case p.linked != nil:
		names = []string{p.linked.CAFile, p.linked.CertFile, p.linked.KeyFile}
	case p.listed != nil:
		names = []string{p.listed.TLS.SDS.CertResource}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// permitted reports whether a source allows no request that bounds do not. It errs towards no.
func permitted(bounds []v1beta1.Permission, source *v1beta1.IntentionSource) bool {
	if len(bounds) == 0 {
		return true
	}
	for i, permission := range source.Permissions {
		if permission.Action != "deny" && !allowed(bounds, permission, source.Permissions[:i]) {
			return false
		}
	}
	return source.Action != "allow"
}

// allowed goes through bounds as Consul would, where the first match applies.
func allowed(bounds []v1beta1.Permission, permission v1beta1.Permission, earlier []v1beta1.Permission) bool {
	for _, bound := range bounds {
		if bound.Action == "allow" {
			if covers(bound, permission) {
				return true
			}
		} else if !disjoint(bound.HTTP, permission.HTTP) &&
			!slices.ContainsFunc(earlier, func(e v1beta1.Permission) bool { return e.Action == "deny" && covers(e, bound) }) {
			return false
		}
	}
	return false
}

// covers reports whether wide matches every request that narrow does.
func covers(wide, narrow v1beta1.Permission) bool {
	w, n := wide.HTTP, narrow.HTTP
	path := w.PathMatch == v1beta1.PathMatch{} || w.PathMatch == n.PathMatch ||
		w.PathPrefix != "" && strings.HasPrefix(n.PathExact+n.PathPrefix, w.PathPrefix)
	return path && (len(w.Methods) == 0 || len(n.Methods) > 0 && all(n.Methods, among(w.Methods))) && within(w.Header, n.Header) &&
		(len(wide.JWT.Providers) == 0 || reflect.DeepEqual(wide.JWT, narrow.JWT))
}

// disjoint reports whether no request can match both.
func disjoint(a, b v1beta1.PermissionHTTP) bool {
	if len(a.Methods) > 0 && len(b.Methods) > 0 && !slices.ContainsFunc(a.Methods, among(b.Methods)) {
		return true
	}
	first, second := a.PathExact+a.PathPrefix, b.PathExact+b.PathPrefix
	reaches := func(prefix, path string) bool { return prefix != "" && strings.HasPrefix(path, prefix) }
	return first != "" && second != "" && first != second && !reaches(a.PathPrefix, second) && !reaches(b.PathPrefix, first)
}

// among ignores case, since a method reaches Consul in capitals however it was typed.
func among(methods []v1beta1.HTTPMethod) func(v1beta1.HTTPMethod) bool {
	return func(method v1beta1.HTTPMethod) bool {
		return slices.ContainsFunc(methods, func(other v1beta1.HTTPMethod) bool { return strings.EqualFold(string(method), string(other)) })
	}
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func within[T comparable](items, set []T) bool {
	return all(items, func(item T) bool { return slices.Contains(set, item) })
}

// GrantFor returns a narrow grant that admits these parts from a namespace.
func GrantFor(namespace string, parts []Part) v1beta1.Grant {
	grant := v1beta1.Grant{NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: namespace}}}
	connections := false
	for _, p := range parts {
		if p.source != nil {
			grant.Sources, connections = add(grant.Sources, p.ID), connections || p.source.Action == "allow"
			for _, permission := range p.source.Permissions {
				if permission.Action == "allow" && !allowed(grant.Permissions, permission, nil) {
					grant.Permissions = append(grant.Permissions, permission)
				}
			}
			continue
		}
		grant.Services, grant.Hosts, grant.Certificates = add(grant.Services, p.Name), add(grant.Hosts, p.hosts()...), add(grant.Certificates, p.certificates()...)
		if p.listener != nil {
			grant.Ports = add(grant.Ports, p.listener.Port)
		}
		if p.exported != nil {
			grant.Consumers = add(grant.Consumers, p.exported.Consumers...)
		}
	}
	if connections {
		grant.Permissions = nil
	}
	return grant
}

func add[T comparable](set []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set
}

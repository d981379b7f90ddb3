package traffic

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// maxCompared is with how many earlier routes or permissions each is compared, so that time grows linearly.
const maxCompared = 1000

// Shadow is a route or a permission that no request can reach, because earlier ones take all that it matches.
type Shadow struct {
	// Source is the index of the permission's source, or -1 for a route. SourceID is that source's.
	Source   int
	SourceID string
	// Field is like routes[2] or permissions[1]. By has those that take its requests, each with what it matches.
	Field string
	By    []string
}

// test is what a route and a permission have in common.
type test struct {
	v1beta1.PathMatch
	anyCase bool
	methods []v1beta1.HTTPMethod
	// values has the tests on headers, and those on query parameters with a "?" before the name.
	values []v1beta1.PermissionHeader
	jwt    v1beta1.JWTRequirement
	words  string
}

// Shadows returns those in the body of a router or of intentions. It misses some, such as where two different regular
// expressions overlap, but names none that a request can reach.
func Shadows(body v1beta1.Body) (shadows []Shadow) {
	m := New(nil, Unknown)
	switch body := body.(type) {
	case *v1beta1.ServiceRouterEntry:
		return m.shadowsAmong(routeTests(body.Routes), "routes", Shadow{Source: -1})
	case *v1beta1.ServiceIntentionsEntry:
		for i := range body.Sources {
			source := &body.Sources[i]
			place := Shadow{Source: i, SourceID: entry.SourceID(source)}
			shadows = append(shadows, m.shadowsAmong(permissionTests(source.Permissions), "permissions", place)...)
		}
	}
	return shadows
}

func routeTests(routes []v1beta1.Route) []test {
	tests := make([]test, len(routes))
	for i, route := range routes {
		match := route.Match.HTTP
		t := test{PathMatch: match.PathMatch, anyCase: match.CaseInsensitive, methods: match.Methods, words: MatchWords(match)}
		for _, header := range match.Header {
			header.Name = strings.ToLower(header.Name)
			t.values = append(t.values, v1beta1.PermissionHeader{HeaderMatch: header})
		}
		for _, param := range match.QueryParam {
			asHeader := v1beta1.HeaderMatch{Name: "?" + param.Name, Present: param.Present, Exact: param.Exact, Regex: param.Regex}
			t.values = append(t.values, v1beta1.PermissionHeader{HeaderMatch: asHeader})
		}
		tests[i] = t
	}
	return tests
}

func permissionTests(permissions []v1beta1.Permission) (tests []test) {
	for i, permission := range permissions {
		http := permission.HTTP
		// A last permission that denies the rest is a precaution, which Lictor itself adds under some grants.
		if i == len(permissions)-1 && permission.Action == "deny" && http.PathPrefix == "/" && len(http.Methods)+len(http.Header) == 0 {
			break
		}
		t := test{PathMatch: http.PathMatch, methods: http.Methods, jwt: permission.JWT, words: permissionWords(permission)}
		for _, header := range http.Header {
			header.Name = strings.ToLower(header.Name)
			t.values = append(t.values, header)
		}
		tests = append(tests, t)
	}
	return tests
}

func (m *Mesh) shadowsAmong(tests []test, list string, place Shadow) (shadows []Shadow) {
	for i, later := range tests {
		shadow := place
		shadow.Field = fmt.Sprintf("%s[%d]", list, i)
		for _, by := range m.takers(tests[:min(i, maxCompared)], later) {
			shadow.By = append(shadow.By, fmt.Sprintf("%s[%d] (%s)", list, by, tests[by].words))
		}
		if len(shadow.By) > 0 {
			shadows = append(shadows, shadow)
		}
	}
	return shadows
}

// takers returns the earlier tests that between them take every request of a later one, or nil. Each method may go to another.
func (m *Mesh) takers(earlier []test, later test) (takers []int) {
	methods := later.methods
	if len(methods) == 0 {
		methods = []v1beta1.HTTPMethod{""}
	}
	for _, method := range methods {
		i := slices.IndexFunc(earlier, func(wide test) bool { return wide.takesMethod(method) && m.covers(wide, later) })
		if i < 0 {
			return nil
		}
		takers = append(takers, i)
	}
	slices.Sort(takers)
	return slices.Compact(takers)
}

func (t test) takesMethod(method v1beta1.HTTPMethod) bool {
	return len(t.methods) == 0 ||
		slices.ContainsFunc(t.methods, func(own v1beta1.HTTPMethod) bool { return strings.EqualFold(string(own), string(method)) })
}

// covers reports whether wide matches every request that narrow does, whatever their methods.
func (m *Mesh) covers(wide, narrow test) bool {
	takesAnyPath := wide.PathMatch == v1beta1.PathMatch{} || wide.PathPrefix == "/" || wide.PathRegex == ".*" || wide.PathRegex == "/.*"
	if !takesAnyPath && !m.implies(narrow.pathTest(), wide.pathTest()) {
		return false
	}
	for _, needed := range wide.values {
		if !slices.ContainsFunc(narrow.values, func(held v1beta1.PermissionHeader) bool { return m.implies(held, needed) }) {
			return false
		}
	}
	return len(wide.jwt.Providers) == 0 || reflect.DeepEqual(wide.jwt, narrow.jwt)
}

func (t test) pathTest() v1beta1.PermissionHeader {
	match := v1beta1.HeaderMatch{Exact: t.PathExact, Prefix: t.PathPrefix, Regex: t.PathRegex}
	return v1beta1.PermissionHeader{HeaderMatch: match, IgnoreCase: t.anyCase && t.PathRegex == ""}
}

// implies reports whether every value that passes one test also passes another.
func (m *Mesh) implies(held, needed v1beta1.PermissionHeader) bool {
	switch {
	case held == needed:
		return true
	case held.Name != needed.Name, held.Invert, needed.Invert:
		return false
	case needed.Present:
		return true
	case held.IgnoreCase && !needed.IgnoreCase:
		return false
	case held.Exact != "":
		return m.matchText(held.Exact, needed) == yes
	case held.Prefix != "":
		return needed.Prefix+needed.Contains != "" && m.matchText(held.Prefix, needed) == yes
	case held.Suffix != "":
		return needed.Suffix+needed.Contains != "" && m.matchText(held.Suffix, needed) == yes
	}
	return held.Contains != "" && needed.Contains != "" && m.matchText(held.Contains, needed) == yes
}

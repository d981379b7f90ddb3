package traffic

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// AllPaths is how MatchWords describes a route without tests.
const AllPaths = "/*"

// MatchWords describes the requests that a route takes.
func MatchWords(match v1beta1.RouteHTTPMatch) string {
	tests := []string{methodWords(match.Methods), pathWords(match.PathMatch)}
	if match.CaseInsensitive && match.PathExact+match.PathPrefix != "" {
		tests = append(tests, "in any case")
	}
	for _, h := range match.Header {
		tests = append(tests, headerWords(v1beta1.PermissionHeader{HeaderMatch: h}))
	}
	for _, q := range match.QueryParam {
		tests = append(tests, "?"+q.Name+after("=", q.Exact)+after("~", q.Regex))
	}
	return cmp.Or(words(tests...), AllPaths)
}

// SourceWords describes what a source may do.
func SourceWords(source *v1beta1.IntentionSource) string {
	rules := make([]string, len(source.Permissions))
	for i, permission := range source.Permissions {
		rules[i] = permissionWords(permission)
	}
	return cmp.Or(strings.Join(rules, "; "), source.Action)
}

func permissionWords(permission v1beta1.Permission) string {
	rule := []string{permission.Action, methodWords(permission.HTTP.Methods), pathWords(permission.HTTP.PathMatch)}
	for _, h := range permission.HTTP.Header {
		rule = append(rule, headerWords(h))
	}
	return words(append(rule, jwtWords(permission.JWT))...)
}

func jwtWords(requirement v1beta1.JWTRequirement) string {
	var providers []string
	for _, provider := range requirement.Providers {
		providers = append(providers, "JWT of "+provider.Name)
	}
	return words(providers...)
}

func methodWords(list []v1beta1.HTTPMethod) string {
	names := make([]string, len(list))
	for i, method := range list {
		names[i] = string(method)
	}
	return strings.Join(names, ",")
}

func pathWords(match v1beta1.PathMatch) string {
	if match.PathPrefix != "" {
		return match.PathPrefix + "*"
	}
	return cmp.Or(match.PathExact, after("path~", match.PathRegex))
}

func headerWords(h v1beta1.PermissionHeader) string {
	test := "header " + h.Name + cmp.Or(after("=", h.Exact), after("~", h.Regex), after(" begins ", h.Prefix), after(" ends ", h.Suffix), after(" has ", h.Contains))
	if h.IgnoreCase {
		test += " in any case"
	}
	if h.Invert {
		return "not " + test
	}
	return test
}

func (r Rule) String() string {
	switch {
	case r.Entry == nil:
		return DefaultPolicy
	case r.Permission < 0:
		return fmt.Sprintf("%s, source %s: %s", r.Entry, entry.SourceID(r.Source), SourceWords(r.Source))
	}
	return fmt.Sprintf("%s, source %s, permissions[%d]: %s", r.Entry, entry.SourceID(r.Source), r.Permission, permissionWords(r.Source.Permissions[r.Permission]))
}

// Where names the end of a leg, like api [v2] in dc2.
func (l Leg) Where() string {
	name := l.End().String()
	if l.Subset != "" {
		name += " [" + l.Subset + "]"
	}
	return words(name, after("in ", words(l.Datacenter, after("partition ", l.Partition), after("peer ", l.Peer))))
}

// Percent is the share as Consul rounds it.
func (l Leg) Percent() float64 { return math.Round(l.Share*100) / 100 }

// String gives the share too, unless it is the whole.
func (l Leg) String() string {
	if l.Percent() == 100 {
		return l.Where()
	}
	return strconv.FormatFloat(l.Percent(), 'f', -1, 64) + "% " + l.Where()
}

// after puts a prefix on text, unless that is empty.
func after(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// words joins those that are not empty.
func words(list ...string) string {
	return strings.Join(slices.DeleteFunc(list, func(word string) bool { return word == "" }), " ")
}

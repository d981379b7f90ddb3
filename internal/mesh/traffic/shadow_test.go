package traffic

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
)

func routerOf(g Gomega, matches ...string) *v1beta1.ServiceRouterEntry {
	body := &v1beta1.ServiceRouterEntry{}
	for _, match := range matches {
		var route v1beta1.Route
		g.Expect(yaml.UnmarshalStrict([]byte("match: {http: {"+match+"}}"), &route)).To(Succeed())
		body.Routes = append(body.Routes, route)
	}
	return body
}

func TestShadowedRoutes(t *testing.T) {
	g := NewWithT(t)
	// The last route of each case is the one in question.
	for routes, shadowed := range map[string]bool{
		" | pathExact: /a":                                                                 true,
		"pathPrefix: / | pathRegex: '/a.*'":                                                true,
		"pathPrefix: /a | pathPrefix: /ab":                                                 true,
		"pathPrefix: /ab | pathPrefix: /a":                                                 false,
		"pathExact: /a | pathPrefix: /a":                                                   false,
		"pathRegex: '/a/[0-9]+' | pathExact: /a/12":                                        true,
		"pathRegex: '/a/[0-9]+' | pathPrefix: /a/12":                                       false,
		"pathPrefix: /a | pathExact: /a, caseInsensitive: true":                            false,
		"pathPrefix: /a, caseInsensitive: true | pathExact: /A":                            true,
		"methods: [GET] | pathExact: /a":                                                   false,
		"methods: [get] | methods: [POST] | methods: [GET, POST]":                          true,
		"header: [{name: X, present: true}] | header: [{name: x, exact: a}]":               true,
		"header: [{name: x, exact: a}] | header: [{name: x, present: true}]":               false,
		"header: [{name: x, present: true}] | header: [{name: x, exact: a, invert: true}]": false,
		"header: [{name: x, present: true}] | queryParam: [{name: x, present: true}]":      false,
		"queryParam: [{name: x, present: true}] | queryParam: [{name: x, exact: a}]":       true,
	} {
		found := len(Shadows(routerOf(g, strings.Split(routes, " | ")...))) > 0
		g.Expect(found).To(Equal(shadowed), routes)
	}
}

func TestShadowedPermissions(t *testing.T) {
	g := NewWithT(t)
	shadowsOf := func(permissions string) []Shadow {
		body := &v1beta1.ServiceIntentionsEntry{}
		g.Expect(yaml.UnmarshalStrict([]byte("sources: [{name: a, action: deny}, {name: web, permissions: ["+permissions+"]}]"), body)).To(Succeed())
		return Shadows(body)
	}
	g.Expect(shadowsOf("{action: allow, http: {pathPrefix: /v1}}, {action: deny, http: {pathPrefix: /v1/admin}}")).To(Equal([]Shadow{
		{Source: 1, SourceID: "web", Field: "permissions[1]", By: []string{"permissions[0] (allow /v1*)"}},
	}))
	g.Expect(shadowsOf("{action: allow, http: {pathPrefix: /}, jwt: {providers: [{name: p}]}}, {action: allow, http: {pathExact: /a}}")).To(BeEmpty())
	g.Expect(shadowsOf("{action: allow, http: {pathPrefix: /}}, {action: deny, http: {pathPrefix: /}}")).To(BeEmpty())
}

func TestNoRequestReachesAShadowedRoute(t *testing.T) {
	g := NewWithT(t)
	var requests []Request
	for _, path := range []string{"/", "/a", "/A", "/ab", "/a/b", "/b", "/a?q=1", "/b?q=2"} {
		for _, method := range []string{"GET", "POST", "PUT"} {
			for _, header := range []map[string]string{{}, {"x": "a"}, {"x": "ab"}, {"x": "b"}} {
				requests = append(requests, Request{Method: method, Path: path, Header: header})
			}
		}
	}
	tests := [][]string{
		{"pathExact: /a", "pathPrefix: /a", "pathPrefix: /ab", "pathPrefix: /", "pathRegex: '/[ab]'", "pathPrefix: /a, caseInsensitive: true"},
		{"methods: [GET]", "methods: [POST]", "methods: [GET, POST]"},
		{"header: [{name: x, present: true}]", "header: [{name: x, exact: a}]", "header: [{name: x, prefix: a}]", "header: [{name: x, suffix: b}]",
			"header: [{name: x, present: true, invert: true}]", "header: [{name: x, exact: a, invert: true}]"},
		{"queryParam: [{name: q, present: true}]", "queryParam: [{name: q, exact: '1'}]"},
	}
	mesh, random, found := New(nil, Unknown), rand.New(rand.NewPCG(1, 1)), 0
	for range 300 {
		matches := make([]string, 4)
		for i := range matches {
			for _, options := range tests {
				if random.IntN(2) == 0 {
					matches[i] += options[random.IntN(len(options))] + ", "
				}
			}
		}
		router := routerOf(g, matches...)
		reached := map[string]Request{}
		for _, request := range requests {
			for i, route := range router.Routes {
				result := mesh.matchRoute(request, route.Match.HTTP)
				if result == yes {
					reached[fmt.Sprintf("routes[%d]", i)] = request
				}
				if result != no {
					break
				}
			}
		}
		for _, shadow := range Shadows(router) {
			found++
			g.Expect(reached).NotTo(HaveKey(shadow.Field), "%q", matches)
		}
	}
	g.Expect(found).To(BeNumerically(">", 100))
}

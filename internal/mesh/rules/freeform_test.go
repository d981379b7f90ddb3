package rules_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

func TestFreeFormFields(t *testing.T) {
	nested := func(depth int) string {
		return "{a: " + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	for _, place := range []struct {
		kind            *kinds.Kind
		entry, fieldsAt string
	}{
		{kinds.ProxyDefaults, "config: %s", "config"},
		{kinds.ProxyDefaults, "envoyExtensions: [{name: x, arguments: %s}]", "envoyExtensions[0].arguments"},
		{kinds.ServiceDefaults, "envoyExtensions: [{name: x, arguments: %s}]", "envoyExtensions[0].arguments"},
		{kinds.TerminatingGateway, "deployment: %s", "deployment"},
	} {
		at := "spec.entry." + place.fieldsAt
		for value, want := range map[string][]string{
			"{a: null, b: {c: null}, d: [{e: null}, '', 0, []]}": nil,
			"{a: [null]}":                            {at + ".a[0]"},
			"{a: [1, null, null], b: [[x], [null]]}": {at + ".a[1]", at + ".b[1][0]"},
			"{a: {b: [{c: [x, null]}]}}":             {at + ".a.b[0].c[1]"},
			nested(rules.MaxFreeFormDepth):           nil,
			nested(rules.MaxFreeFormDepth + 1):       {at},
		} {
			object := examples.Of(place.kind, "global", fmt.Sprintf(place.entry, value)).Object()
			NewWithT(t).Expect(fields(rules.Entry(object, paths))).To(Equal(want), "%s %s", at, value)
		}
	}
}

func TestConfigKeysThatConsulReadsHaveTheirTypes(t *testing.T) {
	for config, want := range map[string][]string{
		"{connect_timeout_ms: '500', limits: [{max_connections: 1}], passive_health_check: {interval: 2s}, mesh_gateway: null}": nil,
		"{connect_timeout_ms: 5s}":                {"spec.entry.config.connect_timeout_ms"},
		"{mesh_gateway: local}":                   {"spec.entry.config.mesh_gateway"},
		"{Limits: {MaxConnections: [1, 2]}}":      {"spec.entry.config.Limits.MaxConnections"},
		"{passive_health_check: {interval: '2'}}": {"spec.entry.config.passive_health_check.interval"},
		"{envoy_cluster_json: {name: a}}":         {"spec.entry.config.envoy_cluster_json"},
	} {
		object := examples.Of(kinds.ProxyDefaults, "global", "config: "+config).Object()
		NewWithT(t).Expect(fields(rules.Entry(object, paths))).To(Equal(want), config)
	}
}

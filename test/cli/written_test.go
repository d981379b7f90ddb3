package cli_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
	. "lictor.dev/lictor/test/suite"
)

// writtenEntries has every kind of Consul 1.14, and every type of field. Each stands alone where all services are HTTP.
const writtenEntries = `
{"Kind": "service-defaults", "Name": "cart", "Protocol": "http", "Meta": {"team": "7"}, "MaxInboundConnections": 10,
 "MeshGateway": {"Mode": "local"}, "TransparentProxy": {"OutboundListenerPort": 15001, "DialedDirectly": true},
 "Expose": {"Checks": true, "Paths": [{"Path": "/metrics", "LocalPathPort": 8080, "ListenerPort": 21500, "Protocol": "http"}]},
 "UpstreamConfig": {"Defaults": {"ConnectTimeoutMs": 500, "Limits": {"MaxConnections": 8, "MaxPendingRequests": 0}},
  "Overrides": [{"Name": "42", "PassiveHealthCheck": {"Interval": "10s", "MaxFailures": 3}}]}}
{"Kind": "proxy-defaults", "Name": "global", "Config": {"protocol": "http", "local_connect_timeout_ms": 1000, "envoy_stats_tags": ["a=b"],
 "tracing": {"rate": 0.5, "on": true, "tags": ["x"], "inner": {"k": "v"}}, "sinks": [{"port": 1}, {"port": 2, "tls": {"on": false}}]}}
{"Kind": "service-resolver", "Name": "cart", "DefaultSubset": "v1", "ConnectTimeout": "15s",
 "Subsets": {"v1": {"Filter": "Service.Meta.v == 1", "OnlyPassing": true}, "2": {"Filter": "Service.Meta.v == 2"}},
 "Failover": {"*": {"Datacenters": ["dc2", "dc3"]}},
 "LoadBalancer": {"Policy": "ring_hash", "RingHashConfig": {"MinimumRingSize": 1024, "MaximumRingSize": 4096},
  "HashPolicies": [{"Field": "cookie", "FieldValue": "5", "CookieConfig": {"TTL": "2m", "Path": "/"}}, {"SourceIP": true, "Terminal": true}]}}
{"Kind": "service-splitter", "Name": "cart", "Splits": [{"Weight": 87.5, "Service": "old"},
 {"Weight": 12.5, "Service": "new", "ResponseHeaders": {"Set": {"x-new": "true"}, "Remove": ["x-old"]}}]}
{"Kind": "service-router", "Name": "cart", "Routes": [
 {"Match": {"HTTP": {"PathPrefix": "/v1", "Methods": ["GET"], "Header": [{"Name": "x-beta", "Exact": "true"}, {"Name": "x-id", "Present": true}],
   "QueryParam": [{"Name": "v", "Exact": "2.0"}]}},
  "Destination": {"Service": "next", "RequestTimeout": "3s", "NumRetries": 2, "RetryOnConnectFailure": true, "RetryOnStatusCodes": [503],
   "RequestHeaders": {"Add": {"x_n": "10", "X-Quote": "a\"b\\c ${d} é"}}}},
 {"Destination": {"Service": "007"}}]}
{"Kind": "service-intentions", "Name": "cart", "Sources": [{"Name": "web", "Action": "allow", "Description": "1.50"},
 {"Name": "admin", "Permissions": [{"Action": "deny", "HTTP": {"PathExact": "/x", "Methods": ["PUT", "POST"], "Header": [{"Name": "a", "Invert": true, "Exact": "1"}]}}]}]}
{"Kind": "ingress-gateway", "Name": "edge", "TLS": {"Enabled": true, "TLSMinVersion": "TLSv1_2"}, "Defaults": {"MaxConnections": 100},
 "Listeners": [{"Port": 8080, "Protocol": "http", "Services": [{"Name": "cart", "Hosts": ["cart.example"], "MaxPendingRequests": 5}]}]}
{"Kind": "terminating-gateway", "Name": "egress", "Services": [{"Name": "db", "CAFile": "/ca.pem", "SNI": "db.example"}, {"Name": "12"}]}
{"Kind": "mesh", "TransparentProxy": {"MeshDestinationsOnly": true}, "TLS": {"Incoming": {"TLSMinVersion": "TLSv1_3"}}}
{"Kind": "exported-services", "Name": "default", "Services": [{"Name": "cart", "Consumers": [{"Peer": "east"}]}]}
`

// writer spells an entry in one of the many ways that people do, and now and then slips.
type writer struct {
	*rand.Rand
	hcl bool
	// One value or key in so many is a slip.
	rarity  int
	slipped bool
}

func (w *writer) slips() bool {
	slip := w.rarity > 0 && w.IntN(w.rarity) == 0
	w.slipped = w.slipped || slip
	return slip
}

func (w *writer) oneOf(options ...string) string { return options[w.IntN(len(options))] }

var (
	wordStart = regexp.MustCompile(`([a-z])([A-Z])|([A-Z])([A-Z][a-z])`)
	plainWord = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	// usersKeys are the fields whose keys are not Consul's to spell.
	usersKeys = map[string]bool{"Meta": true, "Config": true, "Subsets": true, "Failover": true, "Set": true, "Add": true}
)

func quoted(text string) string { return string(Must(json.Marshal(text))) }

func (w *writer) key(name string, free bool) string {
	snake := strings.ToLower(wordStart.ReplaceAllString(name, "${1}${3}_${2}${4}"))
	switch {
	case free:
	case w.slips():
		name = w.oneOf(strings.ToUpper(snake), name+"s", name[:1]+"_"+name[1:], strings.ReplaceAll(snake, "_", "-"), "Type")
	case strings.HasPrefix(name, "Max"): // an ingress gateway's limits have no snake_case
		name = w.oneOf(name, strings.ToLower(name))
	default:
		name = w.oneOf(name, name, snake, snake, strings.ToLower(name))
	}
	if w.hcl && plainWord.MatchString(name) && w.IntN(4) > 0 {
		return name
	}
	return quoted(name)
}

// value writes a node. Within free-form values, which have no type, only a slip changes a form.
func (w *writer) value(node *manifest.Node, parent string, free bool) string {
	if w.slips() {
		strangers := []string{"true", "false", "0", "1", "2", "-1", "2.0", "1.5", "1e3", "5000000000", "4294967297", "9007199254740993",
			`""`, `"010"`, `"0x10"`, `"yes"`, `"t"`, `"5"`, "[]", "{}", `["a", "b"]`, `[["a"]]`}
		if w.hcl {
			strangers = append(strangers, "010", "0x10")
		} else if !free { // there, a null in a list crashes Consul
			strangers = append(strangers, "null", "[null]")
		}
		// A string without its quotes is the commonest slip.
		if node.Type == manifest.String && json.Valid([]byte(node.Text)) {
			return node.Text
		}
		return w.oneOf(strangers...)
	}
	switch node.Type {
	case manifest.Object:
		return "{\n" + w.fields(node, parent, free) + "}"
	case manifest.List:
		var items []string
		for _, item := range node.Items {
			items = append(items, w.value(item, "", free))
		}
		if len(items) == 1 && !free && w.IntN(4) == 0 && items[0][0] != '[' {
			return items[0]
		}
		return "[" + strings.Join(items, ", ") + "]"
	case manifest.String:
		return quoted(node.Text)
	}
	if !free && w.IntN(4) == 0 {
		return quoted(node.Text)
	}
	return node.Text
}

func (w *writer) fields(object *manifest.Node, parent string, free bool) string {
	var lines []string
	for _, n := range w.Perm(len(object.Fields)) {
		f := object.Fields[n]
		key, free := w.key(f.Key, free || usersKeys[parent]), free || f.Key == "Config"
		block := func(node *manifest.Node, parent string) string { return " {\n" + w.fields(node, parent, free) + "}" }
		switch style := w.IntN(3); {
		case !w.hcl && f.Value.Type == manifest.Object && style == 0 && !free:
			lines = append(lines, key+": ["+w.value(f.Value, f.Key, free)+"]")
		case !w.hcl:
			lines = append(lines, key+": "+w.value(f.Value, f.Key, free))
		case style == 0 && (f.Key == "Subsets" || f.Key == "Failover"):
			for _, labelled := range f.Value.Fields {
				lines = append(lines, key+" "+quoted(labelled.Key)+block(labelled.Value, ""))
			}
		case style == 1 && f.Value.Type == manifest.Object:
			lines = append(lines, key+block(f.Value, f.Key))
		case style == 1 && f.Value.Type == manifest.List && f.Value.Items[0].Type == manifest.Object:
			for _, item := range f.Value.Items {
				lines = append(lines, key+block(item, ""))
			}
		default:
			lines = append(lines, key+" = "+w.value(f.Value, f.Key, free))
		}
	}
	if w.slips() {
		lines = append(lines, lines[0])
	}
	if w.hcl {
		return strings.Join(lines, w.oneOf("\n", "\n\n", " # why\n", "\r\n")) + "\n"
	}
	return strings.Join(lines, ",\n") + "\n"
}

// file returns a name and a text for an entry.
func (w *writer) file(root *manifest.Node) (name, text string) {
	name, text = "entry"+w.oneOf(".hcl", ".json", ".yaml", ".conf", ".tf", ""), w.fields(root, "", false)
	if !w.hcl {
		return name, fmt.Sprintf("%s{\n%s}\n", w.oneOf("", "\n "), text)
	}
	return name, w.oneOf("", "# a: b\n", "// {\n", "/* apiVersion: v1 */\n") + text
}

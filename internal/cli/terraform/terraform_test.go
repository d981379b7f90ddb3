package terraform

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"lictor.dev/lictor/internal/cli/manifest"
)

func read(t testing.TB, files map[string]string) []Resource {
	t.Helper()
	var modules Modules
	var stored []Resource
	for _, name := range slices.Sorted(maps.Keys(files)) {
		documents, err := manifest.Parse(name, strings.NewReader(files[name]))
		if err != nil {
			t.Fatal(err)
		}
		for document := range documents {
			switch {
			case IsState(document.Root):
				stored = append(stored, FromState(document)...)
			case !IsConfiguration(document):
				t.Fatalf("%s is not taken for Terraform's: %v", name, document.Problems)
			default:
				if _, problem := modules.Add(document); problem != nil {
					stored = append(stored, Resource{Address: name, Problems: []manifest.Problem{*problem}})
				}
			}
		}
	}
	return append(stored, modules.Resources()...)
}

// summary gives a line to each resource's values, or else to each of its problems.
func summary(resources []Resource) string {
	var lines []string
	for _, r := range resources {
		if len(r.Problems) == 0 {
			lines = append(lines, fmt.Sprintf("%s %s", r.Address, r.Values.JSON()))
		}
		for _, p := range r.Problems {
			lines = append(lines, fmt.Sprintf("%s:%d %s: %s", r.Address, p.Line, p.Field, p.Message))
		}
	}
	return strings.Join(lines, "\n")
}

func resource(name, body string) string {
	return fmt.Sprintf("resource \"consul_config_entry\" %q {\n%s\n}\n", name, body)
}

// The results are those of `tofu console`.
func TestExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		`"a-${1 + 1}"`:                            `"a-2"`,
		`[2.0, 0.1, 1e3, 15000000000, 100 / 8]`:   `[2,0.1,1000,15000000000,12.5]`,
		`true ? "a" : var.b`:                      `"a"`,
		`{ for s in ["b", "a"] : s => upper(s) }`: `{"a":"A","b":"B"}`,
		`toset(["b", "a", "b"])`:                  `["a","b"]`,
		`merge({ a = 1 }, { b = null })`:          `{"a":1,"b":null}`,
		`replace("a.b", ".", "-")`:                `"a-b"`,
		`replace("a12", "/[0-9]+/", "n")`:         `"an"`,
		`[length("é"), length({ a = 1 })]`:        `[1,1]`,
		`lookup({ a = 1 }, "b", null)`:            `null`,
		`lookup({ a = 1 }, "a")`:                  `1`,
		`try({ a = 1 }.b, "none")`:                `"none"`,
		`reverse(range(2))`:                       `[1,0]`,
		`format("%s-%02d", "v", 3)`:               `"v-03"`,
	} {
		if got := summary(read(t, map[string]string{"a.tf": resource("a", "name = "+expression)})); got != `consul_config_entry.a {"name":`+want+"}" {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}

func TestWhatFilesSettle(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"locals of another file, in part unknown": {map[string]string{
			"m/a.tf": resource("a", "name = local.web.name"), "m/b.tf": "locals {\nweb = { name = local.n, port = var.port }\nn = \"web\"\n}",
			"other/b.tf": `locals { n = "other" }`,
		}, `consul_config_entry.a {"name":"web"}`},
		"another resource": {map[string]string{
			"a.tf": resource("a", "name = consul_service.s[\"x\"].name\ndepends_on = [aws_vpc.v]\nlifecycle { prevent_destroy = true }") +
				"resource \"consul_service\" \"s\" {\nfor_each = toset([\"x\"])\nname = each.key\nnode = var.node\n}",
		}, `consul_config_entry.a {"name":"x"}` + "\n" +
			`consul_service.s["x"]:9 node: var.node cannot be known: a variable without a default gets its value when Terraform runs`},
		"a variable's default, in its type": {map[string]string{
			"a.tf": resource("a", "for_each = var.all\nname = \"${each.key}${var.o.n}\""),
			"b.tf": "variable \"all\" {\ntype = set(string)\ndefault = [\"x\"]\n}\n" +
				"variable \"o\" {\ntype = object({ n = optional(number, 1) })\ndefault = {}\n}",
		}, `consul_config_entry.a["x"] {"name":"x1"}`},
		"count and for_each": {map[string]string{
			"a.tf": resource("a", "count = 2\nname = \"s${count.index}\"") + resource("off", "count = 0") + resource("b", "for_each = { x = 1 }\nname = \"${each.key}${each.value}\""),
		}, "consul_config_entry.a[0] {\"name\":\"s0\"}\nconsul_config_entry.a[1] {\"name\":\"s1\"}\nconsul_config_entry.b[\"x\"] {\"name\":\"x1\"}"},
		"dynamic blocks, in their place": {map[string]string{
			"a.tf": resource("a", "s { n = 0 }\ndynamic \"s\" {\nfor_each = [1, 2]\niterator = i\ncontent {\nn = i.value\ndynamic \"t\" {\nfor_each = range(i.key)\ncontent { k = t.key }\n}\n}\n}\ns { n = 3 }"),
		}, `consul_config_entry.a {"s":[{"n":0},{"n":1},{"n":2,"t":[{"k":0}]},{"n":3}]}`},
		"JSON as text": {map[string]string{"a.tf": resource("a", "config_json = <<-EOF\n  {\"A\": \"${lower(\"B\")}\"}\n  EOF")}, `consul_config_entry.a {"config_json":{"A":"b"}}`},
		"the JSON syntax": {map[string]string{
			"a.tf.json": `{"resource": {"consul_config_entry": {"a": {"//": "why", "name": "${local.n}", "config_json": "${jsonencode({A = 1})}"}}}}`,
			"b.tf.json": `{"locals": {"n": "web"}}`,
		}, `consul_config_entry.a {"name":"web","config_json":{"A":1}}`},
		"the provider's namespace": {map[string]string{
			"a.tf": "provider \"consul\" { namespace = \"shop\" }\nprovider \"consul\" { alias = \"b\" }\n" +
				resource("a", "") + resource("b", "provider = consul.b") + resource("c", `namespace = "own"`),
		}, "consul_config_entry.a {\"namespace\":\"shop\"}\nconsul_config_entry.b {}\nconsul_config_entry.c {\"namespace\":\"own\"}"},
		"data sources and other resources": {map[string]string{"a.tf": "data \"consul_config_entry\" \"a\" {}\nresource \"consul_keys\" \"a\" { x = var.y }"}, "consul_keys.a {}"},
	} {
		if got := summary(read(t, c.files)); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestEachUnknownIsNamed(t *testing.T) {
	doubling := "locals {\nl0 = \"0123456789\"\n"
	for i := range 60 {
		doubling += fmt.Sprintf("l%d = \"${local.l%d}${local.l%[2]d}\"\n", i+1, i)
	}
	for _, c := range []struct {
		body, more string
		want       []string
	}{
		{"name = var.a\nconfig_json = jsonencode({\nA = data.x.y.z\nB = module.m.out\n})", `variable "a" {}`,
			[]string{":2 name: var.a cannot be known", ":4 config_json: data.x.y.z cannot", ":5 config_json: module.m.out cannot"}},
		{`config_json = file("a.json")`, "", []string{`:2 config_json: file("a.json") cannot be known: Lictor does not run the function file`}},
		{`name = try(var.a, "x")`, "", []string{"var.a cannot be known"}},
		{`name = try(file("a"), "x")`, "", []string{`file("a") cannot be known`}},
		{`name = lookup({ a = "x" }, var.k, "y")`, "", []string{"var.k cannot be known"}},
		{`name = try(consul_service.s.address, "x")`, `resource "consul_service" "s" {}`, []string{"consul_service.s.address cannot be known", "consul_service.s {}"}},
		{`name = "of-${consul_acl_role.r.id}"`, `resource "consul_acl_role" "r" {}`, []string{"only Terraform has the ID", "consul_acl_role.r {}"}},
		{"name = local.a", "locals {\na = local.b\nb = var.c\n}", []string{":2 name: local.a cannot be known: it needs var.c (b.tf:3)"}},
		{"name = local.a", "locals { a = local.a }", []string{"local.a cannot be known: it needs local.a"}},
		{"name = local.a", "", []string{"do not declare it"}},
		{"for_each = var.all\nname = each.key", "", []string{":2 for_each: var.all cannot be known"}},
		{"for_each = { a = var.x }\nname = each.value", "", []string{`["a"]:3 name: each.value cannot be known`}},
		{"dynamic \"s\" {\nfor_each = var.all\ncontent {}\n}", "", []string{":3 s: var.all cannot be known"}},
		{"", `provider "consul" { namespace = var.ns }`, []string{"it is the provider's, at b.tf:1, where var.ns cannot be known"}},
		{"", resource("a", ""), []string{"declared again at b.tf:1"}},
		{"count = 1e9", "", []string{":2 count: must be a whole number from 0 to the limit of 10000"}},
		{"name = local.l60", doubling + "}", []string{"over the limit of 16 MiB"}},
		{"name = " + strings.Repeat("[", 1000), "", []string{"a.tf:2 : Terraform: values are nested deeper"}},
		{"name = upper([])", "", []string{":2 name: Terraform: Invalid function argument"}},
		{"config_json = <<EOF\n{\n\"A\": 1,\n}\nEOF", "", []string{":5 config_json: JSON: "}},
		{"name = \n", "", []string{"a.tf:2 : Terraform: Invalid expression"}},
	} {
		got := strings.Split(summary(read(t, map[string]string{"a.tf": resource("a", c.body), "b.tf": c.more})), "\n")
		if !slices.EqualFunc(got, c.want, strings.Contains) {
			t.Errorf("%.60s: got %q, want %q", c.body, got, c.want)
		}
	}
}

func TestStateAndPlan(t *testing.T) {
	const ours = `"mode": "managed", "type": "consul_config_entry", "name": "a"`
	for name, c := range map[string]struct{ text, want, block string }{
		"show": {`"values": {"root_module": {"resources": [{"address": "data.x", "mode": "data", "type": "consul_config_entry", "values": {}}],
			"child_modules": [{"resources": [{"address": "module.m[\"a].b\"].consul_config_entry.a[0]", ` + ours + `, "values": {"config_json": "{\"A\":1}"}},
			{"address": "old", "deposed_key": "1", ` + ours + `, "values": {}}]}]}}`,
			`module.m["a].b"].consul_config_entry.a[0] {"config_json":{"A":1}}`, "module.m.consul_config_entry.a"},
		"state file": {`"resources": [{"module": "module.m", ` + ours + `, "instances": [{"index_key": "x", "attributes": {"name": "x"}}]}]`,
			`module.m.consul_config_entry.a["x"] {"name":"x"}`, "module.m.consul_config_entry.a"},
		"plan": {`"planned_values": {}, "resource_changes": [{"address": "gone", ` + ours + `, "change": {"after": null}},` +
			`{"address": "a", ` + ours + `, "change": {"after": {"name": "a"}, "after_unknown": {"id": true}}},` +
			`{"address": "b", ` + ours + `, "change": {"after": {}, "after_unknown": {"routes": [{}, {"service": true}]}}}]`,
			"a {\"name\":\"a\"}\nb:1 routes[1].service: is known only after apply; apply the plan, and import what `terraform show -json` then prints", "a"},
	} {
		resources := read(t, map[string]string{"-": `{"terraform_version": "1.9.0", ` + c.text + "}"})
		if got := summary(resources); got != c.want || resources[0].Block.Address != c.block {
			t.Errorf("%s: got %s in %+v", name, got, resources)
		}
	}
}

// FuzzModules holds that any text gives resources or a placed problem.
func FuzzModules(f *testing.F) {
	f.Add("locals { a = [for s in [1] : { x = s }] }\n" + resource("a", "for_each = toset([\"x\"])\nconfig_json = jsonencode(local.a[0])\n"+
		"name = lookup({ a = replace(each.key, \"/x/\", var.b) }, \"a\", length(local.a))\ndynamic \"s\" {\nfor_each = local.a\ncontent { n = s.value }\n}") +
		resource("b", "count = 1\nname = consul_config_entry.a[\"x\"].name"))
	f.Fuzz(func(t *testing.T, text string) {
		var modules Modules
		if _, problem := modules.Add(manifest.Document{File: "a.tf", Format: manifest.Terraform, Text: []byte(text)}); problem != nil && problem.Line < 1 {
			t.Errorf("%+v", problem)
		}
		for _, r := range modules.Resources() {
			if slices.ContainsFunc(r.Problems, func(p manifest.Problem) bool { return p.Line < 1 || strings.Contains(p.Message, "panic") }) {
				t.Errorf("%+v", r.Problems)
			}
		}
	})
}

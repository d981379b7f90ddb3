package manifest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// A List that is parsed item by item must give the nodes, lines and problems that parsing it whole does.
func TestCuttingAListChangesNothing(t *testing.T) {
	items := []string{
		"- kind: A\n  spec: {a: 1}\n", "-\n  kind: B\n\n  # why\n  l:\n  - x\n", "# between\n", "\n", "- {kind: C,\n  a: 1}\n",
		"- text: |+\n    - no item\n    items:\n\n", "- text: >\n    a\n# ends it\n", "- a: &a {x: 1}\n  b: *a\n", "- c: &c 1\n- d: *c\n",
		"- a: \"open\n- still text\"\n", "- a: 1\n  a: 2\n", "- kind: List\n  items:\n  - kind: D\n", "- null\n", "- a: [1,\n2]\n",
	}
	random := rand.New(rand.NewPCG(1, 6))
	cut := 0
	for range 2000 {
		var text strings.Builder
		for range 1 + random.IntN(2) {
			kind, indent := []string{"kind: List\n", "kind: List\n", "kind: Other\n"}[random.IntN(3)], strings.Repeat(" ", random.IntN(2)*2)
			parts := []string{kind, "items:\n"}
			for range random.IntN(4) {
				for line := range strings.Lines(items[random.IntN(len(items))]) {
					parts[1] += indent + line
				}
			}
			first := random.IntN(2)
			fmt.Fprint(&text, "---\n", parts[first], parts[1-first])
		}
		source := strings.ReplaceAll(text.String(), "\n", []string{"\n", "\r\n"}[random.IntN(2)])
		d := Document{File: "a.yaml", Text: []byte(source)}
		var whole []Document
		problem := new(converter).parseYAML(d.Text, 0, func(root *Node) bool {
			return d.split(root, func(item Document) bool { whole = append(whole, item); return true })
		})
		got := parse(t, d.File, source)
		if problem != nil { // the items before it may have been passed on
			if last := got[len(got)-1]; last.Root != nil || last.Problems[0] != *problem {
				t.Fatalf("got %+v, want %+v:\n%s", last.Problems, problem, source)
			}
		} else if !reflect.DeepEqual(got, whole) {
			t.Fatalf("got %d documents that differ from the %d of the whole:\n%s", len(got), len(whole), source)
		}
		if frame, lists := cutItems(d.Text); len(lists) > 0 && parseCut(frame, lists, func(*Node) bool { return true }) {
			cut++
		}
	}
	if cut < 400 {
		t.Errorf("only %d texts were cut", cut)
	}
}

func TestFormatGoesByContent(t *testing.T) {
	for text, want := range map[string]Format{
		`{"Kind": "a"}`: JSON, "\n[{}]": JSON, `Kind = "a" Name = "b"`: HCL, "# a: b\n\"kind\"=\"a\"": HCL, "/* { */ config_entries {}": HCL,
		"Subsets \"v1\" {}\nKind = \"a\"": HCL, "// why\nresource \"a\" \"b\" {}": Terraform, "locals {}": Terraform,
	} {
		for _, file := range []string{"-", "a.hcl", "a.json", "a.yaml", "a.tf", "a.conf"} {
			if got := formatOf(file, []byte(text)); got != want {
				t.Errorf("%q in %s: format %d, want %d", text, file, got, want)
			}
		}
	}
	for _, text := range []string{"a: b = c", "{a: 1}", "---\na = b", "- a", "\"a\": {}"} {
		if got := formatOf("-", []byte(text)); got != YAML {
			t.Errorf("%q: format %d, want YAML", text, got)
		}
	}
}

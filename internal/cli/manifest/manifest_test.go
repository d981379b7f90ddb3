package manifest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

func parse(t testing.TB, file, text string) []Document {
	t.Helper()
	documents, err := Parse(file, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(documents)
}

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestFormsOfOneObject(t *testing.T) {
	const clean = "kind: A\nspec:\n  a: {x: 1}\n  b: {x: 1}\n  note: |\n    é😀\n"
	const want = `{"kind":"A","spec":{"a":{"x":1},"b":{"x":1},"note":"é😀\n"}}`
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"clean":           clean,
		"CRLF":            windows,
		"BOM":             "\ufeff" + clean,
		"UTF-16LE":        utf16(unicode.LittleEndian, windows),
		"UTF-16BE":        utf16(unicode.BigEndian, clean),
		"comments":        "# top\n" + strings.Replace(clean, "spec:", "spec: # why", 1),
		"empty documents": "---\n---\n# nothing\n---\n" + clean + "---\n",
		"anchors":         "kind: A\nspec:\n  a: &a {x: 1}\n  b: *a\n  note: \"é😀\\n\"",
		"merge":           "kind: A\nspec:\n  a: &a {x: 1}\n  b: {<<: *a}\n  note: \"é😀\\n\"",
		"JSON":            strings.Replace(strings.ReplaceAll(want, ",", ",\n\t"), "😀", `\ud83d\ude00`, 1),
		"UTF-16 JSON":     utf16(unicode.LittleEndian, want),
		"JSON, then ---":  want + "\n---\n",
		"JSON array":      "[" + want + "]",
		"List":            "kind: List\nitems:\n- " + want,
	} {
		documents := parse(t, "-", text)
		if len(documents) != 1 || len(documents[0].Problems) > 0 || string(documents[0].Root.JSON()) != want {
			t.Errorf("%s: got %+v", name, documents)
		}
	}
}

func TestScalarsAreReadAsKubectlReadsThem(t *testing.T) {
	for _, value := range strings.Fields(`yes No off y "yes" 'on' true TRUE 010 0x1F 1_000 1e3 1.50 .5 -0 +1 2s 2026-01-02 12:30 ~ null
		1.2.3 9223372036854775807 0o17 0b11 08 = 1e 0.1e+2`) {
		want, err := yaml.YAMLToJSON([]byte("a: " + value))
		if err != nil {
			t.Fatal(err)
		}
		var got, kubectl any
		_ = json.Unmarshal(parse(t, "a.yaml", "a: "+value)[0].Root.JSON(), &got)
		_ = json.Unmarshal(want, &kubectl)
		if !reflect.DeepEqual(got, kubectl) {
			t.Errorf("%s: got %v, kubectl has %v", value, got, kubectl)
		}
	}
}

func TestProblemsHaveLineAndCause(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	chain := "a0: &a0 []\n"
	for i := 1; i < 120; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
		chain += fmt.Sprintf("a%d: &a%[1]d [*a%d]\n", i, i-1)
	}
	for _, c := range []struct {
		file, text string
		line       int
		cause      string
	}{
		{"a.yaml", "a: 1\nb:\n  c: 1\n  c: 2\n", 4, "b.c duplicate key, first given on line 3"},
		{"a.json", "{\"a\": 1,\n\n\"a\": 2}", 3, "duplicate key"},
		{"a.hcl", "Kind = \"a\"\nKind = \"b\"\n", 2, "duplicate key"},
		{"a.yaml", "kind: List\nitems: []\nitems: []\n", 3, "duplicate key"},
		{"a.yaml", "a:\n\tb: 1\n", 2, "a tab"},
		{"a.yaml", "a:\n  b: 1\n\tc: 1\n", 3, "a tab"},
		{"a.yaml", "a: 1\nname: *\n", 2, `"*" in quotes`},
		{"a.yaml", "a: 1\non: 1\n", 2, "reads this key as true"},
		{"a.yaml", "a: &a {x: 1}\nb:\n  x: 2\n  <<: *a\n", 3, "put << first"},
		{"a.yaml", "a: &a [*a]\n", 1, "inside its own anchor"},
		{"a.yaml", "a: &a 1\n---\nb: *a\n", 3, "anchor"},
		{"a.yaml", "a: 1\nb: .inf\n", 2, "JSON can hold"},
		{"a.yaml", "a: 1\nb: !secret x\n", 2, "tag !secret"},
		{"a.yaml", "a: 1\nb: caf\xe9\n", 2, "not UTF-8"},
		{"a.yaml", "a: 1\nb: \x00\n", 2, "control characters"},
		{"a.json", "{\"a\": 1,\n}", 2, "remove the comma"},
		{"a.json", "{\n// why\n}", 2, "JSON has no comments"},
		{"a.yaml", "a:\u00a01\nb: 2\n", 1, "no-break space"},
		{"a.yaml", "```yaml\na: 1\n", 1, "code fence"},
		{"a.json", "{\"a\":\n1e400}", 2, "out of range"},
		{"a.json", "{\"a\": [1,\n2", 2, "ends too soon"},
		{"a.hcl", "Kind = \"a\"\nName =\n", 2, "no value"},
		{"a.hcl", "Kind = \"a\"\nPort = 99999999999999999999\n", 2, "cannot read"},
		{"a.yaml", bomb, 7, "aliases expand past the limit"},
		{"a.yaml", chain, 101, "nested deeper"},
		{"a.yaml", "a: " + strings.Repeat("[", 1<<20), 1, "nested deeper"},
		{"a.json", strings.Repeat("[", 1<<20), 1, "nested deeper"},
		{"a.hcl", "a = " + strings.Repeat("[", 1<<20), 1, "nested deeper"},
		{"a.hcl", strings.Repeat("a ", 1000) + "{}", 1, "nested deeper"},
	} {
		documents := parse(t, c.file, c.text)
		problems := documents[len(documents)-1].Problems
		if len(problems) != 1 || problems[0].Line != c.line || !strings.Contains(problems[0].Field+" "+problems[0].Message, c.cause) {
			t.Errorf("%.40q: got %+v, want line %d: %s", c.text, problems, c.line, c.cause)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	documents, err := Parse("-", endless{})
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(documents); len(got) != 1 || !strings.Contains(got[0].Problems[0].Message, "limit of 64 MiB") {
		t.Errorf("got %+v", got)
	}
}

func TestAListInYAMLHasALimit(t *testing.T) {
	const itemsAtLimit = MaxYAMLListText >> 20
	item := `{"a": "` + strings.Repeat("x", 1<<20-100) + `"}`
	list := func(items int) string { return "kind: List\nitems:\n" + strings.Repeat("- "+item+"\n", items) }

	within := parse(t, "a.yaml", list(itemsAtLimit)+"---\n"+list(1))
	if len(within) != itemsAtLimit+1 || within[itemsAtLimit].Root == nil {
		t.Errorf("got %d documents of two lists that are each within the limit", len(within))
	}

	// The bracket is never closed, so the parser would give another message if it were asked.
	over := parse(t, "a.yaml", "kind: A\n---\n"+list(itemsAtLimit+1)+"- [\n")
	want := []Problem{{Line: 2, Message: "the list is over the limit of 16 MiB for YAML; split it, or give it as JSON"}}
	if len(over) != 2 || !slices.Equal(over[1].Problems, want) {
		t.Errorf("got %d documents, the last with %+v", len(over), over[len(over)-1].Problems)
	}

	asJSON := parse(t, "a.json", `{"kind": "List", "items": [`+strings.Repeat(item+",", itemsAtLimit)+item+"]}")
	if len(asJSON) != itemsAtLimit+1 || asJSON[itemsAtLimit].Root == nil {
		t.Errorf("got %d documents of a list in JSON", len(asJSON))
	}
}

func TestHCLBlocks(t *testing.T) {
	root := parse(t, "-", "Kind = \"a\"\nS \"v1\" { F = 1 }\nS \"v2\" {}\nL = [{ X = true }]\nH = <<EOF\nhi\nEOF\n")[0].Root
	if got, want := string(root.JSON()), `{"Kind":"a","S":[{"v1":{"F":1}},{"v2":{}}],"L":[{"X":true}],"H":"hi\n"}`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestLineOf(t *testing.T) {
	root := parse(t, "-", "spec:\n  m:\n    a: 1\n    a.b:\n      c: 1\n  l:\n  - x: 1\n  - x: 1\n    z: 2\n")[0].Root
	for path, want := range map[string]int{"spec.m[a]": 3, "spec.m[a.b].c": 5, "spec.l[1].z": 9, "spec.l[1].absent": 8, "spec.l[7]": 6, "other": 1} {
		if got, outlined := root.LineOf(path), root.Outline().LineOf(path); got != want || outlined != want {
			t.Errorf("%s: line %d, and %d in the outline, want %d", path, got, outlined, want)
		}
	}
}

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"b.yaml", "a.YML", "notes.txt", "sub/c.yaml", ".git/d.yaml"} {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("..", "sub/loop"); err != nil {
		t.Fatal(err)
	}
	for recursive, want := range map[bool]string{false: "[a.YML b.yaml notes.txt] [sub]", true: "[a.YML b.yaml sub/c.yaml notes.txt] []"} {
		files, err := Find([]string{".", "b.yaml", "notes.txt"}, recursive, []string{".yaml", ".yml"}, nil)
		if err != nil || fmt.Sprint(files.Paths, files.Unread) != want {
			t.Errorf("recursive %t: got %+v, %v", recursive, files, err)
		}
	}
}

// FuzzParse holds that any text gives valid JSON or a placed problem.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"kind: List\nitems:\n- a: &x {b: [1, 2.5, yes]}\n  c: {<<: *x, d: \"e\"}\n---\nf: |\n  g\n",
		`{"a": [1, {"b": null}], "c": "\u00e9"} {"d": true}`,
		"Kind = \"a\"\nB \"c\" { D = [1, 2.5, \"e\", {}] }\nF = <<X\ng\nX\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a.yaml", "a.json", "a.hcl"} {
			for _, document := range parse(t, file, text) {
				if document.Root == nil && len(document.Problems) == 0 || !json.Valid(document.Root.JSON()) {
					t.Errorf("%s: %+v gives %s", file, document, document.Root.JSON())
				}
				for _, problem := range document.Problems {
					if problem.Line < 1 || problem.Message == "" {
						t.Errorf("%s: %+v", file, problem)
					}
				}
			}
		}
	})
}

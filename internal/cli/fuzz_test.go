package cli

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lictor.dev/lictor/internal/cli/manifest"
)

// survives holds that no input makes a command crash or fail to run, and that a clean import is valid.
func survives(t *testing.T, text string) {
	if code, _, stderr := run(text, "graph", "-f", "-", "-o", "mermaid"); code == exitFailed { // does all that validate does
		t.Errorf("graph: %s\n%s", stderr, text)
	}
	code, imported, stderr := run(text, "import", "-f", "-")
	if code == exitFailed {
		t.Errorf("import: %s\n%s", stderr, text)
	}
	if code != exitClean || imported == "" {
		return
	}
	// Whether one name may be in two namespaces, or a source in two objects, is not for import to judge.
	if code, findings, _ := run(imported, "validate", "-f", "-", "--partial"); code != exitClean && !strings.Contains(findings, "already") {
		t.Errorf("a clean import is invalid: %s\n%s", findings, text)
	}
}

func examples(t testing.TB) (texts []string) {
	for _, pattern := range []string{"../../test/cli/testdata/entries/*", "../../test/cli/testdata/agent/*", "../../test/cli/testdata/terraform*.json",
		"../../config/samples/*.yaml", "../../config/samples/*/*.yaml"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, strings.ReplaceAll(string(text), "lictor.dev/v1alpha1", "consul.hashicorp.com/v1alpha1"))
		}
	}
	return texts
}

func FuzzCommands(f *testing.F) {
	for _, text := range examples(f) {
		f.Add(text)
	}
	f.Fuzz(survives)
}

// Changing bytes mostly gives text that does not parse. This puts a value of some other type in every place.
func TestAnyValueInAnyPlace(t *testing.T) {
	text := func(s string) manifest.Node { return manifest.Node{Type: manifest.String, Text: s} }
	strangers := []manifest.Node{
		{}, {Type: manifest.Object}, {Type: manifest.List}, text(""), text("*"), text("A b"),
		{Type: manifest.Bool, Text: "true"}, {Type: manifest.Number, Text: "-1"}, {Type: manifest.Number, Text: "1e400"},
		{Type: manifest.List, Items: []*manifest.Node{{}}}, {Type: manifest.List, Items: []*manifest.Node{{Type: manifest.Object}}},
	}
	random := rand.New(rand.NewPCG(1, 2))
	var visit func(root, node *manifest.Node)
	visit = func(root, node *manifest.Node) {
		own := *node
		for _, i := range random.Perm(len(strangers))[:2] {
			*node = strangers[i]
			survives(t, string(root.JSON()))
		}
		*node = own
		for _, item := range node.Items {
			visit(root, item)
		}
		for _, f := range node.Fields {
			visit(root, f.Value)
		}
	}
	for _, example := range examples(t) {
		documents, err := manifest.Parse("-", strings.NewReader(example))
		if err != nil {
			t.Fatal(err)
		}
		for document := range documents {
			visit(document.Root, document.Root)
		}
	}
}

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"
)

func TestSARIF(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	for name, text := range map[string]string{
		"a b#.yaml": "a:\n\tb: 1",
		"b.hcl":     "Kind = \"service-defaults\"\nName = \"a\"\nProtocol = \"[x](y) {0}\"",
		"c.yaml":    "\napiVersion: lictor.dev/v1beta1\nkind: ServiceRouter\nmetadata: {name: b}\nspec: {entry: {}}",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	code, log, stderr := run("", "validate", "--partial", "-f", folder, "-o", "sarif")
	if code != exitFindings || !gjson.Valid(log) || gjson.Get(log, "version").Str != "2.1.0" {
		t.Fatalf("exit code %d: %s%s", code, log, stderr)
	}
	var got []string
	for _, r := range gjson.Get(log, "runs.0.results").Array() {
		rule := gjson.Get(log, fmt.Sprintf("runs.0.tool.driver.rules.#(id==%q).id", r.Get("ruleId")))
		at := r.Get("locations.0.physicalLocation")
		got = append(got, fmt.Sprintf("%s:%s %s %s %.68s", at.Get("artifactLocation.uri"), at.Get("region.startLine"), r.Get("level"), rule, r.Get("message.text")))
	}
	want := []string{
		"a%20b%23.yaml:2 error file a tab in the indentation; YAML allows only spaces there",
		`b.hcl:3 error object service-defaults a: protocol: Unsupported value: "\[x\](y) {{0}}": s`,
		"c.yaml:5 warning mesh ServiceRouter b: spec.entry: service b needs an HTTP protocol",
	}
	if !slices.EqualFunc(got, want, func(got, want string) bool { return len(got) >= len(want) && got[:len(want)] == want }) {
		t.Errorf("got %q", got)
	}

	// A service closes old alerts on an empty list, and refuses a null.
	if code, log, _ := run("", "validate", "-f", "-", "-o", "sarif"); code != exitClean || gjson.Get(log, "runs.0.results").Raw != "[]" {
		t.Errorf("exit code %d: %s", code, log)
	}
	if got := sarifURI(filepath.Join(folder, "a.yaml"), filepath.Join(folder, "other")); got != "file://"+folder+"/a.yaml" {
		t.Errorf("outside the folder: %s", got)
	}
}

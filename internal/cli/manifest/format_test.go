package manifest

import "testing"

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

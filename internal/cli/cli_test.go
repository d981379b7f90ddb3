package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func run(stdin string, args ...string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = Run(append([]string{"lictor"}, args...), strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

// mesh returns this many entries, five to a service, in which every router also leads to one shared service.
func mesh(entries int) string {
	const service = `---
apiVersion: lictor.dev/v1alpha1
kind: ServiceDefaults
metadata:
  name: NAME
spec:
  protocol: http
---
apiVersion: lictor.dev/v1beta1
kind: ServiceResolver
metadata:
  name: NAME
spec:
  entry:
    defaultSubset: v1
    connectTimeout: 2s
    subsets:
      v1:
        filter: Service.Meta.version == v1
      v2:
        filter: Service.Meta.version == v2
---
apiVersion: lictor.dev/v1beta1
kind: ServiceSplitter
metadata:
  name: NAME
spec:
  entry:
    splits:
    - weight: 90
      serviceSubset: v1
    - weight: 10
      serviceSubset: v2
---
apiVersion: lictor.dev/v1beta1
kind: ServiceRouter
metadata:
  name: NAME
spec:
  entry:
    routes:
    - match:
        http:
          pathPrefix: /login
      destination:
        service: service-0
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata:
  name: NAME
spec:
  entry:
    destination:
      name: NAME
    sources:
    - name: web
      permissions:
      - action: allow
        http:
          pathPrefix: /v1
          methods: [GET, POST]
    - name: "*"
      action: deny
`
	var text strings.Builder
	for i := range entries / 5 {
		text.WriteString(strings.ReplaceAll(service, "NAME", fmt.Sprint("service-", i)))
	}
	return text.String()
}

// BenchmarkValidate shows linear growth as a steady time per entry.
func BenchmarkValidate(b *testing.B) {
	for _, entries := range []int{1000, 10000, 40000} {
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			text := mesh(entries)
			for b.Loop() {
				if code := Run([]string{"lictor", "validate", "-f", "-"}, strings.NewReader(text), io.Discard, io.Discard); code != exitClean {
					b.Fatal("exit code", code)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*entries), "µs/entry")
		})
	}
}

func TestDocsShowTheSamplesAsTheyAreDrawn(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"tree", "mermaid"} {
		code, picture, stderr := run("", "graph", "-f", "../../config/samples", "-o", format)
		if code != exitClean || picture == "" || !bytes.Contains(page, []byte(picture)) {
			t.Errorf("docs/reference/cli.md lacks this picture:\n%s%s", picture, stderr)
		}
	}
}

func TestPicturesKeepNamesAsText(t *testing.T) {
	const manifest = `{"apiVersion": "lictor.dev/v1beta1", "kind": "ServiceIntentions", "metadata": {"name": "a"}, "spec": {"entry": {
		"destination": {"name": "a\"]<b>#1"}, "sources": [{"name": "x\\\u001b[2J\ny", "action": "allow"}]}}}`
	for format, want := range map[string]string{
		"tree":    `from x\\x1b[2J\ny: allow`,
		"mermaid": `n0(["a#34;]#60;b#62;#35;1"])`,
		"dot":     `n0 [label="a\"]<b>#1", shape=ellipse]`,
	} {
		if _, picture, stderr := run(manifest, "graph", "-f", "-", "-o", format); !strings.Contains(picture, want) {
			t.Errorf("%s lacks %s:\n%s%s", format, want, picture, stderr)
		}
	}
}

func TestAFolderWhoseManifestsAreInSubfoldersIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	const manifest = "{apiVersion: lictor.dev/v1beta1, kind: ServiceDefaults, metadata: {name: web}, spec: {entry: {}}}"
	for file, text := range map[string]string{
		"bare/a/b/web.yaml":             manifest,
		"kustomized/kustomization.yaml": "resources: [base]",
		"kustomized/base/web.yaml":      manifest,
		"flat/web.yaml":                 manifest,
		"empty/docs/notes.txt":          "",
	} {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for command, refused := range map[string]bool{
		"validate -f bare": true, "validate -f kustomized": true, "validate -f flat -f bare": true,
		"graph -f bare": true, "import -f bare": true, "can-call a web -f bare": true,
		"diff --base flat -f kustomized": true, "diff --base bare -f flat": true,
		"validate -R -f bare": false, "validate -R -f kustomized": false, "validate -f empty": false,
	} {
		code, _, stderr := run("", strings.Fields(command)...)
		if refused && (code != 2 || !strings.Contains(stderr, "add -R")) || !refused && code != exitClean {
			t.Errorf("%s: exit %d: %s", command, code, stderr)
		}
	}
}

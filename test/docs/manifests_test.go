package docs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	operatorsv1 "github.com/operator-framework/api/pkg/operators/v1"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	operatorsv2 "github.com/operator-framework/api/pkg/operators/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/validate"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func TestManifests(t *testing.T) {
	pages := readPages(t, repository)
	for _, file := range slices.Sorted(maps.Keys(pages)) {
		if file == "README.md" || file == "CONTRIBUTING.md" || strings.HasPrefix(file, "docs/") {
			for _, fault := range badManifests(t, pages[file]) {
				t.Error(fault)
			}
		}
	}
}

// badManifests returns a fault for each mistake in a page's YAML, and for each block that should be refused and is not.
func badManifests(t *testing.T, p *page) []string {
	t.Helper()
	blocks, faults := p.blocks()
	for _, b := range blocks {
		mistakes, err := mistakesIn(b)
		if err != nil {
			t.Fatal(p.fault(b.line, err.Error()))
		}
		if b.refused {
			if len(mistakes) == 0 {
				faults = append(faults, p.fault(b.line, "this block is marked as refused, but it is valid"))
			}
			continue
		}
		for _, mistake := range mistakes {
			parts := slices.DeleteFunc([]string{mistake.Field, mistake.Message}, func(part string) bool { return part == "" })
			faults = append(faults, p.fault(b.line+mistake.Line, strings.Join(parts, ": ")))
		}
	}
	return faults
}

// mistakesIn checks a block as lictor validate --partial checks a file, and also checks the objects that are not Lictor's.
func mistakesIn(b block) (report.Findings, error) {
	documents, err := manifest.Parse("block.yaml", strings.NewReader(b.text))
	if err != nil {
		return nil, err
	}
	set := source.NewSet(metav1.NamespaceDefault)
	for document := range documents {
		skipped := set.Skipped
		if err := set.Add(document); err != nil {
			return nil, err
		}
		if set.Skipped > skipped {
			if err := checkOther(document); err != nil {
				set.Findings.Add(report.Error, "", "", manifest.Problem{Line: document.Root.Line, Message: err.Error()})
			}
		}
	}
	if err := validate.Across(set, report.Warning); err != nil {
		return nil, err
	}
	return set.Findings.Sorted().Only(report.Error), nil
}

// otherKinds holds the kinds of Kubernetes and of OLM.
var otherKinds = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, olm.AddToScheme, operatorsv1.AddToScheme, operatorsv2.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}()

// checkOther checks a document that lictor validate skips. Unless Kubernetes or OLM has its group, it only has to parse.
func checkOther(document manifest.Document) error {
	root := document.Root
	apiVersion := root.Get("apiVersion").String()
	kind := schema.FromAPIVersionAndKind(apiVersion, root.Get("kind").String())
	isLictors := slices.ContainsFunc(kinds.Resources(), func(r kinds.Resource) bool { return r.Name == kind.Kind })
	switch {
	case apiVersion == "" && (isLictors || root.Get("spec") != nil):
		return fmt.Errorf("this is only a part of an object: give it apiVersion, kind, metadata and spec, as in %s", v1beta1.GroupVersion)
	case apiVersion == "" || !otherKinds.IsGroupRegistered(kind.Group):
		return nil
	case len(document.Problems) > 0:
		return fmt.Errorf("%s: %s", document.Problems[0].Field, document.Problems[0].Message)
	}
	decoder := serializer.NewCodecFactory(otherKinds, serializer.EnableStrict).UniversalDeserializer()
	if _, _, err := decoder.Decode(root.JSON(), nil, nil); err != nil {
		return err
	}
	if cmp.Or(root.Get("metadata", "name"), root.Get("metadata", "generateName")) == nil {
		return fmt.Errorf("the %s has no metadata.name", kind.Kind)
	}
	return nil
}

func TestBadManifestsAreFound(t *testing.T) {
	const (
		good   = "apiVersion: lictor.dev/v1beta1\nkind: ServiceDefaults\nmetadata: {name: web}\nspec:\n  entry: {protocol: http}\n"
		router = "apiVersion: lictor.dev/v1beta1\nkind: ServiceRouter\nmetadata: {name: web}\nspec: {entry: {routes: [{}]}}\n"
		secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: token}\n"
		marker = refusedMarker + "\n"
	)
	bad := strings.Replace(good, "http", "htp", 1)
	fence := func(language, text string) string { return "```" + language + "\n" + text + "```\n" }
	for name, test := range map[string]struct {
		page   string
		faults []string
	}{
		"a valid object":              {fence("yaml", good), nil},
		"one object in two blocks":    {fence("yaml", good) + fence("yaml", good), nil},
		"a need that is not shown":    {fence("yaml", router), nil},
		"a workflow":                  {fence("yaml", "on: push\n"), nil},
		"Helm values":                 {fence("yaml", "replicas: 2\n"), nil},
		"another project's kind":      {fence("yaml", "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec: {project: a}\n"), nil},
		"a here-document of HCL":      {fence("sh", "consul config write - <<END\nKind = [\nEND\n"), nil},
		"a refused object":            {marker + fence("yaml", bad), nil},
		"a refused here-document":     {marker + fence("console", "$ kubectl apply -f - <<END\n"+bad+"END\nError: no\n"), nil},
		"a bad value":                 {"Text.\n\n" + fence("yaml", bad), []string{"a.md:8: spec.entry.protocol: Unsupported value"}},
		"an unknown field":            {fence("yaml", good+"  suspnd: true\n"), []string{"a.md:7: spec.suspnd"}},
		"a second document":           {fence("yaml", secret+"---\n"+bad), []string{"a.md:10: spec.entry.protocol"}},
		"a fence in a list":           {"- Item\n  " + strings.ReplaceAll(fence("yaml", bad), "\n", "\n  "), []string{"a.md:7: spec.entry.protocol"}},
		"a here-document":             {fence("sh", "date\nkubectl apply -f - <<'END'\n"+bad+"END\n"), []string{"a.md:8: spec.entry.protocol"}},
		"two objects for one entry":   {fence("yaml", good+"---\n"+strings.Replace(good, "web}", "web, namespace: b}", 1)), []string{"a.md:10: metadata.name"}},
		"no apiVersion":               {fence("yaml", "kind: ConsulCluster\nspec: {suspend: true}\n"), []string{"a.md:2: apiVersion"}},
		"no name":                     {fence("yaml", strings.Replace(router, "{name: web}", "{}", 1)), []string{"a.md:4: metadata.name", "a.md:4: metadata.name"}},
		"only a spec":                 {fence("yaml", "spec: {suspend: true}\n"), []string{"a.md:2: this is only a part of an object"}},
		"YAML that does not parse":    {fence("sh", "cat > values.yaml <<END\na: b: c\nEND\n"), []string{"a.md:3: "}},
		"a key twice":                 {fence("yaml", secret+"type: a\ntype: b\n"), []string{"a.md:2: type"}},
		"a field that a Secret lacks": {fence("yaml", secret+"date: {}\n"), []string{`a.md:2: strict decoding error: unknown field "date"`}},
		"a kind that v1 lacks":        {fence("yaml", strings.Replace(secret, "Secret", "Secrets", 1)), []string{`a.md:2: no kind "Secrets"`}},
		"a field that OLM lacks": {
			fence("yaml", "apiVersion: operators.coreos.com/v1alpha1\nkind: Subscription\nmetadata: {name: a}\nspec: {chanel: a}\n"),
			[]string{`a.md:2: strict decoding error: unknown field "spec.chanel"`},
		},
		"a valid object marked as refused": {marker + fence("yaml", good), []string{"a.md:2: this block is marked as refused"}},
		"a marker above no manifest":       {marker + "Text.\n", []string{"a.md:1: " + refusedMarker + " must stand"}},
	} {
		t.Run(name, func(t *testing.T) {
			expectFaults(t, badManifests(t, parsePage("a.md", []byte(test.page))), test.faults)
		})
	}
}

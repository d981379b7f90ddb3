package bundle

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// entriesIn returns the valid entries that a manifest declares, by itself or as an Application.
func entriesIn(g Gomega, manifest string) []v1beta1.ConfigEntry {
	text, err := yaml.YAMLToJSON([]byte(manifest))
	g.Expect(err).NotTo(HaveOccurred())
	var meta metav1.TypeMeta
	g.Expect(json.Unmarshal(text, &meta)).To(Succeed())
	if kind := kinds.ByName(meta.Kind); kind != nil {
		version := meta.GroupVersionKind().Version
		object, err := conversion.Read(kind, version, text)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(conversion.CheckSpec(object, version).Errors).To(BeEmpty(), manifest)
		return []v1beta1.ConfigEntry{object}
	}
	if meta.Kind != kinds.Application.Name {
		return nil
	}
	var app v1beta1.Application
	g.Expect(json.Unmarshal(text, &app)).To(Succeed())
	embedded, findings := rules.Application(&app)
	g.Expect(findings.Errors).To(BeEmpty(), manifest)
	var objects []v1beta1.ConfigEntry
	for _, e := range embedded {
		objects = append(objects, e.Object)
	}
	return objects
}

// Newcomers apply these to a real Consul. The samples that belong to a guide for the demo are not among them.
func TestWhatNewcomersApplyChangesNothingInAMesh(t *testing.T) {
	g := NewWithT(t)
	read := func(file string) string {
		text, err := os.ReadFile(file)
		g.Expect(err).NotTo(HaveOccurred())
		return string(text)
	}
	var manifests []string
	b, _ := build(g, nil)
	var listed []json.RawMessage
	g.Expect(json.Unmarshal([]byte(b.CSV.Annotations["alm-examples"]), &listed)).To(Succeed())
	for _, example := range listed {
		manifests = append(manifests, string(example))
	}
	for _, folder := range []string{"config/samples", "config/samples/reference"} {
		files, err := filepath.Glob(filepath.Join(root, folder, "*.yaml"))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(files).NotTo(BeEmpty())
		for _, file := range files {
			manifests = append(manifests, strings.Split(read(file), "\n---\n")...)
		}
	}
	for _, page := range []string{"README.md", "docs/start/first-entry.md"} {
		text := read(filepath.Join(root, page))
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(text, -1) {
			manifests = append(manifests, strings.Split(block[1], "\n---\n")...)
		}
		g.Expect(text).NotTo(MatchRegexp(`kubectl apply .*(config/samples/|-R)`), page)
	}

	perService := []*kinds.Kind{kinds.ServiceDefaults, kinds.ServiceResolver, kinds.ServiceSplitter, kinds.ServiceRouter, kinds.ServiceIntentions}
	written := 0
	for _, manifest := range manifests {
		for _, object := range entriesIn(g, manifest) {
			if object.GetOptions().Suspend {
				continue
			}
			written++
			g.Expect(perService).To(ContainElement(kinds.Of(object)), manifest)
			g.Expect(entry.NameOf(object)).To(HavePrefix("lictor-sample-"), manifest)
		}
	}
	g.Expect(written).To(BeNumerically(">", 10))
}
